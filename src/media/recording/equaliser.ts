/** Filters that give a worn signal its square shape back. They work on points, of which a zero's cycle has six. */

import { runningSums, type Signal, sumAt } from "./signal.ts";

export const CELL = 6;
const REACH = 2 * CELL;
const TAP_COUNT = 2 * REACH + 1;
const LARGEST_WINDOW = 16_384;

/** A signal seen through a filter, a window at a time. */
export class Equalised {
  readonly taps: Float64Array;
  /** Running sums from the point `base` on. */
  sums: Float64Array = new Float64Array(0);
  base = 0;
  private readonly grid: Grid;

  constructor(grid: Grid, taps: Float64Array) {
    this.grid = grid;
    this.taps = taps;
  }

  cover(start: number, end: number): void {
    if (start >= this.base && end + 1 < this.base + this.sums.length) return;
    const count = Math.ceil(Math.max(end - start + 80 * CELL, Math.min(2 * this.sums.length, LARGEST_WINDOW)));
    this.base = Math.floor(start) - 4 * CELL;
    this.sums = filteredSums(pointsOf(this.grid, this.base - REACH, count + 2 * REACH), this.taps);
  }

  /** Of a stretch that has been covered. */
  sum(start: number, end: number): number {
    return sumAt(this.sums, end - this.base) - sumAt(this.sums, start - this.base);
  }
}

/** Point 0 is at the sample `origin`, and each lasts for `step` samples. */
export interface Grid {
  signal: Signal;
  origin: number;
  step: number;
}

function pointsOf({ signal, origin, step }: Grid, start: number, count: number): Float32Array {
  const place = origin + start * step;
  const first = Math.floor(place);
  const sums = runningSums(signal.read(first, Math.ceil(count * step) + 3));
  const points = new Float32Array(count);
  for (let index = 0, before = sumAt(sums, place - first); index < count; index++) {
    const after = sumAt(sums, place - first + (index + 1) * step);
    points[index] = after - before;
    before = after;
  }
  return points;
}

function filteredSums(points: Float32Array, taps: Float64Array): Float64Array {
  const sums = new Float64Array(points.length - 2 * REACH + 1);
  // Five taps a pass keeps them in registers.
  for (let tap = 0; tap < TAP_COUNT; tap += 5) {
    const [a, b, c, d, e] = [taps[tap], taps[tap + 1], taps[tap + 2], taps[tap + 3], taps[tap + 4]];
    for (let index = 1, at = tap; index < sums.length; index++, at++) {
      sums[index] += a * points[at] + b * points[at + 1] + c * points[at + 2] + d * points[at + 3] + e * points[at + 4];
    }
  }
  for (let index = 1; index < sums.length; index++) sums[index] += sums[index - 1];
  return sums;
}

/** Raises each octave by `tilt` times 6 dB, up to just above the zeros' frequency, and turns all phases by `turn`. */
function shapedTaps(tilt: number, turn: number): Float64Array {
  return Float64Array.from({ length: TAP_COUNT }, (_, tap) => {
    let sum = 0;
    for (let cycles = 0.025; cycles < 2; cycles += 0.05) {
      const gain = cycles ** tilt / (1 + (cycles / 1.4) ** 8);
      sum += gain * Math.cos((2 * Math.PI * cycles * (tap - REACH)) / CELL + turn);
    }
    return sum * Math.cos((Math.PI * (tap - REACH)) / (TAP_COUNT + 3));
  });
}

/** First guesses at what the recorder did: either polarity, the shifts of phase between, and lost treble. */
export const FIRST_GUESSES: readonly Float64Array[] = [0, 1, 2].flatMap((tilt) =>
  Array.from({ length: 8 }, (_, eighth) => shapedTaps(tilt, (eighth * Math.PI) / 4)),
);

/** Keeps the filter tame at frequencies that the cycles did not hold. */
const RIDGE = 3e-4;

/** The filter whose output is nearest, by least squares, to square cycles between the given points. */
export function fittedTaps(grid: Grid, stretches: readonly ArrayLike<number>[]): Float64Array {
  const rows = Array.from({ length: TAP_COUNT }, () => new Float64Array(TAP_COUNT + 1));
  for (const edges of stretches) {
    const first = Math.ceil(edges[0]);
    const count = Math.max(0, Math.floor(edges[edges.length - 1]) - first);
    const points = pointsOf(grid, first - REACH, count + 2 * REACH + 1);
    const wanted = squareWave(edges, first, count);
    for (let lag = 0; lag < TAP_COUNT; lag++) {
      rows[lag][TAP_COUNT] += dot(wanted, points, lag, count);
      // Along a diagonal, each sum is the one before it moved on by a point.
      for (let row = 0, sum = dot(points, points, lag, count); row + lag < TAP_COUNT; row++) {
        rows[row][row + lag] += sum;
        if (lag > 0) rows[row + lag][row] += sum;
        sum += points[row + count] * points[row + count + lag] - points[row] * points[row + lag];
      }
    }
  }
  const ridge = RIDGE * rows[REACH][REACH] + Number.MIN_VALUE;
  for (const [index, row] of rows.entries()) row[index] += ridge;
  return solve(rows);
}

function dot(left: Float32Array, right: Float32Array, lag: number, count: number): number {
  let sum = 0;
  for (let index = 0; index < count; index++) sum += left[index] * right[index + lag];
  return sum;
}

function squareWave(edges: ArrayLike<number>, first: number, count: number): Float32Array {
  let cycle = 0;
  // A square cycle's running sum is a triangle.
  const sumTo = (place: number): number => {
    while (cycle + 2 < edges.length && edges[cycle + 1] <= place) cycle++;
    return Math.min(place - edges[cycle], edges[cycle + 1] - place);
  };
  const wave = new Float32Array(count);
  for (let index = 0; index < count; index++) wave[index] = -sumTo(first + index) + sumTo(first + index + 1);
  return wave;
}

/** Gauss and Jordan's elimination, which needs no pivoting on normal equations. */
function solve(rows: Float64Array[]): Float64Array {
  for (const [index, pivot] of rows.entries()) {
    for (const row of rows) {
      if (row === pivot) continue;
      const factor = row[index] / pivot[index];
      for (let column = index; column <= TAP_COUNT; column++) row[column] -= factor * pivot[column];
    }
  }
  return Float64Array.from(rows, (row, index) => row[TAP_COUNT] / row[index]);
}
