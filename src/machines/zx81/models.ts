/** The places in the ROM at which the machine looks in, each with the opcode that stands there. */
export const TRAPS = {
  /** The INT handler, which ends each scan line of the picture. */
  lineInterrupt: { address: 0x0038, opcode: 0x0d },
  /** The last byte of a SAVE or LOAD has passed. */
  tapeDone: { address: 0x0206, opcode: 0xe1 },
  /** The display routine is about to read the keyboard. */
  keyboardScan: { address: 0x023e, opcode: 0xcd },
  /** HL points at the name. */
  save: { address: 0x02fc, opcode: 0x11 },
  /** DE points at the name, or has bit 15 set if there is none. */
  load: { address: 0x0347, opcode: 0xcd },
  editorWaits: { address: 0x04c7, opcode: 0x21 },
  editorTakesKey: { address: 0x04d3, opcode: 0xed },
  /** A direct command, or the answer to an INPUT, is about to be run. */
  command: { address: 0x0667, opcode: 0xfd },
  /** PPC holds the number of the line that is about to be run. */
  line: { address: 0x06a0, opcode: 0xcd },
  reportPrinted: { address: 0x06dd, opcode: 0xc3 },
  /** HL holds the number of frames. */
  pauseStarts: { address: 0x0f3a, opcode: 0xcd },
  pauseEnds: { address: 0x0f3d, opcode: 0xfd },
  inkey: { address: 0x0fa1, opcode: 0xcd },
  /** BC holds the address. */
  peek: { address: 0x1ac1, opcode: 0x0a },
  usr: { address: 0x1ac5, opcode: 0xcd },
} as const;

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
