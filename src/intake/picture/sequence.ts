import type { Grammar } from "../grammar.ts";
import { type ColumnLines, hasLostNumber } from "./lines.ts";
import { atColumnFoot, leftOutBeside } from "./omissions.ts";
import { endsInString, isSamePitch, type PrintRow } from "./print-row.ts";
import { numbersOf, pagesOf, type RowGroup, type SetRow, stepOf } from "./row-group.ts";

/** The lines of one program, from however many columns and pages. */
export interface PagedListing {
  lines: RowGroup[];
  leftOut: PrintRow[];
  /** Whether it only replaces lines of another listing, for other computers. */
  isChanges: boolean;
}

/** Lines of one column whose numbers rise. */
interface Stretch extends ColumnLines {
  first: number;
  last: number;
  /** The usual difference between its numbers. */
  step: number;
  /** Its place in reading order. */
  order: number;
}

/** Two stretches are one program if joining them costs less than this. */
const DEAREST_LINK = 7;

/** Follows the line numbers from column to column and page to page. `columns` are in reading order. */
export function followNumbers(columns: readonly ColumnLines[], grammar: Grammar): PagedListing[] {
  const stretches = columns
    .flatMap(partedWhereNumbersFall)
    .filter((part) => isBasic(part.lines, grammar))
    .map((part, order): Stretch => {
      const numbers = numbersOf(part.lines);
      return { ...part, order, first: numbers[0], last: numbers[numbers.length - 1], step: stepOf(numbers) };
    });
  const links = stretches
    .flatMap((from) =>
      stretches.map((to) => ({ from, to, cost: linkCost(from, to) })).filter(({ cost }) => cost < DEAREST_LINK),
    )
    .sort((a, b) => a.cost - b.cost);
  const after = new Map<Stretch, Stretch>();
  const followers = new Set<Stretch>();
  for (const { from, to } of links) {
    if (after.has(from) || followers.has(to)) continue;
    after.set(from, to);
    followers.add(to);
  }
  const listings = stretches
    .filter((stretch) => !followers.has(stretch))
    .map((start) => {
      const chain = [start];
      for (let next = after.get(start); next; next = after.get(next)) chain.push(next);
      return listingOf(chain, grammar);
    });
  return listings.map((listing) => ({ ...listing, isChanges: listings.some((main) => changes(listing, main)) }));
}

/** One number out of order is a misprint or a misreading. Where they stay low, something else has begun. */
function partedWhereNumbersFall({ carried, lines, leftOut }: ColumnLines): ColumnLines[] {
  const parts: RowGroup[][] = [];
  for (const [index, line] of lines.entries()) {
    const [earlier, last] = [undefined, undefined, ...numbersOf(parts.at(-1) ?? [])].slice(-2);
    const [number, next] = [line.number, numbersOf(lines.slice(index + 1, index + 4)).at(0)];
    const isAdjacent = line.rows[0].step < 1.5 && !leftOut.some((row) => isBetween(row, lines[index - 1], line));
    let isNew = index === 0;
    if (number !== undefined && last !== undefined && number <= last) {
      const step = stepOf(numbersOf(parts[parts.length - 1]));
      const lastWasWrong =
        number > (earlier ?? -1) && (isAdjacent || (earlier !== undefined && last - number > step * 10));
      const goesStraightOn = next !== undefined && next - last <= step * 3 && !line.rows[0].isMarked;
      const thisIsWrong = (next === undefined || next > last) && (isAdjacent || goesStraightOn);
      isNew = !lastWasWrong && !thisIsWrong;
    }
    // What stands well apart may belong after another column.
    if (isNew || (number !== undefined && line.rows[0].step > 3.5 && number - (last ?? 0) > 30)) parts.push([]);
    parts[parts.length - 1].push(line);
  }
  return parts.map((part, index) => ({
    carried: index === 0 ? carried : [],
    lines: part,
    leftOut: leftOut.filter((row) => isBetween(row, part[0], part.at(-1)) || isJustBelow(row, part[part.length - 1])),
  }));
}

function isBetween({ baseline }: PrintRow, above?: RowGroup, below?: RowGroup): boolean {
  return baseline > (above?.rows[0].baseline ?? baseline) && (!below || baseline < below.rows[0].baseline);
}

function isJustBelow({ baseline, pitch }: PrintRow, { rows }: RowGroup): boolean {
  const drop = baseline - rows[rows.length - 1].baseline;
  return drop > 0 && drop < pitch * 2.4;
}

function roughText(rows: readonly SetRow[]): string {
  return rows.map(({ text }) => text).join("");
}

/** Prose and tables have rows that start with numbers too. */
function isBasic(lines: readonly RowGroup[], grammar: Grammar): boolean {
  if (numbersOf(lines).length === 0) return false;
  const texts = lines.map(({ rows }) => roughText(rows));
  const sound = texts.filter((text) => /[A-Z]{2}|[="(]/.test(text) && grammar.judge(text).sound).length;
  const inCapitals = lines.filter(({ rows }) => /^\d+ ?[A-Z]{2,}[^a-z]/.test(rows[0].text)).length;
  return sound * 3 >= lines.length || (inCapitals >= 3 && inCapitals * 2 >= lines.length);
}

function linkCost(from: Stretch, to: Stretch): number {
  if (to.first <= from.last || to.last <= from.last || from.first >= to.first) return Number.POSITIVE_INFINITY;
  const [end, start] = [from.lines[from.lines.length - 1].rows[0], to.lines[0].rows[0]];
  const leap = Math.max(0, Math.log((to.first - from.last) / Math.max(from.step, to.step)));
  const pagesOn = start.page - end.page;
  // "Continued on page 94" needs the numbers to go straight on.
  const distance = pagesOn === 0 || pagesOn === 1 ? 0 : 4.5 + Math.log(Math.abs(pagesOn)) / 10;
  const order = to.order === from.order + 1 ? 0 : to.order > from.order ? 0.7 : 2.5;
  const isLikeTable = from.step > to.step * 1.5 || from.lines.every(({ rows }) => rows[0].isMarked);
  const isOtherSize = pagesOn === 0 && Math.abs(start.pitch / end.pitch - 1) > 0.15;
  return (
    leap * (distance > 0 ? 1.5 : 0.7) + Math.max(distance, order) + (isOtherSize ? 2 : 0) + (isLikeTable ? 1.5 : 0)
  );
}

function listingOf(chain: readonly Stretch[], grammar: Grammar): Omit<PagedListing, "isChanges"> {
  const lines: RowGroup[] = [];
  const leftOut = chain.flatMap((stretch) => stretch.leftOut);
  for (const { carried, lines: own } of chain) {
    const last = lines.pop();
    if (last) {
      const start = carried.findIndex((_, at) => completes(last, carried.slice(at), own[0].rows[0], grammar));
      const rest = start < 0 ? [] : carried.slice(start).map((row, at) => (at === 0 ? { ...row, step: 1 } : row));
      const unused = start < 0 ? carried.filter(({ text }) => /\w\w/.test(text)) : [];
      const isNewColumn = own[0].rows[0].page !== last.rows[0].page || own[0].rows[0].baseline < last.rows[0].baseline;
      lines.push(start < 0 && isNewColumn ? atColumnFoot(last, unused[0]) : { ...last, rows: [...last.rows, ...rest] });
      leftOut.push(...unused);
    }
    const isTaken = ({ baseline, page }: SetRow): boolean =>
      lines.at(-1)?.rows.some((row) => row.baseline === baseline && row.page === page) ?? false;
    const lost = carried.findLast((row) => !isTaken(row) && hasLostNumber(row, grammar));
    lines.push(lost ? leftOutBeside(own[0], lost, "before") : own[0], ...own.slice(1));
  }
  return { lines, leftOut };
}

/** Whether rows at the top of a column are the end of the line at the foot of the one before. */
function completes(line: RowGroup, rows: readonly SetRow[], below: SetRow, grammar: Grammar): boolean {
  if (!isSamePitch(rows[0].pitch, below.pitch, below.isProportional || rows[0].cells.length < 6)) return false;
  const [text, rest] = [roughText(line.rows), roughText(rows)];
  const before = grammar.judge(text);
  const isLawful = [text + rest, `${text} ${rest}`].some((whole) => grammar.judge(whole).sound);
  const isForced = line.rows[line.rows.length - 1].slack <= rest.search(/ |$/) + 1;
  if (endsInString(text) && rest.includes('"')) return true;
  return before.sound ? isLawful && (isForced || !before.absorbs) : isLawful || isForced;
}

/** A table of changes stands by its listing, and picks out lines here and there. */
function changes(table: Pick<PagedListing, "lines">, main: Pick<PagedListing, "lines">): boolean {
  if (table.lines.length * 2 > main.lines.length) return false;
  const [numbers, own] = [numbersOf(table.lines), numbersOf(main.lines)];
  const isBeside = pagesOf(main.lines).some((page) => [0, 1].includes(table.lines[0].rows[0].page - page));
  const within = numbers.filter((number) => number >= own[0] && number <= own[own.length - 1] + stepOf(own));
  const marked = table.lines.filter(({ rows }) => rows[0].isMarked);
  const isPicked = numbers.length === 1 || numbers[0] > own[0] || stepOf(numbers) > stepOf(own) * 1.5;
  return isBeside && within.length * 2 > numbers.length && (isPicked || marked.length * 2 > table.lines.length);
}
