/** From a line of a listing to the characters that would have been typed. */

import { commonEscapes, type EscapeRule, escapeAt } from "../common/escapes.ts";
import { describeMissing } from "../common/foreign-characters.ts";
import { matchAt } from "../common/match-at.ts";
import { problemAt } from "../common/problems.ts";
import type { LineProblem, Notation, NotationChoice } from "../dialect.ts";
import { codeOfCharacter, codeOfInternational } from "./atascii.ts";
import { codesOfEscape, SPACE, VERBATIM } from "./escapes.ts";

export interface AtariNotation extends Notation {
  escapes: readonly EscapeRule[];
  international?: boolean;
}

const BRACED = /\{([^{}]{1,300})\}/y;
/** Prompts name these two keys in brackets, and no string needs an escape for them. */
const BRACKETED = /\[(?!(?:RETURN|SPACE)\])([^[\]]{1,40})\]/y;

function described(pattern: RegExp, bareKeys: boolean): EscapeRule {
  return { pattern, read: ([, body]) => codesOfEscape(body, bareKeys) };
}

const OWN = [...commonEscapes(SPACE, VERBATIM), described(BRACED, false)];
const WITH_KEYS = [...OWN, described(BRACED, true)];
const WITH_BRACKETS = [...OWN, described(BRACKETED, false)];

export const NOTATIONS: readonly AtariNotation[] = [
  { name: "typein", description: "Unicode graphics, and escapes such as {CLEAR} and {inv:TEXT}", escapes: OWN },
  { name: "printed", description: "No escapes: a brace is the character with its code", escapes: [] },
  { name: "braces", description: "As in magazines: {3 LEFT}, and {A} for CONTROL-A", escapes: WITH_KEYS },
  { name: "brackets", description: "The escapes in square brackets too: [CLEAR], [3 LEFT]", escapes: WITH_BRACKETS },
  {
    name: "unicode",
    description: "Unicode or private-use ATASCII, with the accented letters of the XL's international font",
    escapes: OWN,
    international: true,
  },
];

/** Stands for a character that the Atari lacks. */
export const UNKNOWN = "\u0200";

interface TypedLine {
  /** One unit a character: its ATASCII code, that plus `VERBATIM`, or `UNKNOWN`. */
  characters: string;
  /** Where each character starts in the source, then the source's length; absent when they are the same. */
  offsets?: number[];
}

/** A prompt is unlikely to start with the one, or to hold the others. */
const BRACKET_EVIDENCE = /(?<=")\[CLEAR\]|\[(\d+ ?[A-Z]{2,}|ESC[ -][^[\]]{1,30})\]/g;
const LOOKS_LIKE_ESCAPE = /\{(\d+ )?[A-Z][A-Z -]{1,299}\}/y;

export function typedLine(source: string, notation: AtariNotation, problems: LineProblem[]): TypedLine {
  if (!/[^ -z]|\[/.test(source)) return { characters: source };
  let characters = "";
  const offsets: number[] = [];
  for (let start = 0, end = 0; start < source.length; start = end) {
    const found = "{[".includes(source[start]) && escapeAt(notation.escapes, source, start);
    if (found) {
      end = found.end;
      for (const code of found.meaning) characters += String.fromCharCode(code);
      while (offsets.length < characters.length) offsets.push(start);
      continue;
    }
    const unknown = source[start] === "{" && notation.escapes.length > 0 && matchAt(LOOKS_LIKE_ESCAPE, source, start);
    if (unknown) {
      const message = `${unknown[0]} is no known escape, so it is stored as text, in which } clears the screen`;
      problems.push(problemAt({ start, end: start + unknown[0].length }, "warning", "unknown-escape", message));
    }
    const character = String.fromCodePoint(source.codePointAt(start) ?? 0);
    end = start + character.length;
    const code = codeOfCharacter(character) ?? (notation.international ? codeOfInternational(character) : undefined);
    if (code === undefined) problems.push(unknownCharacter(character, start));
    characters += code === undefined ? UNKNOWN : String.fromCharCode(code);
    offsets.push(start);
  }
  offsets.push(source.length);
  return { characters, offsets };
}

function unknownCharacter(character: string, start: number): LineProblem {
  const advice =
    codeOfInternational(character) === undefined
      ? "replace it, or give its code as in {$A0}"
      : 'the XL\'s international font has it, which the notation "unicode" selects';
  const message = `${describeMissing("Atari", character)}; ${advice}`;
  return { start, end: start + character.length, severity: "error", code: "unknown-character", message };
}

export function guessNotation(code: readonly string[]): NotationChoice {
  const text = code.join("\n");
  const braced = text.match(/\{[^{}\n]{1,40}\}/g) ?? [];
  const means = (written: string, bareKeys: boolean): boolean => !!codesOfEscape(written.slice(1, -1), bareKeys);
  const key = braced.find((written) => means(written, true) && !means(written, false));
  if (key) {
    const note = `${key} was read as the graphic on that key, as COMPUTE! prints it; the notation "typein" keeps it as text`;
    return { notation: "braces", note };
  }
  const bracketed = text.match(BRACKET_EVIDENCE)?.find((written) => means(written, false));
  if (bracketed) {
    const note = `${bracketed} and its like were read as control keys; the notation "typein" keeps them as text`;
    return { notation: "brackets", note };
  }
  const foreign = [...new Set(text.match(/[^\n -~]/gu))].filter((letter) => codeOfCharacter(letter) === undefined);
  if (foreign.length > 0 && foreign.every((letter) => codeOfInternational(letter) !== undefined)) {
    const note = `${foreign[0]} was read as a letter of the XL's international font, which shows after POKE 756,204`;
    return { notation: "unicode", note };
  }
  return { notation: /[\ue000-\ue0ff]/.test(text) ? "unicode" : "typein" };
}
