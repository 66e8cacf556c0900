import type { Grey } from "../page.ts";
import { type Blot, findBlots } from "./blots.ts";
import { curlOf } from "./curl.ts";
import { findInk, type Ink } from "./ink.ts";
import { type Pyramid, soften } from "./raster.ts";
import { Rules } from "./rules.ts";
import { baselineAt, chainLetters, isEven, LEVEL, type Run, runOf, type SlopeField, standsOnPaper } from "./runs.ts";
import { type Line, median, quantile, robustLine, type Sample } from "./statistics.ts";
import type { Bearing } from "./survey.ts";
import { apply, compose, invert, mapBox, rotation, scaling, shift, type Transform } from "./transform.ts";

/** The print of one polarity. */
export interface Layer {
  ink: Ink;
  rules: Rules;
  blots: Blot[];
  runs: Run[];
}

/** A page redrawn square to the eye, with letters of a standard size. */
export interface Sheet {
  picture: Grey;
  toPage: Transform;
  layers: Layer[];
}

const LETTER_HEIGHT = 17;
const MOST_PIXELS = 9_000_000;
const MOST_PASSES = 3;
/** A row follows a lesser slope or lean by itself. */
const [LEAST_SLOPE, LEAST_LEAN] = [0.02, 0.05];
const MOST_SAMPLES = 40;

/** Turns the page level, and then takes out the perspective that its rows and upright strokes show. */
export function straighten(page: Pyramid, { angle, letterHeight, covers }: Bearing): Sheet {
  let toPage = compose(rotation(angle), scaling(letterHeight / LETTER_HEIGHT));
  for (let pass = 1; ; pass++) {
    const sheet = draw(page, toPage, covers);
    const correction = pass < MOST_PASSES ? perspectiveOf(sheet) : undefined;
    if (!correction) return sheet;
    toPage = compose(sheet.toPage, correction);
  }
}

function draw(page: Pyramid, view: Transform, covers: Bearing["covers"]): Sheet {
  const bounds = mapBox(invert(view), { x: 0, y: 0, width: page.whole.width, height: page.whole.height });
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (bounds.width * bounds.height)));
  const toPage = compose(view, shift(bounds.x, bounds.y), scaling(1 / scale));
  const picture = soften(page.render(toPage, Math.ceil(bounds.width * scale), Math.ceil(bounds.height * scale)));
  const height = LETTER_HEIGHT * scale;
  const isOwn = (run: Run): boolean => {
    const middle = (run.left + run.right) / 2;
    return !covers || covers(...apply(toPage, middle, baselineAt(run, middle)));
  };
  const layers = findInk(picture, height).map((ink) => {
    const rules = new Rules(ink, height);
    const blots = findBlots(ink).filter((blot) => !rules.isStub(blot));
    const runsAlong = (slopeAt: SlopeField): Run[] =>
      chainLetters(blots, Math.max(5, height * 0.42), LETTER_HEIGHT * 3, slopeAt)
        .flatMap((letters) => rules.part(letters))
        .filter((letters) => letters.length >= 2)
        .map((letters) => runOf(letters, slopeAt(letters[letters.length >> 1].left, letters[0].bottom)))
        .filter((run) => isEven(run) && standsOnPaper(run, picture, ink.isLight) && isOwn(run));
    const runs = runsAlong(LEVEL);
    const curl = curlOf(runs);
    return { ink, rules, blots, runs: curl ? runsAlong(curl) : runs };
  });
  return { picture, toPage, layers };
}

/** Rows meet at one vanishing point and upright strokes at another. Undefined if the sheet is square enough. */
function perspectiveOf({ picture, layers }: Sheet): Transform | undefined {
  const long = layers
    .flatMap(({ ink, runs }) => runs.map((run) => ({ run, ink, x: (run.left + run.right) / 2 })))
    .filter(({ run }) => run.letters.length >= 8)
    .sort((a, b) => b.run.letters.length - a.run.letters.length)
    .slice(0, MOST_SAMPLES);
  if (long.length === 0) return undefined;
  const centreX = median(long.map(({ x }) => x));
  const centreY = median(long.map(({ run, x }) => baselineAt(run, x)));
  const slopes = long.map(({ run }) => ({ x: baselineAt(run, centreX) - centreY, y: run.baseline.slope }));
  const leans = long.flatMap(({ run, ink }) => {
    const middle = (run.left + run.right) / 2;
    const halves = [
      [run.left, middle],
      [middle, run.right],
    ];
    return halves.map(([left, right]) => ({ x: (left + right) / 2 - centreX, y: leanOf(run, ink, left, right) }));
  });
  const [slope, lean] = [
    trendOf(slopes, LETTER_HEIGHT * 8, LEAST_SLOPE),
    trendOf(leans, LETTER_HEIGHT * 14, LEAST_LEAN),
  ];
  if (slope === NO_TREND && lean === NO_TREND) return undefined;
  // The horizon must stay well off the sheet.
  const nearing = Math.abs(slope.slope) * picture.width + Math.abs(lean.slope) * picture.height;
  const damping = Math.min(1, 0.7 / nearing);
  const keystone = [1, lean.intercept, 0, slope.intercept, 1, 0, -slope.slope * damping, -lean.slope * damping, 1];
  return compose(shift(centreX, centreY), keystone);
}

const NO_TREND: Line = { intercept: 0, slope: 0 };

/** A line through the samples, if it is anywhere farther from nothing than `least`, and than they are from it. */
function trendOf(samples: readonly Sample[], reach: number, least: number): Line {
  const line = robustLine(samples, reach);
  const fitted = samples.map(({ x }) => line.intercept + line.slope * x);
  const scatter = median(samples.map(({ y }, index) => Math.abs(y - fitted[index])));
  return quantile(fitted.map(Math.abs), 0.9) > Math.max(least, scatter * 3) ? line : NO_TREND;
}

const LEAN_STEP = 0.06;
const LEAN_STEPS = 7;

/** How far the strokes go to the right for each pixel down: the shear at which the ink piles up most sharply. */
function leanOf(run: Run, { width, height, pixels }: Ink, left: number, right: number): number {
  const margin = Math.ceil(run.height) + 2;
  const piles = Array.from(
    { length: 2 * LEAN_STEPS + 1 },
    () => new Float64Array(Math.ceil(right - left) + 2 * margin),
  );
  for (let x = Math.ceil(left); x < right; x++) {
    const middle = baselineAt(run, x) - run.height / 2;
    for (let y = Math.max(0, Math.round(middle - run.height / 2)); y < middle + run.height / 2 && y < height; y++) {
      const depth = pixels[y * width + x];
      // The odd offset blurs every shear alike, where none would favour the upright one.
      if (depth > 0) pileUp(piles, depth, x - left + margin + y * 0.382 - Math.floor(y * 0.382), y - middle);
    }
  }
  const sharpness = piles.map((pile) => pile.reduce((total, value) => total + value * value, 0));
  const best = sharpness.indexOf(Math.max(...sharpness));
  const [before, peak, after] = [sharpness[best - 1], sharpness[best], sharpness[best + 1]];
  const between = (after - before) / (2 * (2 * peak - before - after)) || 0;
  return (best + between - LEAN_STEPS) * LEAN_STEP;
}

/** Adds a pixel to the pile of each shear, shared between two places. */
function pileUp(piles: readonly Float64Array[], depth: number, upright: number, drop: number): void {
  for (let index = 0; index < piles.length; index++) {
    const place = upright - (index - LEAN_STEPS) * LEAN_STEP * drop;
    const whole = place | 0;
    const pile = piles[index];
    pile[whole] += depth * (1 - place + whole);
    pile[whole + 1] += depth * (place - whole);
  }
}
