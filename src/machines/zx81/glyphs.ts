import { INVERSE, zx81Characters } from "../../../tokenizers/zx81/characters.ts";
import type { CellReader } from "../../chips/zx-printer.ts";

const NO_CHARACTER = "\ufffd";
const FONT_SIZE = 64;
const GREYS = new Map([
  [0x09, "\u{1fb8f}"],
  [0x0a, "\u{1fb8e}"],
  [0x88, "\u{1fb90}"],
  [0x89, "\u{1fb91}"],
  [0x8a, "\u{1fb92}"],
]);

/** One character for a cell of the screen or the printer. Inverse letters read as plain ones. */
export function glyphOf(code: number): string {
  return zx81Characters.glyph(code) ?? GREYS.get(code) ?? zx81Characters.glyph(code & ~INVERSE) ?? NO_CHARACTER;
}

export function fontReader(font: Uint8Array): CellReader {
  return (cell) => {
    for (let code = 0; code < FONT_SIZE; code++) {
      const difference = cell[0] ^ font[8 * code];
      if (difference !== 0 && difference !== 0xff) continue;
      if (cell.every((dots, line) => (dots ^ font[8 * code + line]) === difference)) {
        return glyphOf(code | (difference & INVERSE));
      }
    }
    return NO_CHARACTER;
  };
}
