import { startsLikeSentence } from "../looks.ts";
import { indentOf } from "../text/traced.ts";
import type { Row } from "./row-kinds.ts";

/** How the page broke a document's long lines. */
export interface Wrapping {
  /** The most that a row of code could hold. */
  width: number;
  /** Whether any line is plainly wrapped at that width. */
  isEvident: boolean;
  /** Whether rows break at the width itself, even inside a word, as on a screen or a printer. */
  isHard: boolean;
  /** The indent that every continuation has, and that is no part of the line. */
  hangingIndent: number;
  /** Whether each line is a paragraph, so that a row of code which touches one is part of it. */
  isSpaced: boolean;
}

interface Break {
  before: string;
  after: Row;
}

const NARROWEST_PAGE = 20;
const SCREEN_WIDTHS = [32, 38, 40, 64, 80];
const LINES_THAT_PROVE_SPACING = 5;
const SPACED_SHARE = 0.8;
const BREAKS_THAT_PROVE_HARD = 3;
/** Wrapping at words leaves more rows short than it fills exactly. */
const EXACT_FOR_EACH_SHORT = 3;

export function measureWrapping(rows: readonly Row[]): Wrapping {
  const { code, possibleBreaks } = rowsOfCode(rows);
  const width = widthOf(code);
  const fitting = possibleBreaks.filter(
    ({ before, after }) => after.text.length <= width && isFull(before, after.text, width),
  );
  // The rest of a string or remark reads as prose, so that counts too if it follows a full row more than once.
  const wordy = fitting.filter(({ after }) => after.kind !== "fragment" && !startsLikeSentence(after.text));
  const plain = possibleBreaks.filter(({ after }) => after.kind === "fragment");
  const breaks = plain.length + wordy.length > 1 ? [...plain, ...wordy] : plain;

  const indent = breaks.reduce((least, { after }) => Math.min(least, indentOf(after.text)), width);
  const exact = breaks.filter(({ before }) => before.length === width).length;
  // A hard wrap leaves a row short only where spaces have been trimmed from it.
  const short = breaks.filter(
    ({ before, after }) => before.length < width - 2 && indentOf(after.text) <= indent,
  ).length;
  const isProven = exact >= BREAKS_THAT_PROVE_HARD || SCREEN_WIDTHS.includes(width);

  const lines = rows.filter(({ kind }) => kind === "sound");
  const spaced = lines.filter(({ blanksBefore }) => blanksBefore > 0).length;

  return {
    width,
    isSpaced: spaced >= LINES_THAT_PROVE_SPACING && spaced >= lines.length * SPACED_SHARE,
    isEvident: breaks.some(({ before, after }) => isFull(before, after.text, width)),
    isHard: width >= NARROWEST_PAGE && exact > short * EXACT_FOR_EACH_SHORT && isProven,
    hangingIndent: indent >= 2 && breaks.length > 0 ? indent : 0,
  };
}

/** Whether the first word of `next` would not have fitted on `row`. */
export function isFull(row: string, next: string, width: number): boolean {
  const word = next.trimStart().split(" ", 1)[0];
  return width >= NARROWEST_PAGE && row.length + 1 + word.length >= width;
}

/** The longest row, but for any that overflows because it has no space at which to break. */
export function widthOf(rows: readonly string[]): number {
  const longest = (these: readonly string[]): number => these.reduce((most, row) => Math.max(most, row.length), 0);
  const most = longest(rows);
  const isShared = rows.filter((row) => row.length === most).length >= BREAKS_THAT_PROVE_HARD;
  return isShared || SCREEN_WIDTHS.includes(most) ? most : longest(rows.filter((row) => row.trim().includes(" ")));
}

function rowsOfCode(rows: readonly Row[]): { code: string[]; possibleBreaks: Break[] } {
  const code: string[] = [];
  const possibleBreaks: Break[] = [];
  let inLine = false;
  for (const [index, row] of rows.entries()) {
    const startsLine = row.kind === "sound" || row.kind === "damaged";
    const follows: boolean = inLine && row.blanksBefore === 0 && !startsLine && !row.wasSplit;
    if (follows) possibleBreaks.push({ before: rows[index - 1].text, after: row });
    if (startsLine || (follows && row.kind === "fragment")) code.push(row.text);
    inLine = startsLine || (follows && (row.kind !== "prose" || !startsLikeSentence(row.text)));
  }
  return { code, possibleBreaks };
}
