import type { Ink } from "./ink.ts";
import { baselineAt, type Run, runOf } from "./runs.ts";
import { median } from "./statistics.ts";

/** A run in a face whose characters all have one width. */
export interface PitchedRun extends Run {
  pitch: number;
  /** Set where the face is proportional after all, and `pitch` is only its average. */
  isProportional?: boolean;
}

/** Pitches are tried in steps of this ratio, the same for every run, so that neighbours' scores can be added. */
const STEP = 1.005;
/** For a capital of height 1: from condensed print to a machine's widest usual mode. */
const [NARROWEST, WIDEST] = [0.46, 1.62];
/** A grid must hold for about this many cells at a stretch; over more, paper curls and printers drift. */
const WINDOW = 24;
const PITCHES = Float32Array.from({ length: 1200 }, (_, power) => STEP ** power);
const PHASES = 10;
const LEAST_SCORE = 0.55;

interface Scored {
  run: Run;
  x: number;
  y: number;
  /** Its width, less its spaces. */
  inked: number;
  /** By the power of `STEP`, from `first`: how clear of ink the best grid of that pitch keeps its lines, up to 1. */
  scores: Float32Array;
  first: number;
}

/** Parts the runs of fixed pitch from the rest. A short run fits many grids, so its neighbours have a say. */
export function findPitches(runs: readonly Run[], ink: Ink): { fixed: PitchedRun[]; others: Run[] } {
  const scored = runs.map((run) => score(run, ink)).sort((a, b) => a.y - b.y);
  const fixed: PitchedRun[] = [];
  const others: Run[] = [];
  const settle = (one: Scored, maySplit: boolean): void => {
    const neighbours = scored.filter((other) => areNeighbours(one, other));
    const pitch = pitchAmong(one, neighbours);
    if (pitch && (pitch.isShared || cellsIn(one, pitch.power) >= 12)) {
      const heights = neighbours.flatMap((other) => (fits(other, pitch.power) > LEAST_SCORE ? [other.run.height] : []));
      const height = pitch.isShared ? median([one.run.height, ...heights]) : one.run.height;
      fixed.push({ ...one.run, height, pitch: PITCHES[pitch.power] });
      return;
    }
    // A listing's row may have been chained to prose across a narrow gutter.
    const parts = maySplit ? splitAtGutter(one.run) : [];
    if (parts.length === 0) others.push(one.run);
    for (const part of parts) settle(score(part, ink), false);
  };
  for (const one of scored) settle(one, true);
  return { fixed, others };
}

function areNeighbours(one: Scored, other: Scored): boolean {
  const { height, left, right } = one.run;
  if (Math.abs(other.y - one.y) > height * 11 || other.run.letters === one.run.letters) return false;
  const likeness = other.run.height / height;
  return (
    likeness > 0.7 && likeness < 1.45 && other.run.left < right + height * 3 && other.run.right > left - height * 3
  );
}

/** The best score within a little of the pitch, which perspective changes from row to row. */
function fits({ scores, first }: Scored, power: number): number {
  let best = 0;
  for (let at = Math.max(0, power - first - 2); at <= power - first + 2 && at < scores.length; at++) {
    best = Math.max(best, scores[at]);
  }
  return best;
}

function cellsIn({ inked }: Scored, power: number): number {
  return inked / PITCHES[power];
}

/** What the best of all grids scores by luck on proportional print of this many cells. */
function luckOf(cells: number): number {
  return 0.3 + 1.75 / Math.sqrt(Math.min(cells, WINDOW));
}

function pitchAmong(one: Scored, neighbours: readonly Scored[]): { power: number; isShared: boolean } | undefined {
  const all = [one, ...neighbours];
  const support = one.scores.map((own, at) => {
    if (own < LEAST_SCORE) return 0;
    let total = own;
    for (const other of all) {
      const nearness = 1 / (1 + Math.abs(other.y - one.y) / (one.run.height * 6));
      const cells = cellsIn(other, one.first + at);
      const surprise = fits(other, one.first + at) - Math.min(luckOf(cells) - 0.04, 0.82);
      total += Math.max(surprise, -0.1) * cells * nearness * (other === one ? 2 : 1);
    }
    return total;
  });
  let best = support.indexOf(Math.max(...support));
  // Every other line of a true grid is clear as well.
  const half = best - Math.round(Math.log(2) / Math.log(STEP));
  const halves = support.subarray(Math.max(0, half - 3), Math.max(0, half + 4));
  if (halves.some((value) => value > support[best] * 0.5))
    best = Math.max(0, half - 3) + halves.indexOf(Math.max(...halves));
  if (support[best] < 4.2) return undefined;
  const power = one.first + best;
  const isSure = (other: Scored): boolean =>
    cellsIn(other, power) >= 6 && fits(other, power) > Math.min(0.9, luckOf(cellsIn(other, power)));
  return { power, isShared: neighbours.some(isSure) };
}

function score(run: Run, ink: Ink): Scored {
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
  const x = (run.left + run.right) / 2;
  const inked = run.letters.reduce((total, { left, right }) => total + right - left + run.height * 0.25, 0);
  return { run, x, y: baselineAt(run, x), inked, scores, first };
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
      profile[x - run.left] += pixels[y * width + x] ** 3;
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

function splitAtGutter({ letters, height, baseline }: Run): Run[] {
  let [widest, place, reached] = [height * 1.1, 0, letters[0].right];
  for (const [index, { left, right }] of letters.entries()) {
    if (left - reached > widest && index >= 4 && index <= letters.length - 4) [widest, place] = [left - reached, index];
    reached = Math.max(reached, right);
  }
  return place === 0 ? [] : [letters.slice(0, place), letters.slice(place)].map((part) => runOf(part, baseline.slope));
}
