import type { DmaChange } from "./dma.ts";
import { FIRST_WIDE_TEXT_MODE, INSTRUCTION, VERTICAL_BLANK_LINE } from "./modes.ts";

/** ANTIC's registers, by their offset. */
export const ANTIC = {
  dmactl: 0x0,
  chactl: 0x1,
  dlistl: 0x2,
  dlisth: 0x3,
  hscrol: 0x4,
  vscrol: 0x5,
  pmbase: 0x7,
  chbase: 0x9,
  wsync: 0xa,
  vcount: 0xb,
  penh: 0xc,
  penv: 0xd,
  nmien: 0xe,
  nmist: 0xf,
} as const;

export const CHACTL = { blank: 1, invert: 2, reflect: 4 } as const;

/** What ANTIC needs of the memory that it shares with the CPU. */
export interface AnticMemory {
  readonly image: Uint8Array;
  isRom(address: number): boolean;
  /** Has ANTIC catch up before the CPU writes in this range, in place of the last one. Returns whether that is possible. */
  guardFetches(start: number, length: number): boolean;
}

export function initialAnticState() {
  return {
    dmactl: 0,
    chactl: 0,
    hscrol: 0,
    vscrol: 0,
    pmbase: 0,
    chbase: 0,
    nmien: 0,
    nmist: 0,
    listAddress: 0,
    /** Where the display list began in this frame. */
    listStart: 0,
    screenAddress: 0,
    rowAddress: 0,
    instruction: 0,
    row: 0,
    lastRow: 0,
    /** This mode line begins or ends a vertically scrolled region, so VSCROL is its first or last row. */
    beginsScroll: false,
    endsScroll: false,
    waitsForBlank: false,
    line: VERTICAL_BLANK_LINE,
    /** The machine cycle at which the line began. */
    lineStart: 0,
    /** Cycles that the CPU has had since then. It may run ahead over many lines until `catchUp`. */
    cpuCycle: 0,
    /** As the line began. */
    dmaKey: 0,
    /** The line's fetches are made one by one, because they are out of step or may read what the CPU puts on the bus. */
    isTraced: false,
    /** For a traced line: what the last left in the ring, and the writes that have moved the playfield's edges. */
    ring: 0,
    changes: [] as readonly DmaChange[],
    /** GTIA has yet to take this line's shapes from the bus. */
    phantomDue: false,
    /** The NMIST bit that this line has yet to raise. */
    nmiDue: 0,
    nmiPending: false,
    /** The machine cycle in which the pending NMI was raised. */
    nmiSince: 0,
    /** WSYNC holds any read from one machine cycle until the other. */
    syncPending: false,
    syncFrom: 0,
    syncUntil: 0,
    frameEnded: false,
  };
}

export type AnticState = ReturnType<typeof initialAnticState>;

/** In a text mode, the address of the current row of the font's first glyph. Modes 5 and 7 show each row twice. */
export function glyphRowAddress({ instruction, row, chactl, chbase }: AnticState): number {
  const mode = instruction & INSTRUCTION.mode;
  const glyphRow = (mode === 5 || mode === 7 ? row >> 1 : row) & 7;
  const font = (chbase & (mode < FIRST_WIDE_TEXT_MODE ? 0xfc : 0xfe)) << 8;
  return font | (chactl & CHACTL.reflect ? 7 - glyphRow : glyphRow);
}
