/** The ROM calculator's sums on numbers that are not negative, with its own rounding. */

import { EXPONENT_BIAS } from "./five-byte.ts";

export interface RomNumber {
  /** Biased; 0 for zero, and `Infinity` once a result has overflowed. */
  exponent: number;
  /** 32 bits, with the top one set. */
  mantissa: number;
  /** Whether the Spectrum would still hold it in its small-integer form. */
  small: boolean;
}

export const LARGEST_SMALL_INTEGER = 0xffff;
const LARGEST_EXPONENT = 0xff;
const TOP_BIT = 2 ** 31;
const CARRY = 2 ** 32;

const ZERO: RomNumber = { exponent: 0, mantissa: 0, small: true };
const OVERFLOW: RomNumber = { exponent: Number.POSITIVE_INFINITY, mantissa: TOP_BIT, small: false };

export function overflowed({ exponent }: RomNumber): boolean {
  return exponent > LARGEST_EXPONENT;
}

/** `value` must fit in 32 bits. */
export function integer(value: number): RomNumber {
  if (value === 0) return ZERO;
  const shift = Math.clz32(value);
  return { exponent: EXPONENT_BIAS + 32 - shift, mantissa: value * 2 ** shift, small: value <= LARGEST_SMALL_INTEGER };
}

export function toNumber({ exponent, mantissa }: RomNumber): number {
  return mantissa * 2 ** (exponent - EXPONENT_BIAS - 32);
}

function result(exponent: number, mantissa: number): RomNumber {
  if (exponent < 0) return ZERO;
  // A result that only just underflows becomes the smallest number.
  if (exponent === 0) return { exponent: 1, mantissa: TOP_BIT, small: false };
  if (mantissa === CARRY) return result(exponent + 1, TOP_BIT);
  return exponent > LARGEST_EXPONENT ? OVERFLOW : { exponent, mantissa, small: false };
}

/** The last bit shifted out is added back. */
function shiftRight(mantissa: number, bits: number): number {
  return Math.floor(mantissa / 2 ** bits + 0.5);
}

export function add(first: RomNumber, second: RomNumber): RomNumber {
  if (first.small && second.small) return integer(toNumber(first) + toNumber(second));
  if (first.exponent < second.exponent) return add(second, first);
  if (overflowed(first)) return OVERFLOW;
  const sum = first.mantissa + shiftRight(second.mantissa, first.exponent - second.exponent);
  return sum >= CARRY ? result(first.exponent + 1, shiftRight(sum, 1)) : result(first.exponent, sum);
}

export function multiply(first: RomNumber, second: RomNumber): RomNumber {
  if (first.small && second.small) return integer(toNumber(first) * toNumber(second));
  if (overflowed(first) || overflowed(second)) return OVERFLOW;
  if (first.exponent === 0 || second.exponent === 0) return ZERO;
  const top34Bits = Number((BigInt(first.mantissa) * BigInt(second.mantissa)) >> 30n);
  const exponent = first.exponent + second.exponent - EXPONENT_BIAS;
  return top34Bits >= 2 * CARRY
    ? result(exponent, shiftRight(top34Bits, 2))
    : result(exponent - 1, shiftRight(top34Bits, 1));
}

/** Sinclair's ROMs lose the quotient's 34th bit, so one below 1 is cut short, not rounded: that is why .5 is not a half. */
export function divide(dividend: RomNumber, divisor: RomNumber): RomNumber {
  if (overflowed(dividend) || overflowed(divisor)) return OVERFLOW;
  if (dividend.exponent === 0) return ZERO;
  const quotient = Number((BigInt(dividend.mantissa) << 32n) / BigInt(divisor.mantissa));
  const exponent = dividend.exponent - divisor.exponent + EXPONENT_BIAS;
  return quotient >= CARRY ? result(exponent + 1, shiftRight(quotient, 1)) : result(exponent, quotient);
}

/** Timex mended that. */
export function divideRounding(dividend: RomNumber, divisor: RomNumber): RomNumber {
  if (dividend.mantissa >= divisor.mantissa || dividend.exponent === 0 || overflowed(dividend) || overflowed(divisor)) {
    return divide(dividend, divisor);
  }
  const quotient = Number((BigInt(dividend.mantissa) << 33n) / BigInt(divisor.mantissa));
  return result(dividend.exponent - divisor.exponent + EXPONENT_BIAS, shiftRight(quotient, 1));
}
