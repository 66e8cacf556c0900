/** Signs that a row of a listing was not read, or was not taken for part of it. The line beside it is then in doubt. */
import { excerpt } from "../wording.ts";
import type { PrintRow } from "./print-row.ts";
import { numbersOf, type RowGroup, type SetRow, stepOf } from "./row-group.ts";

/** In rows: how far a gap may be from a whole number of them, and the tallest that is not left on purpose. */
const [LOOSEST, TALLEST] = [0.25, 5];
/** Of the lines. Where more have a gap after them, the gaps are the typesetter's. */
const RARE = 0.1;
const FOOT = "it fills the last row of its column, and no more of it was found at the top of the next";
const GAP = "there is a gap below the line, where a row may have been missed";

export function leftOutBeside(line: RowGroup, { text }: PrintRow, side: "before" | "after"): RowGroup {
  return {
    ...line,
    omission: line.omission ?? `"${excerpt(text)}" is printed just ${side} the line, and was left out`,
  };
}

/** A row of one or two characters at the top of a column is easily missed. `unused` is print there that does not fit. */
export function atColumnFoot(line: RowGroup, unused?: PrintRow): RowGroup {
  const { slack, screen } = line.rows[line.rows.length - 1];
  if (unused && slack <= 1) return leftOutBeside(line, unused, "after");
  return slack === 0 && screen === undefined ? { ...line, omission: line.omission ?? FOOT } : line;
}

/** A row that is faint, blotted or too short to be found leaves a gap of its own height. `lines` are one column's. */
export function withGapsMarked(lines: readonly RowGroup[], spacing: number): RowGroup[] {
  const usualStep = stepOf(numbersOf(lines));
  const lastRow = ({ rows }: RowGroup): SetRow => rows[rows.length - 1];
  const gaps = lines.slice(1).map(({ rows: [row] }, at) => (row.baseline - lastRow(lines[at]).baseline) / spacing - 1);
  const count = gaps.filter((gap) => gap > 0.5).length;
  return lines.map((line, at) => {
    const rows = Math.round(gaps[at] ?? 0);
    if (rows < 1 || rows > TALLEST || Math.abs(gaps[at] - rows) > LOOSEST) return line;
    const rise = (lines[at + 1].number ?? 0) - (line.number ?? 0);
    const skipped = rise / usualStep - 1;
    const mayGoOn = lastRow(line).slack <= 1 && count * 2 < lines.length;
    const isRare = count <= Math.max(1, lines.length * RARE);
    // Numbers at odd steps may have had another between them.
    const maySkip = skipped > 0 ? skipped <= rows || isRare : skipped < 0 && rise > 1 && isRare;
    return mayGoOn || maySkip ? { ...line, omission: line.omission ?? GAP } : line;
  });
}
