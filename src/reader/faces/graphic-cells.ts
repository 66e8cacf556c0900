/**
 * Blocks, read from the pixels of a known grid. The network has only one row to go by, and there two
 * quarters side by side look like a half.
 */
import { sum } from "../layout/statistics.ts";
import type { Grey } from "../page.ts";
import { ranked, type StripCell } from "../recogniser/cells.ts";
import { pixelsOf } from "./shapes.ts";

/** Indexed by their quarters: 1 top left, 2 top right, 4 bottom left, 8 bottom right. */
const BLOCKS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
/** A quarter is plainly ink or paper if its middle is this near to it. */
const PLAIN = 0.25;
/** A row of pixels with more ink than this has it of its own, and not by blur from the next. */
const OWN_STROKE = 0.6;
/** The odds on plain quarters against the network: short of certainty, as the cell may be no block at all. */
const OVERRULING = 9;

function blockOf(pixels: number[]): string | undefined {
  const quarters = [9, 13, 41, 45].map((at) => (pixels[at] + pixels[at + 1] + pixels[at + 8] + pixels[at + 9]) / 4);
  if (quarters.some((ink) => ink > PLAIN && ink < 1 - PLAIN)) return undefined;
  return BLOCKS[quarters.reduce((bits, ink, at) => bits | (Math.round(ink) << at), 0)];
}

/** The network takes a stroke along a cell's foot for the top of a block in the row below. */
function isUnderscore(pixels: number[]): boolean {
  const inkOfRow = (y: number): number => sum(pixels.slice(y * 8 + 1, y * 8 + 7)) / 6;
  return inkOfRow(7) > OWN_STROKE && inkOfRow(5) < PLAIN;
}

/** In place. `leading` is a cell's height in the strip. */
export function readGraphics(strip: Grey, cells: readonly StripCell[], leading: number): void {
  const isBlock = cells.map(({ readings: [{ text }] }) => BLOCKS.indexOf(text) > 0);
  for (const [index, cell] of cells.entries()) {
    const [{ text }] = cell.readings;
    const mayBeBlock = isBlock[index] || (text === " " && (isBlock[index - 1] || isBlock[index + 1]));
    if (text !== " " && !mayBeBlock) continue;
    const pixels = pixelsOf(strip, cell, leading);
    const block = text === " " && isUnderscore(pixels) ? "_" : mayBeBlock && blockOf(pixels);
    if (!block || block === text) continue;
    cell.readings = ranked([
      { text: block, probability: OVERRULING },
      ...cell.readings.filter((it) => it.text !== block),
    ]);
    cell.glyph = undefined;
  }
}
