/** How many pixels a byte of screen memory holds in each mode. Mode 3 is mode 0 with four pens. */
export const PIXELS_PER_BYTE: readonly number[] = [2, 4, 8, 2];

/** The pen of a byte's `pixel`th pixel from the left. A pixel's bits lie apart, and shift left for the next. */
export function penOf(mode: number, byte: number, pixel: number): number {
  const bits = byte << pixel;
  const first = (bits >> 7) & 1;
  if (mode === 2) return first;
  const firstTwo = first | ((bits >> 2) & 2);
  return mode === 0 ? firstTwo | ((bits >> 3) & 4) | ((bits << 2) & 8) : firstTwo;
}
