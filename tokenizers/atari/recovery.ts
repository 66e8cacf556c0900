/** Best-guess pieces for the text after a syntax error, so that colours and cross-references carry on. */

import { scanNumber } from "./bcd.ts";
import { nameAhead, stringLiteral, wordsFor } from "./expressions.ts";
import type { Scanner } from "./scanner.ts";
import { JOINING_WORDS, LOGICAL_WORDS, spellingOf, TOKEN } from "./tokens.ts";

const JUMPS = ["THEN", "GOTO", "GOSUB"];

function guessWord(scanner: Scanner, word: string): void {
  const isAmong = (tokens: readonly number[]): boolean => tokens.some((token) => spellingOf(token) === word);
  if (isAmong(JOINING_WORDS)) scanner.take("keyword", word.length, word);
  else if (isAmong(LOGICAL_WORDS)) scanner.take("operator", word.length, word);
  else if (wordsFor(scanner).functions.includes(word)) scanner.take("function", word.length, word);
  else {
    const isArray = !word.endsWith("$") && scanner.text[scanner.position + word.length] === "(";
    scanner.take("variable", word.length, isArray ? `${word}()` : word).role = "read";
  }
}

function guessPiece(scanner: Scanner): void {
  const word = nameAhead(scanner);
  const next = scanner.peek();
  const number = /[\d.]/.test(next) ? scanNumber(scanner.text, scanner.position) : undefined;
  if (word) guessWord(scanner, word);
  else if (next === '"') stringLiteral(scanner);
  else if (number?.bytes) {
    const kind = JUMPS.includes(scanner.pieces.at(-1)?.name ?? "") ? "lineReference" : "number";
    scanner.take(kind, number.end - scanner.position).value = number.value;
  } else if (!scanner.acceptAny(wordsFor(scanner).operators, "operator")) {
    scanner.take("(),;#".includes(next) ? "punctuation" : "invalid", 1);
  }
}

/** Goes on to where the next statement starts, and says whether there is one. */
export function skipStatement(scanner: Scanner): boolean {
  while (!scanner.atStatementEnd()) {
    guessPiece(scanner);
    if (scanner.pieces.at(-1)?.name === "THEN" && !/\d|^$/.test(scanner.peek())) return true;
  }
  return scanner.accept(TOKEN.colon, "separator") && scanner.peek() !== "";
}
