/** Undoes a notation's escapes, leaving one unit for each byte of a line. */

import { type EscapeRule, escapeAt } from "../common/escapes.ts";
import type { Notation } from "../dialect.ts";
import type { CharacterSet } from "./character-set.ts";
import type { NumberRules } from "./numbers.ts";

/** What a notation must know of the machine. */
export interface Alphabet {
  characters: CharacterSet;
  numbers: NumberRules;
  hasLowerCase: boolean;
}

/** Codes, or what stands in the place of a literal's own hidden number. */
type Escaped = readonly number[] | { hidden: readonly number[] };

/** Its pattern starts with one of `ESCAPE_STARTS`. */
export type SinclairEscape = EscapeRule<Escaped, Alphabet>;

export interface SinclairNotation extends Notation {
  escapes: readonly SinclairEscape[];
  /** Global: text that suggests this notation. */
  evidence?: RegExp;
  /** A line that only this notation's tool writes, and that outweighs all evidence. */
  signature?: RegExp;
  /** Whether `BIN 0x1F` is a number. */
  hexadecimalBin?: boolean;
  /** The notation's own tool stores no spaces outside strings and remarks, and takes keywords in either case. */
  freeLayout?: boolean;
  /** The code of a lower-case letter in a string or remark, on a machine that has none. */
  lowerCase?(capitalCode: number): number;
  /** The keyword that each letter gives at the start of a statement. */
  commandKeys?: ReadonlyMap<string, string>;
}

export interface Units {
  /** One a unit: its ASCII character, or else `OTHER`. */
  characters: string;
  /** `NO_CODE` for a character that the machine lacks, and for a hidden number. */
  codes: number[];
  /** Written as an escape, and so never a letter of a keyword or a string's closing quote. */
  escaped: boolean[];
  /** Into the text, with one more for the end. The units of one escape share an offset. */
  offsets: number[];
  hidden: Map<number, readonly number[]>;
}

export const NO_CODE = -1;
const OTHER = "\ufffd";
const ESCAPE_STARTS = "{\\%[`#";

export function unitCharacter(code: number, alphabet: Alphabet): string {
  const glyph = alphabet.characters.glyph(code);
  return glyph !== undefined && glyph <= "~" ? glyph : OTHER;
}

/** Spaces at the end of the text are left out, since editors add and strip them unseen. */
export function readUnits(text: string, start: number, notation: SinclairNotation, alphabet: Alphabet): Units {
  const units: Units = { characters: "", codes: [], escaped: [], offsets: [], hidden: new Map() };
  const end = text.trimEnd().length;
  let index = start;
  const push = (character: string, code: number, escaped: boolean): void => {
    units.characters += character;
    units.codes.push(code);
    units.escaped.push(escaped);
    units.offsets.push(index);
  };
  while (index < end) {
    const found = ESCAPE_STARTS.includes(text[index]) && escapeAt(notation.escapes, text, index, alphabet);
    if (found) {
      if ("hidden" in found.meaning) {
        units.hidden.set(units.codes.length, found.meaning.hidden);
        push(OTHER, NO_CODE, true);
      } else {
        for (const code of found.meaning) push(unitCharacter(code, alphabet), code, true);
      }
      index = found.end;
      continue;
    }
    const written = String.fromCodePoint(text.codePointAt(index) ?? 0);
    const character = written === "\t" || written === "\u00a0" ? " " : written;
    const isLower = character >= "a" && character <= "z";
    const code = alphabet.characters.codeOf(isLower && !alphabet.hasLowerCase ? character.toUpperCase() : character);
    push(isLower ? character : code === undefined ? OTHER : unitCharacter(code, alphabet), code ?? NO_CODE, false);
    index += written.length;
  }
  units.offsets.push(Math.min(index, text.length));
  return units;
}
