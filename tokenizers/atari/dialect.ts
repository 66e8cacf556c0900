import { commonMethods } from "../common/methods.ts";
import type { Dialect, Keyword } from "../dialect.ts";
import { specialCharacters } from "./escapes.ts";
import { list } from "./list.ts";
import { decodeNativeText } from "./native-text.ts";
import { guessNotation, NOTATIONS } from "./notations.ts";
import { compileLine } from "./parse-line.ts";
import { assemble } from "./tokenize.ts";
import { FUNCTIONS, JOINING_WORDS, LOGICAL_WORDS, MAX_LINE_NUMBER, STATEMENTS, spellingOf } from "./tokens.ts";

const wordsOf = (tokens: readonly number[]): string[] => tokens.flatMap((token) => spellingOf(token) ?? []);
const keywordsOf = (names: Iterable<string>, kind: Keyword["kind"]): Keyword[] =>
  Array.from(names, (name) => ({ name, kind }));

/** Atari BASIC, by the rules of revision C. */
export const atariBasic: Dialect = {
  title: "Atari BASIC",
  keywords: [
    ...keywordsOf(new Set([...STATEMENTS, ...wordsOf(JOINING_WORDS)]), "keyword"),
    ...keywordsOf(FUNCTIONS, "function"),
    ...keywordsOf(wordsOf(LOGICAL_WORDS), "operator"),
  ],
  get specialCharacters() {
    return specialCharacters();
  },
  maxLineNumber: MAX_LINE_NUMBER,
  arraysNeedDim: true,
  stringsNeedDim: true,
  jumpsNeedExactLine: true,
  decodeNativeText,
  ...commonMethods({ notations: NOTATIONS, guessNotation, readLine: compileLine, assemble, list }),
};
