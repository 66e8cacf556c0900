/** Seeded lines that try the tokenizer's corners. They use only what can be keyed in, and need not make sense. */

import fc from "fast-check";
import { WORDS } from "../../../tokenizers/locomotive/keywords.ts";

const characters = (alphabet: string, minLength: number, maxLength: number) =>
  fc.string({ unit: fc.constantFrom(...alphabet), minLength, maxLength });

const keyword = fc.mixedCase(fc.constantFrom(...WORDS.map(({ name }) => name), "GO TO", "GO SUB", "?"));
const beforeLineNumber = fc.constantFrom("GOTO ", "THEN ", "ELSE ", "ERL", "ON ERROR GOTO ", "DATA ");
const name = fc.stringMatching(/^[a-fA-Fxn][a-z0-9.]{0,3}[$%!]?$/);
const decimal = fc.stringMatching(/^[0-9]{1,8}(\.[0-9]{0,8})?([Ee][+-]?[0-3]?[0-9])?$/);
const integer = fc.oneof(fc.nat(12), fc.nat(300), fc.nat(70000)).map(String);
const based = fc.stringMatching(/^&([Hh]?[0-9A-Fa-f]{0,5}|[Xx][01]{0,17})$/);
const quoted = characters("ab :,'1?", 0, 5).map((text) => `"${text}"`);
const signs = characters('()[],;:#@<>=+-*/\\|.$% "', 1, 2);

const fragment = fc.oneof(keyword, keyword, beforeLineNumber, name, decimal, integer, based, quoted, signs);

export const randomLine = fc
  .tuple(
    fc.integer({ min: 1, max: 65535 }),
    fc.array(fc.tuple(fragment, fc.constantFrom("", " ")), { minLength: 1, maxLength: 8 }),
  )
  .map(([number, parts]) => `${number} ${parts.flat().join("")}`)
  .filter((line) => /^\d+ +\S/.test(line));

/** The ROM refuses a few of them; the tokenizer gives an error for just those. */
export function randomLines(seed: number, count: number) {
  return fc.sample(randomLine, { seed, numRuns: count });
}
