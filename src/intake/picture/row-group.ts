import { median } from "../../reader/layout/statistics.ts";
import type { PrintRow } from "./print-row.ts";

/** A row with its place in its column. */
export interface SetRow extends PrintRow {
  /** In cells from the column's left edge. */
  indent: number;
  /** How many rows down from the one before it is. */
  step: number;
  /** How far short of the column's right edge it ends, in cells. */
  slack: number;
  /** How many rows after it only repeated those before, and were dropped. */
  repeatedRows?: number;
}

/** The rows of one BASIC line. */
export interface RowGroup {
  rows: SetRow[];
  /** Undefined where it cannot be read. */
  number?: number;
  /** Why a row of it, or a line next to it, may be missing. */
  omission?: string;
}

export function numbersOf(lines: readonly RowGroup[]): number[] {
  return lines.flatMap(({ number }) => number ?? []);
}

export function pagesOf(lines: readonly RowGroup[]): number[] {
  return [...new Set(lines.flatMap(({ rows }) => rows.map(({ page }) => page)))];
}

/** The usual difference between one number and the next. */
export function stepOf(numbers: readonly number[]): number {
  const steps = numbers.slice(1).map((number, at) => number - numbers[at]);
  return steps.length > 0 ? Math.max(1, median(steps)) : 10;
}
