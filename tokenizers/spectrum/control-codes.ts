/** The codes that set a colour or the print position, each followed by its parameters. */

import { asBytes } from "../bytes.ts";
import type { EscapeRule } from "../common/escapes.ts";

export const COLOUR_WORDS: readonly string[] = ["INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER"];
export const ENTER = 0x0d;
export const NUMBER_MARKER = 0x0e;
const FIRST_COLOUR = 0x10;
const AT = 0x16;
export const TAB = 0x17;
export const SPACE = 0x20;

export function colourCode(word: string): number {
  return FIRST_COLOUR + COLOUR_WORDS.indexOf(word);
}

export function controlParameters(code: number): number | undefined {
  if (code < 0 || code >= SPACE || code === ENTER || code === NUMBER_MARKER) return undefined;
  if (code < FIRST_COLOUR || code > TAB) return 0;
  return code < AT ? 1 : 2;
}

export function controlEscape(bytes: Uint8Array, index: number): string | undefined {
  const code = bytes[index];
  const count = controlParameters(code);
  if (!count || index + count >= bytes.length) return undefined;
  const [first, second] = bytes.subarray(index + 1, index + 3);
  if (code === AT) return `{AT ${first},${second}}`;
  if (code === TAB) return `{TAB ${first + (second << 8)}}`;
  return `{${COLOUR_WORDS[code - FIRST_COLOUR]} ${first}}`;
}

export const CONTROL_ESCAPES: readonly EscapeRule[] = [
  {
    pattern: new RegExp(`\\{(${COLOUR_WORDS.join("|")}) (\\d{1,3})\\}`, "y"),
    read: ([, word, value]) => asBytes(colourCode(word.toUpperCase()), Number(value)),
  },
  { pattern: /\{AT (\d{1,3}), ?(\d{1,3})\}/y, read: ([, row, column]) => asBytes(AT, Number(row), Number(column)) },
  { pattern: /\{TAB (\d{1,5})\}/y, read: ([, column]) => asBytes(TAB, Number(column) & 0xff, Number(column) >> 8) },
];
