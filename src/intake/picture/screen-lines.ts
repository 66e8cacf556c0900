/** The lines on pictures of a screen. LIST breaks a line only at the last column, so its rows join cell for cell. */
import type { Grammar } from "../grammar.ts";
import { headOf } from "./heads.ts";
import type { ColumnLines } from "./lines.ts";
import { blanks, endsInString, type PrintRow, partOf } from "./print-row.ts";
import type { RowGroup, SetRow } from "./row-group.ts";

/** What the machines themselves print under a listing. */
const PROMPT = /^(ready|[\dA-F]\/\d+|[\dA-R] [A-Z].*, \d+:\d+|\?)\s*$/i;
/** Only the CPC's can follow a full row with no blank one between. */
const CPC_PROMPT = /^Ready\s*$/;
const MORE_TO_COME = /^scroll\?\s*$/;
/** A Sinclair's numbers fill four columns, and the fifth marks the current line. */
const SINCLAIR_NUMBER = /^(?=.{4}[ >?]) *\S+?(?<=^.{4})/;
/** A row that goes on may end in this many spaces, which stand before and after a keyword. */
const LOOSEST = 2;
/** Two lines with one number are the same line if they start alike for this many cells. */
const ALIKE = 16;
/** In rows. No time is spent on the joins of a longer line. */
const LONGEST_STITCHED = 64;

/** Takes a document's pages in order. A line that two screens running both show is taken once. */
export class ScreenLines {
  private readonly grammar: Grammar;
  private before: RowGroup[] = [];

  constructor(grammar: Grammar) {
    this.grammar = grammar;
  }

  onPage(rows: readonly PrintRow[]): ColumnLines[] {
    const screens = [...new Set(rows.flatMap(({ screen }) => screen ?? []))];
    return screens.map((number) => this.onScreen(rows.filter(({ screen }) => screen === number)));
  }

  private onScreen(rows: readonly PrintRow[]): ColumnLines {
    const screen = linesOn(rows, this.grammar);
    const startOf = (line: RowGroup): string => textOf(line.rows).slice(0, ALIKE);
    const earlier = new Map(this.before.map((line) => [startOf(line), line]));
    // Two programs may have a line in common, but only an overlap runs to the foot of the screen before.
    const foot = this.before.at(-1);
    const overlap = foot ? screen.lines.findIndex((line) => startOf(line) === startOf(foot)) + 1 : 0;
    const lines = screen.lines.filter((line, index) => {
      const first = index < overlap ? earlier.get(startOf(line)) : undefined;
      if (first && textOf(line.rows).length > textOf(first.rows).length) first.rows = line.rows;
      return !first;
    });
    this.before = screen.lines.map((line) => (lines.includes(line) ? line : (earlier.get(startOf(line)) ?? line)));
    return { ...screen, lines, carried: overlap > 0 ? [] : screen.carried };
  }
}

function textOf(rows: readonly PrintRow[]): string {
  return rows.map(({ text }) => text).join("");
}

function linesOn(screen: readonly PrintRow[], grammar: Grammar): ColumnLines {
  const top: RowGroup = { rows: [] };
  const lines: RowGroup[] = [];
  const leftOut: PrintRow[] = [];
  let open: RowGroup | undefined = top;
  for (const printed of screen) {
    const row = { ...printed, indent: 0, step: 1, slack: printed.text.length - printed.text.trimEnd().length };
    const text = textOf(open?.rows ?? []);
    const isRemark = /^\d+ (REM|')|:\s?REM/.test(text);
    const isInString = endsInString(text) && !isRemark;
    const isFull = (open?.rows.at(-1)?.slack ?? (open ? 0 : Number.POSITIVE_INFINITY)) <= LOOSEST;
    const start = lineStart(row, grammar);
    const isNext = start?.opensStatement && start.number > (lines.at(-1)?.number ?? -1);
    if (start && (isNext || (open === top && text === "") || !(isFull || isInString))) {
      open = { rows: [start.row], number: start.number };
      lines.push(open);
    } else if (isFull && text !== "" ? CPC_PROMPT.test(row.text) && !isInString : PROMPT.test(row.text)) {
      open = undefined;
    } else if (open && !MORE_TO_COME.test(row.text) && (isFull || isInString || isRemark)) {
      open.rows.push(row);
    } else {
      leftOut.push(...partOf(row, 0).filter((part) => !/^(LIST|\?+$)/i.test(part.text)));
      open = undefined;
    }
  }
  const carried = /^LIST/i.test(textOf(top.rows)) ? [] : trimmed(top.rows);
  return { carried, lines: lines.map((line) => ({ ...line, rows: trimmed(unstitched(line.rows, grammar)) })), leftOut };
}

/** Where screens were stitched together with rows in common, a line is lawful only if those are taken once. */
function unstitched(rows: readonly SetRow[], grammar: Grammar): readonly SetRow[] {
  if (rows.length > LONGEST_STITCHED || grammar.judge(textOf(rows)).sound) return rows;
  for (let length = rows.length >> 1; length > 0; length--) {
    for (let join = length; join + length <= rows.length; join++) {
      if (textOf(rows.slice(join - length, join)) !== textOf(rows.slice(join, join + length))) continue;
      const once = rows.toSpliced(join - 1, length + 1, { ...rows[join - 1], repeatedRows: length });
      if (grammar.judge(textOf(once)).sound) return once;
    }
  }
  return rows;
}

/** The row from its number on, if it has one where LIST puts it. */
function lineStart(
  row: SetRow,
  grammar: Grammar,
): { row: SetRow; number: number; opensStatement: boolean } | undefined {
  const number = (row.face === "sinclair" ? SINCLAIR_NUMBER : /^\S{1,5}(?= )/).exec(row.text)?.[0];
  if (number === undefined) return undefined;
  const [first, end] = [number.search(/\S/), number.length];
  const cells = [...row.cells.slice(first, end), ...blanks(1, row.cells[end]), ...row.cells.slice(end + 1)];
  const bare = {
    ...row,
    cells,
    text: `${number.trim()} ${row.text.slice(end + 1)}`,
    left: row.left + first * row.pitch,
  };
  const head = headOf(bare, grammar);
  return head?.length === end - first ? { ...head, row: bare } : undefined;
}

/** Without the blanks after the last character. */
function trimmed(rows: readonly SetRow[]): SetRow[] {
  const kept = rows.slice(0, rows.findLastIndex(({ text }) => text.trim() !== "") + 1);
  return kept.map((row, index) => {
    const end = index < kept.length - 1 ? undefined : row.text.trimEnd().length;
    return { ...row, cells: row.cells.slice(0, end), text: row.text.slice(0, end) };
  });
}
