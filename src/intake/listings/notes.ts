import { type Locator, offsetIn } from "../text/traced.ts";
import { counted, excerpt, wordList } from "../wording.ts";
import type { FoundListing } from "./grouping.ts";
import type { Row } from "./row-kinds.ts";

const PLACES_SHOWN = 5;

/** Says what was done to the document to get one listing out of it. */
export function extractionNotes({ rows, skipped }: FoundListing, outside: readonly Row[], locate: Locator): string[] {
  const lineOf = (row: Row, index = 0): number => locate(offsetIn(row, index)).line;
  const places = (these: readonly Row[], describe: (row: Row) => string): string => {
    const more = these.length > PLACES_SHOWN ? [`${these.length - PLACES_SHOWN} more`] : [];
    return wordList([...these.slice(0, PLACES_SHOWN).map(describe), ...more], "and");
  };
  const lastRow = rows[rows.length - 1];
  const [from, to] = [lineOf(rows[0]), lineOf(lastRow, lastRow.text.length)];
  const wrapped = rows.filter((row) => row.joins > 0);
  const split = rows.filter((row) => row.wasSplit);
  return [
    outside.some((row) => row.kind !== "comment") &&
      `The listing is on ${from === to ? `line ${from}` : `lines ${from} to ${to}`} of the file; the text around it was skipped.`,
    skipped.length > 0 &&
      `Text inside the listing was skipped as prose: ${places(skipped, (row) => `"${excerpt(row.text)}" (line ${lineOf(row)} of the file)`)}.`,
    wrapped.length > 0 &&
      `Rows were joined to make ${counted(wrapped.length, "wrapped line")}: ${places(wrapped, (row) => String(row.number))}.`,
    split.length > 0 && `${counted(split.length, "line")} had run together, and were parted at their numbers.`,
  ].filter((note) => note !== false);
}
