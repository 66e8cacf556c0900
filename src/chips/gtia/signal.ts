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

/** Outside these colour clocks the beam is blanked, and nothing collides. */
export const FIRST_CLOCK = 34;
export const END_CLOCK = 222;

/** A cell is eight colour clocks, so that a word has a bit for each cell of a line. */
export const CELL_SHIFT = 3;
export const ALL_CELLS = (1 << (LINE_CLOCKS >> CELL_SHIFT)) - 1;

/** The cells that hold the clocks from `from` to before `to`. */
export function cellsOf(from: number, to: number): number {
  return (-1 << (from >> CELL_SHIFT)) & ~(-2 << ((to - 1) >> CELL_SHIFT)) & ALL_CELLS;
}

/** The leftmost cells that lie side by side. */
export const firstRun = (cells: number): number => cells & ~(cells + (cells & -cells));
/** The first clock of some cells, and the clock after their last. */
export const startOf = (cells: number): number => (31 - Math.clz32(cells & -cells)) << CELL_SHIFT;
export const endOf = (cells: number): number => (32 - Math.clz32(cells)) << CELL_SHIFT;

/** The scan lines that can show a picture. */
export const ROWS = 240;

export interface PlayfieldSource {
  readonly signals: Uint8Array;
  /** Fills `signals` with the current line, from memory and registers as they are now, at least around these clocks. */
  decode(from: number, to: number): void;
  /** A quick test, which is true only if no pixel is set around these clocks of the current line. */
  isBlank(from: number, to: number): boolean;
  /** The cells in which the current line may differ from when this was last asked about `row`. */
  changedCells(row: number): number;
}

/** The two bits that ANTIC's wires carry for a clock. */
function wireBits(signal: number): number {
  if (signal & SIGNAL.hires) return (signal >> 4) & 3;
  return signal & SIGNAL.pf3 ? 3 : (signal >> 1) & 3;
}

/** What GTIA makes of a high-resolution signal when it is not in high resolution: one of the four playfields. */
export function asLowResolution(signal: number): number {
  return signal & SIGNAL.hires ? 1 << wireBits(signal) : signal;
}

/** The four-bit pixel that GTIA's own modes make of the pair of clocks that holds `clock`. */
export function widePixel(signals: Uint8Array, clock: number): number {
  return (wireBits(signals[clock & ~1]) << 2) | wireBits(signals[clock | 1]);
}

/** In the nine-colour mode, pixels 4 to 7 and 12 to 15 are the playfields. */
export function nineColourPlayfield(pixel: number): number {
  return pixel & 4 ? 1 << (pixel & 3) : 0;
}
