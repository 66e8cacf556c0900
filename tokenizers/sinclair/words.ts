/** Tells keywords from names. The machines never have to, since each keyword is one key; in print they look alike. */

import { matchAt } from "../common/match-at.ts";
import { JOINING_WORDS, type SinclairKeyword, WITHOUT_ARGUMENT } from "./keywords.ts";
import type { FoundKeyword, Scanner } from "./scanner.ts";

/** Bounded, so that looking at a word again and again keeps a line linear. */
const WORD = /[a-z][a-z\d]{0,39}\$?/iy;

export function isLetter(character: string): boolean {
  return (character >= "a" && character <= "z") || (character >= "A" && character <= "Z");
}

export function isDigit(character: string): boolean {
  return character >= "0" && character <= "9";
}

export function isAlphanumeric(character: string): boolean {
  return isLetter(character) || isDigit(character);
}

/** In capitals; empty if no word starts there. */
export function wordAt(scanner: Scanner, index: number): string {
  return matchAt(WORD, scanner.units.characters, index)?.[0].toUpperCase() ?? "";
}

/** A keyword that is not just the start of a longer word. */
export function wholeKeywordAt(scanner: Scanner, index: number): FoundKeyword | undefined {
  const found = scanner.keywordAt(index);
  if (!found || found.form === "token") return found;
  const { characters } = scanner.units;
  const following = characters.charAt(found.end);
  return isLetter(characters[found.end - 1]) && (isAlphanumeric(following) || following === "$") ? undefined : found;
}

function operandStartsAt(scanner: Scanner, index: number): boolean {
  const found = wholeKeywordAt(scanner, index);
  if (found) return startsOperand(found.keyword);
  return /[a-z\d".(]/i.test(scanner.units.characters.charAt(index));
}

export function startsOperand({ kind, name }: SinclairKeyword): boolean {
  return kind === "function" || name === "NOT";
}

/** The keyword that comes next, in a place where a name could also stand. Only one that `fits` may start a longer word. */
export function keywordOrName(scanner: Scanner, fits = startsOperand): FoundKeyword | undefined {
  const { position, reading } = scanner;
  const prefix = reading.splitWords ? scanner.keywordAt(position) : undefined;
  const found = prefix && fits(prefix.keyword) ? prefix : wholeKeywordAt(scanner, position);
  if (!found || found.form === "token" || found.keyword.name.endsWith("$")) return found;
  const { name } = found.keyword;
  const following = scanner.afterBlanks(found.end);
  const hasOperand = !WITHOUT_ARGUMENT.has(name) && operandStartsAt(scanner, following);
  if (reading.knownNames?.has(wordAt(scanner, position))) {
    return hasOperand ? wholeKeywordAt(scanner, position) : undefined;
  }
  if (found.form === "capitals" || hasOperand) return found;
  if (!scanner.inLowerCase && !reading.splitWords) return undefined;
  const makesSense =
    WITHOUT_ARGUMENT.has(name) || name === "TO" || /[-+]/.test(scanner.units.characters.charAt(following));
  return makesSense ? found : undefined;
}

function endsName(scanner: Scanner, index: number): boolean {
  const found = wholeKeywordAt(scanner, index);
  if (!found) return false;
  return found.form !== "lower case" || scanner.inLowerCase || JOINING_WORDS.has(found.keyword.name);
}

/** Where the name that comes next ends. The ROM allows spaces inside one. */
export function endOfName(scanner: Scanner, isAssigned: boolean): number {
  const { position, reading, units } = scanner;
  const splits = reading.splitWords && !isAssigned && !reading.knownNames?.has(wordAt(scanner, position));
  for (let end = position + 1; ; ) {
    const next = scanner.afterBlanks(end);
    if (!isAlphanumeric(units.characters.charAt(next))) return end;
    if (next > end && endsName(scanner, next)) return end;
    if (splits && JOINING_WORDS.has(scanner.keywordAt(next)?.keyword.name ?? "")) return end;
    end = next + 1;
  }
}
