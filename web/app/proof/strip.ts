/** A line as it stands on its page, set level. */
import type { OpenDoubt } from "./follow-edits.ts";
import { centreOf, drawPart, type PagePictures, uprightView, type View } from "./page-canvas.ts";
import type { StoredCell, StoredLine } from "./proof.ts";

const PIXELS_A_CELL = 24;
/** In cells. */
export const MARGIN = 0.25;
const STRIP_HEIGHT = 1.9;
const LEAST_LEADING = 0.9;

function distanceBetween(first: StoredCell, second: StoredCell): number {
  const [from, to] = [centreOf(first.box), centreOf(second.box)];
  return first.page === second.page ? Math.hypot(to.x - from.x, to.y - from.y) : Number.POSITIVE_INFINITY;
}

/** A line's cells, parted where the print goes on to another row. A space put in at a join has no place of its own. */
function rowsOf({ cells }: StoredLine): StoredCell[][] {
  const rows: StoredCell[][] = [];
  for (const cell of cells) {
    const last = rows.at(-1)?.at(-1);
    const step = last ? distanceBetween(last, cell) : Number.POSITIVE_INFINITY;
    if (step > 3 * Math.max(cell.box.width, cell.box.height)) rows.push([cell]);
    else if (step > 0) rows.at(-1)?.push(cell);
  }
  return rows;
}

/** Follows the row's own slope, which a photograph changes from row to row. */
function viewOf(cells: readonly StoredCell[], turns: number): View & { pitch: number } {
  const [first, last] = [cells[0], cells[cells.length - 1]];
  const [from, to] = [uprightView(first.box, turns), centreOf(last.box)];
  const length = distanceBetween(first, last);
  const pitch = cells.length > 1 ? length / (cells.length - 1) : from.width;
  const angle = cells.length > 1 ? Math.atan2(to.y - from.y, to.x - from.x) : from.angle;
  const [width, height] = [length + pitch * (1 + 2 * MARGIN), pitch * STRIP_HEIGHT];
  return { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, width, height, angle, pitch };
}

/** How far apart the print's rows are, if the line has several. A strip that is higher shows its neighbours again. */
function leadingOf(rows: readonly StoredCell[][], turns: number): number {
  const [first, second] = rows;
  if (!second || first[0].page !== second[0].page) return Number.POSITIVE_INFINITY;
  const { x, y, angle, pitch } = viewOf(first, turns);
  const below = centreOf(second[0].box);
  const leading = (below.y - y) * Math.cos(angle) - (below.x - x) * Math.sin(angle);
  return leading > pitch * LEAST_LEADING ? leading : Number.POSITIVE_INFINITY;
}

export function stripOf(line: StoredLine, doubts: readonly OpenDoubt[], pictures: PagePictures): HTMLElement {
  const strip = document.createElement("div");
  strip.className = "strip";
  const rows = rowsOf(line);
  for (const cells of rows) {
    const [{ page }] = cells;
    const picture = pictures.get(page);
    if (!picture) continue;
    const { pitch, ...view } = viewOf(cells, picture.turns);
    view.height = Math.min(view.height, leadingOf(rows, picture.turns));
    const marks = doubts.flatMap((doubt) => (doubt.page === page ? [doubt.box] : []));
    const canvas = strip.appendChild(document.createElement("canvas"));
    drawPart(canvas, picture, view, marks, PIXELS_A_CELL / pitch);
    // A cell of the print is as wide as a character of the text below it.
    canvas.style.width = `${canvas.width / PIXELS_A_CELL}ch`;
  }
  return strip;
}
