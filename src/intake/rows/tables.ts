import type { Grammar } from "../grammar.ts";
import { isProse } from "../looks.ts";
import { applyEdits, concat, editsFor, indentOf, slice, type Traced, traceAt } from "../text/traced.ts";

const TABLE_ROW = /^\s{0,9}[|│║].*[|│║]\s{0,9}$/;
const RULE = /^[\s|:-]+$/;
/** A bar that is escaped, or in a string or in backticks, parts no cells. */
const CELL = /(?<=[|│║])(?:\\\||"[^"]*"|`[^`]*`|[^|│║])+/g;
const LINE_NUMBER = /^`?\d{1,5}`?$/;
const MOST_CELLS = 12;
const LONGEST_ROW = 4000;
const ROWS_TRIED = 50;

/** Takes the listings out of drawn boxes and Markdown's and wikis' tables, whether or not the numbers have a column of their own. */
export function withoutTables(rows: readonly Traced[], grammar: Grammar): Traced[] {
  const isInTable = ({ text }: Traced): boolean => text.length <= LONGEST_ROW && TABLE_ROW.test(text);
  const runs: Traced[][] = [];
  for (const [index, row] of rows.entries()) {
    if (index > 0 && isInTable(row) === isInTable(rows[index - 1])) runs[runs.length - 1].push(row);
    else runs.push([row]);
  }
  return runs.flatMap((run) => (isInTable(run[0]) && listingsIn(run, grammar)) || run);
}

/** The table's other cells, still between their bars, and then its columns of code, one after another. */
function listingsIn(table: readonly Traced[], grammar: Grammar): Traced[] | undefined {
  const hasHeading = RULE.test(table[1]?.text ?? "") && !/^[\s|`]*\d/.test(table[0].text);
  const body = table.slice(hasHeading ? 1 : 0).filter(({ text }) => !RULE.test(text));
  const cells = body.map(cellsOf);
  const width = cells.reduce((most, row) => Math.max(most, row.length), 0);
  if (width > MOST_CELLS) return undefined;
  const code: Traced[][] = [];
  const others: Traced[][] = [hasHeading ? [table[0]] : []];
  for (let column = 0; column < width; column++) {
    const alone = cells.flatMap((row) => (row[column]?.text ? [row[column]] : []));
    const isNumbers = alone.filter(({ text }) => LINE_NUMBER.test(text)).length * 2 > alone.length;
    const lines = isNumbers ? cells.flatMap((row) => joined(row[column], row[column + 1]) ?? []) : alone;
    if (isCode(lines, grammar)) {
      code.push(lines);
      if (isNumbers) column++;
    } else others.push(alone.map((cell) => within("| ", cell, " |")));
  }
  const gap = slice(table[0], 0, 0);
  return code.length > 0 ? [gap, ...others.flat(), gap, ...code.flat(), gap] : undefined;
}

function cellsOf(row: Traced): Traced[] {
  return Array.from(row.text.trimEnd().matchAll(CELL), ({ 0: text, index }) => {
    const end = index + text.trimEnd().length;
    const cell = slice(row, Math.min(end, index + indentOf(text)), end);
    const bars = editsFor(cell.text, /\\\|/g, () => "|");
    return applyEdits(cell, bars);
  });
}

function joined(number?: Traced, statement?: Traced): Traced | undefined {
  if (!number?.text || !statement?.text) return number?.text ? number : statement;
  const line = concat([within("", withoutTicks(number), " "), withoutTicks(statement)]);
  return withoutTicks(statement) === statement ? line : within("`", line, "`");
}

/** A table that explains each line has its numbers too, and may start a sentence with a keyword. */
function isCode(cells: readonly Traced[], grammar: Grammar): boolean {
  const tried = cells.slice(0, ROWS_TRIED).map((cell) => withoutTicks(cell).text.replace(/\\(?=[*_<>#$])/g, ""));
  const isLine = (text: string): boolean =>
    /^\d+ +(?!\p{Lu}\p{Ll}+\b(?!\$| ?=))\S/u.test(text) && !isProse(text, grammar) && grammar.judge(text).sound;
  return tried.filter(isLine).length * 2 > tried.length;
}

function withoutTicks(cell: Traced): Traced {
  return /^`[^`]+`$/.test(cell.text) ? slice(cell, 1, cell.text.length - 1) : cell;
}

function within(before: string, cell: Traced, after: string): Traced {
  return concat([traceAt(before, cell.offsets[0]), cell, traceAt(after, cell.offsets[cell.text.length])]);
}
