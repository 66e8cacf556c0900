import { unaccented } from "../common/foreign-characters.ts";
import { describeMissingCharacter } from "./expectations.ts";
import { NUMBER_LENGTH } from "./five-byte.ts";
import { NO_CODE } from "./notation.ts";
import type { Literal } from "./numbers.ts";
import type { Scanner } from "./scanner.ts";

export const ZERO_BYTES: readonly number[] = Array(NUMBER_LENGTH).fill(0);

export function takeNumber(scanner: Scanner, { end, value, bytes }: Literal): void {
  const start = scanner.position;
  if (end > start) scanner.take("number", end).value = value;
  if (!bytes && !scanner.units.hidden.has(scanner.position)) {
    scanner.report("error", "syntax", `this number is too big for the ${scanner.language.machine}`, start, end);
  }
  scanner.hideNumber(bytes ?? ZERO_BYTES, "after blanks");
}

function storeMissingCharacter(scanner: Scanner, index: number, inRemark: boolean): void {
  const { characters, hasLowerCase } = scanner.language;
  const plain = unaccented(scanner.text[scanner.units.offsets[index]]) ?? (inRemark ? "?" : "");
  const standIn = hasLowerCase ? plain : plain.toUpperCase().replace("!", ".");
  const remedy = standIn ? `it is stored as "${standIn}"` : "replace it, or name the notation in which it is an escape";
  const message = `${describeMissingCharacter(scanner, index)}; ${remedy}`;
  scanner.report(standIn ? "warning" : "error", "unknown-character", message, index, index + 1);
  scanner.bytes.push(characters.codeOf(standIn || "?") ?? 0);
}

function storeCharacter(scanner: Scanner, index: number, inRemark: boolean): void {
  const { language, units, reading } = scanner;
  const code = units.codes[index];
  const character = units.characters[index];
  if (code === NO_CODE && !units.escaped[index]) {
    storeMissingCharacter(scanner, index, inRemark);
  } else if (!language.hasLowerCase && character >= "a" && character <= "z") {
    const { lowerCase } = reading.notation;
    const message = `the ${language.machine} has no lower case, so capitals are stored`;
    if (!lowerCase) scanner.noteOnce("lower-case-text", message, index, index + 1);
    scanner.bytes.push(lowerCase?.(code) ?? code);
  } else {
    scanner.storeUnit(index);
  }
}

/** Takes the string that comes next, or the rest of the line if it is never closed. Says whether it was. */
export function takeString(scanner: Scanner): boolean {
  const { characters, escaped } = scanner.units;
  const isQuote = (index: number): boolean => characters[index] === '"' && !escaped[index];
  let close = scanner.position + 1;
  while (close < characters.length && (!isQuote(close) || isQuote(close + 1))) close += isQuote(close) ? 2 : 1;
  const end = Math.min(close + 1, characters.length);
  scanner.takeText("string", end, (start) => {
    for (let index = start; index < end; index++) {
      if (index > start && index < close && isQuote(index)) {
        scanner.bytes.push(...scanner.language.doubledQuote);
        index++;
      } else {
        storeCharacter(scanner, index, false);
      }
    }
  });
  return close < characters.length;
}

export function takeRemark(scanner: Scanner): void {
  const end = scanner.units.codes.length;
  scanner.takeText("remark", end, (start) => {
    for (let index = start; index < end; index++) storeCharacter(scanner, index, true);
  });
}
