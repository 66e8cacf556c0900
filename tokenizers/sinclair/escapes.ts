/** The escapes that notations for both machines share. */

import { asBytes, bytesOfHex } from "../bytes.ts";
import type { Language } from "./language.ts";
import type { EscapeRule } from "./notation.ts";
import { scanDecimal } from "./numbers.ts";

const MOST_REPEATS = 704;

export function codesOf(text: string, { characters }: Language): number[] | undefined {
  return asBytes(...Array.from(text, (character) => characters.codeOf(character) ?? -1));
}

export function fixedEscape(pattern: RegExp, code: number): EscapeRule {
  return { pattern, read: () => [code] };
}

const namedCodes = new WeakMap<Language, Map<string, number>>();

export function codeNamed(written: string, language: Language): number | undefined {
  let codes = namedCodes.get(language);
  if (!codes) {
    codes = new Map(Array.from({ length: 0x100 }, (_, code) => [language.characters.text(code), code]));
    namedCodes.set(language, codes);
  }
  return codes.get(written);
}

export const TYPEIN_ESCAPES: readonly EscapeRule[] = [
  { pattern: /\{\$((?:[\da-f]{2})+)\}/iy, read: ([, hex]) => bytesOfHex(hex) },
  { pattern: /\{SPACE\}/y, read: (_, language) => codesOf(" ", language) },
  { pattern: /\{'([^{}']{1,64})'\}/y, read: ([, text], language) => codesOf(text, language) },
  { pattern: /\{=\}/y, read: () => ({ hidden: [] }) },
  {
    pattern: /\{=\$([\da-f]{10})\}/iy,
    read: ([, hex], { numbers }) => ({ hidden: [numbers.marker, ...bytesOfHex(hex)] }),
  },
  {
    pattern: /\{=([\d.E+-]+)\}/y,
    read([, text], { numbers }) {
      const literal = scanDecimal(text, 0, numbers);
      return literal?.bytes && literal.end === text.length ? { hidden: [numbers.marker, ...literal.bytes] } : undefined;
    },
  },
  { pattern: /\{[^{}]{2,24}\}/y, read: ([written], language) => asBytes(codeNamed(written, language) ?? -1) },
];

const COLUMNS = " '.:";
/** By the left column times four, plus the right. */
const QUADRANTS = " ▝▗▐▘▀▚▜▖▞▄▟▌▛▙█";

/** A backslash and two characters that draw the block's left and right halves. */
export function drawnBlock(blank: number): EscapeRule {
  return {
    pattern: /\\([ '.:])([ '.:])/y,
    read([, left, right], language) {
      const glyph = QUADRANTS[4 * COLUMNS.indexOf(left) + COLUMNS.indexOf(right)];
      return glyph === " " ? [blank] : codesOf(glyph, language);
    },
  };
}

/** zmakebas's `\{65}` and `\{0x41}`; as in C, a leading zero means octal. */
export const NUMBERED_CODE: EscapeRule = {
  pattern: /\\\{(0x[\da-f]+|\d+)\}/iy,
  read: ([, text]) => asBytes(/^0[0-7]+$/.test(text) ? Number.parseInt(text, 8) : Number(text)),
};

/** A magazine's `{3 SPACES}`: a count, which may be left out, and a description in capitals for `describe`. */
export function magazineBraces(describe: (words: string, language: Language) => number[] | undefined): EscapeRule {
  return {
    pattern: /\{(?:(\d{1,3}) ?[*x]? ?)?([^{}]{1,48})\}/y,
    read([, count = "1", text], language) {
      const words = text.toUpperCase();
      const codes = /^(SPACES?|SPC?)$/.test(words) ? codesOf(" ", language) : describe(words, language);
      return codes && Number(count) <= MOST_REPEATS ? Array<number[]>(Number(count)).fill(codes).flat() : undefined;
    },
  };
}

export const MAGAZINE_EVIDENCE =
  /\{(\d+ ?[*x]? ?)?(SPACES|SPC?|(G|GS|GRAPHICS? |GRAPHICS? SHIFT )\w|INV [^{}]+)\}|\{\d+ SPACE\}/gi;
