/** Reads a picture that is all in a machine's own face: its screen, or its screen's dots on paper. */
import { cropped, type Pyramid } from "../layout/raster.ts";
import { sum } from "../layout/statistics.ts";
import { mapBox, union } from "../layout/transform.ts";
import { type Grey, type PageRow, UNKNOWN_CHARACTER } from "../page.ts";
import { cellAt, isBlank, outputsOf, type StripCell, type StripRow } from "../recogniser/cells.ts";
import { type Frames, STRIP, TRAIT } from "../recogniser/frames.ts";
import { type Recogniser, rowOf } from "../recogniser/recogniser.ts";
import type { MachineFace } from "../recogniser/weights.ts";
import { readGraphics } from "./graphic-cells.ts";
import { readGreys } from "./greys.ts";
import { learnFace } from "./learn-face.ts";
import { leftEdges } from "./screen-columns.ts";
import { type Survey, surveyScreen } from "./screen-grid.ts";
import { drawSheet, type ScreenSheet, steadied, stripAt } from "./screen-sheet.ts";
import { hasLetters, isText, screenSpan } from "./screen-span.ts";

const MOST_GRIDS = 3;
const TRIAL = { rows: 3, cells: 20 };
/** 2,000 rows of 40 cells. More is left to be read as a page. */
const MOST_CELLS = 80_000;
/** The shares of inked cells that must be sure. */
const SURE_SHARES = { trial: 0.6, screen: 0.8 };

/**
 * One row for each of the screen's, from the first with print to the last, each with a cell for every column.
 * Undefined if the picture is anything else.
 */
export function readScreen(recogniser: Recogniser, source: Pyramid): PageRow[] | undefined {
  const survey = surveyScreen(source);
  const sheet = survey && chooseSheet(recogniser, source, survey);
  if (!sheet) return undefined;
  const looks = sheet.rows.map(({ middle }) => recogniser.machineFace(stripAt(sheet, middle)));
  const edges = leftEdges(looks);
  const cellsOf = (row: number, characters?: string): StripCell[] =>
    edges[row].map((left) => cellAt(looks[row], left, left + STRIP.pitch, characters));

  const rough = looks.map((_, row) => cellsOf(row));
  const { name: face, characters } = likeliestFace(looks, rough);
  const span = screenSpan(rough, face);
  if (!span) return undefined;
  const { first, count } = span;
  const isWritten = (cells: StripCell[]): boolean => cells.slice(first, first + count).some(isText);
  const [top, bottom] = [rough.findIndex(isWritten), rough.findLastIndex(isWritten)];
  const middles = steadied(sheet, rough.map(hasLetters));
  const rows = middles.slice(top, bottom + 1).map((middle, index) => {
    const cells = cellsOf(top + index, characters + UNKNOWN_CHARACTER).slice(first, first + count);
    return { strip: stripAt(sheet, middle), cells: madeUp(cells, count), pitch: STRIP.pitch, face, middle };
  });
  if (sureShare(rows) < SURE_SHARES.screen) return undefined;
  learnFace(rows, sheet.leading);
  if (face === "sinclair") {
    for (const { strip, cells } of rows) readGraphics(strip, cells, sheet.leading);
    readGreys(rows, sheet.leading);
  }
  return rows.map((row) => placed(row, row.middle, sheet));
}

function sureShare(rows: readonly StripRow[]): number {
  const inked = rows.flatMap(({ cells }) => cells.filter((cell) => !isBlank(cell)));
  const sure = inked.filter(({ readings: [{ text, probability }] }) => probability > 0.7 && text !== UNKNOWN_CHARACTER);
  return sure.length / Math.max(1, inked.length);
}

function likeliestFace(looks: readonly Frames[], rows: readonly StripCell[][]): MachineFace {
  const [{ alphabet, machines }] = looks;
  const outputs = rows.flatMap((cells, row) =>
    cells.filter(isText).map(({ left, right }) => outputsOf(looks[row], left, right)),
  );
  const odds = machines.map((_, index) => sum(outputs.map((it) => it[alphabet.length + TRAIT.firstMachine + index])));
  return machines[odds.indexOf(Math.max(...odds))];
}

/** The first grid on which a few rows read well, in a machine's face and at the grid's pitch. */
function chooseSheet(recogniser: Recogniser, source: Pyramid, survey: Survey): ScreenSheet | undefined {
  const { view, levels } = survey;
  for (const grid of survey.grids.slice(0, MOST_GRIDS)) {
    if ((view.width / grid.pitch) * (view.height / grid.leading) > MOST_CELLS) continue;
    const sheet = drawSheet(source, view, grid, levels);
    const busiest = sheet.rows.toSorted((a, b) => b.strokes - a.strokes).filter(({ strokes }) => strokes > 0.3);
    const rows = busiest
      .filter((_, index) => index % Math.ceil(busiest.length / TRIAL.rows) === 0)
      .map(({ middle }) => inkiestPart(stripAt(sheet, middle)))
      .map((strip) => rowOf(strip, recogniser.anyFace(strip)));
    const fitting = rows.filter(({ face, pitch }) => face && Math.abs(pitch / STRIP.pitch - 1) < 0.08);
    const isLegible = sureShare(fitting) > SURE_SHARES.trial && fitting.some(({ cells }) => cells.some(isText));
    if (fitting.length > rows.length / 2 && isLegible) return sheet;
  }
  return undefined;
}

function inkiestPart(strip: Grey): Grey {
  const width = Math.min(strip.width, TRIAL.cells * STRIP.pitch);
  const middle = strip.pixels.subarray((strip.height / 2) * strip.width);
  let [x, most, strokes] = [0, 0, 0];
  for (let right = 1; right < strip.width; right++) {
    strokes += (middle[right] - middle[right - 1]) ** 2;
    if (right > width) strokes -= (middle[right - width] - middle[right - width - 1]) ** 2;
    if (strokes > most) [x, most] = [Math.max(0, right + 1 - width), strokes];
  }
  return cropped(strip, { x, y: 0, width, height: strip.height });
}

/** A picture may be cropped short of the screen's last columns. */
function madeUp(cells: StripCell[], count: number): StripCell[] {
  const end = cells[cells.length - 1].right;
  const blanks = Array.from({ length: count - cells.length }, (_, index) => {
    const left = end + index * STRIP.pitch;
    return { left, right: left + STRIP.pitch, readings: [{ text: " ", probability: 1 }], isUnderlined: false };
  });
  return [...cells, ...blanks];
}

function placed({ cells, face }: StripRow, middle: number, { toPicture, leading }: ScreenSheet): PageRow {
  const boxed = cells.map(({ left, right, readings, isDamaged, glyph }) => {
    const box = mapBox(toPicture, { x: left, y: middle - leading / 2, width: right - left, height: leading });
    return { readings, isDamaged, glyph, box };
  });
  const box = union(boxed.map((cell) => cell.box));
  return {
    cells: boxed,
    box,
    left: cells[0].left,
    baseline: middle + leading * 0.375,
    pitch: STRIP.pitch,
    face,
    screen: 0,
  };
}
