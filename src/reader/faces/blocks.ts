/** Blocks of a page that are in a machine's own face, as a ZX Printer's strips are. Each is read as a screen. */
import type { Row } from "../layout/gather.ts";
import { Pyramid } from "../layout/raster.ts";
import { baselineAt } from "../layout/runs.ts";
import type { Sheet } from "../layout/sheet.ts";
import { median } from "../layout/statistics.ts";
import { compose, mapBox, scaling, shift, union } from "../layout/transform.ts";
import type { Box, PageRow } from "../page.ts";
import { type Recogniser, rowOf, STRIP } from "../recogniser/recogniser.ts";
import { cutStrip } from "../strips.ts";
import { readScreen } from "./screen.ts";

const FEWEST_ROWS = 3;
const SAMPLE = { rows: 3, cells: 14 };
/** In cells. Rows of graphics are not found as rows, and leave a gap. */
const TALLEST_GAP = 9;
const MARGIN = 1.4;
const GLYPHS_A_BLOCK = 100_000;

/** The blocks' rows, and those of `rows` that are in none. */
export function readBlocks(
  page: Pyramid,
  sheet: Sheet,
  rows: readonly Row[],
  recogniser: Recogniser,
): { read: PageRow[]; rest: Row[] } {
  const read: PageRow[] = [];
  let rest = [...rows];
  const blocks = blocksOf(rows).filter((block) => block.length >= FEWEST_ROWS);
  for (const [number, block] of blocks.entries()) {
    const samples = block.toSorted((a, b) => b.letters.length - a.letters.length).slice(0, SAMPLE.rows);
    const strips = samples.map((row) => cutStrip(page, sheet, row, SAMPLE.cells).picture);
    if (!strips.some((strip) => rowOf(strip, recogniser.anyFace(strip)).face)) continue;
    const pitch = median(block.map((row) => row.pitch));
    const area = grown(union(block.map(boxOf)), pitch * MARGIN);
    const scale = pitch / STRIP.pitch;
    const toPage = compose(sheet.toPage, shift(area.x, area.y), scaling(scale));
    const picture = page.render(toPage, Math.ceil(area.width / scale), Math.ceil(area.height / scale));
    const screen = readScreen(recogniser, new Pyramid(picture));
    if (!screen) continue;
    const onPage = <T extends { box: Box }>(it: T): T => ({ ...it, box: mapBox(toPage, it.box) });
    // Glyphs are numbered afresh in each block.
    const firstGlyph = (number + 1) * GLYPHS_A_BLOCK;
    for (const row of screen) {
      const cells = row.cells.map((cell) => ({
        ...onPage(cell),
        glyph: cell.glyph === undefined ? undefined : firstGlyph + cell.glyph,
      }));
      const [left, baseline] = [area.x + row.box.x * scale, area.y + (row.box.y + row.box.height) * scale];
      read.push({ ...onPage(row), cells, left, baseline, pitch, screen: number });
    }
    rest = rest.filter((row) => !holds(area, boxOf(row)));
  }
  return { read, rest };
}

function boxOf(row: Row): Box {
  return { x: row.left, y: baselineAt(row, row.left) - row.height, width: row.right - row.left, height: row.height };
}

function grown({ x, y, width, height }: Box, margin: number): Box {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

function holds(outer: Box, { x, y, width, height }: Box): boolean {
  const [across, down] = [x + width / 2 - outer.x, y + height / 2 - outer.y];
  return across > 0 && across < outer.width && down > 0 && down < outer.height;
}

/** Rows of one pitch that stand one below another, from left to right. */
function blocksOf(rows: readonly Row[]): Row[][] {
  let blocks: Row[][] = [];
  for (const row of rows.filter((it) => !it.isProportional).sort((a, b) => boxOf(a).y - boxOf(b).y)) {
    const isAbove = (other: Row): boolean =>
      Math.abs(other.pitch / row.pitch - 1) < 0.08 &&
      Math.min(other.right, row.right) - Math.max(other.left, row.left) > row.pitch &&
      boxOf(row).y - boxOf(other).y < TALLEST_GAP * row.pitch;
    const joined = blocks.filter((block) => block.slice(-30).some(isAbove));
    blocks = [...blocks.filter((block) => !joined.includes(block)), [...joined.flat(), row]];
  }
  return blocks.sort((a, b) => a[0].left - b[0].left);
}
