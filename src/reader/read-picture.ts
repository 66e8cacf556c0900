import { readBlocks } from "./faces/blocks.ts";
import { learnFace } from "./faces/learn-face.ts";
import { readScreen } from "./faces/screen.ts";
import { findRows } from "./layout/find-rows.ts";
import { Pyramid } from "./layout/raster.ts";
import { straighten } from "./layout/sheet.ts";
import { sum } from "./layout/statistics.ts";
import { type Bearing, survey } from "./layout/survey.ts";
import { type Grey, type Page, type PageRow, UNKNOWN_CHARACTER } from "./page.ts";
import { isBlank, MARGIN_MARK } from "./recogniser/cells.ts";
import type { Recogniser } from "./recogniser/recogniser.ts";
import { cutStrip, placeRow, type Strip, upsideDown } from "./strips.ts";

type Print = Pick<Page, "turns" | "rows">;

/** Hears what share of a picture is done. */
type Report = (share: number) => void;

const [ROWS_SAMPLED, CELLS_SAMPLED] = [5, 16];
/** Print that reads as well as this is the right way up. */
const PLAINLY_LEGIBLE = 0.95;
/** The other direction is tried only if it has this much print beside the first. */
const WORTH_TURNING = 0.3;
const LAYOUT_SHARE = 0.3;
/** A larger picture is not searched for a screen's grid if more letters than this would fit its shorter side. */
const [SMALL_PICTURE, MOST_ON_A_SCREEN] = [2_000_000, 62];

/** The rows of a picture, whichever way up it is. */
export function readPicture(picture: Grey, recogniser: Recogniser, report: Report): Print {
  const page = new Pyramid(picture);
  const bearings = picture.width * picture.height > SMALL_PICTURE ? survey(page) : undefined;
  const letters = Math.min(picture.width, picture.height) / (bearings?.[0]?.letterHeight ?? Number.POSITIVE_INFINITY);
  const screen = letters < MOST_ON_A_SCREEN ? readScreen(recogniser, page) : undefined;
  return screen ? { turns: 0, rows: screen } : readPrint(page, bearings ?? survey(page), recogniser, report);
}

function readPrint(page: Pyramid, bearings: readonly Bearing[], recogniser: Recogniser, report: Report): Print {
  let best: Print = { turns: 0, rows: [] };
  for (const bearing of bearings) {
    if (numberedRows(best) >= 3 || bearing.evidence < bearings[0].evidence * WORTH_TURNING) break;
    const print = readAlong(page, bearing, recogniser, report);
    if (bearing === bearings[0] || numberedRows(print) > numberedRows(best)) best = print;
  }
  return best;
}

function numberedRows({ rows }: Print): number {
  const startOf = ({ cells }: PageRow): string => cells.map(({ readings }) => readings[0].text).join("");
  return rows.filter((row) => /^.{0,6}\d+ ?[A-Za-z]{2}/.test(startOf(row))).length;
}

function readAlong(page: Pyramid, bearing: Bearing, recogniser: Recogniser, report: Report): Print {
  let { angle } = bearing;
  let sheet = straighten(page, bearing);
  let rows = findRows(sheet);
  const samples = rows
    .toSorted((a, b) => b.letters.length - a.letters.length)
    .filter((_, index) => index % 3 === 0)
    .slice(0, ROWS_SAMPLED)
    .map((row) => cutStrip(page, sheet, row, CELLS_SAMPLED).picture);
  const upright = legibility(samples, recogniser);
  if (upright < PLAINLY_LEGIBLE && legibility(samples.map(upsideDown), recogniser) > upright) {
    angle += Math.PI;
    sheet = straighten(page, { ...bearing, angle });
    rows = findRows(sheet);
  }
  const { read, rest } = readBlocks(page, sheet, rows, recogniser);
  const strips = rest.map((row) => cutStrip(page, sheet, row));
  const turns = (8 - Math.round(angle / (Math.PI / 2))) % 4;
  return { turns, rows: [...read, ...readStrips(strips, recogniser, report)] };
}

/** How sure the recogniser is, on average, that each cell is a letter or a digit or the like. */
function legibility(strips: readonly Grey[], recogniser: Recogniser): number {
  const cells = strips.flatMap((strip) => recogniser.readRow(strip).cells).filter((cell) => !isBlank(cell));
  const known = cells.filter(({ readings }) => ![UNKNOWN_CHARACTER, MARGIN_MARK].includes(readings[0].text));
  return sum(known.map(({ readings }) => readings[0].probability)) / Math.max(1, cells.length);
}

function readStrips(strips: readonly Strip[], recogniser: Recogniser, report: Report): PageRow[] {
  const read = strips.map(({ picture }, index) => {
    report(LAYOUT_SHARE + ((1 - LAYOUT_SHARE) * index) / strips.length);
    return recogniser.readRow(picture);
  });
  learnFace(read.filter((_, index) => !strips[index].row.isProportional));
  return strips.flatMap((strip, index) => placeRow(strip, read[index]) ?? []).sort((a, b) => a.baseline - b.baseline);
}
