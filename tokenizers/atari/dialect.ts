import { commonMethods } from "../common/methods.ts";
import type { Dialect, Keyword } from "../dialect.ts";
import { namesDialect } from "../header.ts";
import { specialCharacters } from "./escapes.ts";
import { list } from "./list.ts";
import { decodeNativeText } from "./native-text.ts";
import { guessNotation, NOTATIONS } from "./notations.ts";
import { compileLine } from "./parse-line.ts";
import { needsTurbo } from "./read-back.ts";
import { assemble } from "./tokenize.ts";
import { FUNCTIONS, JOINING_WORDS, LOGICAL_WORDS, MAX_LINE_NUMBER, STATEMENTS, spellingOf } from "./tokens.ts";
import {
  TURBO_JUMPS,
  TURBO_NAME,
  TURBO_OPERANDS,
  TURBO_OPERATORS,
  TURBO_STATEMENTS,
  TURBO_TITLE,
} from "./turbo-tokens.ts";

const wordsOf = (tokens: readonly number[]): string[] => tokens.flatMap((token) => spellingOf(token) ?? []);
const keywordsOf = (names: Iterable<string>, kind: Keyword["kind"]): Keyword[] =>
  Array.from(names, (name) => ({ name, kind }));

const KEYWORDS = [
  ...keywordsOf(new Set([...STATEMENTS, ...wordsOf(JOINING_WORDS)]), "keyword"),
  ...keywordsOf(FUNCTIONS, "function"),
  ...keywordsOf(wordsOf(LOGICAL_WORDS), "operator"),
];

const isWord = (name: string): boolean => /^[A-Z]/.test(name);
const isTurboFunction = (name: string): boolean => ![...TURBO_OPERATORS, ...TURBO_JUMPS, ...FUNCTIONS].includes(name);

function dialectOf(isTurbo: boolean, own: Pick<Dialect, "title" | "keywords">): Dialect {
  return {
    ...own,
    get specialCharacters() {
      return specialCharacters();
    },
    maxLineNumber: MAX_LINE_NUMBER,
    arraysNeedDim: true,
    stringsNeedDim: true,
    jumpsNeedExactLine: true,
    decodeNativeText,
    ...commonMethods({
      notations: NOTATIONS,
      guessNotation,
      readLine: (text, notation) => compileLine(text, notation, isTurbo),
      assemble: (listing, notation) => assemble(listing, notation, isTurbo || namesDialect(listing.rows, TURBO_NAME)),
      list: (program) => list(program, isTurbo || needsTurbo(program.bytes)),
    }),
  };
}

/** Turbo-BASIC XL, by the rules of version 1.5. */
export const turboBasic = dialectOf(true, {
  title: TURBO_TITLE,
  keywords: [
    ...KEYWORDS,
    ...keywordsOf(TURBO_STATEMENTS, "keyword"),
    ...keywordsOf(TURBO_OPERANDS.filter(isWord).filter(isTurboFunction), "function"),
    ...keywordsOf(TURBO_OPERATORS.filter(isWord), "operator"),
  ],
});

/** Atari BASIC, by the rules of revision C. It hands over a listing whose header names Turbo-BASIC XL, and a program in that. */
export const atariBasic = dialectOf(false, { title: "Atari BASIC", keywords: KEYWORDS });
