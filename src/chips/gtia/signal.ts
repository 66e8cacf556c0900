/** What GTIA hears from ANTIC: a byte of `SIGNAL` bits for each colour clock of a line. */

/** No bit is the background. In the high-resolution modes the playfield is PF2, and each half of a clock may be lit. */
export const SIGNAL = {
  pf0: 0x01,
  pf1: 0x02,
  pf2: 0x04,
  pf3: 0x08,
  playfield: 0x0f,
  rightLit: 0x10,
  leftLit: 0x20,
  hires: 0x40,
} as const;

/** A line has 228 colour clocks; a scrolled playfield needs room beyond them. */
export const LINE_CLOCKS = 240;

/** The scan lines that can show a picture. */
export const ROWS = 240;

export interface PlayfieldSource {
  readonly signals: Uint8Array;
  /** Fills `signals` with the current line, from memory and registers as they are now, at least around these clocks. */
  decode(from: number, to: number): void;
  /** Sets `changed` to the clocks in which the current line may differ from when this was last asked about `row`. */
  compare(row: number): void;
  /** Empty when `from` is not below `to`. */
  readonly changed: { from: number; to: number };
}

/** The two bits that ANTIC's wires carry for a clock. */
function wireBits(signal: number): number {
  if (signal & SIGNAL.hires) return (signal >> 4) & 3;
  return signal & SIGNAL.pf3 ? 3 : (signal >> 1) & 3;
}

/** The four-bit pixel that GTIA's own modes make of the pair of clocks that holds `clock`. */
export function widePixel(signals: Uint8Array, clock: number): number {
  return (wireBits(signals[clock & ~1]) << 2) | wireBits(signals[clock | 1]);
}

/** In the nine-colour mode, pixels 4 to 7 and 12 to 15 are the playfields. */
export function nineColourPlayfield(pixel: number): number {
  return pixel & 4 ? 1 << (pixel & 3) : 0;
}
