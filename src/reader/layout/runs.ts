import type { Grey } from "../page.ts";
import { type Baseline, fitBaseline, heightAt } from "./baseline.ts";
import { type Blot, centreOf, heightOf, middleOf, widthOf } from "./blots.ts";
import { greyAt } from "./raster.ts";
import { greyQuantiles, median, quantile } from "./statistics.ts";

/** Letters of a like size side by side, of any face. */
export interface Run {
  letters: Blot[];
  left: number;
  right: number;
  baseline: Baseline;
  /** Of its capitals. */
  height: number;
}

/** In heights of a letter. A space in a square face is nearly as wide. */
const WIDEST_GAP = 2.1;
const RECENT = 5;

/** How steeply the print runs downhill at each place. */
export type SlopeField = (x: number, y: number) => number;

export const LEVEL: SlopeField = () => 0;

interface Chain {
  letters: Blot[];
  right: number;
  middle: number;
  height: number;
}

/** `blots` are in order from the left. Small marks are left out: a row gathers them once its pitch is known. */
export function chainLetters(
  blots: readonly Blot[],
  shortest: number,
  tallest: number,
  slopeAt: SlopeField = LEVEL,
): Blot[][] {
  const chains: Chain[] = [];
  let open: Chain[] = [];
  blots.forEach((blot, index) => {
    const height = heightOf(blot);
    if (height < shortest || height > tallest || widthOf(blot) > height * 14) return;
    if (index % 16 === 0) open = open.filter((chain) => blot.left - chain.right <= WIDEST_GAP * 1.6 * chain.height);
    const slope = slopeAt(blot.left, blot.bottom);
    let best = nearestChain(open, blot, slope);
    if (!best) {
      best = { letters: [blot], right: blot.right, middle: Number.NaN, height };
      chains.push(best);
      open.push(best);
    } else best.letters.push(blot);
    follow(best, slope);
  });
  return chains.map(({ letters }) => letters);
}

function nearestChain(open: readonly Chain[], blot: Blot, slope: number): Chain | undefined {
  const height = heightOf(blot);
  const middle = middleOf(blot);
  let best: Chain | undefined;
  let leastCost = Number.POSITIVE_INFINITY;
  for (let index = 0; index < open.length; index++) {
    const chain = open[index];
    const size = Math.max(height, chain.height);
    const step = Math.abs(middle - chain.middle - slope * (blot.left - chain.right)) / size;
    if (step > 0.36 || height > chain.height * 1.75 || height < chain.height * 0.5) continue;
    const gap = (blot.left - chain.right) / size;
    const cost = Math.max(gap, 0) + 3 * step - Math.min(chain.letters.length, RECENT) * 0.2;
    if (gap > WIDEST_GAP || cost >= leastCost) continue;
    best = chain;
    leastCost = cost;
  }
  return best;
}

/** A chain goes on from where its last few letters stand. */
function follow(chain: Chain, slope: number): void {
  const recent = chain.letters.slice(-RECENT);
  chain.right = Math.max(chain.right, recent[recent.length - 1].right);
  chain.middle = medianOf(recent, (letter) => middleOf(letter) + slope * (chain.right - letter.left));
  chain.height = medianOf(recent, heightOf) | 0;
}

const inOrder = new Float64Array(RECENT);

/** Sorted by hand, since this is asked twice for every letter on the page. */
function medianOf(few: readonly Blot[], measure: (letter: Blot) => number): number {
  for (let count = 0; count < few.length; count++) {
    const value = measure(few[count]);
    let at = count;
    for (; at > 0 && inOrder[at - 1] > value; at--) inOrder[at] = inOrder[at - 1];
    inOrder[at] = value;
  }
  return inOrder[few.length >> 1];
}

export function runOf(letters: Blot[], usualSlope: number = 0): Run {
  const size = quantile(letters.map(heightOf), 0.7);
  const feet = letters.map((blot) => ({ x: centreOf(blot), y: blot.bottom }));
  const baseline = fitBaseline(feet, size, usualSlope);
  const rises = letters.map((blot) => heightAt(baseline, centreOf(blot)) - blot.top);
  const right = letters.reduce((most, blot) => Math.max(most, blot.right), 0);
  return { letters, left: letters[0].left, right, baseline, height: Math.max(3, quantile(rises, 0.72)) };
}

export function baselineAt({ baseline }: Pick<Run, "baseline">, x: number): number {
  return heightAt(baseline, x);
}

/** From each letter's centre to the next one's. */
export function stepsOf({ letters }: Run): number[] {
  return letters.slice(1).map((letter, at) => centreOf(letter) - centreOf(letters[at]));
}

/** Letters stand on a line and are inked alike, as the strokes of a drawing do not. */
export function isEven(run: Run): boolean {
  const depth = median(run.letters.map((letter) => letter.depth));
  const even = run.letters.filter((letter) => {
    const drop = Math.abs(letter.bottom - baselineAt(run, centreOf(letter)));
    return drop < run.height * 0.1 + 0.8 && Math.abs(letter.depth / depth - 1) < 0.35;
  });
  return even.length >= run.letters.length * 0.5 && even.length >= 2 && Math.abs(run.baseline.slope) < 0.3;
}

/** For each letter, whether it is as high as a capital or a digit. */
export function capitalsOf(run: Run): boolean[] {
  const rises = run.letters.map((letter) => baselineAt(run, centreOf(letter)) - letter.top);
  const full = Math.min(quantile(rises, 0.9), run.height * 1.5);
  return rises.map((rise) => rise > full * 0.8);
}

/** Whether the run has paper above and below it. The holes in letters of the other polarity have ink there. */
export function standsOnPaper(run: Run, picture: Grey, isLight: boolean): boolean {
  const greys: number[] = [];
  const step = Math.max(1.3, (run.right - run.left) / 60);
  for (let x = run.left - run.height * 0.3; x < run.right + run.height * 0.3; x += step) {
    const foot = baselineAt(run, x);
    for (let rise = -0.3; rise < 1.35; rise += 0.16) greys.push(greyAt(picture, x, foot - rise * run.height));
  }
  const [dark, middle, light] = greyQuantiles(new Uint8Array(greys), [0.03, 0.5, 0.97]);
  const lightness = (middle - dark) / (light - dark);
  return isLight ? lightness < 0.4 : lightness > 0.42;
}
