import type { Grammar } from "../grammar.ts";
import { leadingNumber } from "../line-text.ts";
import { opensStatement } from "../looks.ts";
import { slice, type Traced } from "../text/traced.ts";

export interface Unmarked {
  rows: Traced[];
  /** The marks that stood before a line, by the offset of its number. */
  marks: Map<number, string>;
}

/** Books flag the lines that differ between computers with shapes; people mark theirs with bullets and stars. */
const MARKS =
  /^\s{0,40}((?:(?![\0-\x7f£])[\p{S}\p{P}] {0,3}){1,9}|(?:[-*+]{1,3}|\d{1,3}[.)]) {1,4})(?=\d{1,5} +(\S.*))/u;
const LEAD_IN =
  /^(\s{0,40}\p{Lu}\p{L}*\.? [^"=:]{1,100}:|\s{0,40}(?:Code|CODE|Listing|LISTING):(?: Select all| SELECT ALL)?) *(?=\d{1,5} )/u;

export function withoutMarginMarks(rows: readonly Traced[], grammar: Grammar): Unmarked {
  const marks = new Map<number, string>();
  const bare = rows.map((row) => {
    const [margin, mark, body] = MARKS.exec(row.text) ?? [];
    if (!margin || !opensStatement(body, grammar) || !grammar.judge(row.text.slice(margin.length)).opensLine)
      return row;
    marks.set(row.offsets[margin.length], mark.trim());
    return slice(row, margin.length);
  });
  return { rows: bare, marks };
}

/** Gives a row of its own to a first line that follows its caption, as in `Listing 1: 10 CLS`. */
export function withLeadInsApart(rows: readonly Traced[], grammar: Grammar): Traced[] {
  return rows.flatMap((row, index) => {
    const [whole, leadIn] = LEAD_IN.exec(row.text) ?? [];
    if (!whole) return [row];
    const line = slice(row, whole.length);
    const next = rows.slice(index + 1, index + 5).find(({ text }) => /^\s*\d+ +\S/.test(text));
    const goesOn = next && (leadingNumber(next.text) ?? 0) > (leadingNumber(line.text) ?? 0);
    const opens = opensStatement(line.text.replace(/^\d+/, ""), grammar) && grammar.judge(line.text).opensLine;
    return goesOn && opens ? [slice(row, 0, leadIn.length), line] : [row];
  });
}
