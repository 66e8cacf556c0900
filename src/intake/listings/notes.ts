import { type Locator, offsetIn, type Traced } from "../text/traced.ts";
import { counted, excerpt, wordList } from "../wording.ts";
import type { Extraction } from "./extract.ts";
import { commonest } from "./other-code.ts";
import { startOf } from "./roles.ts";

const PLACES_SHOWN = 5;

/** Says what was done to the document to get one listing out of it. */
export function extractionNotes({ listings, outside, roles }: Extraction, index: number, locate: Locator): string[] {
  const { rows, skipped } = listings[index];
  const strays = roles.filter(({ role, listing }) => role === "doubt" && listing === undefined);
  const lineOf = (row: Traced, at = 0): number => locate(offsetIn(row, at)).line;
  const places = <Item>(these: readonly Item[], describe: (row: Item) => string): string => {
    const more = these.length > PLACES_SHOWN ? [`${these.length - PLACES_SHOWN} more`] : [];
    return wordList([...these.slice(0, PLACES_SHOWN).map(describe), ...more], "and");
  };
  const from = lineOf(rows[0]);
  const to = rows.reduce((last, row) => Math.max(last, lineOf(row, row.text.length)), from);
  const wrapped = rows.filter((row) => row.sources.length > 1);
  const split = rows.filter((row) => row.wasSplit);
  return [
    outside.some((row) => row.kind !== "comment") &&
      `The listing is on ${from === to ? `line ${from}` : `lines ${from} to ${to}`} of the file; the text around it was skipped.`,
    skipped.length > 0 &&
      `Text inside the listing was skipped as prose: ${places(skipped, (row) => `"${excerpt(row.text)}" (line ${lineOf(row)} of the file)`)}.`,
    strays.length > 0 &&
      `Rows that may be BASIC are in no listing: ${places(strays, (row) => `line ${lineOf(row)}`)} of the file; "list --rows" shows them.`,
    wrapped.length > 0 &&
      `Rows were joined to make ${counted(wrapped.length, "wrapped line")}: ${places(wrapped, (row) => String(row.number))}.`,
    split.length > 0 && `${counted(split.length, "line")} had run together, and were parted at their numbers.`,
  ].filter((note) => note !== false);
}

/** What a document holds in place of a listing. */
export function whyNoListing({ outside, roles }: Extraction, locate: Locator): string {
  const languages = outside.flatMap(({ language }) => language ?? []);
  const stray = roles.find(({ role }) => role === "doubt");
  if (languages.length > 1) return `this is ${commonest(languages)}`;
  if (!stray) return "no row of the text is a line number followed by a statement";
  return `"${excerpt(stray.text)}" (line ${locate(startOf(stray)).line} of the file) may be BASIC, but is faulty or has marks before it`;
}
