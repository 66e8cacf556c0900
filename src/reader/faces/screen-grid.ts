/** The grids of cells on which a picture may be drawn, if it is of a screen. */
import type { Pyramid } from "../layout/raster.ts";
import { quantile } from "../layout/statistics.ts";
import { compose, invert, mapBox, scaling, shift, type Transform } from "../layout/transform.ts";
import type { Grey } from "../page.ts";
import { columnGreys, periodsOf, repeatOf, ripples, rowStrokes } from "./profiles.ts";

/** The picture, squared up. */
export interface View {
  width: number;
  height: number;
  toPicture: Transform;
}

/** A cell's size, in the view's pixels. */
export interface Grid {
  pitch: number;
  leading: number;
}

export interface Levels {
  paper: number;
  ink: number;
}

export interface Survey {
  view: View;
  /** The likeliest first. */
  grids: Grid[];
  levels: Levels;
}

const WORKING_WIDTH = 900;
const MOST_EDGES = 30_000;
const FEWEST_EDGES = 30;
const MOST_SLOPE = 0.13;
const MOST_SHEAR = 0.05;
/** Eighty columns and a wide border. */
const MOST_CELLS = 110;
const FEWEST_CELLS = 6;
const LEAST_PITCH = 4.5;
/** Of the columns' ripples, the share that keeps time with the cells. A page of prose has less. */
const LEAST_SHARE = 0.04;

interface Edges {
  xs: number[];
  ys: number[];
}

export function surveyScreen(picture: Pyramid): Survey | undefined {
  const { level, scale } = picture.levelFor(picture.whole.width / WORKING_WIDTH);
  const edges = uprightEdges(level);
  if (edges.xs.length < FEWEST_EDGES) return undefined;
  const slope = sharpestSlope(edges.xs, edges.ys, 0, MOST_SLOPE);
  const lean = sharpestSlope(edges.ys, edges.xs, -slope, MOST_SHEAR);
  const square = [1, lean, 0, slope, 1, 0, 0, 0, 1];
  const { x, y, width, height } = mapBox(invert(square), { x: 0, y: 0, width: level.width, height: level.height });
  const view = { width, height, toPicture: compose(scaling(1 / scale), square, shift(x, y)) };
  const squared = picture.render(view.toPicture, width, height);
  return { view, grids: gridsOf(squared), levels: levelsOf(level, edges) };
}

/** A sample of the places where the grey changes sharply along a row, each somewhere within its pixel. */
function uprightEdges({ width, height, pixels }: Grey): Edges {
  const counts = new Uint32Array(256);
  for (let at = 2; at < pixels.length; at++) counts[Math.abs(pixels[at] - pixels[at - 2])]++;
  let [steepest, steeper] = [255, 0];
  while (steepest > 0 && steeper < pixels.length / 500) steeper += counts[steepest--];
  const least = Math.max(8, Math.ceil(steepest / 2));
  const share = MOST_EDGES / counts.subarray(least).reduce((total, count) => total + count, 1);
  const edges: Edges = { xs: [], ys: [] };
  for (let y = 0, seen = 0; y < height; y++) {
    for (let x = 2, at = y * width + 2; x < width; x++, at++) {
      // The fractions of irrational multiples are spread evenly, and fall in step with no pitch.
      if (Math.abs(pixels[at] - pixels[at - 2]) < least || (++seen * Math.PI) % 1 > share) continue;
      edges.xs.push(x - 1 + ((seen * Math.SQRT2) % 1));
      edges.ys.push(y + ((seen * Math.E) % 1));
    }
  }
  return edges;
}

/** The slope, within `reach` of `usual`, along which the points pile up most sharply. */
function sharpestSlope(along: number[], across: number[], usual: number, reach: number): number {
  const [length, breadth] = [quantile(along, 1), quantile(across, 1)];
  const margin = Math.ceil(length * (MOST_SLOPE + MOST_SHEAR) * 1.5) + 4;
  const sharpness = (slope: number): number => {
    const piles = new Float64Array(Math.ceil(breadth) + 2 * margin);
    for (let at = 0; at < along.length; at++) {
      const place = across[at] - slope * along[at] + margin;
      piles[place | 0] += 1 - (place % 1);
      piles[(place | 0) + 1] += place % 1;
    }
    let total = 0;
    for (let at = 3; at < piles.length; at++) total += (piles[at] - piles[at - 3]) ** 2;
    return total;
  };
  const best = (middle: number, step: number, steps: number): number => {
    const slopes = Array.from({ length: 2 * steps + 1 }, (_, index) => middle + (index - steps) * step);
    const scores = slopes.map(sharpness);
    return slopes[scores.indexOf(Math.max(...scores))];
  };
  const steps = Math.min(60, Math.ceil((reach * length) / 3));
  const found = best(best(usual, reach / steps, steps), reach / steps / 6, 5);
  return sharpness(found) > 1.03 * sharpness(usual) ? found : usual;
}

function gridsOf(squared: Grey): Grid[] {
  const [shortest, longest] = [Math.max(LEAST_PITCH, squared.width / MOST_CELLS), squared.width / FEWEST_CELLS];
  // Sharp pixels ripple more than the cells that they make up, but less deeply.
  const periods = periodsOf(ripples(columnGreys(squared)), shortest / 3, longest)
    .filter(({ share }, rank) => share >= LEAST_SHARE || (rank < 12 && share >= LEAST_SHARE / 8))
    .sort((a, b) => b.share * b.length ** 2 - a.share * a.length ** 2)
    .slice(0, 3);
  // Letters with two uprights ripple twice in a cell, and with three, three times.
  const pitches = [1, 2, 3]
    .flatMap((times) => periods.map(({ length }) => length * times))
    .filter((pitch) => pitch >= shortest && pitch <= longest)
    .filter((pitch, index, all) => all.findIndex((other) => Math.abs(other / pitch - 1) < 0.06) === index);
  const strokes = rowStrokes(squared);
  return pitches.map((pitch) => ({ pitch, leading: repeatOf(strokes, pitch * 0.6, pitch * 2.7) ?? pitch }));
}

/** Among the print, most is paper. A border is left out, as it may be any colour. */
function levelsOf({ width, pixels }: Grey, { xs, ys }: Edges): Levels {
  const [left, right] = [0.1, 0.9].map((share) => Math.floor(quantile(xs, share)));
  const [top, bottom] = [0.1, 0.9].map((share) => Math.floor(quantile(ys, share)));
  const greys: number[] = [];
  for (let y = top; y <= bottom; y++) {
    for (let x = left + (y % 7); x <= right; x += 7) greys.push(pixels[y * width + x]);
  }
  const [darkest, middle, lightest] = [0.003, 0.5, 0.997].map((share) => quantile(greys, share));
  return middle - darkest > lightest - middle
    ? { paper: quantile(greys, 0.7), ink: darkest }
    : { paper: quantile(greys, 0.3), ink: lightest };
}
