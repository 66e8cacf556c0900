/** The Atari's numbers: a sign bit, a power of 100 in excess 64, and five bytes of two decimal digits each. */

export const NUMBER_SIZE = 6;

const SIGN = 0x80;
const BIAS = 0x40;
const SMALLEST_EXPONENT = 0x0f;
const LARGEST_EXPONENT = 0x70;
/** The ROM reads this many significant digits and drops the rest unrounded, even where a tenth would fit. */
const DIGITS_READ = 9;

function digitsOf(bytes: ArrayLike<number>, offset: number): string {
  let digits = "";
  for (let index = 1; index < NUMBER_SIZE; index++) digits += bytes[offset + index].toString(16).padStart(2, "0");
  return digits;
}

/** NaN if the digits are not decimal. */
export function decodeNumber(bytes: ArrayLike<number>, offset = 0): number {
  const size = Number(`${digitsOf(bytes, offset)}e${2 * ((bytes[offset] & ~SIGN) - BIAS) - 8}`);
  return bytes[offset] & SIGN && size !== 0 ? -size : size;
}

/** As PRINT and LIST show it. */
export function formatNumber(bytes: ArrayLike<number>, offset = 0): string {
  if (bytes[offset] === 0) return "0";
  const sign = bytes[offset] & SIGN ? "-" : "";
  const power = (bytes[offset] & ~SIGN) - BIAS;
  const digits = digitsOf(bytes, offset);
  const join = (whole: string, fraction: string): string => sign + whole + (fraction && `.${fraction}`);
  if (power >= -1 && power <= 4) {
    const point = 2 * power + 2;
    return join(digits.slice(0, point).replace(/^0/, "") || "0", digits.slice(point).replace(/0+$/, ""));
  }
  // The first byte is always shown whole, hence 1.0E-03 but 1E+10.
  const shown = digits.slice(0, 2).replace(/^0/, "") + digits.slice(2).replace(/0+$/, "");
  const exponent = 2 * power + (digits[0] === "0" ? 0 : 1);
  return `${join(shown[0], shown.slice(1))}E${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
}

export interface ScannedNumber {
  end: number;
  /** `null` when the number is too large. */
  bytes: number[] | null;
  value: number;
}

const NUMBER = /([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:E([+-]?\d\d?))?/y;

/** Reads a number at `start` as the ROM does. */
export function scanNumber(text: string, start: number): ScannedNumber | undefined {
  NUMBER.lastIndex = start;
  const match = NUMBER.exec(text);
  if (!match) return undefined;
  const end = NUMBER.lastIndex;
  const [, sign, whole, fraction = "", exponent = "0"] = match;
  const digits = whole + fraction;
  let first = 0;
  while (digits[first] === "0") first++;
  const powerOfTen = whole.length - 1 - first + Number(exponent);
  const stored = Math.floor(powerOfTen / 2) + BIAS;
  const bytes = [0, 0, 0, 0, 0, 0];
  if (first === digits.length || stored < SMALLEST_EXPONENT) return { end, bytes, value: 0 };
  if (stored > LARGEST_EXPONENT) return { end, bytes: null, value: Number.POSITIVE_INFINITY };
  const kept = digits.slice(first, first + DIGITS_READ);
  bytes[0] = stored | (sign === "-" ? SIGN : 0);
  for (let index = 0, nibble = powerOfTen & 1 ? 2 : 3; index < kept.length; index++, nibble++) {
    bytes[nibble >> 1] |= Number(kept[index]) << (nibble & 1 ? 0 : 4);
  }
  const isExact = kept.length === digits.length - first;
  return { end, bytes, value: isExact ? Number(match[0]) : decodeNumber(bytes) };
}
