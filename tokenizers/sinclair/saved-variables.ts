/** Variables as the ROMs keep them after a program. The first byte holds the kind, and the name's first letter. */

import { wordBytes } from "../bytes.ts";
import { codesOf } from "./escapes.ts";
import type { Language } from "./language.ts";
import { NO_CODE, readUnits } from "./notation.ts";
import { signedNumber } from "./numbers.ts";
import type { Reading } from "./scanner.ts";

/** As a tool writes it: `A$`, `8,3` and `"ONE","TWO"`. */
interface WrittenVariable {
  name: string;
  dimensions?: string;
  values: string;
}

const KIND = { string: 0x40, number: 0x60, numbers: 0x80, longName: 0xa0, strings: 0xc0, loop: 0xe0 };
const LETTER_BITS = 0x1f;
const LAST_OF_NAME = 0x80;
/** Its value, limit and step, before its line and, on the Spectrum, its statement. */
const LOOP_NUMBERS = 3;

const withLength = (bytes: number[]): number[] => wordBytes(bytes.length).concat(bytes);

function numbersOf(texts: readonly string[], { numbers }: Language): number[] | undefined {
  const encoded = texts.map((text) => signedNumber(text.trim(), numbers));
  return encoded.every((bytes) => bytes !== undefined) ? encoded.flat() : undefined;
}

function charactersOf(quoted: string, { notation, language }: Reading): number[] | undefined {
  if (!/^".*"$/.test(quoted)) return undefined;
  const { codes } = readUnits(quoted, 0, notation, language);
  return codes.includes(NO_CODE) ? undefined : codes.slice(1, -1);
}

function arrayOf(dimensions: string, count: number, elements: number[] | undefined): number[] | undefined {
  const sizes = dimensions.split(",").map(Number);
  const fits = elements && sizes.reduce((product, size) => product * size) === count;
  return fits ? withLength([sizes.length, ...sizes.flatMap(wordBytes), ...elements]) : undefined;
}

function loopOf(values: readonly string[], language: Language): number[] | undefined {
  const [line, ...statement] = values.slice(LOOP_NUMBERS).map(Number);
  const numbers = numbersOf(values.slice(0, LOOP_NUMBERS), language);
  const isWhole = Number.isInteger(line) && statement.length === (language.statementsPerLine > 1 ? 1 : 0);
  return numbers && isWhole ? [...numbers, ...wordBytes(line), ...statement] : undefined;
}

/** Undefined when the machine could hold no such variable. */
export function encodeVariable({ name, dimensions, values }: WrittenVariable, reading: Reading): number[] | undefined {
  const { language } = reading;
  const letters = name.replace("$", "");
  const [first = 0, ...rest] =
    codesOf(language.hasLowerCase ? letters.toLowerCase() : letters.toUpperCase(), language) ?? [];
  const stored = (kind: number, content: number[] | undefined): number[] | undefined =>
    content && (rest.length === 0 || kind === KIND.longName) ? [kind | (first & LETTER_BITS), ...content] : undefined;

  if (name.endsWith("$")) {
    const codes = charactersOf(dimensions ? values.replace(/", ?"/g, "") : values, reading);
    if (dimensions) return stored(KIND.strings, arrayOf(dimensions, codes?.length ?? 0, codes));
    return stored(KIND.string, codes && withLength(codes));
  }
  const texts = values.split(",");
  if (!dimensions && texts.length > 1) return stored(KIND.loop, loopOf(texts, language));
  const numbers = numbersOf(texts, language);
  if (dimensions) return stored(KIND.numbers, arrayOf(dimensions, texts.length, numbers));
  if (rest.length === 0) return stored(KIND.number, numbers);
  rest[rest.length - 1] |= LAST_OF_NAME;
  return stored(KIND.longName, numbers && [...rest, ...numbers]);
}
