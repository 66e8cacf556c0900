/** A ZX Printer's strip has 32 columns. Magazines pasted it over artwork, which reads as more of its rows. */
import { median } from "../../reader/layout/statistics.ts";
import { LEGIBLE, legibility, middleOf, type PrintRow, partOf, rightOf } from "./print-row.ts";

const COLUMNS = 32;
const FEWEST = { starts: 3, ends: 1 };
const SURE = 0.95;
/** In cells. */
const [IN_LINE, ROWS_BEYOND] = [0.45, 4];

interface Strip {
  left: number;
  pitch: number;
  top: number;
  bottom: number;
  /** How many rows start at its first column or end at its last. */
  support: number;
}

/** Counted from the row's first. */
function cellsOn({ left, pitch }: Strip, row: PrintRow): [start: number, end: number] {
  const cellsBefore = (x: number): number => row.cells.filter((_, at) => middleOf(row, at) < x).length;
  return [cellsBefore(left), cellsBefore(left + COLUMNS * pitch)];
}

function isOn(strip: Strip, row: PrintRow): boolean {
  if (Math.max(strip.top - row.baseline, row.baseline - strip.bottom) > ROWS_BEYOND * strip.pitch) return false;
  const [start, end] = cellsOn(strip, row);
  return end > start;
}

/** What stands past the strip's last column, if it reads as print. */
function printPast(strip: Strip, row: PrintRow): PrintRow | undefined {
  return partOf(row, cellsOn(strip, row)[1]).find((part) => /^[^?]*\w\w/.test(part.text) && legibility(part) > LEGIBLE);
}

/** Whether plain print stands before the strip's first column, which is then not the row's own. */
function startsBefore(strip: Strip, row: PrintRow): boolean {
  return partOf(row, 0, cellsOn(strip, row)[0]).some(
    (part) => /^[^?]*\w[^?]*$/.test(part.text) && legibility(part) > SURE,
  );
}

/** The strip whose first column is where `row` starts, if enough rows start there and end at its last. */
function stripFrom({ left, pitch: roughly }: PrintRow, rows: readonly PrintRow[]): Strip | undefined {
  const starts = rows.filter((row) => Math.abs(row.left - left) < IN_LINE * roughly);
  const pitch = median(starts.map((row) => row.pitch));
  const ends = rows.filter((row) => Math.abs(rightOf(row) - left - COLUMNS * pitch) < IN_LINE * pitch);
  if (starts.length < FEWEST.starts || ends.length < FEWEST.ends) return undefined;
  const baselines = [...starts, ...ends].map(({ baseline }) => baseline);
  const [top, bottom] = [Math.min(...baselines), Math.max(...baselines)];
  const strip = { left, pitch, top, bottom, support: baselines.length };
  // Beside artwork no row starts cleanly, so the strip goes on for as long as there are rows on it.
  for (let count = 0; count < rows.length; ) {
    const on = rows.filter((row) => isOn(strip, row)).map(({ baseline }) => baseline);
    if (on.length === count) break;
    [strip.top, strip.bottom, count] = [Math.min(...on), Math.max(...on), on.length];
  }
  // A publisher may have used the face for wider rows.
  const wider = rows.filter((row) => isOn(strip, row) && (printPast(strip, row) || startsBefore(strip, row)));
  return ends.length >= wider.length * 3 ? strip : undefined;
}

/** `rows` are one page's. */
export function trimmedToStrips(rows: readonly PrintRow[]): PrintRow[] {
  const inFace = rows.filter(({ face }) => face === "sinclair");
  const firsts = inFace.filter((row, at) => !inFace.slice(0, at).some(({ left }) => Math.abs(left - row.left) < 2));
  const strips = firsts.flatMap((row) => stripFrom(row, inFace) ?? []).sort((a, b) => b.support - a.support);
  return rows.flatMap((row) => {
    const [strip, ...others] = strips.filter((it) => isOn(it, row));
    // Rows that run across two strips are parted at the gutter later.
    if (!strip || others.some(({ left }) => Math.abs(left - strip.left) > (strip.pitch * COLUMNS) / 2)) return [row];
    if (startsBefore(strip, row)) return [row];
    const passedOver = printPast(strip, row)?.text;
    return partOf(row, ...cellsOn(strip, row)).map((part) => ({ ...part, passedOver }));
  });
}
