/** The braces of the `typein` notation. */

import { asBytes, bytesOfHex, hexOf } from "../bytes.ts";
import { commonEscapes, type EscapeRule, escapeAt } from "../common/escapes.ts";
import type { SpecialCharacter } from "../dialect.ts";
import { characterOf, DELETE, SPACE } from "./characters.ts";

/** The manual's name for each control code, and what printing it does. */
const CONTROL_CODES = [
  ["NUL", "no effect"],
  ["SOH", "print the next code as a symbol"],
  ["STX", "cursor off"],
  ["ETX", "cursor on"],
  ["EOT", "set the mode"],
  ["ENQ", "print at the graphics cursor"],
  ["ACK", "enable the text screen"],
  ["BEL", "beep"],
  ["BS", "cursor left"],
  ["TAB", "cursor right"],
  ["LF", "cursor down"],
  ["VT", "cursor up"],
  ["FF", "clear the window"],
  ["CR", "cursor to the left edge"],
  ["SO", "set the paper"],
  ["SI", "set the pen"],
  ["DLE", "clear the character at the cursor"],
  ["DC1", "clear from the left edge"],
  ["DC2", "clear to the right edge"],
  ["DC3", "clear from the start of the window"],
  ["DC4", "clear to the end of the window"],
  ["NAK", "disable the text screen"],
  ["SYN", "set transparent printing"],
  ["ETB", "set the graphics ink mode"],
  ["CAN", "swap pen and paper"],
  ["EM", "define a symbol"],
  ["SUB", "set the window"],
  ["ESC", "no effect"],
  ["FS", "set an ink"],
  ["GS", "set the border"],
  ["RS", "cursor home"],
  ["US", "locate the cursor"],
];
const CONTROL_MASK = 0x1f;
const NAMED_CODES = new Map([
  ...CONTROL_CODES.map(([name], code) => [name, code] as const),
  ["SP", SPACE],
  ["DEL", DELETE],
]);
const CODE_NAMES = new Map([...NAMED_CODES].map(([name, code]) => [code, name]));

/** Keeps apart, outside strings, what would otherwise be read as one word or number. It stores nothing. */
export const BOUNDARY = "{}";

export const BYTES_ESCAPES: readonly EscapeRule[] = [
  ...commonEscapes(SPACE),
  { pattern: /\{&([\dA-F]{2}(?: [\dA-F]{2})*)\}/y, read: ([, hex]) => bytesOfHex(hex) },
  { pattern: /\{(?:\^|CTRL[ +-])([@-_])\}/y, read: ([, key]) => [key.charCodeAt(0) & CONTROL_MASK] },
  { pattern: /\{([A-Z][A-Z\d]{1,2})\}/y, read: ([, name]) => asBytes(NAMED_CODES.get(name) ?? -1) },
];

/** A variable whose name would otherwise be read as a keyword. */
export const NAME_ESCAPE = /\{name ([A-Za-z][A-Za-z\d.]*[%$!]?)\}/y;

export function nameEscape(name: string): string {
  return `{name ${name}}`;
}

export function bytesEscape(bytes: ArrayLike<number>): string {
  const name = bytes.length === 1 && CODE_NAMES.get(bytes[0]);
  return name ? `{${name}}` : `{&${hexOf(bytes, " ")}}`;
}

export function textOfCode(code: number): string {
  return characterOf(code) ?? bytesEscape([code]);
}

/** Characters as text that reads back as the same codes, even where they happen to spell an escape. */
export function textOfCodes(codes: ArrayLike<number>, textOf: (code: number) => string = textOfCode): string {
  const parts = Array.from(codes, (code) => textOf(code));
  const text = parts.join("");
  let offset = 0;
  return parts
    .map((part) => {
      offset += part.length;
      return part === "{" && escapeAt(BYTES_ESCAPES, text, offset - 1) ? bytesEscape([part.charCodeAt(0)]) : part;
    })
    .join("");
}

export function specialCharacters(): SpecialCharacter[] {
  const controls = CONTROL_CODES.map(([, description], code) => ({ code, description, group: "Control codes" }));
  const graphics = Array.from({ length: 0x100 - DELETE }, (_, index) => DELETE + index).map((code) => ({
    code,
    description: `CHR$(${code})`,
    group: code < 0xa0 ? "Blocks and lines" : code < 0xc0 ? "Letters and signs" : "Symbols",
  }));
  return [...controls, ...graphics].map((character) => ({ ...character, text: textOfCode(character.code) }));
}
