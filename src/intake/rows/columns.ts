import type { Span } from "../../../tokenizers/dialect.ts";
import type { Grammar } from "../grammar.ts";
import { MAX_LINE_LENGTH } from "../limits.ts";
import { leadingNumber } from "../line-text.ts";
import { isProse, opensStatement, startsLikeSentence } from "../looks.ts";
import { indentOf, slice, type Traced } from "../text/traced.ts";

export interface Columns {
  rows: Traced[];
  /** The offsets at which the rows of a second or later column start. */
  moved: Set<number>;
}

/** Rows that stand side by side, from `start` to before `end`, each with the index at which it is cut. */
interface Spread {
  start: number;
  end: number;
  cuts: number[];
}

const GAP = /(?<=\S)(?=\t| [ \t])[ \t]+(?=\S)/g;
/** A line's number, checksum or marks, which are no column. */
const IN_MARGIN = /^\s*(\S{1,6}|[^\w]{1,12}|\S{1,6}\s+\d+)$/;
const GAPS_TRIED = 12;
/** With one plain gutter among them; or else it takes two of those. */
const ROWS_THAT_PROVE = 3;
const MOST_COLUMNS = 4;
/** A line, with the checksum that may stand before it. */
const LINE_START = /^(?:[A-Z]{2} |\{\w{2,4}\} )?(\d{1,5}(?= ?[A-Za-z?'|]| {2}).*)/;

/** Puts text that is set in columns into reading order. `isTab` knows the spaces that were tabs. */
export function inReadingOrder(rows: readonly Traced[], isTab: (offset: number) => boolean, grammar: Grammar): Columns {
  const moved = new Set<number>();
  const withTabs = ({ text, offsets }: Traced): string =>
    text.replace(/ /g, (space, index) => (isTab(offsets[index]) ? "\t" : space));

  const order = (these: readonly Traced[], depth: number): Traced[] => {
    const texts = these.map(withTabs);
    const gutters = texts.map((text) => gutterIn(text, grammar));
    const runs: Traced[][] = [];
    let done = 0;
    for (let index = 0; index < these.length && depth < MOST_COLUMNS; index++) {
      if (gutters[index] === undefined) continue;
      const { start, end, cuts } = spreadAround(texts, gutters, { first: index, floor: done }, grammar);
      const parted = cuts.filter((cut, at) => cut < texts[start + at].trimEnd().length).length;
      const isProven = depth > 1 || parted >= ROWS_THAT_PROVE || gutters.slice(index + 1, end).some(Boolean);
      index = end - 1;
      if (!isProven) continue;
      const spread = these.slice(start, end);
      const left = spread.map((row, at) => slice(row, 0, row.text.slice(0, cuts[at]).trimEnd().length));
      const right = spread.map((row, at) => slice(row, cuts[at], Math.max(cuts[at], row.text.trimEnd().length)));
      for (const row of right) if (row.text.trim()) moved.add(row.offsets[indentOf(row.text)]);
      runs.push(these.slice(done, start), trimmed(left), order(trimmed(right), depth + 1));
      done = end;
    }
    return [...runs, these.slice(done)].flat();
  };
  return { rows: order(rows, 1), moved };
}

/** Where a second column plainly starts: after a gap that is in no string or remark, with a line on one side of it. */
function gutterIn(text: string, grammar: Grammar): number | undefined {
  for (const { start, end } of gapsIn(text)) {
    const [left, right] = [text.slice(0, start), text.slice(end)].map((it) => it.replace(/\t/g, " "));
    if (IN_MARGIN.test(left) || left.split('"').length % 2 === 0) continue;
    const [leftLine, rightLine] = [left.trimStart(), right].map((side) => LINE_START.exec(side)?.[1]);
    if (
      /\b(REM|DATA)\b|'/i.test(leftLine?.replace(/"[^"]*"/g, "") ?? "") &&
      (!/^\s*\d+\s*DATA/i.test(left) || !rightLine)
    )
      continue;
    const isBesideProse = leftLine && !rightLine && /^\w+,? [a-z]/.test(right) && isProse(right, grammar);
    const isGutter = isBesideProse
      ? grammar.judge(leftLine).sound
      : rightLine && isPlainlyLine(rightLine, grammar) && !grammar.judge(text).sound;
    if (isGutter) return end;
  }
  return undefined;
}

function gapsIn(text: string): Span[] {
  if (text.length > MAX_LINE_LENGTH || !/\d/.test(text)) return [];
  const gaps = Array.from(text.matchAll(GAP)).slice(0, GAPS_TRIED);
  return gaps.map(({ 0: gap, index }) => ({ start: index, end: index + gap.length }));
}

/** As against a figure and a comment in a table. */
function isPlainlyLine(text: string, grammar: Grammar): boolean {
  const body = text.replace(/^\d+/, "");
  const { sound, opensLine } = grammar.judge(text);
  return (
    opensStatement(body, grammar) && !startsLikeSentence(body) && (sound || (opensLine && !/^ *[a-z]+ /.test(body)))
  );
}

/** The rows about `first` that keep clear of its gutter, as far as the page goes. */
function spreadAround(
  texts: readonly string[],
  gutters: (number | undefined)[],
  { first, floor }: { first: number; floor: number },
  grammar: Grammar,
): Spread {
  const gutter = gutters[first] ?? 0;
  const isTabbed = texts[first].slice(0, gutter).endsWith("\t");
  // Line numbers are often set flush right, so a column's edge is ragged.
  const edge = gutter - 3;
  const [leftFirst, rightFirst] = [texts[first], texts[first].slice(gutter)].map(leadingNumber);
  const goesOnToRight = leftFirst !== null && rightFirst !== null && leftFirst < rightFirst;
  const cutOf = (index: number): number | undefined => {
    const text = texts[index];
    if (gutters[index] !== undefined) return gutters[index];
    // Among rows that are in columns, a line after a remark is one too.
    const beforeLine = gapsIn(text).find(({ end }) =>
      isPlainlyLine(LINE_START.exec(text.slice(end))?.[1] ?? "", grammar),
    );
    if (beforeLine && !IN_MARGIN.test(text.slice(0, beforeLine.start))) return beforeLine.end;
    if (isTabbed) return text.includes("\t") ? text.indexOf("\t") + 1 : text.length;
    if (text.trimEnd().length < gutter) return text.length;
    const gap = / {2}(?=\S)/g;
    gap.lastIndex = Math.max(0, edge - 2);
    const start = (gap.exec(text)?.index ?? text.length) + 2;
    if (start <= gutter) return start;
    if (text.slice(gutter - 2, gutter) === "  ") return gutter;
    // Where the gutter is ragged, a line's number may still show its column.
    return goesOnToRight && (leadingNumber(text) ?? rightFirst) < rightFirst ? text.length : undefined;
  };
  const isOnNextPage = (index: number): boolean =>
    goesOnToRight && /^\s{0,5}\d+ +[A-Za-z]/.test(texts[index]) && (leadingNumber(texts[index]) ?? 0) > rightFirst;

  let start = first;
  while (start > floor && texts[start - 1].trim() && cutOf(start - 1) !== undefined) start--;
  let end = first + 1;
  for (let next = end; next < texts.length && next <= end + 1; next++) {
    if (!texts[next].trim()) continue;
    const cut = cutOf(next);
    const isLine = LINE_START.test(texts[next].trimStart());
    const isProseBelow = cut === texts[next].length && !isLine && (next > end || /^\p{Lu}\p{Ll}+ /u.test(texts[next]));
    if (cut === undefined || isProseBelow || isOnNextPage(next)) break;
    end = next + 1;
  }
  return { start, end, cuts: texts.slice(start, end).map((text, at) => cutOf(start + at) ?? text.length) };
}

/** Without the blank rows at either end, so that a line which runs from one column to the next is joined. */
function trimmed(rows: readonly Traced[]): Traced[] {
  const hasText = ({ text }: Traced): boolean => text.trim() !== "";
  return rows.slice(rows.findIndex(hasText), rows.findLastIndex(hasText) + 1);
}
