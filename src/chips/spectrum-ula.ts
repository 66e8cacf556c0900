/** The timing of a Spectrum's ULA: when it holds the CPU, and what it leaves on the bus. Times are T-states from INT. */

export interface UlaTiming {
  cyclesPerSecond: number;
  lineCycles: number;
  frameCycles: number;
  /** How long INT is held. */
  interruptCycles: number;
  /** When the beam reaches the first pixel inside the border. */
  firstPixel: number;
  /** When the first access is held, and when the first byte of the display is on the bus. */
  firstContended: number;
  firstFloating: number;
}

export const DISPLAY_LINES = 192;
export const DISPLAY_COLUMNS = 32;

export const BITMAP = 0x4000;
export const ATTRIBUTES = 0x5800;
export const DISPLAY_END = 0x5b00;

/** Where the picture comes from. */
export interface Display {
  /** How far from their usual places in memory the pixels and the attributes lie. */
  bitmap: number;
  attributes: number;
  /** Each line has attributes of its own, laid out as the pixels are. */
  attributesByLine: boolean;
  /** Set where the attributes are shown as pixels too, 512 to a line, in this ink on its complement. */
  wideInk?: number;
}

export const USUAL_DISPLAY: Display = { bitmap: 0, attributes: 0, attributesByLine: false };

const FETCH_CYCLES = 128;

function bitmapAddress(line: number): number {
  return BITMAP | ((line & 0xc0) << 5) | ((line & 7) << 8) | ((line & 0x38) << 2);
}

function attributeAddress(line: number): number {
  return ATTRIBUTES | ((line >> 3) << 5);
}

export function bitmapOfLine(display: Display, line: number): number {
  return display.bitmap + bitmapAddress(line);
}

export function attributesOfLine(display: Display, line: number): number {
  return display.attributes + (display.attributesByLine ? bitmapAddress(line) : attributeAddress(line));
}

/** The line of a byte of the bitmap, or the top line of an attribute's cell. */
export function firstLineOf(address: number): number {
  if (address >= ATTRIBUTES) return ((address - ATTRIBUTES) >> 5) << 3;
  return ((address >> 5) & 0xc0) | ((address >> 8) & 7) | ((address >> 2) & 0x38);
}

/** How long an access to 4000-7FFF is held, by the time at which it starts: 6, 5, 4, 3, 2, 1, 0, 0 across each line. */
export function fillContentionTable(delays: Uint8Array, { firstContended, lineCycles }: UlaTiming): void {
  const oneLine = Uint8Array.from({ length: FETCH_CYCLES }, (_, cycle) => Math.max(0, 6 - (cycle & 7)));
  for (let line = 0; line < DISPLAY_LINES; line++) delays.set(oneLine, firstContended + line * lineCycles);
}

/**
 * When a port cycle that starts at `t` has had its first T-state, and a write takes effect. The ULA takes a port for an
 * address in memory, and `looksContended` if it would hold that.
 */
export function portCycleUnderWay(contention: Uint8Array, looksContended: boolean, t: number): number {
  return t + (looksContended ? contention[t] : 0) + 1;
}

/** From then, when its last T-state starts, and a read is sampled. */
export function portCycleEnding(contention: Uint8Array, looksContended: boolean, isUlas: boolean, t: number): number {
  if (isUlas) return t + contention[t] + 2;
  if (!looksContended) return t + 2;
  const second = t + contention[t] + 1;
  const third = second + contention[second] + 1;
  return third + contention[third];
}

/** What a port that nothing answers reads. In each 8 T-states the ULA fetches two cells and then rests. */
export function floatingBus(memory: Uint8Array, display: Display, t: number, timing: UlaTiming): number {
  const { firstFloating, lineCycles } = timing;
  const line = Math.floor((t - firstFloating) / lineCycles);
  const cycle = t - firstFloating - line * lineCycles;
  if (line < 0 || line >= DISPLAY_LINES || cycle >= FETCH_CYCLES || cycle & 4) return 0xff;
  const column = ((cycle >> 3) << 1) | ((cycle >> 1) & 1);
  return memory[(cycle & 1 ? attributesOfLine : bitmapOfLine)(display, line) + column];
}
