/** Reads a display list as ANTIC would, for those who want to know what it says. */
import {
  bytesPerLine,
  FIRST_DISPLAY_LINE,
  FIRST_TEXT_MODE,
  fetchWidth,
  INSTRUCTION,
  JUMP,
  listAddressAfter,
  scanLinesOf,
  screenAddressAfter,
  VERTICAL_BLANK_LINE,
} from "./modes.ts";

export interface DisplayListEntry {
  address: number;
  instruction: number;
  mode: number;
  /** The address that follows a jump, or an instruction that loads the screen's counter. */
  operand: number | null;
  screenAddress: number;
  bytes: number;
}

/** Ends at the jump that waits for the vertical blank, or when the screen is full. */
export function readDisplayList(peek: (address: number) => number, start: number, dmactl: number): DisplayListEntry[] {
  const entries: DisplayListEntry[] = [];
  let address = start;
  let screenAddress = 0;
  for (let line = FIRST_DISPLAY_LINE; line < VERTICAL_BLANK_LINE; ) {
    const instruction = peek(address);
    const mode = instruction & INSTRUCTION.mode;
    const loads = (instruction & INSTRUCTION.load) !== 0;
    const shows = mode >= FIRST_TEXT_MODE;
    const word = peek(listAddressAfter(address, 1)) | (peek(listAddressAfter(address, 2)) << 8);
    const operand = mode === JUMP || (shows && loads) ? word : null;
    if (shows && loads) screenAddress = word;
    const bytes = shows ? bytesPerLine(mode, fetchWidth(instruction, dmactl)) : 0;
    entries.push({ address, instruction, mode, operand, screenAddress, bytes });
    if (mode === JUMP && loads) break;
    address = mode === JUMP ? word : listAddressAfter(address, operand === null ? 1 : 3);
    screenAddress = screenAddressAfter(screenAddress, bytes);
    line += scanLinesOf(instruction);
  }
  return entries;
}
