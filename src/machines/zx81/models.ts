/** The ZX81's timing on each kind of television, and the places in its ROM. */
import type { Video } from "../definition.ts";

export const CYCLES_PER_SECOND = 3_250_000;

export interface Model {
  /** The machine's frames are even steps of time. The ROM's own fields are 310 or 262 lines of 207 T-states. */
  frameCycles: number;
  /** Where the ROM puts the top left of its text: dots after the line sync, and lines after the vertical sync. */
  text: { left: number; top: number };
  /** Dots of 6.5 MHz, against the rate that would make them square. */
  pixelAspect: number;
}

export const MODELS: Record<Video, Model> = {
  pal: { frameCycles: 65_000, text: { left: 112, top: 62 }, pixelAspect: 7.375 / 6.5 },
  ntsc: { frameCycles: 54_234, text: { left: 112, top: 38 }, pixelAspect: 6.136 / 6.5 },
};

export const BORDER = { left: 32, top: 24 };

/** The places in the ROM at which the machine looks in. */
export const TRAPS = {
  /** The INT handler, which ends each scan line of the picture. */
  lineInterrupt: 0x0038,
  /** The last byte of a SAVE or LOAD has passed. */
  tapeDone: 0x0206,
  /** The display routine is about to read the keyboard. */
  keyboardScan: 0x023e,
  /** HL points at the name. */
  save: 0x02fc,
  /** DE points at the name, or has bit 15 set if there is none. */
  load: 0x0347,
  editorWaits: 0x04c7,
  editorTakesKey: 0x04d3,
  /** A direct command, or the answer to an INPUT, is about to be run. */
  command: 0x0667,
  /** PPC holds the number of the line that is about to be run. */
  line: 0x06a0,
  reportPrinted: 0x06dd,
  /** HL holds the number of frames. */
  pauseStarts: 0x0f3a,
  pauseEnds: 0x0f3d,
  inkey: 0x0fa1,
  /** BC holds the address. */
  peek: 0x1ac1,
  usr: 0x1ac5,
};

/** The opcodes at those places. The interpreter looks for traps in these instructions alone. */
export const TRAP_OPCODES: readonly number[] = [0x0a, 0x0d, 0x11, 0x21, 0xc3, 0xcd, 0xe1, 0xed, 0xfd];

export const ROM_SIZE = 0x2000;
/** SAVE and LOAD end here, by going back to SLOW mode if it is wanted. */
export const AFTER_TAPE = 0x0207;
/** The IN of the keyboard scan, which starts each vertical sync, has been fetched. */
export const AFTER_KEYBOARD_READ = 0x02c3;
/** What IX holds during the top margin, and during the bottom one. */
export const PICTURE_ROUTINE = 0x0281;
export const SYNC_ROUTINE = 0x028f;
export const FONT = 0x1e00;

/** In FLAGS: the cursor is L, not K. */
export const LETTER_MODE = 0x04;
/** In FLAGX. */
export const INPUT_MODE = 0x20;
/** In CDFLAG. */
export const SLOW_MODE = 0x80;
/** Marks the cursor's place in the edit line. */
export const CURSOR = 0x7f;
