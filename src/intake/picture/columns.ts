import { median, quantile } from "../../reader/layout/statistics.ts";
import type { Grammar } from "../grammar.ts";
import { headOf, opensStatement } from "./heads.ts";
import {
  baselineAt,
  endsInString,
  hasRemark,
  isSamePitch,
  joined,
  LEGIBLE,
  legibility,
  middleOf,
  type PrintRow,
  partOf,
  rightOf,
} from "./print-row.ts";

/** Whole rows, from the top down, among which are lines of a listing. */
export interface Column {
  rows: PrintRow[];
  /** From one baseline to the next. */
  spacing: number;
}

/** Where a line number stands. */
interface Anchor {
  row: PrintRow;
  /** The cell at which it starts. */
  start: number;
  left: number;
  number: number;
}

/** In cells: numbers of one digit and of five, set flush right. */
const NUMBER_WIDTH = 4.6;
/** In cells. A longer gap in the numbers parts a column, and the numbers themselves may join it again. */
const TALLEST_GAP = 45;
const DEEPEST_BODY = 24;
/** A statement's first character may be a runner-up, as a CPC's bar is to a `1`. */
const LEAST_START = 0.1;
const CODE_BEFORE = /^([[{<]?\w{2,4}[\]}>]? +)\d/;
const CODE_AFTER = /^(: ?rem \d+|[[{<>#*]? ?\w{2,4} ?[\]}>]?)$/;
/** Parts of a row are joined over a wider gap only inside a string or a remark. */
const WIDEST_GAP = 4.5;

/** Finds a page's columns by their line numbers, which stand one below another. */
export function findColumns(print: readonly PrintRow[], grammar: Grammar): Column[] {
  const rows = partedAtGutters(withIndentedBodies(print, grammar), grammar);
  const stacks = stacked(rows.flatMap((row) => anchorOf(row, grammar)));
  const members = new Map(stacks.map((stack) => [stack, [] as PrintRow[]]));
  for (const row of rows) members.get(ownerOf(row, stacks) ?? [])?.push(row);
  return [...members].map(([stack, parts]) => columnOf(stack, parts)).filter((column) => column.rows.length > 0);
}

/** Joins each number that stands alone to the statement that is set in from it, as in the body of a loop. */
function withIndentedBodies(rows: readonly PrintRow[], grammar: Grammar): PrintRow[] {
  const taken = new Set<PrintRow>();
  const whole = rows.map((row) => {
    if (!/^\d{1,5}$/.test(row.text)) return row;
    const [body] = rows
      .filter(({ left, baseline }) => left > row.left && Math.abs(baseline - row.baseline) < row.pitch * 0.6)
      .sort((a, b) => a.left - b.left);
    if (!body || body.left - rightOf(row) > row.pitch * DEEPEST_BODY) return row;
    const starts = body.cells[0].readings.filter(({ probability }) => probability > LEAST_START);
    if (!starts.some(({ text }) => opensStatement(text + body.text.slice(1), grammar))) return row;
    taken.add(body);
    return { ...joined(row, body), pitch: body.pitch };
  });
  return whole.filter((row) => !taken.has(row));
}

function anchorOf(row: PrintRow, grammar: Grammar): Anchor[] {
  if (legibility(row) < LEGIBLE) return [];
  for (const start of [0, CODE_BEFORE.exec(row.text)?.[1].length]) {
    const head = start === undefined ? undefined : headOf(row, grammar, start);
    if (head?.opensStatement) return [{ row, start: 0, left: row.left, number: head.number }];
  }
  return [];
}

/** Groups anchors that stand one below another, in print of one size. */
function stacked(anchors: readonly Anchor[]): Anchor[][] {
  const stacks: Anchor[][] = [];
  for (const anchor of anchors.toSorted((a, b) => a.row.baseline - b.row.baseline)) {
    const { pitch, baseline, isProportional } = anchor.row;
    const stack = stacks.find((candidate) => {
      const recent = candidate.slice(-5);
      const likeness = Math.abs(median(recent.map(({ row }) => row.pitch)) / pitch - 1);
      return (
        baseline - recent[recent.length - 1].row.baseline < TALLEST_GAP * pitch &&
        recent.some(({ left }) => Math.abs(left - anchor.left) < NUMBER_WIDTH * pitch) &&
        likeness < (isProportional || recent.some(({ row }) => row.isProportional) ? 0.4 : 0.15)
      );
    });
    if (stack) stack.push(anchor);
    else stacks.push([anchor]);
  }
  return stacks;
}

/** Where a gutter is narrow, rows of two columns are read as one. The second's numbers show where to cut. */
function partedAtGutters(rows: readonly PrintRow[], grammar: Grammar): PrintRow[] {
  const anchors = rows.flatMap((row) =>
    [...row.text.matchAll(/(?<=^| )\d/g)].flatMap(({ index: start }) => {
      const head = start === 0 || start > 12 ? headOf(row, grammar, start) : undefined;
      return head?.opensStatement
        ? [{ row, start, left: middleOf(row, start) - row.pitch / 2, number: head.number }]
        : [];
    }),
  );
  const gutters = stacked(anchors).filter((stack) => {
    const rising = stack.filter((anchor, at) => at > 0 && anchor.number > stack[at - 1].number);
    const free = stack.filter(({ row, start }) => !endsInString(row.text.slice(0, start)));
    return rising.length >= Math.max(2, stack.length * 0.6) && free.length * 2 > stack.length;
  });
  return gutters.reduce((parts, stack) => parts.flatMap((row) => partedAt(row, stack)), [...rows]);
}

function partedAt(row: PrintRow, stack: readonly Anchor[]): PrintRow[] {
  const nearest = nearestTo(row, stack);
  if (Math.abs(nearest.row.baseline - row.baseline) > row.pitch * 16) return [row];
  const place = row.cells.filter((_, at) => middleOf(row, at) < nearest.left).length;
  // A checksum may stand before a number, but not a word of prose.
  const nearestCut = /^[A-Za-z][a-z]+[.,;:]? /.test(row.text) ? Math.ceil(NUMBER_WIDTH) : 9;
  if (place < nearestCut || place >= row.text.length) return [row];
  // The gutter is the widest gap just before the numbers. Wrapped rows may start further left than they do.
  const gaps = [...row.text.matchAll(/ +/g)].filter(
    ({ 0: gap, index }) => index <= place && index + gap.length >= place - 4,
  );
  const [gutter] = gaps.sort((a, b) => b[0].length - a[0].length || b.index - a.index);
  const isBeside =
    row.baseline >= stack[0].row.baseline - 1 && row.baseline <= stack[stack.length - 1].row.baseline + 1;
  if (!gutter || (!isBeside && gutter[0].length < 2)) return [row];
  return [...partOf(row, 0, gutter.index), ...partOf(row, gutter.index)];
}

function nearestTo(row: PrintRow, stack: readonly Anchor[]): Anchor {
  const distance = (anchor: Anchor): number => Math.abs(anchor.row.baseline - row.baseline);
  return stack.reduce((best, anchor) => (distance(anchor) < distance(best) ? anchor : best));
}

/** The nearest stack at or to the left of a row. A few numbers inside another column's rows own nothing. */
function ownerOf(row: PrintRow, stacks: readonly Anchor[][]): Anchor[] | undefined {
  let best: Anchor[] | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const stack of stacks) {
    const nearest = nearestTo(row, stack);
    const { pitch } = nearest.row;
    const across = (row.left - nearest.left) / pitch;
    const [top, bottom] = [stack[0].row.baseline, stack[stack.length - 1].row.baseline];
    const beyond = Math.max(0, top - row.baseline, row.baseline - bottom) / pitch;
    if (across < -NUMBER_WIDTH || beyond > TALLEST_GAP) continue;
    const cost = Math.abs(across) + (stack.length < 3 ? 10 + beyond : beyond / 3);
    if (cost < least) [best, least] = [stack, cost];
  }
  return best;
}

function columnOf(stack: readonly Anchor[], parts: readonly PrintRow[]): Column {
  const pitch = median(stack.map(({ row }) => row.pitch));
  const levels = withoutMargin(levelsOf(parts, pitch), stack);
  const coded = levels.filter((level) => level.length > 1 && CODE_AFTER.test(level[level.length - 1].text));
  const hasCodes = coded.length >= Math.max(2, stack.length / 2);
  const ends = levels.flatMap(([first]) =>
    first.left - nearestTo(first, stack).left < 12 * pitch ? rightOf(first) : [],
  );
  const edge = quantile(ends, 0.93);

  let line = "";
  const rows = levels.map((level) => {
    const [first, ...rest] = level.length > 1 && !endsInString(line) && isPanelEdge(level[0]) ? level.slice(1) : level;
    if (stack.some(({ row }) => row === first)) line = "";
    let row = first;
    for (const whole of rest) {
      const part = beyond(row, whole);
      const gap = (part.left - rightOf(row)) / pitch;
      const isAlike = isSamePitch(part.pitch, row.pitch) && !part.isProportional === !row.isProportional;
      const isInside = rightOf(part) < edge + 2 * pitch;
      const isText = endsInString(line + row.text)
        ? isInside || (part.text.includes('"') && legibility(part) > LEGIBLE)
        : hasRemark(row.text) && isInside;
      const isCode = hasCodes && CODE_AFTER.test(part.text);
      const isNear = gap < WIDEST_GAP && (isAlike || isInside);
      // A remark may be the longest row of all.
      const mayBelong = hasRemark(row.text) || (isInside && /\w\S/.test(part.text));
      if (gap > -1 && (isCode || isNear || (isText && (isAlike || isInside)))) row = joined(row, part);
      else if (isAlike && mayBelong && gap < DEEPEST_BODY && legibility(part) > LEGIBLE) {
        row = { ...row, passedOver: row.passedOver ?? part.text };
      }
    }
    line += row.text;
    return row;
  });
  const inLine = rows.filter((row) => row.left - nearestTo(row, stack).left < 12 * pitch);
  const steps = inLine.slice(1).map((row, at) => row.baseline - inLine[at].baseline);
  return { rows, spacing: steps.length > 1 ? median(steps) : Math.min(steps[0] ?? pitch * 2, pitch * 2.6) };
}

/** The edge of a tint is read as a graphic, which cannot stand outside a string. */
function isPanelEdge({ cells }: PrintRow): boolean {
  return cells.length === 1 && /[^ -~]/.test(cells[0].readings[0].text);
}

/** Raised print, such as asterisks, may be found as a row of its own that reads the end of the true one again. */
function beyond(row: PrintRow, part: PrintRow): PrintRow {
  const shared = Math.round((rightOf(row) - part.left) / part.pitch);
  const isRepeat = shared > 0 && row.text.endsWith(part.text.slice(0, shared));
  return (isRepeat ? partOf(part, shared)[0] : undefined) ?? part;
}

/** The parts that stand on each baseline, from the left; the baselines from the top. */
function levelsOf(parts: readonly PrintRow[], pitch: number): PrintRow[][] {
  const levels: PrintRow[][] = [];
  for (const part of parts.toSorted((a, b) => a.left - b.left)) {
    const distance = (level: readonly PrintRow[]): number => {
      const last = level.findLast(({ cells }) => cells.length > 3) ?? level[0];
      const reach = Math.min((part.left - last.left) / last.pitch, last.cells.length + 8);
      // Asterisks at the end of a short part can tilt it, though the page is level.
      const ifLevel = Math.abs(last.baseline - part.baseline) + pitch * 0.3;
      return Math.min(ifLevel, Math.abs(baselineAt(last, reach) - part.baseline));
    };
    const [nearest] = levels.filter((level) => distance(level) < pitch * 0.6).sort((a, b) => distance(a) - distance(b));
    if (nearest) nearest.push(part);
    else levels.push([part]);
  }
  return levels.sort((a, b) => a[0].baseline - b[0].baseline);
}

/** What stands to the left of a line's number is a mark or a speck, unless most lines have a checksum there. */
function withoutMargin(levels: readonly PrintRow[][], stack: readonly Anchor[]): PrintRow[][] {
  const anchored = new Set(stack.map(({ row }) => row));
  const starts = levels.map((level) => level.findIndex((part) => anchored.has(part)));
  const coded = levels.filter(([first], at) => starts[at] === 1 && CODE_BEFORE.test(`${first.text} 1`));
  return levels.map((level, at) => (coded.length * 2 > stack.length ? level : level.slice(Math.max(0, starts[at]))));
}
