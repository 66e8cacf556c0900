/** A screen redrawn at the recogniser's size, dark on light, and cut into its rows. */
import type { Pyramid } from "../layout/raster.ts";
import { compose, type Transform } from "../layout/transform.ts";
import type { Grey } from "../page.ts";
import { STRIP } from "../recogniser/frames.ts";
import { rowStrokes } from "./profiles.ts";
import type { Grid, Levels, View } from "./screen-grid.ts";

export interface ScreenSheet {
  picture: Grey;
  toPicture: Transform;
  leading: number;
  /** The middle of each row's capitals, from the top down, and how much print the row has. */
  rows: { middle: number; strokes: number }[];
}

/** Paper beyond the picture's edge, where a first or last cell may lie. */
const MARGIN = 2 * STRIP.pitch;
const LEADINGS = { least: 13, most: 22 };
/** Of a cell's eight rows of pixels, capitals take six or seven. */
const BODY = 0.75;
/** The costs, in busy rows, of a row that is a pixel out of step, and of a join between two screens. */
const [SLIP, JOIN] = [0.04, 0.35];
/** In the sheet's pixels. A row that is further out of step is at a join. */
const MOST_SLIP = 3;

export function drawSheet(source: Pyramid, view: View, grid: Grid, { paper, ink }: Levels): ScreenSheet {
  const across = grid.pitch / STRIP.pitch;
  const leading = Math.max(LEADINGS.least, Math.min(LEADINGS.most, Math.round(grid.leading / across)));
  const down = grid.leading / leading;
  const [width, height] = [Math.ceil(view.width / across), Math.ceil(view.height / down)];
  const toView = (margin: number): Transform => [across, 0, -margin * across, 0, down, -margin * down, 0, 0, 1];
  const drawn = source.render(compose(view.toPicture, toView(0)), width, height).pixels;
  const greys = Uint8ClampedArray.from({ length: 256 }, (_, grey) => (255 * (grey - ink)) / (paper - ink));
  const size = { width: width + 2 * MARGIN, height: height + 2 * MARGIN };
  const pixels = new Uint8Array(size.width * size.height).fill(255);
  for (let y = 0, from = 0; y < height; y++) {
    for (let x = 0, to = (y + MARGIN) * size.width + MARGIN; x < width; x++) pixels[to++] = greys[drawn[from++]];
  }
  const picture = { ...size, pixels };
  return { picture, toPicture: compose(view.toPicture, toView(MARGIN)), leading, rows: findRows(picture, leading) };
}

/** The chain of rows that best has strokes within its capitals and none between. */
function findRows(picture: Grey, leading: number): ScreenSheet["rows"] {
  const strokes = rowStrokes(picture);
  const half = Math.round((leading * BODY) / 2);
  const meanOf = (from: number, to: number): number =>
    strokes.subarray(Math.max(0, from), to).reduce((total, value) => total + value, 0) / (to - from);
  const bodies = strokes.map((_, y) => meanOf(y - half, y + half));
  const busiest = bodies.reduce((most, body) => Math.max(most, body), 1);
  const gap = Math.max(1, Math.round(leading / 2) - half);
  const best = bodies.map(
    (body, y) => (body - (meanOf(y - half - gap, y - half) + meanOf(y + half, y + half + gap)) / 2) / busiest,
  );
  const previous = new Int32Array(best.length).fill(-1);
  for (let y = leading; y < best.length; y++) {
    let most = Number.NEGATIVE_INFINITY;
    for (let step = 2 * half; step < leading + 2 * half && step <= y; step++) {
      const score = best[y - step] - Math.min(JOIN, SLIP * (step - leading) ** 2);
      if (score > most) [most, previous[y]] = [score, y - step];
    }
    best[y] += most;
  }
  const ends = best.subarray(-leading);
  const rows: ScreenSheet["rows"] = [];
  for (let y = best.length - leading + ends.indexOf(Math.max(...ends)); y >= 0; y = previous[y]) {
    if (y >= MARGIN && y <= best.length - MARGIN) rows.push({ middle: y, strokes: bodies[y] / busiest });
  }
  return rows.reverse();
}

/** The rows' middles. Graphics fit as well a pixel higher or lower, so their rows are spaced evenly between the rest. */
export function steadied({ rows }: ScreenSheet, hasLetters: readonly boolean[]): number[] {
  return rows.map(({ middle }, row) => {
    const [above, below] = [hasLetters.lastIndexOf(true, row), hasLetters.indexOf(true, row)];
    if (above < 0 || below <= above) return middle;
    const even = rows[above].middle + ((rows[below].middle - rows[above].middle) * (row - above)) / (below - above);
    return Math.abs(even - middle) <= MOST_SLIP ? Math.round(even) : middle;
  });
}

export function stripAt({ picture: { width, pixels } }: ScreenSheet, middle: number): Grey {
  const top = middle - STRIP.height / 2;
  return { width, height: STRIP.height, pixels: pixels.subarray(top * width, (top + STRIP.height) * width) };
}
