import { median } from "../../reader/layout/statistics.ts";
import type { Cell } from "../../reader/page.ts";
import type { Grammar } from "../grammar.ts";
import { blanks, endsInString, hasRemark, plainCharacter } from "./print-row.ts";
import type { RowGroup, SetRow } from "./row-group.ts";

/** A BASIC line as it was printed, in one piece. */
export interface JoinedLine {
  cells: { cell: Cell; row: SetRow }[];
  /** The cells that follow a break inside a string, where the print does not show how many spaces there are. */
  looseJoins: number[];
  /** Those of them that are not plainly between two words. */
  oddJoins: number[];
  /** The last cells of rows that the printer had no reason to break there. */
  shortRows: number[];
  code?: string;
  omission?: string;
}

/** How a printer or a screen that breaks lines at its last column laid out the rest. */
interface HardWrap {
  /** The indent at which a line goes on. */
  margin: number;
  width: number;
}

/** Of the machines' screens and printers. */
const USUAL_WIDTHS = [32, 38, 40, 80];

/** Joins each line's rows. A machine wraps at its last column, spaces and all; a typesetter wraps between words. */
export function joinRows(lines: readonly RowGroup[], grammar: Grammar): JoinedLine[] {
  const breaks = lines.flatMap(({ rows }) => rows.slice(1).map((row, at) => [rows[at], row] as const));
  const widthAfter = wrapsAtColumn(breaks, tellingBreaks(lines), grammar) ? widthRuleOf(lines) : undefined;
  return lines.map(({ rows, omission }) => {
    const code = rows.find((row) => row.code)?.code;
    const line: JoinedLine = { cells: [], looseJoins: [], oddJoins: [], shortRows: [], code, omission };
    for (const [index, row] of rows.entries()) {
      const text = line.cells.map(({ cell }) => plainCharacter(cell)).join("");
      const above = row.screen === undefined ? rows[index - 1] : undefined;
      const wrap = above && widthAfter && hardWrapOf(row, widthAfter(rows[0]));
      const isText = endsInString(text) || hasRemark(text);
      // A row that stops well short outside a string was broken on purpose, or before a whole keyword.
      const isExact = above && wrap && (isText || above.slack <= 2);
      const spaces = !above ? 0 : isExact ? spacesAtColumn(above, row, wrap) : spacesAtWord(text, row.text, grammar);
      if (above && wrap && !isExact && wouldFit(row, above)) line.shortRows.push(line.cells.length - 1);
      if (above && !isExact && endsInString(text)) {
        line.looseJoins.push(line.cells.length);
        if (!isBetweenWords(text, above, row)) line.oddJoins.push(line.cells.length);
      }
      line.cells.push(...[...blanks(spaces, row.cells[0]), ...row.cells].map((cell) => ({ cell, row })));
    }
    return line;
  });
}

/** Whether the row's first word or number had room on the row above. */
function wouldFit({ text }: SetRow, { slack }: SetRow): boolean {
  return slack > text.search(/[^\w$]|$/) + 1;
}

/** Whether a string of single-spaced words was broken short of the edge, before a word that would not fit. */
function isBetweenWords(text: string, { slack }: SetRow, next: SetRow): boolean {
  const [before, after] = [text.slice(text.lastIndexOf('"') + 1), next.text.split('"')[0]];
  const isWords = /\w/.test(before) && /\w/.test(after) && !(before + after).includes("  ");
  return isWords && slack > 0 && slack <= next.text.search(/ |$/) + 1;
}

type Break = readonly [above: SetRow, below: SetRow];

function wrapsAtColumn(breaks: readonly Break[], telling: readonly Break[], grammar: Grammar): boolean {
  if (breaks.length === 0 || breaks.filter(([row]) => row.isProportional).length * 2 > breaks.length) return false;
  if (breaks.filter(([row]) => row.face).length * 2 > breaks.length) return true;
  const full = breaks.filter(([{ slack }]) => slack <= 1);
  if (full.length === 0 || full.length < (full.length >= 3 ? telling : breaks).length * 0.7) return false;
  const splitsWord = ([above, below]: Break): boolean => {
    const [end, start] = [/[A-Z]+$/.exec(above.text)?.[0], /^[A-Z]+/.exec(below.text)?.[0]];
    return end !== undefined && start !== undefined && grammar.isKeyword(end + start) && !grammar.isKeyword(end);
  };
  const isUsual = ([above, below]: Break): boolean =>
    USUAL_WIDTHS.includes(above.indent + above.cells.length + above.slack - Math.min(0, below.indent));
  return full.length >= 4 || full.some(splitsWord) || full.some(([, { indent }]) => indent <= 0) || full.every(isUsual);
}

/** A printer's row is short where a run of spaces crosses its end. Such a break does not show who made it. */
function tellingBreaks(lines: readonly RowGroup[]): Break[] {
  const usualIndent = median(lines.flatMap(({ rows }) => rows.slice(1).map(({ indent }) => indent)));
  return lines.flatMap(({ rows }) =>
    rows.slice(1).flatMap((below, at): Break[] => {
      const above = rows[at];
      const isInString = endsInString(rows.slice(0, at + 1).reduce((text, row) => text + row.text, ""));
      const hasSpaces = above.slack > 1 && (wouldFit(below, above) || below.indent > usualIndent + 1);
      return isInString && hasSpaces ? [] : [[above, below]];
    }),
  );
}

/** Measured from the right edge, since the left one moves with the length of the line numbers. */
function spanOf({ cells, slack }: SetRow): number {
  return cells.length + slack;
}

function commonest(values: readonly number[]): { value: number; count: number } {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const [[value, count]] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0]);
  return { value, count };
}

/** How wide a line's later rows may be, given its first. A hanging indent is fixed, or follows the line's own number. */
function widthRuleOf(lines: readonly RowGroup[]): (first: SetRow) => number {
  const afterNumber = (first: SetRow): number => spanOf(first) - first.text.search(/\D|$/);
  const later = lines.flatMap(({ rows: [first, ...rest] }) => rest.map((row) => ({ row, first })));
  const spans = later.map(({ row }) => spanOf(row));
  const hangs = later.filter(({ row }) => row.indent > 1 && row.face === undefined).length * 2 > later.length;
  const middle = median(spans);
  const fixed = hangs
    ? commonest(spans)
    : { value: median(spans.filter((span) => span >= middle)), count: later.length };
  const following = commonest(later.map(({ row, first }) => spanOf(row) - afterNumber(first)));
  return following.count > fixed.count ? (first) => afterNumber(first) + following.value : () => fixed.value;
}

function hardWrapOf(row: SetRow, usualWidth: number): HardWrap {
  const width = Math.max(usualWidth, spanOf(row));
  return { margin: row.indent - (width - spanOf(row)), width };
}

function spacesAtColumn(above: SetRow, row: SetRow, { margin, width }: HardWrap): number {
  const blankRows = Math.max(0, Math.round(row.step) - 1);
  return Math.max(0, above.slack) + blankRows * width + row.indent - margin;
}

function spacesAtWord(text: string, next: string, grammar: Grammar): number {
  if (endsInString(text)) return text.endsWith('"') || next.startsWith('"') ? 0 : 1;
  if (hasRemark(text)) return 1;
  if (!/[\w"$)]$/.test(text) || !/^[\w"]/.test(next)) return 0;
  const apart = grammar.judge(`${text} ${next}`);
  if (apart.sound) return 1;
  const together = grammar.judge(text + next);
  return together.sound || together.reach > apart.reach ? 0 : 1;
}
