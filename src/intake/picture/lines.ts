import { median } from "../../reader/layout/statistics.ts";
import type { Grammar } from "../grammar.ts";
import type { Column } from "./columns.ts";
import { type Head, headOf, LIST_OF_LINES, opensStatement } from "./heads.ts";
import { endsInString, LEGIBLE, legibility, type PrintRow } from "./print-row.ts";

/** A row with its place in its column. */
export interface SetRow extends PrintRow {
  /** In cells from the column's left edge. */
  indent: number;
  /** How many rows down from the one before it is. */
  step: number;
  /** How far short of the column's right edge it ends, in cells. */
  slack: number;
}

/** The rows of one BASIC line. */
export interface RowGroup {
  rows: SetRow[];
  /** Undefined where it cannot be read. */
  number?: number;
}

export interface ColumnLines {
  /** Rows above the first line, which may end a line from the column before. */
  carried: SetRow[];
  lines: RowGroup[];
  /** Print among the lines that is no part of them. */
  leftOut: PrintRow[];
}

const FARTHEST_INDENT = 12;

/** Gives each row of a column its role: the start of a line, the rest of one, or neither. */
export function linesOf(column: Column, grammar: Grammar): ColumnLines {
  const rows = setRows(column, grammar);
  const heads = rows.map((row) => headOf(row, grammar));
  const lines: RowGroup[] = [];
  const leftOut: PrintRow[] = [];
  const below = ({ rows: above }: RowGroup, row: SetRow): SetRow => ({
    ...row,
    step: (row.baseline - above[above.length - 1].baseline) / column.spacing,
  });
  const lastSure = heads.findLastIndex((head) => head?.opensStatement);
  let carried: SetRow[] = [];
  let open: RowGroup | undefined;
  for (const [index, row] of rows.entries()) {
    const head = heads[index];
    const place = { rows, heads, index, open, last: lines.findLast(({ number }) => number !== undefined)?.number };
    if (
      head &&
      (legibility(row) >= LEGIBLE || (lines.length > 0 && row.cells.length > 6)) &&
      startsLine(place, head, grammar)
    ) {
      open = { rows: [row], number: head.number };
      lines.push(open);
      if (lines.length === 1 && row.step > 1.5) carried = [];
    } else if (open && goesOn(open, below(open, row), index < lastSure, grammar)) {
      open.rows.push(below(open, row));
    } else if (lines.length === 0) {
      carried = row.step > 1.5 ? [row] : [...carried, row];
    } else if (index < lastSure && hasLostNumber(row, grammar)) {
      open = { rows: [row] };
      lines.push(open);
    } else if (
      row.indent < FARTHEST_INDENT &&
      (index < lastSure || row.step < 1.5) &&
      /\w\w/.test(row.text) &&
      legibility(row) >= LEGIBLE / 1.1
    ) {
      leftOut.push(row);
      open = undefined;
    }
  }
  return { carried, lines, leftOut };
}

/** Counting cells from each row to the next keeps a skewed column's indents true. */
function setRows({ rows, spacing }: Column, grammar: Grammar): SetRow[] {
  const isLine = rows.map((row) => legibility(row) >= LEGIBLE && headOf(row, grammar)?.opensStatement === true);
  const lines = rows.filter((_, index) => isLine[index]);
  if (lines.length === 0) return [];
  const pitch = median(lines.map((row) => row.pitch));
  let guide = { left: lines[0].left, indent: 0 };
  const placed = rows.map((row, index) => {
    const indent = guide.indent + Math.round((row.left - guide.left) / (isLine[index] ? row.pitch : pitch));
    if (isLine[index]) guide = { left: row.left, indent };
    return { ...row, indent };
  });
  const ofLines = placed.filter((_, index) => isLine[index]);
  const margin = Math.min(...ofLines.map(({ indent }) => indent));
  const [top, bottom] = [isLine.indexOf(true), isLine.lastIndexOf(true)];
  const edge = rightEdge(placed.slice(top, bottom + 1).map(({ indent, cells }) => indent + cells.length));
  let above = Number.NEGATIVE_INFINITY;
  return placed.map((row) => {
    const step = (row.baseline - above) / spacing;
    if (row.indent - margin < FARTHEST_INDENT || row.text.includes('"')) above = row.baseline;
    return { ...row, indent: row.indent - margin, step, slack: edge - row.indent - row.cells.length };
  });
}

/** Where most long rows end. One that goes further has picked up a speck or a piece of its neighbour. */
function rightEdge(ends: readonly number[]): number {
  const isEdge = (edge: number): boolean => {
    const at = ends.filter((end) => end === edge).length;
    return at >= 3 && at > ends.filter((end) => end > edge).length * 3;
  };
  const longestFirst = ends.toSorted((a, b) => b - a);
  return longestFirst.find(isEdge) ?? longestFirst[0];
}

interface Place {
  rows: readonly SetRow[];
  heads: readonly (Head | undefined)[];
  index: number;
  /** The line that the row would otherwise go on. */
  open?: RowGroup;
  /** The number of the line before. */
  last?: number;
}

/** A wrapped row may start with a number too. Its place, its order and the row above tell the two apart. */
function startsLine({ rows, heads, index, open, last }: Place, head: Head, grammar: Grammar): boolean {
  const row = rows[index];
  const others = heads.flatMap((other, at) => (other?.opensStatement && at !== index ? [{ ...other, at }] : []));
  const near = others.toSorted((a, b) => Math.abs(a.at - index) - Math.abs(b.at - index)).slice(0, 4);
  const alignedWith = near.filter(({ at, length }) => {
    const { indent } = rows[at];
    return indent === row.indent || indent + length === row.indent + head.length;
  });
  const hangs = near.length > 0 && near.every(({ at, length }) => row.indent >= rows[at].indent + length);
  const next = others.find(({ at, number }) => at > index && number > (last ?? -1))?.number;
  const isInOrder = head.number > (last ?? -1) && head.number < (next ?? (last ?? head.number) * 2 + 1000);
  const body = row.text.slice(head.length);

  let score = head.opensStatement ? 3 : /^ ?[A-Za-z]/.test(body) ? -0.5 : -2.5;
  if (!head.opensStatement && /^ ?(TO|STEP|THEN|ELSE|AND|OR) /.test(body)) score -= 3;
  if (!head.opensStatement && /^\.? [A-Za-z][a-z]+ [a-z]+/.test(body)) score -= 3;
  score += hangs ? -4 : alignedWith.length * 2 >= near.length ? 1 : -1;
  score += isInOrder ? 2 : -1.5;
  // Above the first line and below the last there is prose, some of which starts with a number.
  const isOutside = !others.some(({ at }) => at < index) || !others.some(({ at }) => at > index);
  const isApart = row.step > 1.5 && (others.some(({ at }) => at < index) || !(rows[index + 1]?.step < 1.5));
  if (isOutside && !head.opensStatement && (isApart || !/^ ?[A-Z]{2}/.test(body))) score -= 3;
  const above = open?.rows.at(-1);
  if (!open || !above || row.step > 1.5) return score > 0;
  const isFull = above.slack <= 1;
  if (isFull) score -= grammar.judge(textOf(open)).sound ? 1 : 2;
  return score + (isFull || hangs ? 0 : 1.5) > 0;
}

function textOf({ rows }: RowGroup): string {
  return rows.map(({ text, slack }) => (slack === 0 ? text : `${text} `)).join("");
}

/** `isAmongLines` is false below the last line, where prose may follow. */
function goesOn(line: RowGroup, row: SetRow, isAmongLines: boolean, grammar: Grammar): boolean {
  const [first] = line.rows;
  const above = line.rows[line.rows.length - 1];
  const text = textOf(line);
  const isOpen = endsInString(text) && !/REM/.test(text);
  const closes = isOpen && row.text.includes('"');
  const isAlike = Math.abs(row.pitch / first.pitch - 1) < (first.isProportional || row.cells.length < 6 ? 0.4 : 0.12);
  // A row of a string's spaces is blank.
  if (!isAlike || row.step < 0.5 || row.step > (closes ? 4.5 : 1.5) || row.slack < -FARTHEST_INDENT * 4) return false;
  if (row.isMarked || legibility(row) < LEGIBLE / 1.5) return false;
  if (closes) return true;
  if (row.indent > FARTHEST_INDENT && !isOpen) return false;
  const hangs = row.indent > first.indent;
  const isForced = above.slack <= row.text.search(/ |$/) + 1;
  if (isOpen) return isAmongLines || hangs || isForced;
  const [before, after, runOn] = [text, `${text} ${row.text}`, text.trimEnd() + row.text].map((it) =>
    grammar.judge(it),
  );
  const mends = !before.sound && (after.sound || runOn.sound || Math.max(after.reach, runOn.reach) > text.length + 1);
  if (mends) return true;
  // A speck that was read as a full stop is no row.
  if (!/[\w"$)]/.test(row.text) && above.slack > 1) return false;
  const isLawful = after.sound || runOn.sound;
  const isProse = /[a-z]{2} [a-z]+ [a-z]{2}|[a-z]{14}/.test(row.text) || LIST_OF_LINES.test(row.text);
  if (!isLawful && (isProse || (!hangs && above.slack > 1))) return false;
  return hangs || isForced || (isAmongLines && !before.absorbs);
}

function hasLostNumber(row: SetRow, grammar: Grammar): boolean {
  const { text, indent } = row;
  if (LIST_OF_LINES.test(text) || legibility(row) < LEGIBLE || /^[A-Za-z][a-z]{2}/.test(text)) return false;
  const body = /^\S{1,6} +(.*)/.exec(text)?.[1];
  return indent < FARTHEST_INDENT && body !== undefined && opensStatement(body, grammar);
}
