/** ANTIC's display list instructions and its fourteen modes. */

export const INSTRUCTION = { mode: 0x0f, horizontalScroll: 0x10, verticalScroll: 0x20, load: 0x40, dli: 0x80 } as const;
export const BLANK = 0;
/** With the `load` bit, it also waits for the vertical blank. */
export const JUMP = 1;
export const FIRST_TEXT_MODE = 2;
export const FIRST_WIDE_TEXT_MODE = 6;
export const FIRST_MAP_MODE = 8;

/** `objects` is the two bits that each fetch the missiles. */
export const DMACTL = {
  width: 0x03,
  missiles: 0x04,
  players: 0x08,
  objects: 0x0c,
  singleLine: 0x10,
  list: 0x20,
} as const;

export const CYCLES_PER_LINE = 114;
export const FIRST_DISPLAY_LINE = 8;
export const VERTICAL_BLANK_LINE = 248;

/** Indexed by mode. */
const SCAN_LINES = [1, 1, 8, 10, 8, 16, 8, 16, 8, 4, 4, 2, 1, 2, 1, 1];
export const CLOCKS_PER_BYTE = [0, 0, 4, 4, 4, 4, 8, 8, 16, 16, 8, 8, 8, 4, 4, 4];

/** Colour clocks across the playfield, indexed by DMACTL's width: none, narrow, normal, wide. */
export const PLAYFIELD_CLOCKS = [0, 128, 160, 192];
export const CENTRE_CLOCK = 128;

export const shows = (instruction: number): boolean => (instruction & INSTRUCTION.mode) >= FIRST_TEXT_MODE;
export const isText = (mode: number): boolean => mode >= FIRST_TEXT_MODE && mode < FIRST_MAP_MODE;
export const isHires = (mode: number): boolean => mode === 2 || mode === 3 || mode === 15;
export const isDisplayed = (line: number): boolean => line >= FIRST_DISPLAY_LINE && line < VERTICAL_BLANK_LINE;

export function scanLinesOf(instruction: number): number {
  const mode = instruction & INSTRUCTION.mode;
  return mode === BLANK ? ((instruction >> 4) & 7) + 1 : SCAN_LINES[mode];
}

/** A line that scrolls sideways is fetched one size wider than it is shown. */
export function fetchWidth(instruction: number, dmactl: number): number {
  const width = dmactl & DMACTL.width;
  return instruction & INSTRUCTION.horizontalScroll && width !== 0 && width !== 3 ? width + 1 : width;
}

/** The whole bytes that fit in so many colour clocks. A shift is much quicker than a division here. */
export function bytesIn(mode: number, clocks: number): number {
  return clocks >> (31 - Math.clz32(CLOCKS_PER_BYTE[mode]));
}

export function bytesPerLine(mode: number, width: number): number {
  return bytesIn(mode, PLAYFIELD_CLOCKS[width]);
}

/** The display list's counter does not carry out of its 1 KB. */
export function listAddressAfter(address: number, bytes: number): number {
  return (address & 0xfc00) | ((address + bytes) & 0x03ff);
}

/** The screen's counter does not carry out of its 4 KB. */
export function screenAddressAfter(address: number, bytes: number): number {
  return (address & 0xf000) | ((address + bytes) & 0x0fff);
}
