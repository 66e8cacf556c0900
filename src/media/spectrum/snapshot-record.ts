export const RAM_START = 0x4000;
export const PAGE_SIZE = 0x4000;
export const RAM_SIZE = 3 * PAGE_SIZE;

/** A name that ends in 2 is of the alternate set. */
export interface SnapshotRegisters {
  af: number;
  bc: number;
  de: number;
  hl: number;
  af2: number;
  bc2: number;
  de2: number;
  hl2: number;
  ix: number;
  iy: number;
  sp: number;
  pc: number;
  i: number;
  r: number;
  iff1: boolean;
  iff2: boolean;
  im: number;
}

export interface SpectrumSnapshot {
  registers: SnapshotRegisters;
  border: number;
  /** The 48 KB from address 16384. Of a 128K machine, the banks that BASIC uses: 5, 2 and 0. */
  ram: Uint8Array;
  /** T-states since the frame's interrupt, where the format keeps them. */
  frameCycle?: number;
  /** Set when it was taken on another model. */
  needs?: string;
}
