/**
 * Blocks and greys, read from the pixels of a known grid. The network has only one row to go by, and there two
 * quarters side by side look like a half, and a grey like its inverse one pixel along.
 */
import { greyAt } from "../layout/raster.ts";
import type { Grey, Reading } from "../page.ts";
import { ranked, type StripCell } from "../recogniser/cells.ts";
import { STRIP } from "../recogniser/frames.ts";

/** Indexed by their quarters: 1 top left, 2 top right, 4 bottom left, 8 bottom right. */
const BLOCKS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
const GREY = "▒";
/** A quarter is plainly ink or paper if its middle is this near to it. */
const PLAIN = 0.25;
/** The odds on plain quarters against the network: short of certainty, as the cell may be no block at all. */
const OVERRULING = 9;
/** The depth of chequer that is worth odds of e to 1, and the most that it can be worth. */
const [CHEQUER, SUREST] = [0.006, 5];

/** The ink of each of a cell's 8 by 8 pixels. */
function pixelsOf(strip: Grey, { left, right }: StripCell, leading: number): number[] {
  return Array.from({ length: 64 }, (_, at) => {
    const [x, y] = [((at & 7) + 0.5) / 8, ((at >> 3) + 0.5) / 8];
    return 1 - greyAt(strip, left + x * (right - left), STRIP.height / 2 + (y - 0.5) * leading) / 255;
  });
}

function blockOf(pixels: number[]): string | undefined {
  const quarters = [9, 13, 41, 45].map((at) => (pixels[at] + pixels[at + 1] + pixels[at + 8] + pixels[at + 9]) / 4);
  if (quarters.some((ink) => ink > PLAIN && ink < 1 - PLAIN)) return undefined;
  return BLOCKS[quarters.reduce((bits, ink, at) => bits | (Math.round(ink) << at), 0)];
}

/** The plain grey has ink at its top left. Blur wipes the chequer out, which leaves the two in doubt. */
function greyReadings(pixels: number[]): Reading[] {
  let depth = 0;
  for (let y = 1; y < 7; y++) for (let x = 1; x < 7; x++) depth += (pixels[y * 8 + x] * ((x + y) % 2 ? -1 : 1)) / 36;
  const odds = Math.exp(Math.max(-SUREST, Math.min(SUREST, depth / CHEQUER)));
  return ranked([
    { text: GREY, probability: odds },
    { text: GREY, probability: 1, isInverse: true },
  ]);
}

/** In place. `leading` is a cell's height in the strip. */
export function readGraphics(strip: Grey, cells: readonly StripCell[], leading: number): void {
  const isBlock = cells.map(({ readings: [{ text }] }) => BLOCKS.indexOf(text) > 0);
  for (const [index, cell] of cells.entries()) {
    const [{ text }] = cell.readings;
    const mayBeBlock = isBlock[index] || (text === " " && (isBlock[index - 1] || isBlock[index + 1]));
    if (text === GREY) cell.readings = greyReadings(pixelsOf(strip, cell, leading));
    else if (mayBeBlock) {
      const block = blockOf(pixelsOf(strip, cell, leading));
      if (block === undefined || block === text) continue;
      cell.readings = ranked([
        { text: block, probability: OVERRULING },
        ...cell.readings.filter((it) => it.text !== block),
      ]);
      cell.glyph = undefined;
    }
  }
}
