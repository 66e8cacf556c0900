import { median } from "../../reader/layout/statistics.ts";
import { type Cell, UNKNOWN_CHARACTER } from "../../reader/page.ts";
import type { Grammar } from "../grammar.ts";
import type { Column } from "./columns.ts";
import { type Head, headOf, LIST_OF_LINES, opensStatement } from "./heads.ts";
import { leftOutBeside, withGapsMarked } from "./omissions.ts";
import { endsInString, hasRemark, isSamePitch, LEGIBLE, legibility, type PrintRow } from "./print-row.ts";
import type { RowGroup, SetRow } from "./row-group.ts";

export interface ColumnLines {
  /** Rows above the first line, which may end a line from the column before. */
  carried: SetRow[];
  lines: RowGroup[];
  /** Print among the lines that is no part of them. */
  leftOut: PrintRow[];
}

const FARTHEST_INDENT = 12;
/** As a line is when its first word is misread. */
const NUMBERED_WORDS = /^(\d+)(?: ?[A-Z]?[a-z]| (?!TO|STEP|THEN|ELSE|AND|OR)\S{2})/;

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
      if (lines.length === 0 && row.step > 1.5) carried = [];
      const above = lines.length === 0 ? carried.at(-1) : undefined;
      if (above && mayBeEarlierLine(above, head)) open = leftOutBeside(open, above, "before");
      lines.push(open);
    } else if (open && goesOn(open, below(open, row), index < lastSure, grammar)) {
      open.rows.push(below(open, row));
    } else if (lines.length === 0) {
      carried = row.step > 1.5 ? [row] : [...carried, row];
    } else if (index < lastSure && hasLostNumber(row, grammar)) {
      open = { rows: [row] };
      lines.push(open);
    } else if (row.indent < FARTHEST_INDENT) {
      const isPrint = /\w\w/.test(row.text) && legibility(row) >= LEGIBLE / 1.1;
      const last = lines[lines.length - 1];
      if (mayBelong(last, below(last, row), isPrint, grammar)) {
        lines[lines.length - 1] = leftOutBeside(last, row, "after");
        open &&= lines[lines.length - 1];
      }
      if (!isPrint || (index > lastSure && row.step >= 1.5)) continue;
      leftOut.push(row);
      open = undefined;
    }
  }
  return { carried, lines: withGapsMarked(lines, column.spacing), leftOut };
}

/** A first line that is lost leaves no gap, so the row above the first that was found is all there is to go by. */
function mayBeEarlierLine(row: SetRow, { number, length }: Head): boolean {
  const isUnsure = ({ readings }: Cell): boolean => readings[0].probability < LEGIBLE;
  const mayHaveNumber = row.text.indexOf(" ") === length && row.cells.slice(0, length).some(isUnsure);
  return mayHaveNumber || isGarbled(row) || Number(NUMBERED_WORDS.exec(row.text)?.[1]) < number;
}

/** Print that starts where the lines do, and cannot be read. */
function isGarbled(row: SetRow): boolean {
  const isUnclear =
    legibility(row) < LEGIBLE || row.cells.some(({ readings }) => readings[0].text === UNKNOWN_CHARACTER);
  return isUnclear && row.cells.length > 6 && Math.abs(row.indent) <= 2;
}

/** Whether a row that fits no line may still be the rest of the one above, or a line of its own. */
function mayBelong({ rows }: RowGroup, row: SetRow, isPrint: boolean, grammar: Grammar): boolean {
  if (row.step < 0.5 || row.step > 1.5) return false;
  if (rows[rows.length - 1].slack <= 1 || isGarbled(row)) return true;
  return hasLostNumber(row, grammar) || (isPrint && isLikeCode(row, rows[0]));
}

function isLikeCode(row: SetRow, line: SetRow): boolean {
  return isSamePitch(row.pitch, line.pitch) && !isProse(row);
}

function isProse({ text }: SetRow): boolean {
  return /[a-z]{2} [a-z]+ [a-z]{2}|[a-z]{14}/.test(text.replace(/"[^"]*"/g, '""')) || LIST_OF_LINES.test(text);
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
  // A row of prose may pass for a line, but its letters are of another width.
  const among = placed.slice(top, bottom + 1);
  const alike = among.filter((row) => row.isProportional || isSamePitch(row.pitch, pitch));
  const edge = rightEdge((alike.length > 0 ? alike : among).map(({ indent, cells }) => indent + cells.length));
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
  // The break may have fallen inside a name, as in `p1sa`.
  const isSpaced = near.filter(({ at, length }) => rows[at].text[length] === " ").length * 2 >= near.length;
  if (above.slack === 0 && !isInOrder && isSpaced && !body.startsWith(" ")) score -= 3;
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
  const isOpen = endsInString(text) && !hasRemark(text);
  const closes = isOpen && row.text.includes('"');
  const isAlike = isSamePitch(row.pitch, first.pitch, first.isProportional || row.cells.length < 6);
  // A row of a string's spaces is blank.
  if (!isAlike || row.step < 0.5 || row.step > (closes ? 4.5 : 1.5) || row.slack < -FARTHEST_INDENT * 4) return false;
  if (row.isMarked || legibility(row) < LEGIBLE / 1.5) return false;
  if (closes) return true;
  if (row.indent > FARTHEST_INDENT && !isOpen) return false;
  const hangs = row.indent > first.indent;
  const isForced = above.slack <= row.text.search(/ |$/) + 1;
  if (isOpen) return isAmongLines || hangs || isForced;
  // A speck that was read as a full stop is no row.
  const isSpeck = !/[\w"$)]/.test(row.text) && above.slack > 1;
  if (!isSpeck && !isProse(row) && (hangs || (isForced && above.slack <= 1))) return true;
  const [before, after] = [grammar.judge(text), grammar.judge(`${text} ${row.text}`)];
  const runOn = after.sound ? after : grammar.judge(text.trimEnd() + row.text);
  const mends = !before.sound && (after.sound || runOn.sound || Math.max(after.reach, runOn.reach) > text.length + 1);
  if (mends) return true;
  if (isSpeck) return false;
  const isLawful = after.sound || runOn.sound;
  if (!isLawful && (isProse(row) || (!hangs && above.slack > 1))) return false;
  return hangs || isForced || (isAmongLines && !before.absorbs);
}

export function hasLostNumber(row: SetRow, grammar: Grammar): boolean {
  const { text, indent } = row;
  if (LIST_OF_LINES.test(text) || legibility(row) < LEGIBLE || /^[A-Za-z][a-z]{2}/.test(text)) return false;
  const body = /^\S{1,6} +(.*)/.exec(text)?.[1];
  return indent < FARTHEST_INDENT && body !== undefined && opensStatement(body, grammar);
}
