/** The walk from a listing's rows to the lines that its program holds. */

import type { LineProblem, ParsedLine } from "../dialect.ts";
import { headerLine, isHeaderLine } from "../header.ts";
import type { Listing, Switch } from "./listing.ts";

export interface TokenizedLine extends ParsedLine {
  /** What the dialect stores for the text after the number. */
  bytes: number[];
  /** A number with nothing after it deletes that line. */
  isBlank: boolean;
}

export type Placed<Line> = Line & { lineIndex: number };
export type Entered<Line> = Placed<Line> & { number: number };

const ORDER_AS_WRITTEN: Switch = ["order", "as-written"];

/** Not a header, a comment, or the zeros and ^Z that pad a file. */
export function isCode(text: string): boolean {
  return !isHeaderLine(text) && text.replaceAll("\0", "").replaceAll("\x1a", "").trim() !== "";
}

export function readLines<Line>({ rows }: Listing, read: (text: string) => Line): Placed<Line>[] {
  return rows.flatMap((text, lineIndex) => (isCode(text) ? [{ ...read(text), lineIndex }] : []));
}

/** A problem that `isSaidOnce` picks is left out if one with its code came before. */
export function reportLines(
  listing: Listing,
  lines: readonly Placed<ParsedLine>[],
  isSaidOnce?: (problem: LineProblem, text: string) => boolean,
): void {
  const said = new Set<string>();
  for (const { problems, lineIndex } of lines) {
    for (const problem of problems) {
      if (said.has(problem.code) && isSaidOnce?.(problem, listing.rows[lineIndex])) continue;
      said.add(problem.code);
      listing.problems.push({ ...problem, lineIndex });
    }
  }
}

function sortLines<Line>(listing: Listing, lines: readonly Entered<Line>[]): Entered<Line>[] {
  const byNumber = new Map<number, Entered<Line>>();
  let previous = -1;
  for (const line of lines) {
    const { number, lineIndex } = line;
    const warn = (code: string, fate: string): void => {
      const start = Math.max(0, listing.rows[lineIndex].search(/\d/));
      const span = { start, end: start + String(number).length };
      listing.report(lineIndex, "warning", code, `line ${number} ${fate}; check its number`, span);
    };
    if (byNumber.has(number)) warn("duplicate-line", "comes again, and replaces the earlier one");
    else if (number < previous) warn("line-order", `comes after line ${previous}, and is moved into place`);
    byNumber.set(number, line);
    previous = number;
  }
  return [...byNumber.values()].sort((first, second) => first.number - second.number);
}

/** Sorts, replaces and deletes lines as the keyboard would, unless a header keeps their order. */
export function enterLines<Line extends TokenizedLine>(listing: Listing, lines: Placed<Line>[]): Entered<Line>[] {
  const numbered = lines.filter((line): line is Entered<Line> => line.number !== null);
  for (const { number, lineIndex } of numbered.filter(({ isBlank }) => isBlank)) {
    const message = `a number alone deletes line ${number}, as at the keyboard; add REM to keep it`;
    listing.report(lineIndex, "warning", "empty-line", message);
  }
  const ordered = listing.has(ORDER_AS_WRITTEN) ? numbered : sortLines(listing, numbered);
  return ordered.filter(({ isBlank }) => !isBlank);
}

/** The header that keeps these lines as they stand, if entering them would move or drop any. */
export function orderHeaders(lines: readonly { number: number }[]): string[] {
  const ascending = lines.every(({ number }, index) => index === 0 || number > lines[index - 1].number);
  return ascending ? [] : [headerLine(...ORDER_AS_WRITTEN)];
}
