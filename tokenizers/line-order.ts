import type { ListingProblem } from "./dialect.ts";
import { headerEntries, headerLine } from "./header.ts";

export interface NumberedLine {
  number: number;
  lineIndex: number;
}

const ORDER_KEY = "order";
const AS_WRITTEN = "as-written";

/** The header that keeps lines with these numbers as they stand, if entering them would move or drop any. */
export function orderHeaders(numbers: readonly number[]): string[] {
  const ascending = numbers.every((number, index) => index === 0 || number > numbers[index - 1]);
  return ascending ? [] : [headerLine(ORDER_KEY, AS_WRITTEN)];
}

/** Orders lines as the keyboard would, unless the listing's header says not to, and adds what moved to `problems`. */
export function orderLines<Line extends NumberedLine>(
  lines: readonly Line[],
  listing: readonly string[],
  problems: ListingProblem[],
): Line[] {
  if (headerEntries(listing, ORDER_KEY).some(({ value }) => value === AS_WRITTEN)) return [...lines];
  const byNumber = new Map<number, Line>();
  let previous = -1;
  for (const line of lines) {
    const { number, lineIndex } = line;
    const warn = (code: string, message: string): void => {
      const start = Math.max(0, listing[lineIndex].search(/\d/));
      problems.push({ lineIndex, start, end: start + String(number).length, severity: "warning", code, message });
    };
    if (byNumber.has(number)) {
      warn("duplicate-line", `line ${number} comes again, and replaces the earlier one; check its number`);
    } else if (number < previous) {
      warn("line-order", `line ${number} comes after line ${previous}, and is moved into place; check its number`);
    }
    byNumber.set(number, line);
    previous = number;
  }
  return [...byNumber.values()].sort((first, second) => first.number - second.number);
}
