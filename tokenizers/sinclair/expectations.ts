/** Takes what the grammar asks for, or refuses the line and says why. */

import { describeMissing } from "../common/foreign-characters.ts";
import type { Language } from "./language.ts";
import { NO_CODE } from "./notation.ts";
import type { Scanner } from "./scanner.ts";
import { keywordOrName, wordAt } from "./words.ts";

export function describeForeignWord({ foreignWords, title }: Language, word: string): string | undefined {
  const advice = foreignWords.get(word);
  return advice && `${word} is not ${title}: ${advice}`;
}

/** Refuses the word at `start` if it belongs to another BASIC. */
export function refuseForeignWord(scanner: Scanner, start = scanner.position): void {
  const word = wordAt(scanner, start);
  const message = describeForeignWord(scanner.language, word);
  if (message) scanner.refuse(message, start, start + word.length);
}

export function describeMissingCharacter(scanner: Scanner, index: number): string {
  const { start, end } = scanner.span(index, index + 1);
  return describeMissing(scanner.language.machine, scanner.text.slice(start, end));
}

/** Signs that other BASICs write differently. */
function foreignHabit({ pieces, text, units, position, language }: Scanner): string | undefined {
  const [last, next] = [pieces.at(-1)?.name ?? "", text[units.offsets[position]]];
  if (["=>", "=<", "><"].includes(last + next)) return `write ${next}${last}, which is one key`;
  if (last === "RND" && next === "(") return `RND takes no argument in ${language.title}; write RND alone, or RND*N`;
  if (last + next === "**" && language.characters.codeOf("^")) return `a power is written ^ in ${language.title}`;
  const isPower = "^↑".includes(next) && units.codes[position] === NO_CODE;
  return isPower ? `a power is written ** in ${language.title}` : undefined;
}

export function refuseNext(scanner: Scanner, expected: string): never {
  const { position, units } = scanner;
  if (scanner.next === "") scanner.refuse(`the line ends where ${expected} should come`);
  const habit = foreignHabit(scanner);
  if (habit) scanner.refuse(habit);
  if (units.codes[position] === NO_CODE && !units.escaped[position]) {
    scanner.refuse(`expected ${expected}; ${describeMissingCharacter(scanner, position)}`);
  }
  refuseForeignWord(scanner);
  const end = position + Math.max(1, wordAt(scanner, position).length);
  const span = scanner.span(position, end);
  const found = scanner.next === '"' ? "a quote" : `"${scanner.text.slice(span.start, span.end)}"`;
  return scanner.refuse(`expected ${expected}, but found ${found}`, position, end);
}

/** Takes the next character if it is one of `characters`. */
export function accept(scanner: Scanner, characters: string): boolean {
  const { next } = scanner;
  if (next === "" || !characters.includes(next)) return false;
  scanner.take("punctuation");
  return true;
}

export function expect(scanner: Scanner, character: string): void {
  if (!accept(scanner, character)) refuseNext(scanner, `"${character}"`);
}

export function expectEquals(scanner: Scanner): void {
  if (scanner.next !== "=") refuseNext(scanner, '"="');
  scanner.take("operator").name = "=";
}

/** For a place where no name can stand, so that the keyword needs no space after it. */
export function acceptKeyword(scanner: Scanner, name: string): boolean {
  const found = scanner.keywordAt(scanner.position);
  if (found?.keyword.name !== name) return false;
  scanner.takeKeyword(found);
  return true;
}

export function expectKeyword(scanner: Scanner, name: string): void {
  if (!acceptKeyword(scanner, name)) refuseNext(scanner, name);
}

/** Takes one of `names` from a place where a variable could also stand, and says which. */
export function acceptItem(scanner: Scanner, names: readonly string[]): string | undefined {
  const found = keywordOrName(scanner, ({ name }) => names.includes(name));
  if (!found || !names.includes(found.keyword.name)) return undefined;
  scanner.takeKeyword(found);
  return found.keyword.name;
}
