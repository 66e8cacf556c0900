import { type Line, robustLine, type Sample } from "./statistics.ts";

/** The line on which letters stand: straight, or bent as a book's page is near its spine. */
export interface Baseline extends Line {
  /** A cubic to add, in a variable that goes from -1 to 1 between `middle` less and plus `reach`. */
  bend?: { middle: number; reach: number; terms: number[] };
}

/** In heights of a letter: a foot this near the line is on it. */
const NEAR = 0.13;
const LEAST_FEET_TO_BEND = 14;
const MOST_BEND = 0.04;

export function heightAt({ intercept, slope, bend }: Baseline, x: number): number {
  if (!bend) return intercept + slope * x;
  const { 0: a, 1: b, 2: c, 3: d } = bend.terms;
  const along = (x - bend.middle) / bend.reach;
  // Past its ends it goes straight on.
  const t = Math.max(-1, Math.min(1, along));
  return intercept + slope * x + a + t * (b + t * (c + t * d)) + (along - t) * (b + t * (2 * c + 3 * t * d));
}

/** `feet` are in order from the left. Those of descenders, and of marks that float, are passed over. */
export function fitBaseline(feet: readonly Sample[], size: number, usualSlope: number): Baseline {
  const standingOn = (baseline: Baseline): Sample[] =>
    feet.filter(({ x, y }) => Math.abs(y - heightAt(baseline, x)) <= size * NEAR);
  const rough = robustLine(feet, size * 5, usualSlope);
  const line = leastSquares(standingOn(rough), size * 4, rough.slope);
  const feetNeeded = standingOn(line).length + Math.max(3, feet.length * 0.1);
  if (feet.length < Math.max(LEAST_FEET_TO_BEND, feetNeeded)) return line;
  const bent = bentThrough(feet, line, size);
  // A sharper bend has strayed into the next row.
  const [, , square, cube] = bent.bend?.terms ?? [];
  const isGentle = Math.abs(square) + 2 * Math.abs(cube) < (feet[feet.length - 1].x - feet[0].x) * MOST_BEND;
  return isGentle && standingOn(bent).length >= feetNeeded ? bent : line;
}

/** Whole pixels make a median of slopes coarse. Over much less than `reach`, the rough slope stands. */
function leastSquares(points: readonly Sample[], reach: number, roughSlope: number): Line {
  let [meanX, meanY] = [0, 0];
  for (const { x, y } of points) {
    meanX += x / points.length;
    meanY += y / points.length;
  }
  let [spread, together] = [reach ** 2, roughSlope * reach ** 2];
  for (const { x, y } of points) {
    spread += (x - meanX) ** 2;
    together += (x - meanX) * (y - meanY);
  }
  return { intercept: meanY - (together / spread) * meanX, slope: together / spread };
}

/** Fits one term at a time, round and round, trusting the feet that are far off less at each round. */
function bentThrough(feet: readonly Sample[], line: Line, size: number): Baseline {
  const [first, last] = [feet[0].x, feet[feet.length - 1].x];
  const bend = { middle: (first + last) / 2, reach: Math.max(1, (last - first) / 2), terms: [0, 0, 0, 0] };
  const bent = { ...line, bend };
  for (let round = 0; round < 12; round++) {
    const tolerance = size * Math.max(0.07, 0.7 ** round);
    for (const shape of LEGENDRE) {
      let [moment, weight] = [0, 1e-3];
      for (const { x, y } of feet) {
        const t = (x - bend.middle) / bend.reach;
        const value = shape[0] + t * (shape[1] + t * (shape[2] + t * shape[3]));
        const error = y - heightAt(bent, x);
        const trust = 1 / (1 + (error / tolerance) ** 2);
        moment += trust * value * error;
        weight += trust * value * value;
      }
      bend.terms = bend.terms.map((term, power) => term + (shape[power] * moment) / weight);
    }
  }
  return bent;
}

/** These polynomials hardly disturb one another, so fitting them in turn settles quickly. */
const LEGENDRE = [
  [1, 0, 0, 0],
  [0, 1, 0, 0],
  [-0.5, 0, 1.5, 0],
  [0, -1.5, 0, 2.5],
];
