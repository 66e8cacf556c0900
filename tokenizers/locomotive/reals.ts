/**
 * Five-byte reals: a 32-bit mantissa, low byte first, whose top bit holds the sign, then an exponent biased by 128.
 * The firmware turns decimal text into an integer, then scales it by powers of ten and rounds at every step.
 */

interface Real {
  mantissa: bigint;
  /** 0 for zero, whatever the mantissa. */
  exponent: number;
}

export const REAL_SIZE = 5;
/** BASIC ignores significant digits after these. */
export const MAX_DIGITS = 12;

const BIAS = 128;
const TOP_BIT = 1n << 31n;
const MAX_EXPONENT = 255;
const LARGEST_POWER = 13;
/** Converting zero leaves the starting exponent, &A8, in the mantissa's top byte. */
const ZERO: Real = { mantissa: 0xa8000000n, exponent: 0 };

/** Takes a mantissa with one extra low bit, and rounds half up. */
function rounded(mantissa: bigint, exponent: number): Real {
  const result = (mantissa + 1n) >> 1n;
  return result >> 32n ? { mantissa: TOP_BIT, exponent: exponent + 1 } : { mantissa: result, exponent };
}

function fromInteger(value: bigint): Real {
  if (value === 0n) return ZERO;
  const bits = value.toString(2).length;
  return rounded((value << 33n) >> BigInt(bits), BIAS + bits);
}

function multiply(left: Real, right: Real): Real {
  const product = left.mantissa * right.mantissa;
  const exponent = left.exponent + right.exponent - BIAS;
  return product >> 63n ? rounded(product >> 31n, exponent) : rounded(product >> 30n, exponent - 1);
}

function divide(left: Real, right: Real): Real {
  const exponent = left.exponent - right.exponent + BIAS + 1;
  if (exponent < 1) return { mantissa: left.mantissa, exponent: 0 };
  return left.mantissa < right.mantissa
    ? rounded((left.mantissa << 33n) / right.mantissa, exponent - 1)
    : rounded((left.mantissa << 32n) / right.mantissa, exponent);
}

/** What the firmware makes of `digits` times ten to the `power`; `null` for Overflow. */
export function encodeReal(digits: number, power: number): number[] | null {
  let real = fromInteger(BigInt(digits));
  for (let left = Math.abs(power); left > 0 && real.exponent > 0; left -= LARGEST_POWER) {
    const scale = fromInteger(10n ** BigInt(Math.min(left, LARGEST_POWER)));
    real = power > 0 ? multiply(real, scale) : divide(real, scale);
    if (real.exponent > MAX_EXPONENT) return null;
  }
  const mantissa = Number(real.mantissa & (TOP_BIT - 1n));
  return [mantissa & 0xff, (mantissa >> 8) & 0xff, (mantissa >> 16) & 0xff, mantissa >> 24, real.exponent];
}

/** The exact value of the real at `offset`. */
export function decodeReal(bytes: ArrayLike<number>, offset = 0): number {
  const exponent = bytes[offset + 4];
  if (exponent === 0) return 0;
  const top = bytes[offset + 3];
  const mantissa = (top | 0x80) * 2 ** 24 + (bytes[offset + 2] << 16) + (bytes[offset + 1] << 8) + bytes[offset];
  return (top & 0x80 ? -mantissa : mantissa) * 2 ** (exponent - BIAS - 32);
}
