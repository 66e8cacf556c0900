/** The timing of the 48K Spectrum's ULA: when it holds the CPU, and what it leaves on the bus. Times are T-states from INT. */

export const CYCLES_PER_SECOND = 3_500_000;
export const LINE_CYCLES = 224;
export const FRAME_CYCLES = 312 * LINE_CYCLES;
export const INTERRUPT_CYCLES = 32;
/** When the beam reaches the first pixel inside the border. */
export const FIRST_PIXEL = 64 * LINE_CYCLES;
export const DISPLAY_LINES = 192;
export const DISPLAY_COLUMNS = 32;

export const BITMAP = 0x4000;
export const ATTRIBUTES = 0x5800;
export const DISPLAY_END = 0x5b00;

const FETCH_CYCLES = 128;
const FIRST_CONTENDED = FIRST_PIXEL - 1;
const FIRST_FLOATING = FIRST_PIXEL + 2;
/** An instruction that starts in one frame may end in the next. */
export const CONTENTION_TABLE_SIZE = FRAME_CYCLES + 256;

export function bitmapAddress(line: number): number {
  return BITMAP | ((line & 0xc0) << 5) | ((line & 7) << 8) | ((line & 0x38) << 2);
}

export function attributeAddress(line: number): number {
  return ATTRIBUTES | ((line >> 3) << 5);
}

/** The line of a byte of the bitmap, or the top line of an attribute's cell. */
export function firstLineOf(address: number): number {
  if (address >= ATTRIBUTES) return ((address - ATTRIBUTES) >> 5) << 3;
  return ((address >> 5) & 0xc0) | ((address >> 8) & 7) | ((address >> 2) & 0x38);
}

/** How long an access to 4000-7FFF is held, by the time at which it starts: 6, 5, 4, 3, 2, 1, 0, 0 across each line. */
export function fillContentionTable(delays: Uint8Array): void {
  const oneLine = Uint8Array.from({ length: FETCH_CYCLES }, (_, cycle) => Math.max(0, 6 - (cycle & 7)));
  for (let line = 0; line < DISPLAY_LINES; line++) delays.set(oneLine, FIRST_CONTENDED + line * LINE_CYCLES);
}

/** The ULA takes a port address in 4000-7FFF for one in its memory. */
const looksContended = (port: number): boolean => port >> 14 === 1;

/** When a port cycle that starts at `t` has had its first T-state, and a write takes effect. */
export function portCycleUnderWay(contention: Uint8Array, port: number, t: number): number {
  return t + (looksContended(port) ? contention[t] : 0) + 1;
}

/** From then, when its last T-state starts, and a read is sampled. */
export function portCycleEnding(contention: Uint8Array, port: number, t: number): number {
  if ((port & 1) === 0) return t + contention[t] + 2;
  if (!looksContended(port)) return t + 2;
  const second = t + contention[t] + 1;
  const third = second + contention[second] + 1;
  return third + contention[third];
}

/** What a port that nothing answers reads. In each 8 T-states the ULA fetches two cells and then rests. */
export function floatingBus(memory: Uint8Array, t: number): number {
  const line = Math.floor((t - FIRST_FLOATING) / LINE_CYCLES);
  const cycle = t - FIRST_FLOATING - line * LINE_CYCLES;
  if (line < 0 || line >= DISPLAY_LINES || cycle >= FETCH_CYCLES || cycle & 4) return 0xff;
  const column = ((cycle >> 3) << 1) | ((cycle >> 1) & 1);
  return memory[(cycle & 1 ? attributeAddress(line) : bitmapAddress(line)) + column];
}
