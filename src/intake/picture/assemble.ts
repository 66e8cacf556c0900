import { MACHINES } from "../../machines/registry.ts";
import type { Page } from "../../reader/page.ts";
import { Grammar } from "../grammar.ts";
import { withCodesApart } from "./checksums.ts";
import { type Column, findColumns } from "./columns.ts";
import { linesOf } from "./lines.ts";
import { printRow, withoutMarks, withPitchFound } from "./print-row.ts";
import { trimmedToStrips } from "./printer-strip.ts";
import { ScreenLines } from "./screen-lines.ts";
import { followNumbers, type PagedListing } from "./sequence.ts";
import { withoutMisreadCodes, withoutTicks } from "./ticks.ts";

/** In cells: columns whose left edges are nearer than this stand one above the other. */
const SAME_COLUMN = 10;

/** Which rows make a line does not depend on the machine, and print is in no tool's notation. */
export function printGrammar(): Grammar {
  return new Grammar(
    MACHINES.map(({ dialect }) => dialect),
    "typein",
  );
}

/** The listings on pages, in the order in which they start; then fragments and tables of changes. */
export function assemble(pages: readonly Page[], grammar: Grammar): PagedListing[] {
  const screens = new ScreenLines(grammar);
  const columns = pages.flatMap(({ rows, number }) => {
    const printed = withPitchFound(rows.map((row) => printRow(row, number)));
    const loose = trimmedToStrips(printed.filter(({ screen }) => screen === undefined)).flatMap(withoutMarks);
    const found = findColumns(withoutTicks(loose, grammar), grammar).sort(inReadingOrder);
    const bare = found.map((column) => withoutMisreadCodes(withCodesApart(column, grammar), grammar));
    return [...screens.onPage(printed), ...bare.map((column) => linesOf(column, grammar))];
  });
  const listings = followNumbers(columns, grammar);
  const rank = ({ isChanges, lines }: PagedListing): number => (isChanges ? 2 : lines.length < 3 ? 1 : 0);
  return listings.sort((a, b) => rank(a) - rank(b));
}

function inReadingOrder(first: Column, second: Column): number {
  const [a, b] = [first, second].map(({ rows }) => rows.find(({ text }) => /^\d/.test(text)) ?? rows[0]);
  return Math.abs(a.left - b.left) < SAME_COLUMN * a.pitch ? a.baseline - b.baseline : a.left - b.left;
}
