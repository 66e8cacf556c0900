/**
 * The Spectrum and the CPC write a bit as one cycle, which is twice as long for a one. A zero fills one cell and a one
 * two, so two readings can arrive at each cell's end: Viterbi's algorithm keeps the likelier, each with its own clock.
 */

import { type Bits, CERTAIN, unheardBits } from "./bits.ts";
import { CELL, type Equalised } from "./equaliser.ts";
import { clamp } from "./signal.ts";
import { surroundingsOf } from "./surroundings.ts";

/** One entry a bit. */
export interface Cycles {
  values: Uint8Array;
  /** The point at which each starts, and one more for the end. */
  edges: Float64Array;
  /** Its height, in the polarity that was read. */
  levels: Float32Array;
  /** The mean square by which its half cells stray from that. */
  spreads: Float32Array;
  /** By how much it beat the other reading. */
  margins: Float32Array;
}

export interface Extent {
  bits: number;
  /** How many cells without a signal end the reading. */
  patience: number;
}

/** The best reading that ends at some cell. */
class Path {
  place = 0.5;
  cell = CELL + 0.5;
  /** A one's length in cells, which a tool's rounding can take away from two. */
  stretch = 2.5;
  score = 0.5;
  level = 0.5;
  spread = 0.5;
  bits = 0;
}

const GAIN = { phase: 0.3, cell: 0.012, stretch: 0.004, level: 1 / 32 };
const SPEED_RANGE = 0.15;
/** The share of the power that the cycles explain. The best reading of mere noise reaches about a half. */
const SIGNAL_FIT = 0.7;
const FAINTEST = 0.01;
const CELLS_TO_TRUST = 24;

function extend(signal: Equalised, from: Path, bit: number, height: number, to: Path): void {
  const length = bit ? from.cell * from.stretch : from.cell;
  const start = from.place;
  const middle = start + length / 2;
  const end = start + length;
  if (bit) {
    const quarter = length / 4;
    const a = signal.sum(start, start + quarter) / quarter;
    const b = signal.sum(start + quarter, middle) / quarter;
    const c = -signal.sum(middle, end - quarter) / quarter;
    const d = -signal.sum(end - quarter, end) / quarter;
    to.level = (a + b + c + d) / 4;
    to.spread = (a * a + b * b + c * c + d * d) / 4 - to.level * to.level;
  } else {
    const a = (2 * signal.sum(start, middle)) / length;
    const b = (-2 * signal.sum(middle, end)) / length;
    to.level = (a + b) / 2;
    to.spread = ((a - b) * (a - b)) / 4;
  }
  const near = from.cell / 4;
  const imbalance = signal.sum(middle - near, middle + near) - signal.sum(end - near, end + near);
  const lateness = clamp(imbalance / (4 * height), -near, near);
  to.place = end + GAIN.phase * lateness;
  to.cell = clamp(from.cell + GAIN.cell * lateness, CELL * (1 - SPEED_RANGE), CELL * (1 + SPEED_RANGE));
  to.stretch = clamp(from.stretch + (bit ? GAIN.stretch : -GAIN.stretch) * lateness * 0.5, 1.85, 2.15);
  to.score = from.score + to.level * (bit ? 4 : 2);
  to.bits = from.bits + 1;
}

/** Reads on from the point `start`, where cycles of about `height` begin. */
export function readCycles(signal: Equalised, start: number, height: number, extent: Extent): Cycles {
  const most = 2 * extent.bits + 2;
  const cells = emptyCycles(most);
  let [older, last, asZero, asOne] = [new Path(), new Path(), new Path(), new Path()];
  Object.assign(last, { place: start, cell: CELL, stretch: 2, score: 0 });
  Object.assign(older, last, { score: Number.NEGATIVE_INFINITY });
  let [level, power, heard, trusted, count] = [height, height * height, 0, 0, 0];
  let steadyCell = CELL;
  for (; count < most && last.bits < extent.bits && count - trusted < extent.patience; count++) {
    signal.cover(older.place - CELL, last.place + 4 * CELL);
    const expected = Math.max(level, height / 4);
    extend(signal, last, 0, expected, asZero);
    extend(signal, older, 1, expected, asOne);
    const isOne = asOne.score > asZero.score;
    const best = isOne ? asOne : asZero;
    cells.values[count] = isOne ? 1 : 0;
    cells.margins[count] = Math.min(Math.abs(asOne.score - asZero.score), 8 * height);
    cells.edges[count + 1] = best.place;
    cells.levels[count] = best.level;
    cells.spreads[count] = best.spread;
    // In the middle of a one, the best reading that ends here is a poor one.
    if (best.score > last.score + best.level || isOne) {
      level += GAIN.level * (best.level - level);
      power += GAIN.level * (best.level * best.level + best.spread - power);
    }
    heard = level * level > SIGNAL_FIT * power && level > FAINTEST * height ? heard + 1 : 0;
    if (heard >= CELLS_TO_TRUST) {
      trusted = count;
      steadyCell += (best.cell - steadyCell) / 256;
    } else if (heard === 0) best.cell += (steadyCell - best.cell) / 32;
    if (isOne) asOne = older;
    else asZero = older;
    older = last;
    last = best;
  }
  cells.edges[0] = start;
  return traceBack(cells, older.score + level > last.score ? count - 1 : count);
}

function emptyCycles(count: number): Cycles {
  const [levels, spreads, margins] = [0, 1, 2].map(() => new Float32Array(count));
  return { values: new Uint8Array(count), edges: new Float64Array(count + 1), levels, spreads, margins };
}

function traceBack(cells: Cycles, end: number): Cycles {
  let count = 0;
  for (let cell = end - 1; cell >= 0; cell -= 1 + cells.values[cell]) count++;
  const cycles = emptyCycles(count);
  cycles.edges[0] = cells.edges[0];
  for (let cell = end - 1; cell >= 0; cell -= 1 + cells.values[cell]) {
    cycles.edges[count--] = cells.edges[cell + 1];
    cycles.values[count] = cells.values[cell];
    cycles.levels[count] = cells.levels[cell];
    cycles.spreads[count] = cells.spreads[cell];
    cycles.margins[count] = cells.margins[cell];
  }
  return cycles;
}

/** The share of the first bits' power that square cycles explain. */
export function fitOf({ values, levels, spreads }: Cycles, count = values.length): number {
  let [cells, level, power] = [0, 0, 0];
  for (let index = 0; index < Math.min(count, values.length); index++) {
    const width = 1 + values[index];
    cells += width;
    level += width * levels[index];
    power += width * (levels[index] ** 2 + spreads[index]);
  }
  return level > 0 ? (level * level) / (cells * power) : 0;
}

/** A tape's noise is neither white nor Gaussian, so the odds are marked down. */
const CAUTION = 0.7;
/** Below this ratio of power to noise the clock cannot be trusted either. */
const LEAST_CLEARNESS = 2.5;

/** The first `count` bits, each as sure as its margin is large beside the noise around it. */
export function weigh(cycles: Cycles, count = cycles.values.length): Bits {
  const levels = cycles.levels.subarray(0, count);
  const { heights, noises } = surroundingsOf(levels, cycles.spreads);
  const bits = unheardBits(levels.length);
  bits.values.set(cycles.values.subarray(0, count));
  for (let index = 0; index < levels.length; index++) {
    const height = heights[index];
    const noise = noises[index];
    if (!(height > 0 && height * height > LEAST_CLEARNESS * noise)) continue;
    bits.sureness[index] = Math.min(CERTAIN, (CAUTION * cycles.margins[index] * height) / noise);
  }
  return bits;
}

/** How many bits come before the signal ends for good. */
export function heardLength({ levels, spreads }: Cycles): number {
  let [height, run, end] = [levels[0], 0, 0];
  for (let index = 0; index < levels.length; index++) {
    const level = levels[index];
    const isClear = level > 0.4 * height && level * level > spreads[index];
    run = isClear ? run + 1 : run >> 2;
    if (isClear && (run >= 12 || index - end < 2)) end = index + 1;
    if (isClear && run >= 4) height += (level - height) / 16;
  }
  return end;
}
