/** From a literal's text to the five bytes that the ROM hides after it. */

import { matchAt } from "../common/match-at.ts";
import {
  add,
  divide,
  integer,
  LARGEST_SMALL_INTEGER,
  multiply,
  overflowed,
  type RomNumber,
  toNumber,
} from "./arithmetic.ts";
import { decodeNumber } from "./five-byte.ts";

export interface NumberRules {
  /** The code that comes before the five bytes. */
  marker: number;
  /** Sticky: a literal as the ROM scans it, with the spaces that it allows inside. */
  literal: RegExp;
  smallIntegers: boolean;
  /** Where the ROM does not divide as Sinclair's do. */
  divide?: typeof divide;
  /** Multiplies by ten to the power of `exponent`. */
  scale(value: RomNumber, exponent: number): RomNumber;
}

export interface Literal {
  end: number;
  /** As written. */
  value: number;
  /** Absent when the number is too big. */
  bytes?: number[];
}

export const TEN = integer(10);
const HEXADECIMAL = /0x[\da-f]+/iy;
const BINARY_DIGITS = /(?: *[01])*/y;

function encode(number: RomNumber, rules: NumberRules): number[] {
  if (number.small && rules.smallIntegers) return [0, 0, toNumber(number) & 0xff, toNumber(number) >> 8, 0];
  const { exponent, mantissa } = number;
  return [exponent, (mantissa >>> 24) & 0x7f, (mantissa >>> 16) & 0xff, (mantissa >>> 8) & 0xff, mantissa & 0xff];
}

export function scanDecimal(text: string, start: number, rules: NumberRules): Literal | undefined {
  const written = matchAt(rules.literal, text, start)?.[0];
  if (!written) return undefined;
  const [digits, exponentText = ""] = written.replaceAll(" ", "").split(/e/i);
  const [whole, fraction = ""] = digits.split(".");
  const exponent = Number(exponentText) || 0;
  let number = integer(0);
  for (const digit of whole) number = add(multiply(number, TEN), integer(Number(digit)));
  let place = integer(1);
  for (const digit of fraction) {
    place = (rules.divide ?? divide)(place, TEN);
    number = add(number, multiply(integer(Number(digit)), place));
  }
  number = rules.scale(number, exponent);
  const value = Number(`0${digits}e${exponent}`);
  return { end: start + written.length, value, bytes: overflowed(number) ? undefined : encode(number, rules) };
}

/** The bytes of a variable's value, which unlike a literal may be negative. */
export function signedNumber(text: string, rules: NumberRules): number[] | undefined {
  const isNegative = text.startsWith("-");
  const literal = scanDecimal(text, isNegative ? 1 : 0, rules);
  if (!literal?.bytes || literal.end < text.length) return undefined;
  if (!isNegative || literal.value === 0) return literal.bytes;
  const [exponent, first, ...rest] = literal.bytes;
  const complement = -decodeNumber(literal.bytes);
  return exponent === 0 ? [0, 0xff, complement & 0xff, (complement >> 8) & 0xff, 0] : [exponent, first | 0x80, ...rest];
}

/** The digits after BIN, of which there may be none. The ROM runs only the hidden number, so some tools allow `0x1F`. */
export function scanBinary(text: string, start: number, rules: NumberRules, allowsHexadecimal = false): Literal {
  const hexadecimal = allowsHexadecimal ? matchAt(HEXADECIMAL, text, start)?.[0] : undefined;
  const written = hexadecimal ?? matchAt(BINARY_DIGITS, text, start)?.[0] ?? "";
  const value = Number(hexadecimal ?? `0b0${written.replaceAll(" ", "")}`);
  const bytes = value > LARGEST_SMALL_INTEGER ? undefined : encode(integer(value), rules);
  return { end: start + written.length, value, bytes };
}
