/** The ZX81's greys are chequers of single pixels, and the whole grey differs from its inverse only in where they fall. */
import { greyAt } from "../layout/raster.ts";
import { median, sum } from "../layout/statistics.ts";
import type { Grey } from "../page.ts";
import { ranked, type StripCell, type StripRow } from "../recogniser/cells.ts";
import { STRIP } from "../recogniser/frames.ts";
import { hasLetters, isText } from "./screen-span.ts";
import { pixelsOf } from "./shapes.ts";

const GREY = "▒";
/** For each half grey, the rows of pixels in its other half that no neighbour tinges. */
const PLAIN_ROWS: Record<string, number[]> = { "\u{1fb8e}": [5, 6], "\u{1fb8f}": [1, 2] };
const INNER_ROWS = [1, 2, 3, 4, 5, 6];
/** The ink in a plain half that is worth odds of e to 1. */
const SOLID = 0.05;
/** In log odds: a grey that is sure, and one that is in doubt. */
const [SUREST, LIKELIER] = [5, 1];
/** Of 1, how well a chequer must agree with its neighbour or its cell to tell which it is, and to be sure. */
const [TELLING, PLAIN] = [0.5, 0.75];
/** A printer's rows of dots wobble, and agree with one another less than this. */
const STEADY = 0.95;

/** For each row of pixels, the two parts of its ripple. The plain grey's, lying true in its cell, are all [+, 0]. */
type Wave = [inStep: number, across: number][];

interface GreyCell {
  cell: StripCell;
  wave: Wave;
  /** -1 if it is the inverse of the first of its run. */
  sign: number;
}

/** In place. `leading` is a cell's height in the strips. */
export function readGreys(rows: readonly StripRow[], leading: number): void {
  let leftOf: ((column: number) => number) | undefined;
  for (const { strip, cells } of rows) {
    for (const cell of cells) if (cell.readings[0].text in PLAIN_ROWS) readHalf(strip, cell, leading);
    const waves = cells.map(({ readings }, column) => {
      if (readings[0].text !== GREY) return undefined;
      leftOf ??= gridOf(rows);
      return waveOf(strip, leftOf(column), leading);
    });
    for (const run of runsOf(cells, waves)) readRun(run, hasLetters(cells));
  }
}

/** A grey fits as well a pixel along, so the columns are placed by the letters alone, on the best straight line. */
function gridOf(rows: readonly StripRow[]): (column: number) => number {
  const places = rows.flatMap(({ cells }) => cells.flatMap((cell, at) => (isText(cell) ? [[at, cell.left]] : [])));
  const [middle, left] = [0, 1].map((axis) => sum(places.map((place) => place[axis])) / places.length);
  const spread = sum(places.map(([at]) => (at - middle) ** 2));
  const pitch = spread > 0 ? sum(places.map(([at, x]) => (at - middle) * (x - left))) / spread : STRIP.pitch;
  return (column) => left + (column - middle) * pitch;
}

function readHalf(strip: Grey, cell: StripCell, leading: number): void {
  const [{ text }] = cell.readings;
  const pixels = pixelsOf(strip, cell, leading);
  const ink = median(PLAIN_ROWS[text].flatMap((y) => pixels.slice(y * 8 + 1, y * 8 + 7)));
  const others = cell.readings.filter((it) => it.text !== text);
  const own = 1 - sum(others.map(({ probability }) => probability));
  const both = plainOrInverse(text, (0.5 - ink) / SOLID).map((it) => ({ ...it, probability: it.probability * own }));
  cell.readings = ranked([...both, ...others]);
}

/** Only letters show how high a row stands, and a pixel higher each grey is the other. */
function readRun(run: readonly GreyCell[], isPlaced: boolean): void {
  const mean = (measure: (grey: GreyCell) => number): number => sum(run.map(measure)) / run.length;
  const depthOf = (wave: Wave): number => sum(wave.map((row) => Math.hypot(...row))) || 1;
  const partOf = (wave: Wave, part: number): number => sum(wave.map((row) => row[part])) / depthOf(wave);
  const fit = isPlaced ? mean(({ wave, sign }) => sign * partOf(wave, 0)) : 0;
  const steadiness = mean(({ wave }) => Math.hypot(partOf(wave, 0), partOf(wave, 1)));
  // Where the print does not tell, the plain grey is the commoner.
  const first = Math.sign(Math.abs(fit) > TELLING ? fit : mean(({ sign }) => sign)) || 1;
  const evidence = steadiness > STEADY && Math.abs(fit) > PLAIN ? SUREST : LIKELIER;
  for (const { cell, sign } of run) cell.readings = plainOrInverse(GREY, first * sign * evidence);
}

function plainOrInverse(text: string, logOdds: number): StripCell["readings"] {
  const odds = Math.exp(Math.max(-SUREST, Math.min(SUREST, logOdds)));
  return ranked([
    { text, probability: odds },
    { text, probability: 1, isInverse: true },
  ]);
}

/** Greys side by side. A wobble can turn one grey into the other, but it moves a cell's neighbour alike. */
function runsOf(cells: readonly StripCell[], waves: readonly (Wave | undefined)[]): GreyCell[][] {
  const dot = (a: Wave, b: Wave): number => sum(a.map(([x, y], row) => x * b[row][0] + y * b[row][1]));
  const runs: GreyCell[][] = [];
  for (const [column, wave] of waves.entries()) {
    if (!wave) continue;
    const [cell, before, run] = [cells[column], waves[column - 1], runs[runs.length - 1]];
    const likeness = before ? dot(wave, before) / Math.sqrt(dot(wave, wave) * dot(before, before)) : 0;
    if (Math.abs(likeness) > TELLING) run.push({ cell, wave, sign: run[run.length - 1].sign * Math.sign(likeness) });
    else runs.push([{ cell, wave, sign: 1 }]);
  }
  return runs;
}

/** The plain grey has ink at its top left, and four pairs of pixels in a row. */
function waveOf(strip: Grey, left: number, leading: number): Wave {
  const xs = Array.from({ length: STRIP.pitch }, (_, at) => Math.round(left) + at + 0.5);
  const angles = xs.map((x) => Math.PI * ((8 * (x - left)) / STRIP.pitch - 0.5));
  return INNER_ROWS.map((row) => {
    const y = STRIP.height / 2 + ((row + 0.5) / 8 - 0.5) * leading;
    const inks = xs.map((x) => (row % 2 === 0 ? -1 : 1) * greyAt(strip, x, y));
    const partOf = (ripple: (angle: number) => number): number => sum(inks.map((ink, at) => ink * ripple(angles[at])));
    return [partOf(Math.cos), partOf(Math.sin)];
  });
}
