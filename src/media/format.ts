import type { Program } from "../../tokenizers/dialect.ts";

/** One file on a tape or disk, or the program in a snapshot. */
export interface ImageEntry {
  name: string;
  /** In a few words, for a catalogue: "BASIC, starts at line 10", "code at 32768". */
  description: string;
  size: number;
  /** Set for tokenized BASIC. */
  program?: Program;
  /** Set for BASIC saved as text, in the machine's own character set. */
  listingText?: Uint8Array;
}

/** A tape, disk, snapshot or program file that has been read. */
export interface Image {
  /** The `name` of the format that read it. */
  format: string;
  bytes: Uint8Array;
  entries: ImageEntry[];
  /** The machine that the image says it is for, where it says. */
  machine?: string;
  /** Hardware that it needs and no machine here has, as in "a 128K Spectrum". It can be listed but not run. */
  needs?: string;
  /** Damage and omissions that did not stop the reading, each with its place. */
  warnings: string[];
}

/**
 * One file format of one family. Readers throw a `TypeinError` ("input") that gives the byte offset and the cause;
 * their time and memory are bounded by the input's size, whatever its length fields claim.
 */
export interface Format {
  /** The usual extension, without its dot. */
  name: string;
  title: string;
  medium: "tape" | "disk" | "file" | "snapshot" | "sound";
  /**
   * Judges by content. "likely" is for an image that looks damaged or has no signature; among several families'
   * formats the surest one reads it. Absent, with `read`, from a format that is only written.
   */
  recognise?(bytes: Uint8Array): "certain" | "likely" | "no";
  read?(bytes: Uint8Array): Image;
  /** Whether `write` takes more than one program. */
  holdsMany: boolean;
  /** Makes an image that starts its first program. Absent from a snapshot, which a running machine writes. */
  write?(programs: readonly Program[]): Uint8Array;
}
