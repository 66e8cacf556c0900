import type { Z80Registers } from "../../cpu/z80/state.ts";

export const RAM_START = 0x4000;
export const PAGE_SIZE = 0x4000;
export const RAM_SIZE = 3 * PAGE_SIZE;

export interface SpectrumSnapshot {
  registers: Z80Registers;
  border: number;
  /** The 48 KB from address 16384. Of a 128K machine, the banks that BASIC uses: 5, 2 and 0. */
  ram: Uint8Array;
  /** T-states since the frame's interrupt, where the format keeps them. */
  frameCycle?: number;
  /** Set when it was taken on another model. */
  needs?: string;
}
