import { centreOf } from "./layout/blots.ts";
import type { Row } from "./layout/gather.ts";
import type { Pyramid } from "./layout/raster.ts";
import { baselineAt } from "./layout/runs.ts";
import type { Sheet } from "./layout/sheet.ts";
import { greyQuantiles } from "./layout/statistics.ts";
import { apply, compose, mapBox, type Transform, union } from "./layout/transform.ts";
import type { Grey, PageRow, Reading } from "./page.ts";
import { isBlank, type StripRow } from "./recogniser/cells.ts";
import { STRIP } from "./recogniser/recogniser.ts";
import type { RowToRead } from "./recogniser/shared-reading.ts";

/** A row cut out of its page for the recogniser. */
export interface Strip extends RowToRead {
  row: Row;
  /** How far each column was moved up to straighten the row. */
  drops: Float32Array;
  toSheet: Transform;
  toPage: Transform;
}

/** In cells, at each end. */
const MARGIN = 1.5;
/** In the strip's pixels: capitals outside these bounds are stretched or squashed into them. */
const [SHORTEST, TALLEST] = [10, 20];
/** A full stop's area, for capitals of height 1. */
const LEAST_MARK = 0.015;
const SURE = 0.99;
/** In cells, the paper that shows a row to be whole. People crop close to the line numbers, so there only a cut counts. */
const ROOM = { before: -0.2, after: 1.5 };

/** Straight from the page, in one resampling. */
export function cutStrip(page: Pyramid, sheet: Sheet, row: Row, mostCells: number = Number.POSITIVE_INFINITY): Strip {
  const across = row.pitch / STRIP.pitch;
  const down = row.height / Math.min(TALLEST, Math.max(SHORTEST, row.height / across));
  const left = row.left - MARGIN * row.pitch;
  const top = baselineAt(row, left) - row.height / 2 - (down * STRIP.height) / 2;
  const { slope } = row.baseline;
  const toSheet = [across, 0, left, slope * across, down, top, 0, 0, 1];
  const toPage = compose(sheet.toPage, toSheet);
  const cells = Math.min(mostCells, (row.right - row.left) / row.pitch) + 2 * MARGIN;
  const drops = new Float32Array(Math.ceil((cells * STRIP.pitch) / 4) * 4).map(
    (_, x) => (baselineAt(row, left + x * across) - baselineAt(row, left) - slope * x * across) / down,
  );
  const picture = page.render(toPage, drops.length, STRIP.height, drops);
  const spacing = row.isProportional ? "proportional" : "fixed";
  return { picture: stretched(picture, row.isLight), spacing, row, drops, toSheet, toPage };
}

/** Makes the paper white and the ink black, in place. */
function stretched(strip: Grey, isLight: boolean): Grey {
  const { pixels } = strip;
  if (isLight) for (let at = 0; at < pixels.length; at++) pixels[at] = 255 - pixels[at];
  const [ink, paper] = greyQuantiles(pixels, [0.005, 0.85]);
  const gain = 255 / Math.max(paper - ink, 24);
  const greys = new Uint8Array(256).map((_, grey) => Math.max(0, Math.min(255, 255 - (paper - grey) * gain)));
  for (let at = 0; at < pixels.length; at++) pixels[at] = greys[pixels[at]];
  return strip;
}

export function upsideDown({ width, height, pixels }: Grey): Grey {
  return { width, height, pixels: pixels.toReversed() };
}

/** Whether more marks stand side by side in a cell than its character has, as when a narrow letter is missed. */
function hasInkToSpare({ letters, height }: Row, left: number, right: number, reading: Reading): boolean {
  const { text, probability } = reading;
  // A letter's thin strokes may have faded, leaving it in pieces.
  if (/[A-Za-z\d]/.test(text) && probability > SURE) return false;
  const marks = letters.filter(
    (it) => centreOf(it) >= left && centreOf(it) < right && it.area > height ** 2 * LEAST_MARK,
  );
  const apart = marks.filter((mark, at) => marks.slice(0, at).every((other) => other.right <= mark.left));
  return apart.length > (text === " " ? 0 : /["%]/.test(text) ? 3 : 1);
}

function isOutside({ width, height }: Grey, { toPage }: Strip, along: number): boolean {
  const [x, y] = apply(toPage, along, STRIP.height / 2);
  return x < 0 || y < 0 || x > width || y > height;
}

/** What was read in a strip, less its margins, with its place on the page. Undefined if it is blank. */
export function placeRow(strip: Strip, read: StripRow, page: Grey): PageRow | undefined {
  const { picture, row, drops, toSheet, toPage } = strip;
  const first = Math.min(row.left, row.letters[0].left) - row.pitch / 3;
  const last = Math.max(row.right, ...row.letters.map(({ right }) => right)) + row.pitch / 3;
  // Past the row's own ink there are rules and other columns, but also a letter that went with a rule it touched.
  const inside = read.cells.filter(({ left, right, readings: [{ text, probability }] }) => {
    const [middle] = apply(toSheet, (left + right) / 2, 0);
    if (left < 0 || right > picture.width) return false;
    // A comma that starts a wrapped row may have run into the row below.
    if (middle < first && middle > first - row.pitch && /[,;]/.test(text) && probability > 0.9) return true;
    return (middle > first && middle < last) || (/[\dA-HJ-Z")]/.test(text) && probability > 0.9);
  });
  const isInked = inside.map((cell) => !isBlank(cell));
  const kept = inside.slice(isInked.indexOf(true), isInked.lastIndexOf(true) + 1);
  if (kept.length === 0) return undefined;
  const cells = kept.map(({ left, right, readings, isUnderlined, isDamaged, glyph }) => {
    const box = mapBox(toPage, {
      x: left,
      y: 1 + drops[Math.floor(left)],
      width: right - left,
      height: STRIP.height - 2,
    });
    const [[from], [to]] = [apply(toSheet, left, 0), apply(toSheet, right, 0)];
    const isCrowded = row.isProportional && hasInkToSpare(row, from, to, readings[0]);
    const isAtEdge =
      isOutside(page, strip, left - ROOM.before * STRIP.pitch) ||
      isOutside(page, strip, right + ROOM.after * STRIP.pitch);
    return { readings, box, middle: (from + to) / 2, isUnderlined, isDamaged: isDamaged || isCrowded, isAtEdge, glyph };
  });
  const [left] = apply(toSheet, kept[0].left, 0);
  const [right] = apply(toSheet, kept[kept.length - 1].right, 0);
  return {
    cells,
    box: union(cells.map(({ box }) => box)),
    left,
    baseline: baselineAt(row, left),
    pitch: kept.length >= 4 ? (right - left) / kept.length : row.pitch,
    slope: (baselineAt(row, right) - baselineAt(row, left)) / kept.length,
    isProportional: row.isProportional,
    face: read.face,
  };
}
