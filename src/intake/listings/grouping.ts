import type { Grammar } from "../grammar.ts";
import { isProse, opensStatement } from "../looks.ts";
import { buriedLineIn, evidenceOf, FAIR, PHRASE, sum } from "./evidence.ts";
import type { Row } from "./row-kinds.ts";

/** One program's rows in a document. */
export interface FoundListing {
  /** Its lines, faulty ones included, and the comments among them. */
  rows: Row[];
  /** Text between its lines that is no part of it. */
  skipped: Row[];
  /** Rows that were left out, among or next to its lines, and that may yet be code. */
  doubts: Row[];
  /** What the document calls it. */
  caption?: string;
}

const CAPTION = /^\W*((?:listing|program|programme|programa)\s+(?:\d+|[A-Z]|one|two|three|four|five|six)\b.{0,60})$/i;
const CARRIED_OVER = /\bcont(inued|d?\.|'d)/i;
const MISSPELT_STATEMENT = /^\s*\d+ +[A-Z]\w*[A-Z] .*[,;=("]/;
const ROWS_TO_CAPTION = 3;
const MOST_ODD_LINES = 2;
const REPEATS_PASSED = 50;

export function findListings(rows: readonly Row[], grammar: Grammar): FoundListing[] {
  const groups = groupLines(rows).map((group) => withoutForeignEnds(group, rows, grammar));
  const evidenceIn = (group: readonly number[]): number => sum(group.map((index) => evidenceOf(rows[index], grammar)));
  const hasSoundLine = (group: readonly number[]): boolean => group.some((index) => rows[index].kind === "sound");
  let kept = groups.filter((group) => evidenceIn(group) >= (hasSoundLine(group) ? FAIR : 3 * FAIR));
  if (kept.length === 0) kept = groups.filter((group) => group.length > 1 && evidenceIn(group) >= FAIR);
  if (kept.length === 0) kept = groups.filter(([first]) => isFaultyStatement(rows[first], grammar));
  if (kept.length === 0) return lastResort(rows, grammar);
  kept = withoutQuotations(kept, rows);

  let taken = 0;
  return kept.map((group, position) => {
    const listing = gather(group, rows, { start: taken, end: kept[position + 1]?.[0] ?? rows.length }, grammar);
    taken = rows.indexOf(listing.rows[listing.rows.length - 1], group[0]) + 1;
    return listing;
  });
}

/** The indexes of the rows that are surely lines, in one group for each run of line numbers. */
function groupLines(rows: readonly Row[]): number[][] {
  const lines = [...rows.keys()].filter((index) => rows[index].kind === "sound" || rows[index].kind === "damaged");
  const groups: number[][] = [];
  for (const [position, index] of lines.entries()) {
    const group = groups.at(-1);
    // Some authors give every remark the same number, so that none of them is kept.
    const next = lines
      .slice(position + 1, position + REPEATS_PASSED)
      .find((at) => rows[at].number !== rows[index].number);
    if (group && !startsAfresh(rows, group, index, next)) group.push(index);
    else groups.push([index]);
  }
  return groups;
}

function startsAfresh(rows: readonly Row[], group: readonly number[], index: number, nextIndex?: number): boolean {
  const lastIndex = group[group.length - 1];
  const between = rows.slice(lastIndex + 1, index);
  if (between.some(({ kind, text }) => kind === "prose" && CAPTION.test(text) && !CARRIED_OVER.test(text))) return true;
  const [number, last, first] = [index, lastIndex, group[0]].map((at) => rows[at].number);
  if (number === null || last === null || number > last) return false;
  const afterProse = between.some(({ kind }) => kind === "prose");
  if (!afterProse && between.length === 0 && rows[index].blanksBefore === 0) return false;

  // One misread number also makes the order fall back, but the lines around it keep to theirs.
  const next = nextIndex === undefined ? null : rows[nextIndex].number;
  const goesOnBelow = next !== null && next <= last;
  if (number <= (first ?? last)) return afterProse || goesOnBelow || group.length === 1;
  const beforeLast = rows[group[group.length - 2]].number ?? last;
  return afterProse && number <= beforeLast && (goesOnBelow || next === null || between.length > 1);
}

function isFaultyStatement(row: Row, grammar: Grammar): boolean {
  return evidenceOf(row, grammar) >= FAIR && /^\s*\d+ +[A-Z]{2}/.test(row.text) && !isProse(row.text, grammar);
}

/** Drops the sums and other numbered rows that stand before or after the listing, with prose between. */
function withoutForeignEnds(group: number[], rows: readonly Row[], grammar: Grammar): number[] {
  const isBasic = (index: number): boolean =>
    rows[index].kind === "sound" ||
    /^\s*\S+ +[A-Za-z]{2}/.test(rows[index].text) ||
    opensStatement(rows[index].text.replace(/^\s*\d+/, ""), grammar);
  const isApart = (position: number): boolean =>
    rows.slice(group[position - 1] + 1, group[position]).some(({ kind }) => kind === "prose");
  const [start, end] = [group.findIndex(isBasic), group.findLastIndex(isBasic) + 1];
  if (start < 0) return group;
  return group.slice(start > 0 && isApart(start) ? start : 0, end < group.length && isApart(end) ? end : undefined);
}

/** Drops the few lines that an article quotes from its own listing in order to discuss them. */
function withoutQuotations(groups: readonly number[][], rows: readonly Row[]): number[][] {
  const longest = groups.reduce((best, group) => (group.length > best.length ? group : best));
  const squeezed = (index: number): string => rows[index].text.replaceAll(" ", "");
  const printed = new Set(longest.map(squeezed));
  const isQuotation = (group: readonly number[]): boolean =>
    group.length * 2 <= longest.length && group.every((index) => printed.has(squeezed(index)));
  return groups.filter((group) => !isQuotation(group));
}

/** Adds to a group the doubtful rows that belong with it, so that they are reported and not lost. */
function gather(
  group: readonly number[],
  rows: readonly Row[],
  free: { start: number; end: number },
  grammar: Grammar,
): FoundListing {
  const numberAt = (index: number): number => rows[index].number ?? Number.NaN;
  const isStrayLine = ({ kind, text }: Row): boolean =>
    kind === "numbered" && /^\s*\d+ +[^a-z\s][^a-z]*$|^\s*\d+ +[a-z]+$/.test(text) && !isProse(text, grammar);

  let first = group[0];
  while (first > free.start) {
    const row = rows[first - 1];
    const leads = isStrayLine(row) && rows[first].blanksBefore === 0 && numberAt(first - 1) < numberAt(first);
    if (row.kind !== "comment" && !leads) break;
    first--;
  }
  let last = group[group.length - 1];
  while (last + 1 < free.end) {
    const row = rows[last + 1];
    const trails = isStrayLine(row) && row.blanksBefore === 0 && numberAt(last + 1) > numberAt(last);
    if (!trails && (row.kind !== "comment" || free.end < rows.length)) break;
    last++;
  }

  const listing: FoundListing = { rows: rows.slice(first, group[0] + 1), skipped: [], doubts: [] };
  for (const [position, end] of group.slice(1).entries()) {
    const start = group[position];
    for (let index = start + 1; index < end; index++) {
      const isKept = belongs(rows, index, { start, end }, grammar);
      (isKept ? listing.rows : listing.skipped).push(rows[index]);
      const isWedged = end - start === 2 && rows[index].blanksBefore + rows[end].blanksBefore === 0;
      const isDoubt =
        (isWedged && rows[index].kind !== "prose") || mayBeLine(rows[index], numberAt(start), numberAt(end), grammar);
      if (!isKept && (isDoubt || mayBeRestOf(rows[start], rows[index]))) listing.doubts.push(rows[index]);
    }
    listing.rows.push(rows[end]);
  }
  listing.rows = listing.rows.concat(rows.slice(group[group.length - 1] + 1, last + 1));
  const [before, after] = [first > free.start && rows[first - 1], last + 1 < free.end && rows[last + 1]];
  const adjoins = ({ text }: Row, blanks: number): boolean =>
    blanks === 0 || (blanks === 1 && MISSPELT_STATEMENT.test(text) && !isProse(text, grammar));
  if (before && adjoins(before, rows[first].blanksBefore) && mayBeLine(before, -1, numberAt(group[0]), grammar))
    listing.doubts.unshift(before);
  const follows =
    after && adjoins(after, after.blanksBefore) && mayBeLine(after, numberAt(last), Number.POSITIVE_INFINITY, grammar);
  if (after && (follows || mayBeRestOf(rows[last], after))) listing.doubts.push(after);
  const above = rows.slice(Math.max(free.start, first - ROWS_TO_CAPTION), first);
  listing.caption = above.map(({ text }) => CAPTION.exec(text)?.[1].trim()).findLast(Boolean);
  return listing;
}

/** Whether a row that was left out would be a statement, or has a number that fits between these two. */
function mayBeLine(row: Row, above: number, below: number, grammar: Grammar): boolean {
  const { kind, number, text } = row;
  const buried = buriedLineIn(row, grammar) ?? Number.NaN;
  if (buried > above && buried < below) return true;
  const afterSpecks = /^\s*[^\d\s]\D{0,5}(\d+ +[A-Z]{2}.*)/.exec(text)?.[1];
  if (kind !== "comment" && afterSpecks && grammar.judge(afterSpecks).sound) return true;
  if (kind === "comment" || kind === "prose") return false;
  if (number !== null) return number > above && number < below && /^\s*\d+ +[A-Za-z?]/.test(text);
  return kind === "fragment" && (/^\W?\d\d|^\s*[:;,]/.test(text) || grammar.judge(`1 ${text}`).sound);
}

/** A page or a column may end in the middle of DATA, and what is left of the line is still lawful. */
function mayBeRestOf(line: Row, row: Row): boolean {
  return /\bDATA\b/i.test(line.text) && /^\s*,?[-\d.&A-F]+(, ?[-\d.&A-F]+)+,?\s*$/i.test(row.text);
}

/** Whether a row between two lines of a listing is part of it, however faulty. */
function belongs(rows: readonly Row[], index: number, gap: { start: number; end: number }, grammar: Grammar): boolean {
  const { kind, number, text, blanksBefore } = rows[index];
  if (kind === "comment") return true;
  if (kind === "prose") return false;
  const amidProse = rows[index - 1].kind === "prose" && rows[index + 1].kind === "prose";
  if (kind === "fragment") return !amidProse;
  const inOrder = (number ?? 0) > (rows[gap.start].number ?? -1) && (number ?? 0) < (rows[gap.end].number ?? 0);
  const touches = [
    blanksBefore === 0 && rows[index - 1].kind !== "prose",
    rows[index + 1].blanksBefore === 0 && rows[index + 1].kind !== "prose",
  ];
  // A table or another language's listing may stand between two parts of a program; one odd line among them may not.
  if (kind === "other") return inOrder && gap.end - gap.start <= MOST_ODD_LINES + 1;
  const isPageNumber = /^\s*\d+\s*$/.test(text);
  const isListItem = /^\s*\d[.)] /.test(text);
  if (
    inOrder &&
    (isPageNumber || isListItem ? touches.every(Boolean) && gap.end - gap.start === 2 : touches.some(Boolean))
  )
    return true;
  const isSentence = /[a-z]/.test(text) && isProse(text, grammar);
  return !isSentence && !isPageNumber && !isListItem && !amidProse && (inOrder || touches.some(Boolean));
}

/** A file of nothing but numbered rows is meant as a listing, even if no dialect can make anything of it. */
function lastResort(rows: readonly Row[], grammar: Grammar): FoundListing[] {
  const isLine = ({ kind, text }: Row): boolean =>
    kind === "sound" ||
    kind === "damaged" ||
    (kind === "numbered" && /^\s*\d+ +\S/.test(text) && !isProse(text, grammar));
  const lines = rows.filter(isLine).length;
  const comments = rows.filter(({ kind }) => kind === "comment").length;
  const isList = rows.length > 1 && rows.filter(isLine).every(({ text }) => PHRASE.test(text));
  if (isList || lines === 0 || lines * 2 < rows.length - comments) return [];
  return [{ rows: rows.filter((row) => isLine(row) || row.kind === "comment"), skipped: [], doubts: [] }];
}
