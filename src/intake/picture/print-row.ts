import { union } from "../../reader/layout/transform.ts";
import type { Cell, PageRow } from "../../reader/page.ts";
import { MARGIN_MARK } from "../../reader/recogniser/cells.ts";

/** A row on its way to being part of a line. */
export interface PrintRow extends PageRow {
  page: number;
  /** One plain character for each cell, good enough to tell how the row fits with others. */
  text: string;
  /** Whether the margin marks it, as books do a line that other computers need changed. */
  isMarked?: boolean;
  /** Print further along that may be the rest of it, and was left out. */
  passedOver?: string;
  /** The checksum printed beside it. */
  code?: string;
}

export function printRow(row: PageRow, page: number): PrintRow {
  return { ...row, page, text: row.cells.map(plainCharacter).join("") };
}

/** In cells: how long a row must be to show its pitch, and how far a cell may stand from an even place. */
const EVEN = { cells: 12, stray: 0.2 };

/** Heavy print, whose letters touch, is taken for proportional until it is read. `rows` are one page's. */
export function withPitchFound(rows: readonly PrintRow[]): PrintRow[] {
  const telling = rows.filter((row) => row.isProportional && row.cells.length >= EVEN.cells && /^\d/.test(row.text));
  if (telling.filter(isEven).length * 2 <= telling.length) return [...rows];
  return rows.map((row) => (row.isProportional && isEven(row) ? { ...row, isProportional: false } : row));
}

function isEven({ cells }: PageRow): boolean {
  const centres = cells.map(({ box }) => [box.x + box.width / 2, box.y + box.height / 2]);
  const along = centres.map(([x, y]) => Math.hypot(x - centres[0][0], y - centres[0][1]));
  const pitch = along[along.length - 1] / Math.max(1, along.length - 1);
  return along.every((place, at) => Math.abs(place - at * pitch) <= pitch * EVEN.stray);
}

export function plainCharacter({ readings: [{ text, isInverse }] }: Cell): string {
  if (text === MARGIN_MARK) return text;
  return isInverse || !/^[ -~]$/.test(text) ? "?" : text;
}

/** Below this, what was read is a drawing, or print of quite another size. */
export const LEGIBLE = 0.72;

/** How sure its cells are, on average. */
export function legibility({ cells }: PageRow): number {
  return cells.reduce((total, { readings }) => total + readings[0].probability, 0) / cells.length;
}

/** Proportional print has only an average pitch, and a few cells give only a rough one. */
export function isSamePitch(pitch: number, other: number, isRough: boolean = false): boolean {
  return Math.abs(pitch / other - 1) < (isRough ? 0.4 : 0.12);
}

export function rightOf({ left, cells, pitch }: PageRow): number {
  return left + cells.length * pitch;
}

export function baselineAt({ baseline, slope = 0 }: PageRow, cell: number): number {
  return baseline + slope * cell;
}

/** The cells from `start` to `end`, without the blanks at either end; nothing if they are all blank. */
export function partOf(row: PrintRow, start: number, end: number = row.cells.length): PrintRow[] {
  const text = row.text.slice(start, end);
  const first = start + text.length - text.trimStart().length;
  const cells = row.cells.slice(first, first + text.trim().length);
  if (cells.length === 0) return [];
  const box = union(cells.map((cell) => cell.box));
  const [from, to] = [middleOf(row, first), middleOf(row, first + cells.length - 1)];
  const isCut = cells.length < row.cells.length && !row.isProportional;
  const pitch = isCut && cells.length >= EVEN.cells ? (to - from) / (cells.length - 1) : row.pitch;
  const left = isCut ? from - pitch / 2 : row.left + first * pitch;
  return [{ ...row, cells, box, text: text.trim(), left, pitch, baseline: baselineAt(row, first) }];
}

export function middleOf({ cells, left, pitch }: PageRow, cell: number): number {
  return cells[cell].middle ?? left + (cell + 0.5) * pitch;
}

export function blanks(count: number, beside: Cell): Cell[] {
  return Array.from({ length: Math.max(0, count) }, () => ({
    readings: [{ text: " ", probability: 1 }],
    box: beside.box,
  }));
}

/** Two parts of a row as one, with the spaces that lie between them. */
export function joined(first: PrintRow, second: PrintRow): PrintRow {
  const gap = blanks(Math.round((second.left - rightOf(first)) / first.pitch), second.cells[0]);
  const text = first.text + " ".repeat(gap.length) + second.text;
  return { ...first, cells: [...first.cells, ...gap, ...second.cells], text, box: union([first.box, second.box]) };
}

export function endsInString(text: string): boolean {
  return text.split('"').length % 2 === 0;
}

/** A CPC's may start with an apostrophe. */
export function hasRemark(text: string): boolean {
  return /REM|^\d+ *'/.test(text);
}

/** A stray letter among the marks is one of them. */
const MARKS = /^(?:[^\d"]{0,7}★|[?★ ]{1,14}★|[^" ]{0,3}★\S?★+) ?(?=\w?\d)/;
/** No wrapped row has symbols, a number and then a statement. */
const MISREAD_MARKS =
  /^[?*#@&%+.,'`_|~^=<>[\](){}/\\!-]{1,6} {0,2}(?=\d+ (?!TO|STEP|THEN|ELSE|AND|OR|XOR|MOD|GO)[A-Z]{2})/;

/** In a remark; or with a plain asterisk among them, and not before a line's number. */
const ASTERISKS = /(?<=REM.*)[*★]{3,}|(?=★*\*)[*★]{3,}(?![*★]| ?\w?\d)/g;

/** Heavy asterisks look like the stars that books put in a margin. */
function withAsterisks(row: PrintRow): PrintRow {
  const text = row.text.replace(ASTERISKS, (run) => "*".repeat(run.length));
  const cells = row.cells.map((cell, at) =>
    text[at] === row.text[at] ? cell : { ...cell, readings: [{ text: "*", probability: 1 }], isDamaged: false },
  );
  return { ...row, text, cells };
}

/** In a string, ink that looks like a mark is more likely a graphic. */
export function withoutMarks(printed: PrintRow): PrintRow[] {
  const row = printed.text.includes(MARGIN_MARK) ? withAsterisks(printed) : printed;
  const margin = (MARKS.exec(row.text) ?? MISREAD_MARKS.exec(row.text))?.[0].length ?? 0;
  const parts: PrintRow[] = [];
  let start = margin;
  for (const { 0: marks, index } of row.text.matchAll(/★+/g)) {
    if (index < start || (row.text.includes('"', index) && endsInString(row.text.slice(start, index)))) continue;
    parts.push(...partOf(row, start, index));
    start = index + marks.length;
  }
  parts.push(...partOf(row, start));
  return parts.map((part, index) => ({ ...part, isMarked: margin > 0 && index === 0 }));
}
