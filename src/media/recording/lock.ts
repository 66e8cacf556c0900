/** Finds where a leader gives way to data, and the filter through which that data reads best. */

import { type Cycles, fitOf, heardLength, readCycles } from "./cycles.ts";
import { CELL, Equalised, FIRST_GUESSES, fittedTaps, type Grid } from "./equaliser.ts";

/** In cells. */
export interface Preamble {
  leaderCycle: number;
  syncCycle: number;
}

export interface Lock {
  grid: Grid;
  taps: Float64Array;
  /** The point at which the first bit starts. */
  start: number;
  height: number;
  /** Of the leader's last cycles and the sync. */
  leaderEdges: number[];
  /** The first bits, and how well they fit. */
  opening: Cycles;
  fit: number;
}

const CYCLES_FOR_PHASE = 10;
/** The leader's end is known to within this many cycles. */
const SLACK = { before: 5, after: 12 };
/** A sync taken a cycle early shifts every byte, which the Spectrum's parity often passes, so it must be plain. */
const LEAST_SYNC = 0.3;
/** As many as a Spectrum's header has. */
const OPENING_BITS = 152;
const CELLS_AFTER_SYNC = 20;
const GUESSES_REFINED = 4;

function cycleSum(signal: Equalised, start: number, length: number): number {
  return signal.sum(start, start + length / 2) - signal.sum(start + length / 2, start + length);
}

function lockThrough(grid: Grid, taps: Float64Array, { leaderCycle, syncCycle }: Preamble): Lock | null {
  const [period, sync] = [leaderCycle * CELL, syncCycle * CELL];
  const signal = new Equalised(grid, taps);
  const first = -(CYCLES_FOR_PHASE + SLACK.before) * period;
  const horizon = SLACK.after * period + CELLS_AFTER_SYNC * CELL;
  signal.cover(first - 2 * period, horizon + CELLS_AFTER_SYNC * CELL);
  let [inPhase, across] = [0, 0];
  for (let cycle = 0; cycle < CYCLES_FOR_PHASE; cycle++) {
    inPhase += cycleSum(signal, first + cycle * period, period);
    across += cycleSum(signal, first + (cycle + 0.25) * period, period);
  }
  const edges = [first + (Math.atan2(across, inPhase) / (2 * Math.PI)) * period];
  let [height, shortfall] = [0, 0];
  let best = { score: Number.NEGATIVE_INFINITY, cycle: 0 };
  for (let cycle = 0; cycle <= CYCLES_FOR_PHASE + SLACK.before + SLACK.after; cycle++) {
    const edge = edges[cycle];
    const sum = cycleSum(signal, edge, period);
    if (cycle < CYCLES_FOR_PHASE) height += sum / period / CYCLES_FOR_PHASE;
    else {
      if (!(height > 0)) return null;
      const syncSum = cycleSum(signal, edge, sync);
      const isSync = syncSum > LEAST_SYNC * height * sync;
      const score = isSync && shortfall + syncSum - height * sync + dataScore(signal, edge + sync, horizon, height);
      if (score !== false && score > best.score) best = { score, cycle };
      shortfall += sum - height * period;
    }
    const lateness = cycleSum(signal, edge + period / 4, period) / (4 * Math.hypot(inPhase, across));
    edges.push(edge + period + 0.25 * Math.max(-1, Math.min(1, lateness * CYCLES_FOR_PHASE * period)));
  }
  if (best.cycle === 0) return null;
  const start = edges[best.cycle] + sync;
  const opening = readCycles(signal, start, height, { bits: OPENING_BITS, patience: OPENING_BITS });
  const leaderEdges = [...edges.slice(0, best.cycle + 1), start];
  return { grid, taps, start, height, leaderEdges, opening, fit: fitOf(opening) };
}

/** By how much the signal falls short of perfect data, from `start` up to `horizon`. */
function dataScore(signal: Equalised, start: number, horizon: number, height: number): number {
  const bits = Math.ceil((horizon - start) / CELL) + 2;
  const { edges, levels } = readCycles(signal, start, height, { bits, patience: 2 * bits });
  let score = 0;
  for (let index = 0; index < levels.length && edges[index] < horizon; index++) {
    score += (levels[index] - height) * (Math.min(horizon, edges[index + 1]) - edges[index]);
  }
  return score;
}

/** With a filter fitted to what the lock has read: its opening, or the given stretches of bits. */
export function refine(lock: Lock, preamble: Preamble, stretches?: readonly Float64Array[]): Lock | null {
  const { grid, leaderEdges, opening } = lock;
  const taught = stretches ?? [opening.edges.subarray(0, heardLength(opening) + 1)];
  return lockThrough(grid, fittedTaps(grid, [leaderEdges, ...taught]), preamble);
}

/** The likeliest first. Point 0 of the grid is near the leader's end. `known` is a filter that served before. */
export function locksAt(grid: Grid, preamble: Preamble, known?: Float64Array): Lock[] {
  const byFit = (locks: (Lock | null)[]): Lock[] =>
    locks.filter((lock) => lock !== null).sort((left, right) => right.fit - left.fit);
  const through = (taps: Float64Array): Lock | null => lockThrough(grid, taps, preamble);
  const familiar = known ? byFit([known, known.map((tap) => -tap)].map(through)).slice(0, 1) : [];
  const guesses = byFit(FIRST_GUESSES.map(through)).slice(0, GUESSES_REFINED);
  return byFit([...familiar, ...guesses.map((lock) => refine(lock, preamble))]);
}
