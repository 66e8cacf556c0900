/** Where a listing's row may have been chained to prose in the next column. */
import { baselineAt, type Run, runOf } from "./runs.ts";

/** In heights of a capital: the narrowest gap that may be a gutter, and the narrowest that is looked for in other rows. */
const [WIDE, CHANNEL] = [1.1, 1.25];
const FEWEST_LETTERS = 4;
/** A line number and a keyword are often as long as this, and have a space after them in every row. */
const LETTERS_BEFORE_CHANNEL = 7;
const ROWS_AROUND = { reach: 8, fewest: 6, mostCrossing: 0.1 };
/** In heights of a capital: how far above and below a column of prose is looked for, and the shortest row of it. */
const PROSE = { reach: 8, length: 8, fewestRows: 5 };

interface Gap {
  /** Of the letter after it. */
  index: number;
  left: number;
  right: number;
}

function gapsOf({ letters, height }: Run): Gap[] {
  const gaps: Gap[] = [];
  let reached = letters[0].right;
  for (const [index, { left, right }] of letters.entries()) {
    if (index <= letters.length - 2 && left - reached > height * WIDE) gaps.push({ index, left: reached, right: left });
    reached = Math.max(reached, right);
  }
  return gaps;
}

function cutAt({ letters, baseline }: Run, gaps: readonly Gap[]): Run[] {
  if (gaps.length === 0) return [];
  const starts = [0, ...gaps.map(({ index }) => index)];
  return starts.map((start, at) => runOf(letters.slice(start, starts[at + 1]), baseline.slope));
}

/** The run's parts, if it has gaps that go on up and down the page. */
export function splitAtChannels(run: Run, runs: readonly Run[]): Run[] {
  const { height } = run;
  const isChannel = ({ index, left, right }: Gap): boolean => {
    if (index < LETTERS_BEFORE_CHANNEL || right - left < height * CHANNEL) return false;
    const middle = (left + right) / 2;
    const around = runs.filter(
      (other) =>
        other.left < right + height &&
        other.right > left - height &&
        Math.abs(baselineAt(other, middle) - baselineAt(run, middle)) < height * ROWS_AROUND.reach,
    );
    const crossing = around.filter(({ letters }) =>
      letters.some((letter) => letter.left < middle + height / 4 && letter.right > middle - height / 4),
    );
    return around.length >= ROWS_AROUND.fewest && crossing.length <= around.length * ROWS_AROUND.mostCrossing;
  };
  return cutAt(run, gapsOf(run).filter(isChannel));
}

/** The run's two parts, if it has a wide gap. */
export function splitAtWidestGap(run: Run): Run[] {
  const inside = gapsOf(run).filter(({ index }) => Math.min(index, run.letters.length - index) >= FEWEST_LETTERS);
  const widestFirst = inside.sort((a, b) => b.right - b.left - (a.right - a.left));
  return cutAt(run, widestFirst.slice(0, 1));
}

/** Whether a gap has a column of print with no grid on one side of it, and not on the other. */
export function isEdgeOfProse(
  left: number,
  right: number,
  y: number,
  height: number,
  gridless: readonly Run[],
): boolean {
  if (right - left < height * CHANNEL) return false;
  const rowsOver = (x: number): number =>
    gridless.filter(
      (run) =>
        run.left < x &&
        run.right > x &&
        run.right - run.left > height * PROSE.length &&
        Math.abs(baselineAt(run, x) - y) < height * PROSE.reach,
    ).length;
  const [fewer, more] = [rowsOver(left - height / 2), rowsOver(right + height / 2)].sort((a, b) => a - b);
  return more >= PROSE.fewestRows && fewer * 2 < more;
}
