import type { Z80Registers } from "../../cpu/z80/state.ts";

export const RAM_START = 0x4000;
export const PAGE_SIZE = 0x4000;
export const RAM_SIZE = 3 * PAGE_SIZE;
/** A 128's banks as `ram` holds them. BASIC uses the first three. */
export const BANKS_IN_ORDER: readonly number[] = [5, 2, 0, 1, 3, 4, 6, 7];
/** The bits of its port 32765. */
export const PAGING_OF_128 = { bank: 7, secondScreen: 8, basicRom: 0x10, locked: 0x20 } as const;
export const SOUND_REGISTERS = 16;

export type SnapshotMachine = "spectrum48" | "spectrum128" | "ts2068";

export const FRAME_CYCLES: Readonly<Record<SnapshotMachine, number>> = {
  spectrum48: 69_888,
  spectrum128: 70_908,
  ts2068: 58_688,
};

/** The chips that the 128 and the 2068 have over the 48K. */
export interface PagedHardware {
  /** The last byte written to the 128's port 32765, or to the 2068's 244. */
  pages: number;
  /** And to the 2068's 255. */
  mode: number;
  soundRegisters: Uint8Array;
  selectedRegister: number;
}

/** The model that a snapshot was taken on. */
export interface SnapshotOrigin {
  /** That model, or the nearest here. */
  machine: SnapshotMachine;
  /** Set for a model that differs so little from `machine` that most of its snapshots run there. */
  takenOn?: string;
  /** Set for one that differs more. */
  needs?: string;
}

export interface SpectrumSnapshot extends SnapshotOrigin {
  registers: Z80Registers;
  border: number;
  /** The 48 KB from address 16384, and then a 128's other banks. */
  ram: Uint8Array;
  paged?: PagedHardware;
  /** T-states since the frame's interrupt, where the format keeps them. */
  frameCycle?: number;
}

export function banksOf(machine: SnapshotMachine): readonly number[] {
  return machine === "spectrum128" ? BANKS_IN_ORDER : BANKS_IN_ORDER.slice(0, RAM_SIZE / PAGE_SIZE);
}

export function bankIn(ram: Uint8Array, bank: number): Uint8Array {
  return ram.subarray(BANKS_IN_ORDER.indexOf(bank) * PAGE_SIZE).subarray(0, PAGE_SIZE);
}

/** For a format that does not keep the AY. */
export function silentHardware(pages: number): PagedHardware {
  return { pages, mode: 0, soundRegisters: new Uint8Array(SOUND_REGISTERS), selectedRegister: 0 };
}
