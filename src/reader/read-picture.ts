import { readBlocks } from "./faces/blocks.ts";
import { learnFace } from "./faces/learn-face.ts";
import { readScreen } from "./faces/screen.ts";
import { findRows } from "./layout/find-rows.ts";
import type { Row } from "./layout/gather.ts";
import { evenlyLit, isUnevenlyLit } from "./layout/lighting.ts";
import { Pyramid } from "./layout/raster.ts";
import { type Sheet, straighten } from "./layout/sheet.ts";
import { type Bearing, survey } from "./layout/survey.ts";
import { depthOf, isLegible, isUpsideDown, showsThrough } from "./legibility.ts";
import type { Grey, Page, PageRow } from "./page.ts";
import type { Recogniser } from "./recogniser/recogniser.ts";
import { type Helper, SharedReading } from "./recogniser/shared-reading.ts";
import { cutStrip, placeRow, type Strip } from "./strips.ts";

type Print = Pick<Page, "turns" | "rows">;

export interface Means {
  recogniser: Recogniser;
  helper?: Promise<Helper | undefined>;
  /** Hears what share of the picture is done. */
  report(share: number): void;
}

interface Layout {
  angle: number;
  sheet: Sheet;
  rows: Row[];
  strips: Strip[];
}

/** The other direction is tried only if it has this much print beside the first. */
const WORTH_TURNING = 0.3;
const BOTH_WAYS = { fewestRows: 10, mostLines: 0.1 };
/** Beyond any place on a sheet, and any number of a glyph or a screen. */
const PART_STEP = 1e8;
const LAYOUT_SHARE = 0.3;
/** A larger picture is not searched for a screen's grid if more letters than this would fit its shorter side. */
const [SMALL_PICTURE, MOST_ON_A_SCREEN] = [2_000_000, 62];

/** The rows of a picture, whichever way up it is. */
export async function readPicture(picture: Grey, means: Means): Promise<Print> {
  const page = new Pyramid(picture);
  const bearings = picture.width * picture.height > SMALL_PICTURE ? survey(page) : undefined;
  const letters = Math.min(picture.width, picture.height) / (bearings?.[0]?.letterHeight ?? Number.POSITIVE_INFINITY);
  const screen = letters < MOST_ON_A_SCREEN ? readScreen(means.recogniser, page) : undefined;
  return screen ? { turns: 0, rows: screen } : readPrint(page, bearings ?? survey(page), means);
}

async function readPrint(page: Pyramid, bearings: readonly Bearing[], means: Means): Promise<Print> {
  let best: Print = { turns: 0, rows: [] };
  for (const bearing of bearings) {
    if (numberedRows(best) >= 3 || bearing.evidence < bearings[0].evidence * WORTH_TURNING) break;
    const print = await readParts(page, bearing.parts?.() ?? [bearing], means);
    if (bearing === bearings[0] || numberedRows(print) > numberedRows(best)) best = print;
  }
  return best;
}

/** The parts are set side by side, far apart, since each has its own sheet. */
async function readParts(page: Pyramid, parts: readonly Bearing[], means: Means): Promise<Print> {
  const prints: Print[] = [];
  for (const [at, part] of parts.entries()) {
    const report = (share: number): void => means.report((at + share) / parts.length);
    const { turns, rows } = await readAlong(page, part, { ...means, report });
    prints.push({ turns, rows: at === 0 ? rows : rows.map((row) => movedOn(row, at)) });
  }
  const [{ turns }] = prints.toSorted((a, b) => numberedRows(b) - numberedRows(a));
  return { turns, rows: prints.flatMap(({ rows }) => rows) };
}

function movedOn(row: PageRow, part: number): PageRow {
  const apart = (number?: number): number | undefined => (number === undefined ? undefined : number + part * PART_STEP);
  const cells = row.cells.map((cell) => ({ ...cell, glyph: apart(cell.glyph), middle: apart(cell.middle) }));
  return { ...row, cells, left: row.left + part * PART_STEP, screen: apart(row.screen) };
}

function numberedRows({ rows }: Print): number {
  const startOf = ({ cells }: PageRow): string => cells.map(({ readings }) => readings[0].text).join("");
  return rows.filter((row) => /^.{0,6}\d+ ?[A-Za-z]{2}/.test(startOf(row))).length;
}

async function readAlong(asLit: Pyramid, bearing: Bearing, means: Means): Promise<Print> {
  const { recogniser, helper } = means;
  const reading = new SharedReading(recogniser, helper);
  const firstLook = straighten(asLit, bearing);
  const page = isUnevenlyLit(firstLook) ? evenlyLit(asLit, bearing.letterHeight) : asLit;
  const layOut = async (angle: number): Promise<Layout> => {
    const sheet = page === asLit && angle === bearing.angle ? firstLook : straighten(page, { ...bearing, angle });
    const rows = findRows(sheet);
    const strips = rows.map((row) => cutStrip(page, sheet, row));
    await reading.offer(strips);
    return { angle, sheet, rows, strips };
  };
  const first = await layOut(bearing.angle);
  const isTurned = isUpsideDown(page, first, recogniser);
  const layout = isTurned ? await layOut(bearing.angle + Math.PI) : first;
  const print = await readLayout(page, layout, reading, means);
  // A few rows can mislead as to which way is up, so fixed-pitch print with few clear lines is tried both ways.
  const fixed = print.rows.filter(({ isProportional }) => !isProportional);
  const clearLines = (it: Print): number => numberedRows({ ...it, rows: it.rows.filter(isLegible) });
  if (fixed.length < BOTH_WAYS.fewestRows || clearLines(print) > fixed.length * BOTH_WAYS.mostLines) return print;
  const other = await readLayout(page, await layOut(bearing.angle + (isTurned ? 0 : Math.PI)), reading, means);
  return clearLines(other) > clearLines(print) ? other : print;
}

async function readLayout(page: Pyramid, layout: Layout, reading: SharedReading, means: Means): Promise<Print> {
  const { angle, sheet, rows, strips } = layout;
  const { recogniser, report } = means;
  const blocks = readBlocks(page, sheet, rows, recogniser);
  const rest = strips.filter(({ row }) => blocks.rest.includes(row));
  const read = await reading.read(rest, (share) => report(LAYOUT_SHARE + (1 - LAYOUT_SHARE) * share));
  learnFace(read.filter((_, index) => !rest[index].row.isProportional));
  const usualDepth = depthOf(rows);
  const placed = rest.flatMap((strip, index) => {
    const row = placeRow(strip, read[index], page.whole);
    return row && !showsThrough(row, depthOf([strip.row]) / usualDepth) ? [row] : [];
  });
  const turns = (8 - Math.round(angle / (Math.PI / 2))) % 4;
  return { turns, rows: [...blocks.read, ...placed.sort((a, b) => a.baseline - b.baseline)] };
}
