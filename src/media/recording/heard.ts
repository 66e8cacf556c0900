import type { Bits } from "./bits.ts";

export type Family = "spectrum" | "zx81" | "cpc" | "atari";

/** How one family's blocks are judged. `size` is the number of bits that the block should have, where that is known. */
export interface Coding {
  family: Family;
  /** How long a one lasts, in zeros. */
  oneLength: number;
  /** Whether the bits pass their checksum, and were sure enough for it not to have passed by chance. */
  isWhole(bits: Bits, size?: number): boolean;
  /** Brings the bytes of a damaged block back into step, as far as that can be done. */
  realign(bits: Bits, size?: number): Bits;
}

/** What a machine wrote in one go: a Spectrum's block, a CPC's or an Atari's record, or a ZX81's file. */
export interface HeardBlock {
  coding: Coding;
  /** In seconds: where its leader starts, where its data starts, and where that ends. */
  leader: number;
  start: number;
  end: number;
  /** How long a zero lasts. */
  bitSeconds: number;
  bits: Bits;
  size?: number;
  isWhole: boolean;
  /** The time of the copy that made it whole. */
  mendedFrom?: number;
}
