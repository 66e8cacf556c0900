const MANTISSA_BITS = 32;
const MOST_DIGITS = 11;

/** A five-byte float by the fewest digits that tell it from its neighbours: 0.1, and not 0.10000000000582077. */
export function shortestDecimal(value: number): number {
  const size = Math.abs(value);
  if (Number.isSafeInteger(value) && size <= 2 ** MANTISSA_BITS) return value;
  const halfStep = 2 ** (Math.floor(Math.log2(size)) - MANTISSA_BITS);
  for (let digits = 1; digits <= MOST_DIGITS; digits++) {
    const candidate = Number(value.toPrecision(digits));
    // Just below a power of two, the floats lie twice as close together.
    const reach = size === halfStep * 2 ** MANTISSA_BITS && Math.abs(candidate) < size ? halfStep / 2 : halfStep;
    if (Math.abs(candidate - value) < reach) return candidate;
  }
  return value;
}
