import type { Grey } from "../page.ts";
import type { Row } from "./gather.ts";
import { greyAt } from "./raster.ts";
import { baselineAt } from "./runs.ts";
import { median, quantile } from "./statistics.ts";

/** In cells. Darkness that goes on further is a panel or a picture. */
const LONGEST_BAR = 40;
/** How much of a cell's height an inverse character or a block graphic darkens, where a leader line does less. */
const LEAST_COVER = 0.36;

/**
 * Inverse characters and block graphics run together into bars, which are not letters to the row finder. This carries
 * rows through the bars that they touch, and makes one row of the pieces that a bar joins.
 */
export function throughBars(rows: readonly Row[], picture: Grey): Row[] {
  const absorbed = new Set<Row>();
  const longestFirst = rows.toSorted(
    (a, b) => Number(a.isLight) - Number(b.isLight) || b.letters.length - a.letters.length,
  );
  const grown = longestFirst.map((row) => {
    // Only the machines' own faces have inverse characters, and their cells are square.
    if (absorbed.has(row) || row.isLight || row.isProportional || row.pitch < row.height * 1.1) return row;
    const beside = rows.filter((other) => other !== row && isOnLine(other, row));
    const isDark = darknessTest(row, picture);
    const [left, right] = [-1, 1].map((way) => reach(row, way, isDark, beside));
    for (const other of beside) if (other.left >= left - 1 && other.right <= right + 1) absorbed.add(other);
    return { ...row, left, right };
  });
  return grown.filter((_, index) => !absorbed.has(longestFirst[index]));
}

function isOnLine(other: Row, row: Row): boolean {
  return Math.abs(baselineAt(other, other.left) - baselineAt(row, other.left)) < row.height * 0.5;
}

/** Whether the cell centred on `x` is dark enough to be part of a bar. */
function darknessTest(row: Row, picture: Grey): (x: number) => boolean {
  const depth = median(row.letters.map((letter) => letter.depth));
  const greysAt = (x: number): number[] =>
    Array.from({ length: 32 }, (_, at) => {
      const [across, up] = [((at % 4) - 1.5) / 4, ((at >> 2) - 0.5) / 6];
      return greyAt(picture, x + across * row.pitch, baselineAt(row, x) - up * row.height);
    });
  const paper = quantile(
    row.letters.slice(0, 12).flatMap(({ left }) => greysAt(left)),
    0.9,
  );
  return (x) => greysAt(x).filter((grey) => grey < paper - depth * 0.5).length > 32 * LEAST_COVER;
}

/** How far the row goes to the left (`way` is -1) or to the right. */
function reach(row: Row, way: number, isDark: (x: number) => boolean, beside: readonly Row[]): number {
  let end = way < 0 ? row.left : row.right;
  for (;;) {
    let [x, last] = [end, end];
    // A space, or a light graphic, may lie between the row and the bar.
    for (; Math.abs(x - last) < row.pitch * 1.8; x += (way * row.pitch) / 4) {
      if (isDark(x + (way * row.pitch) / 2)) last = x + way * row.pitch * 0.7;
      if (Math.abs(last - end) > row.pitch * LONGEST_BAR) return end;
    }
    if (Math.abs(last - end) < row.pitch * 1.2) return end;
    const met = beside.filter(({ left, right }) => left < last + row.pitch * 1.2 && right > last - row.pitch * 1.2);
    end = way < 0 ? Math.min(last, ...met.map(({ left }) => left)) : Math.max(last, ...met.map(({ right }) => right));
  }
}
