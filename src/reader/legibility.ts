/** How well print reads, which shows which way up it is, and whether it is on this side of the leaf. */
import type { Row } from "./layout/gather.ts";
import type { Pyramid } from "./layout/raster.ts";
import type { Sheet } from "./layout/sheet.ts";
import { quantile, sum } from "./layout/statistics.ts";
import { type Grey, type PageRow, UNKNOWN_CHARACTER } from "./page.ts";
import { isBlank, MARGIN_MARK } from "./recogniser/cells.ts";
import type { Recogniser } from "./recogniser/recogniser.ts";
import { cutStrip, upsideDown } from "./strips.ts";

const [ROWS_SAMPLED, CELLS_SAMPLED] = [5, 16];
/** Print that reads as well as this is the right way up. */
const PLAINLY_LEGIBLE = 0.95;
/** Beside the contrast of most of the print. */
const FAINT = 0.3;

export function depthOf(rows: readonly Row[]): number {
  return quantile(
    rows.flatMap(({ letters }) => letters.map(({ depth }) => depth)),
    0.75,
  );
}

/** The other side of the leaf is faint, and reads badly since it is mirrored. A worn ribbon's print reads well. */
export function showsThrough(row: PageRow, depth: number): boolean {
  return depth < FAINT && !isLegible(row);
}

export function isLegible({ cells }: PageRow): boolean {
  const inked = cells.filter(({ readings }) => readings[0].text !== " ");
  return sum(inked.map(({ readings }) => readings[0].probability)) >= inked.length * PLAINLY_LEGIBLE;
}

export function isUpsideDown(
  page: Pyramid,
  { sheet, rows }: { sheet: Sheet; rows: Row[] },
  recogniser: Recogniser,
): boolean {
  const samples = mostTellingFirst(rows)
    .filter((_, index) => index % 3 === 0)
    .slice(0, ROWS_SAMPLED)
    .map((row) => cutStrip(page, sheet, row, CELLS_SAMPLED).picture);
  const upright = legibility(samples, recogniser);
  return upright < PLAINLY_LEGIBLE && legibility(samples.map(upsideDown), recogniser) > upright;
}

/** Prose in small letters passes for low capitals, which read as badly either way up. */
function mostTellingFirst(rows: readonly Row[]): Row[] {
  const fixed = rows.filter((row) => !row.isProportional).sort((a, b) => b.right - b.left - (a.right - a.left));
  const long = rows.filter((row) => row.isProportional && row.right - row.left > (row.pitch * CELLS_SAMPLED) / 2);
  return [...fixed, ...long.sort((a, b) => b.height - a.height)];
}

/** How sure the recogniser is, on average, that each cell is a letter or a digit or the like. */
function legibility(strips: readonly Grey[], recogniser: Recogniser): number {
  const inked = strips.flatMap((strip) => recogniser.readRow(strip).cells).filter((cell) => !isBlank(cell));
  // A pattern, such as a grey's dots or a bar, reads as one character again and again, and as well either way up.
  const cells = inked.filter(({ readings }, at) => readings[0].text !== inked[at - 1]?.readings[0].text);
  const known = cells.filter(({ readings }) => ![UNKNOWN_CHARACTER, MARGIN_MARK].includes(readings[0].text));
  return sum(known.map(({ readings }) => readings[0].probability)) / Math.max(1, cells.length);
}
