/** zmakebas, ZXText2P, BASin and EightyOne let a source leave its lines unnumbered, and jump to `@labels`. */

import type { RowEdit, SourceRewrite } from "../dialect.ts";
import { isHeaderLine } from "../header.ts";
import type { Grammar } from "./scanner.ts";

/** The defaults of zmakebas and ZXText2P. */
const FIRST_NUMBER = 10;
const STEP = 2;
const ROW_START = /^\s*(?:@([^\s:]{1,80}):\s*)?(\d*)/;
const JUMP_TO_LABEL = /\b(go ?to|go ?sub|restore|run|line) *@\w/i;
/** A name ends at a space or a colon, but `VAL "@name"` is meant too. */
const REFERENCE = /(?<!\\)@(?=([^\s:]{1,80}))(\w*)/g;
const CONTINUED = /(^|[^\\])\\$/;
/** Lower in an article or a forum's page that merely speaks of labels. */
const STATEMENT_SHARE = 0.75;

function opensStatement(text: string, { statements }: Grammar): boolean {
  const squeezed = text.slice(0, 20).replaceAll(" ", "").toUpperCase();
  return [...statements.keys()].some((name) => squeezed.startsWith(name.replace(" ", "")));
}

function referenceEdits(text: string, row: number, from: number, labels: ReadonlyMap<string, number>): RowEdit[] {
  return [...text.matchAll(REFERENCE)].flatMap(({ 1: whole, 2: word, index: start }) => {
    const name = labels.has(whole) ? whole : word;
    const number = labels.get(name);
    return number === undefined || start < from ? [] : { row, start, end: start + 1 + name.length, text: `${number}` };
  });
}

/** Numbers the lines, and puts each label's number in its place. A line that has a number keeps it. */
export function numberLabelledSource(rows: readonly string[], language: Grammar): SourceRewrite | undefined {
  if (!rows.some((text) => JUMP_TO_LABEL.test(text))) return undefined;
  const labels = new Map<string, number>();
  const starts = new Map<number, RowEdit>();
  const statements: string[] = [];
  let waiting: string[] = [];
  let number = FIRST_NUMBER - STEP;
  for (const [row, text] of rows.entries()) {
    if (isHeaderLine(text) || (CONTINUED.test(rows[row - 1] ?? "") && !isHeaderLine(rows[row - 1]))) continue;
    const [start = "", label, digits] = ROW_START.exec(text) ?? [];
    const isLine = text.length > start.length;
    if (label) waiting.push(label);
    if (isLine) {
      number = digits ? Number(digits) : number + STEP;
      statements.push(text.slice(start.length));
      for (const name of waiting) labels.set(name, number);
      waiting = [];
    }
    starts.set(row, { row, start: 0, end: start.length, text: isLine ? `${number}${digits ? "" : " "}` : digits });
  }
  for (const name of waiting) labels.set(name, number + STEP);
  const sound = statements.filter((text) => opensStatement(text, language)).length;
  if (labels.size === 0 || sound < statements.length * STATEMENT_SHARE) return undefined;

  const edits = rows.flatMap((text, row) => {
    const start = starts.get(row);
    return [...(start ? [start] : []), ...referenceEdits(text, row, start?.end ?? 0, labels)];
  });
  return { edits, note: `the source has labels, so its lines were numbered from ${FIRST_NUMBER} in steps of ${STEP}` };
}
