import { TERMINAL_COLOUR } from "../text/binary.ts";
import { applyEdits, editsFor, type Traced, traceWhole } from "../text/traced.ts";

interface Substitution {
  /** What a note calls these characters. Absent where nobody would want to be told. */
  title?: string;
  pattern: RegExp;
  plain: (character: string) => string;
}

const SPELLED_OUT: Record<string, string> = { "…": "...", "≤": "<=", "≥": ">=", "≠": "<>", "×": "*", "∧": "^" };

/** What word processors, web pages and typesetters put in place of the characters that were typed. */
const SUBSTITUTIONS: readonly Substitution[] = [
  { pattern: /[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g, plain: () => "" },
  { pattern: /[\f\u2028\u2029]/g, plain: () => "\n" },
  { pattern: TERMINAL_COLOUR, plain: () => "" },
  // macOS and PDF readers store an accent apart from its letter.
  { pattern: /\p{L}\p{M}+/gu, plain: (letter) => letter.normalize("NFC") },
  { title: "tabs", pattern: /\t/g, plain: () => " " },
  { title: "special spaces", pattern: /[\u00a0\u2000-\u200a\u202f\u205f\u3000]/g, plain: () => " " },
  { title: "curly quotes", pattern: /[“”„‟″]/g, plain: () => '"' },
  { title: "curly apostrophes", pattern: /[‘’‚‛′]/g, plain: () => "'" },
  { title: "long dashes", pattern: /[\u2010-\u2015\u2212]/g, plain: () => "-" },
  { title: "typeset symbols", pattern: /[…≤≥≠×∧]/g, plain: (character) => SPELLED_OUT[character] },
  { title: "raised figures", pattern: /(?<=[\w)])[⁰¹²³⁴-⁹]+/g, plain: (power) => `^${power.normalize("NFKC")}` },
  { title: "ligatures", pattern: /[\ufb00-\ufb04]/g, plain: (character) => character.normalize("NFKC") },
];

export interface PlainText {
  plain: Traced;
  /** What kind of character stood at each offset where one was replaced. */
  replacedAt: ReadonlyMap<number, string>;
}

export function withPlainTypography(source: Traced): PlainText {
  const replacedAt = new Map<number, string>();
  let plain = source;
  for (const { title, pattern, plain: replacement } of SUBSTITUTIONS) {
    const edits = editsFor(plain.text, pattern, replacement);
    if (title) for (const { start } of edits) replacedAt.set(plain.offsets[start], title);
    plain = applyEdits(plain, edits);
  }
  return { plain, replacedAt };
}

export function plainly(text: string): string {
  return withPlainTypography(traceWhole(text)).plain.text;
}
