/** Pen marks and tiny checksums beside the line numbers, which are read as whatever characters they are most like. */
import type { Grammar } from "../grammar.ts";
import type { Column } from "./columns.ts";
import { headOf } from "./heads.ts";
import { type PrintRow, partOf } from "./print-row.ts";

/** Two letters and a space would be a checksum. */
const TICK = /^(?![[{<]?\w{2,4}[\]}>]? )[^\d" ]{1,4} {0,4}(?=\d)/;
const CODE = /^[^" ]{1,4} {1,2}(?=\d)/;
/** In cells. */
const [IN_LINE, NEAR] = [0.5, 30];

interface Numbered {
  row: PrintRow;
  /** Whatever stands before the number. */
  mark: string;
  number: number;
  left: number;
  right: number;
}

function numberedOf(row: PrintRow, shape: RegExp, grammar: Grammar): Numbered[] {
  return ["", ...(shape.exec(row.text) ?? [])].flatMap((mark) => {
    const head = headOf(row, grammar, mark.length);
    if (!head?.opensStatement) return [];
    const [{ left, pitch }] = partOf(row, mark.length);
    return { row, mark, number: head.number, left, right: left + head.length * pitch };
  });
}

/** A wrapped row may have a number after a few characters too, but not under the others and in their order. */
function isInColumn(one: Numbered, all: readonly Numbered[]): boolean {
  const { baseline, pitch } = one.row;
  const column = all.filter(
    ({ row, left, right }) =>
      row !== one.row &&
      Math.abs(row.baseline - baseline) < NEAR * pitch &&
      Math.min(Math.abs(left - one.left), Math.abs(right - one.right)) < IN_LINE * pitch,
  );
  const inOrder = column.filter(({ row, number }) => (row.baseline - baseline) * (number - one.number) > 0);
  return inOrder.length >= Math.max(2, column.length * 0.8);
}

function markedAmong(rows: readonly PrintRow[], shape: RegExp, grammar: Grammar): Numbered[] {
  const numbered = rows.flatMap((row) => numberedOf(row, shape, grammar));
  return numbered.filter((one) => one.mark !== "" && isInColumn(one, numbered));
}

function withoutOwnMark(row: PrintRow, marked: readonly Numbered[]): PrintRow[] | undefined {
  const own = marked.find((one) => one.row === row);
  return own && partOf(row, own.mark.length).map((part) => ({ ...part, isMarked: true }));
}

/** `rows` are one page's. A wrapped row has no number to go by, so its tick must be like the others. */
export function withoutTicks(rows: readonly PrintRow[], grammar: Grammar): PrintRow[] {
  const ticked = markedAmong(rows, TICK, grammar);
  return rows.flatMap((row) => {
    const alike = ticked.filter(
      (one) => row.text.startsWith(one.mark) && Math.abs(row.left - one.row.left) < IN_LINE * row.pitch,
    );
    return withoutOwnMark(row, ticked) ?? (alike.length >= 2 ? partOf(row, alike[0].mark.length) : [row]);
  });
}

/** For what is left once the checksums that can be read have been set apart. */
export function withoutMisreadCodes(column: Column, grammar: Grammar): Column {
  const coded = markedAmong(column.rows, CODE, grammar);
  return { ...column, rows: column.rows.flatMap((row) => withoutOwnMark(row, coded) ?? [row]) };
}
