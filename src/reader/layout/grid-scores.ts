/** How well each pitch fits a run: how clear of ink the lines of its grid are. */
import type { Ink } from "./ink.ts";
import { baselineAt, type Run } from "./runs.ts";

/** Pitches are tried in steps of this ratio, the same for every run, so that neighbours' scores can be added. */
const STEP = 1.005;
/** For a capital of height 1: from condensed print to a machine's widest usual mode. */
const [NARROWEST, WIDEST] = [0.46, 1.62];
/** A grid must hold for about this many cells at a stretch; over more, paper curls and printers drift. */
const WINDOW = 24;
export const PITCHES = Float32Array.from({ length: 1200 }, (_, power) => STEP ** power);
const PHASES = 10;

export interface Scored {
  run: Run;
  y: number;
  /** Its width, less its spaces. */
  inked: number;
  /** By the power of `STEP`, from `first`: how clear of ink the best grid of that pitch keeps its lines, up to 1. */
  scores: Float32Array;
  first: number;
}

export function score(run: Run, ink: Ink): Scored {
  const profile = columnProfile(run, ink);
  const first = Math.floor(Math.log(run.height * NARROWEST) / Math.log(STEP));
  const scores = new Float32Array(Math.ceil(Math.log(WIDEST / NARROWEST) / Math.log(STEP)));
  // Spaces are clear on any grid, so a line counts for as much as there is ink about it.
  const about = smoothed(profile, Math.round(run.height * 0.45));
  for (let at = 0; at < scores.length; at++) {
    const pitch = PITCHES[first + at];
    const windows = Math.max(1, Math.round(profile.length / (pitch * WINDOW)));
    const length = (profile.length - 1) / windows;
    for (let window = 0; window < windows; window++) {
      scores[at] += (1 - leastCrossing(profile, about, pitch, window * length, (window + 1) * length)) / windows;
    }
  }
  const inked = run.letters.reduce((total, { left, right }) => total + right - left + run.height * 0.25, 0);
  return { run, y: baselineAt(run, (run.left + run.right) / 2), inked, scores, first };
}

/** The ink that the lines of the best-placed grid cross, as a share of what lines at random would. */
function leastCrossing(profile: Float32Array, about: Float32Array, pitch: number, start: number, end: number): number {
  let least = 1;
  for (let phase = 0; phase < PHASES; phase++) {
    let crossed = 0;
    let expected = 0;
    for (let x = start + (phase * pitch) / PHASES + 0.5; x < end; x += pitch) {
      crossed += profile[x | 0];
      expected += about[x | 0];
    }
    if (expected > 0) least = Math.min(least, crossed / expected);
  }
  return least;
}

/** How much ink each column of the run holds. */
function columnProfile(run: Run, { width, height, pixels }: Ink): Float32Array {
  const profile = new Float32Array(run.right - run.left);
  for (let x = run.left; x < run.right; x++) {
    const foot = baselineAt(run, x);
    for (let y = Math.max(0, Math.round(foot - run.height)); y < foot && y < height; y++) {
      const depth = pixels[y * width + x];
      profile[x - run.left] += depth * depth * depth;
    }
  }
  return profile.map(Math.sqrt);
}

function smoothed(values: Float32Array, reach: number): Float32Array {
  return values.map((_, at) => {
    const [start, end] = [Math.max(0, at - reach), Math.min(values.length, at + reach + 1)];
    let total = 0;
    for (let index = start; index < end; index++) total += values[index];
    return total / (end - start);
  });
}

/** The best score within a little of the pitch, which perspective changes from row to row. */
export function fits({ scores, first }: Scored, power: number): number {
  let best = 0;
  for (let at = Math.max(0, power - first - 2); at <= power - first + 2 && at < scores.length; at++) {
    best = Math.max(best, scores[at]);
  }
  return best;
}

export function cellsIn({ inked }: Scored, power: number): number {
  return inked / PITCHES[power];
}

/** What the best of all grids scores by luck on proportional print of this many cells. */
export function luckOf(cells: number): number {
  return 0.3 + 1.75 / Math.sqrt(Math.min(cells, WINDOW));
}

/** Every other line of a true grid is clear as well, so a pitch that fits may be twice the true one. */
export function bestHalfOf(fitness: Float32Array, at: number): number | undefined {
  const half = at - Math.round(Math.log(2) / Math.log(STEP));
  const near = fitness.subarray(Math.max(0, half - 3), Math.max(0, half + 4));
  return near.length > 0 ? Math.max(0, half - 3) + near.indexOf(Math.max(...near)) : undefined;
}

/** How much better a pitch scores than those 4% and 6% off it. */
export function prominenceOf({ scores, first }: Scored, power: number): number {
  const at = power - first;
  if (at < 0 || at + 12 >= scores.length) return 0;
  const above = scores[at + 8] + scores[at + 12];
  return scores[at] - (above + (at < 12 ? above : scores[at - 8] + scores[at - 12])) / 4;
}
