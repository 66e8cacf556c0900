import { MAX_LINE_LENGTH } from "../limits.ts";
import { concat, indentOf, offsetIn, slice, type Traced, traceAt } from "../text/traced.ts";
import type { Grammar, Judgement } from "./grammar.ts";
import { kindOf, type Row, startsLikeSentence } from "./rows.ts";
import { isFull, measureWrapping, type Wrapping } from "./wrapping.ts";

/** A place where a line may go on in the next row. */
interface Junction {
  line: Row;
  /** The last row of `line`, as it stood on the page. */
  lastRow: Row;
  next: Row;
  /** Whether `next` starts with a number that would be in order as the next line's. */
  inSequence: boolean;
}

/** A fault this near the end of a row may only mean that the line goes on. */
const UNFINISHED_TAIL = 10;
/** As against the rest of a PRINT, which may also start with `;` or `#`. */
const COMMENT_IN_WORDS = /^\s*[;#/]+( [A-Z]?[a-z]+\b[^,;(=$]|\s*$)/;

/** Joins up the lines that a page has wrapped. Every other row comes back as it is. */
export function unwrap(rows: readonly Row[], grammar: Grammar): Row[] {
  const wrapping = measureWrapping(rows);
  const nextSound = nextSoundNumbers(rows);
  const result: Row[] = [];
  for (let index = 0; index < rows.length; index++) {
    let line = rows[index];
    while (line.kind !== "prose" && line.kind !== "comment" && line.kind !== "fragment" && index + 1 < rows.length) {
      const next = rows[index + 1];
      const [previous, number, bound] = [line.number ?? -1, next.number ?? -1, nextSound[index + 2]];
      const inSequence = number > previous && (number < bound || bound <= previous);
      const joined = join({ line, lastRow: rows[index], next, inSequence }, wrapping, grammar);
      if (!joined) break;
      line = { ...line, ...joined, joins: line.joins + 1 };
      index++;
    }
    result.push(line.joins > 0 && kindOf(line.text, grammar) === "sound" ? { ...line, kind: "sound" } : line);
  }
  return result;
}

function nextSoundNumbers(rows: readonly Row[]): number[] {
  const numbers = new Array<number>(rows.length + 1).fill(Number.POSITIVE_INFINITY);
  for (let index = rows.length - 1; index >= 0; index--) {
    const { kind, number } = rows[index];
    numbers[index] = kind === "sound" && number !== null ? number : numbers[index + 1];
  }
  return numbers;
}

function join(junction: Junction, wrapping: Wrapping, grammar: Grammar): Traced | null {
  const { line, lastRow, next, inSequence } = junction;
  if (line.text.length + next.text.length > MAX_LINE_LENGTH) return null;
  if (next.kind === "sound" && (inSequence || !wrapping.isEvident)) return null;
  // zmakebas and ZXText2P mark a line that goes on.
  if (/(^|[^\\])\\$/.test(line.text) && next.kind !== "sound" && next.blanksBefore === 0 && !inSequence) {
    return concat([slice(line, 0, line.text.length - 1), slice(next, indentOf(next.text))]);
  }
  const before = grammar.judge(line.text);
  // Numbered prose must not take in the rows below it, but the first row of a wrapped remark can look like it.
  if (line.kind === "numbered" && !before.absorbs && line.joins === 0 && !/^\s*\d+ ?[A-Z]+[^a-z]*$/.test(line.text)) {
    return null;
  }
  const options = joinings(junction, before, wrapping).map((joined) => ({ joined, after: grammar.judge(joined.text) }));
  const shortfall = ({ joined, after }: (typeof options)[number]): number =>
    after.sound ? -1 : joined.text.length - after.reach;
  const { joined, after } = options.reduce((best, option) => (shortfall(option) < shortfall(best) ? option : best));
  const full = next.blanksBefore === 0 && isFull(lastRow.text, next.text, wrapping.width);
  return continues(junction, { before, after, joined: joined.text, full }, wrapping, grammar) ? joined : null;
}

/** The ways in which the two may have been one, the likeliest first. */
function joinings({ line, lastRow, next }: Junction, before: Judgement, wrapping: Wrapping): Traced[] {
  const glued = (glue: string, indent: number): Traced =>
    concat([line, traceAt(glue, offsetIn(line, line.text.length)), slice(next, indent)]);
  const indent = indentOf(next.text);
  const { width, isHard, hangingIndent } = wrapping;
  if (isHard) {
    // Spaces that ended a row, and rows that were all spaces, have often been trimmed away.
    const lost = Math.max(0, width - lastRow.text.length) + next.blanksBefore * (width - hangingIndent);
    const exact = glued(" ".repeat(before.open ? lost : Math.min(lost, 1)), Math.min(indent, hangingIndent));
    return lost === 0 && !before.open ? [exact, glued(" ", indent)] : [exact];
  }
  if (line.text.endsWith(" ")) return [glued("", before.open ? Math.min(indent, hangingIndent) : indent)];
  const [tight, spaced] = [glued("", indent), glued(" ", indent)];
  const brokeInsideWord = lastRow.text.length === width && !lastRow.text.trim().includes(" ");
  const brokeAtMark = !isFull(lastRow.text, next.text, width) && /[":;,]/.test(seam(line, next));
  return brokeInsideWord || brokeAtMark ? [tight, spaced] : [spaced, tight];
}

/** The characters on either side of a break. */
function seam(line: Row, next: Row): string {
  return line.text.slice(-1) + next.text.trimStart().slice(0, 1);
}

interface Evidence {
  before: Judgement;
  after: Judgement;
  joined: string;
  /** Whether the row before had no room for the next word. */
  full: boolean;
}

function continues(junction: Junction, evidence: Evidence, wrapping: Wrapping, grammar: Grammar): boolean {
  const { line, lastRow, next, inSequence } = junction;
  const { before, after, joined, full } = evidence;
  const unfinished = before.open || !before.sound;
  const tail = after.open ? joined.lastIndexOf('"') : joined.trimEnd().length - UNFINISHED_TAIL;
  const readsOn = after.sound || (after.reach >= tail && (after.open || after.reach >= line.text.length));
  const mends = unfinished && after.sound && !after.open && (!before.open || next.text.includes('"'));
  const wrapped = full && wrapping.isEvident && next.text.length <= wrapping.width;

  if (next.blanksBefore > 0) {
    if (before.open && wrapping.isHard && lastRow.text.length >= wrapping.width - 1) return !inSequence && readsOn;
    return next.kind === "fragment" && (mends || (readsOn && /^\s*:/.test(next.text)));
  }
  if (next.kind === "sound") return wrapped && unfinished && readsOn;
  if (next.kind === "damaged" || (next.kind === "numbered" && inSequence && /^\s*\d+ +\S/.test(next.text))) {
    if (inSequence || next.number === null) return full && (mends || (!before.sound && !before.open && readsOn));
    return (full && mends) || (wrapped && readsOn);
  }
  if (mends) return next.kind !== "prose" || before.open || !startsLikeSentence(next.text);
  if (next.kind === "comment") return wrapped && readsOn && (unfinished || !COMMENT_IN_WORDS.test(next.text));
  if (before.open) return full || (next.kind === "fragment" && next.text.includes('"'));
  if (before.absorbs) {
    const isMoreData = next.kind !== "prose" && /\bDATA\b/i.test(line.text) && !isStatement(next, grammar);
    return isMoreData || wrapped || (full && next.text.length <= wrapping.width && !startsLikeSentence(next.text));
  }
  if (next.kind === "prose") return wrapped && readsOn && (unfinished || !startsLikeSentence(next.text));
  if (next.kind === "numbered") return (wrapped && (readsOn || unfinished)) || (unfinished && readsOn);
  return readsOn || (full && !isStatement(next, grammar)) || (wrapped && unfinished);
}

/** Whether the row would be a line if it had a number. */
function isStatement(row: Row, grammar: Grammar): boolean {
  return grammar.judge(`1 ${row.text}`).sound;
}
