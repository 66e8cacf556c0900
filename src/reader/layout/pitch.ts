import { bestHalfOf, cellsIn, fits, luckOf, PITCHES, prominenceOf, type Scored, score } from "./grid-scores.ts";
import { splitAtChannels, splitAtWidestGap } from "./gutters.ts";
import type { Ink } from "./ink.ts";
import { baselineAt, type Run } from "./runs.ts";
import { median } from "./statistics.ts";

/** A run in a face whose characters all have one width. */
export interface PitchedRun extends Run {
  pitch: number;
  /** Set where the face is proportional after all, and `pitch` is only its average. */
  isProportional?: boolean;
}

const [LEAST_SCORE, CLEAR] = [0.55, 0.85];
/** How far a faint grid must stand out. Proportional print usually reaches about half of `mean` and `together`. */
const FAINT = {
  own: 0.15,
  /** Over the rows around, and the same times the root of their number. */
  mean: 0.25,
  together: 0.85,
  fewestRows: 5,
  /** As a share of the grid that is twice as wide. */
  half: 0.7,
};

/** Parts the runs of fixed pitch from the rest. A short run fits many grids, so its neighbours have a say. */
export function findPitches(runs: readonly Run[], ink: Ink): { fixed: PitchedRun[]; others: Run[] } {
  const apart = (run: Run): Scored[] => {
    const whole = score(run, ink);
    const parts = Math.max(...whole.scores) > CLEAR ? [] : splitAtChannels(run, runs);
    return parts.length > 0 ? parts.map((part) => score(part, ink)) : [whole];
  };
  const scored = runs.flatMap(apart).sort((a, b) => a.y - b.y);
  const fixed: PitchedRun[] = [];
  const others: Run[] = [];
  const settle = (one: Scored, maySplit: boolean): void => {
    const neighbours = scored.filter((other) => areNeighbours(one.run, other.run));
    const pitch = pitchAmong(one, neighbours);
    const isClear = pitch && fits(one, pitch.power) > CLEAR && cellsIn(one, pitch.power) >= 12;
    const faint = isClear ? undefined : faintPitchAmong(one, neighbours);
    const isLuck = pitch && faint !== undefined && PITCHES[pitch.power] > PITCHES[faint] * 1.3;
    if (pitch && !isLuck && (pitch.isShared || cellsIn(one, pitch.power) >= 12)) {
      const heights = neighbours.flatMap((other) => (fits(other, pitch.power) > LEAST_SCORE ? [other.run.height] : []));
      const height = pitch.isShared ? median([one.run.height, ...heights]) : one.run.height;
      fixed.push({ ...one.run, height, pitch: PITCHES[pitch.power] });
      return;
    }
    const parts = maySplit ? splitAtWidestGap(one.run) : [];
    if (parts.length > 0) for (const part of parts) settle(score(part, ink), false);
    else if (faint !== undefined && prominenceOf(one, faint) > FAINT.own) {
      const height = median([one, ...neighbours].map(({ run }) => run.height));
      fixed.push({ ...one.run, height, pitch: PITCHES[faint] });
    } else others.push(one.run);
  };
  for (const one of scored) settle(one, true);
  return { fixed: fixed.map((run) => halvedAmong(run, fixed)), others };
}

/** Brackets make a narrow row look taller, and then only the grid of twice its pitch is tried. */
function halvedAmong(run: PitchedRun, fixed: readonly PitchedRun[]): PitchedRun {
  const near = fixed.filter((other) => areNeighbours(run, other));
  const halves = near.filter(({ pitch }) => Math.abs((2 * pitch) / run.pitch - 1) < 0.04);
  if (halves.length < 3 || halves.length * 2 <= near.length) return run;
  return {
    ...run,
    pitch: median(halves.map(({ pitch }) => pitch)),
    height: median(halves.map(({ height }) => height)),
  };
}

function areNeighbours(run: Run, other: Run): boolean {
  const { height, left, right } = run;
  const likeness = other.height / height;
  if (likeness <= 0.7 || likeness >= 1.45 || other.letters === run.letters) return false;
  if (other.left >= right + height * 3 || other.right <= left - height * 3) return false;
  const [own, others] = [baselineAt(run, (left + right) / 2), baselineAt(other, (other.left + other.right) / 2)];
  return Math.abs(others - own) <= height * 11;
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
  const half = bestHalfOf(support, best);
  const sureOf = (at: number): number => neighbours.filter((other) => isSureOf(other, one.first + at)).length;
  if (half !== undefined && support[half] !== 0) {
    // Where letters touch, the wider grid can be the clearer by luck, but not in the rows around.
    if (support[half] > support[best] * 0.5 || sureOf(half) >= Math.max(2, sureOf(best))) best = half;
  }
  return support[best] < 4.2 ? undefined : { power: one.first + best, isShared: sureOf(best) > 0 };
}

/** Where heavy letters touch no grid is clear, but the true one is clearer than those near it, in row after row. */
function faintPitchAmong(one: Scored, neighbours: readonly Scored[]): number | undefined {
  const long = [one, ...neighbours].filter(({ inked, run }) => inked > run.height * 6);
  if (long.length < FAINT.fewestRows) return undefined;
  const means = new Float32Array(one.scores.length);
  for (const other of long) {
    for (let at = 0; at < means.length; at++) means[at] += prominenceOf(other, one.first + at) / long.length;
  }
  const peak = means.indexOf(Math.max(...means));
  const half = bestHalfOf(means, peak);
  const best = half !== undefined && means[half] > means[peak] * FAINT.half ? half : peak;
  return means[best] > Math.max(FAINT.mean, FAINT.together / Math.sqrt(long.length)) ? one.first + best : undefined;
}

function isSureOf(scored: Scored, power: number): boolean {
  const cells = cellsIn(scored, power);
  return cells >= 6 && fits(scored, power) > Math.min(0.9, luckOf(cells));
}
