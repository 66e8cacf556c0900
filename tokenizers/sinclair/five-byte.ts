/** The five bytes in which both Sinclair ROMs keep a number. */

export const NUMBER_LENGTH = 5;
export const EXPONENT_BIAS = 0x80;

/** Reads a float, or the Spectrum's small-integer form, which the ZX81 only ever uses for zero. */
export function decodeNumber(bytes: ArrayLike<number>, offset = 0): number {
  const exponent = bytes[offset];
  const first = bytes[offset + 1];
  if (exponent === 0) return bytes[offset + 2] + 0x100 * bytes[offset + 3] - (first === 0 ? 0 : 0x10000);
  const mantissa = (first | 0x80) * 2 ** 24 + (bytes[offset + 2] << 16) + (bytes[offset + 3] << 8) + bytes[offset + 4];
  return (first & 0x80 ? -mantissa : mantissa) * 2 ** (exponent - EXPONENT_BIAS - 32);
}
