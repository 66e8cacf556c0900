import { indentOf } from "../text/traced.ts";
import type { Row } from "./rows.ts";

/** How the page broke a document's long lines. */
export interface Wrapping {
  /** The longest row of code. */
  width: number;
  /** Whether any line is plainly wrapped at that width. */
  isEvident: boolean;
  /** Whether rows break at the width itself, even inside a word, as on a screen or a printer. */
  isHard: boolean;
  /** The indent that every continuation has, and that is no part of the line. */
  hangingIndent: number;
}

const NARROWEST_PAGE = 20;
const SCREEN_WIDTHS = [32, 38, 40, 64, 80];
const BREAKS_THAT_PROVE_HARD = 3;

export function measureWrapping(rows: readonly Row[]): Wrapping {
  const breaks: { before: Row; after: Row }[] = [];
  let width = 0;
  let inLine = false;
  for (const [index, row] of rows.entries()) {
    const startsLine = row.kind === "sound" || row.kind === "damaged";
    const continues: boolean = inLine && row.blanksBefore === 0 && !startsLine;
    if (continues && row.kind === "fragment") breaks.push({ before: rows[index - 1], after: row });
    if (startsLine || (continues && row.kind === "fragment")) width = Math.max(width, row.text.length);
    inLine = startsLine || (continues && (row.kind !== "prose" || row.text.length <= width));
  }
  const exact = breaks.filter(({ before }) => before.text.length === width).length;
  const nearly = breaks.filter(({ before }) => before.text.length >= width - 1).length;
  const isHard =
    width >= NARROWEST_PAGE &&
    exact * 2 > breaks.length &&
    nearly >= breaks.length * 0.85 &&
    (exact >= BREAKS_THAT_PROVE_HARD || SCREEN_WIDTHS.includes(width));
  const indent = breaks.reduce((least, { after }) => Math.min(least, indentOf(after.text)), width);
  return {
    width,
    isEvident: breaks.some(({ before, after }) => isFull(before.text, after.text, width)),
    isHard,
    hangingIndent: indent >= 2 && breaks.length > 0 ? indent : 0,
  };
}

/** Whether the first word of `next` would not have fitted on `row`. */
export function isFull(row: string, next: string, width: number): boolean {
  const word = next.trimStart().split(" ", 1)[0];
  return width >= NARROWEST_PAGE && row.trimEnd().length + 1 + word.length >= width;
}
