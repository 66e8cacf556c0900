/** The escapes that notations for both machines share. */

import { asBytes, bytesOfHex } from "../bytes.ts";
import type { Alphabet, SinclairEscape } from "./notation.ts";
import { scanDecimal } from "./numbers.ts";

const MOST_REPEATS = 704;

export function codesOf(text: string, { characters }: Alphabet): number[] | undefined {
  return asBytes(...Array.from(text, (character) => characters.codeOf(character) ?? -1));
}

/** To follow the escapes that every dialect takes. */
export const TYPEIN_ESCAPES: readonly SinclairEscape[] = [
  { pattern: /\{'([^{}']{1,64})'\}/y, read: ([, text], alphabet) => codesOf(text, alphabet) },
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
  { pattern: /\{[^{}]{2,24}\}/y, read: ([written], { characters }) => asBytes(characters.codeWritten(written) ?? -1) },
];

const COLUMNS = " '.:";
/** By the left column times four, plus the right. */
const QUADRANTS = " ▝▗▐▘▀▚▜▖▞▄▟▌▛▙█";

/** A backslash and two characters that draw the block's left and right halves. */
export function drawnBlock(blank: number): SinclairEscape {
  return {
    pattern: /\\([ '.:])([ '.:])/y,
    read([, left, right], alphabet) {
      const glyph = QUADRANTS[4 * COLUMNS.indexOf(left) + COLUMNS.indexOf(right)];
      return glyph === " " ? [blank] : codesOf(glyph, alphabet);
    },
  };
}

/** zmakebas's `\{65}` and `\{0x41}`; as in C, a leading zero means octal. */
export const NUMBERED_CODE: SinclairEscape = {
  pattern: /\\\{(0x[\da-f]+|\d+)\}/iy,
  read: ([, text]) => asBytes(/^0[0-7]+$/.test(text) ? Number.parseInt(text, 8) : Number(text)),
};

/** A magazine's `{3 SPACES}`: a count, which may be left out, and a description in capitals for `describe`. */
export function magazineBraces(describe: (words: string, alphabet: Alphabet) => number[] | undefined): SinclairEscape {
  return {
    pattern: /\{(?:(\d{1,3}) ?[*x]? ?)?([^{}]{1,48})\}/y,
    read([, count = "1", text], alphabet) {
      const words = text.toUpperCase();
      const codes = /^(SPACES?|SPC?)$/.test(words) ? codesOf(" ", alphabet) : describe(words, alphabet);
      return codes && Number(count) <= MOST_REPEATS ? Array<number[]>(Number(count)).fill(codes).flat() : undefined;
    },
  };
}

export const MAGAZINE_EVIDENCE =
  /\{(\d+ ?[*x]? ?)?(SPACES|SPC?|(G|GS|GRAPHICS? |GRAPHICS? SHIFT )\w|INV [^{}]+)\}|\{\d+ SPACE\}/gi;
