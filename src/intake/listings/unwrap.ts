import type { Grammar, Judgement } from "../grammar.ts";
import { MAX_LINE_LENGTH } from "../limits.ts";
import { startsLikeSentence } from "../looks.ts";
import { concat, indentOf, offsetIn, slice, type Traced, traceAt } from "../text/traced.ts";
import { kindOf, LAYOUT, type Row, type RowKind } from "./row-kinds.ts";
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

/** What speaks for the next row being the rest of the line. */
interface Evidence {
  /** Of the line so far. */
  before: Judgement;
  unfinished: boolean;
  /** The row before had no room for the next word. */
  full: boolean;
  /** It is full, in a document that is known to wrap its lines. */
  wrapped: boolean;
  /** Joined, the two are sound as far as they go. */
  readsOn: boolean;
  /** Joined, the two are sound and complete, and the line alone is not. */
  mends: boolean;
}

/** A fault this near the end of a row may only mean that the line goes on. */
const UNFINISHED_TAIL = 10;
/** More than two screens. Each join parses the line again. */
const MOST_JOINS = 60;
const MAY_WRAP: readonly RowKind[] = ["sound", "damaged", "numbered"];
/** Web emulators keep a listing inside a JavaScript comment. */
const CLOSES_HOST_COMMENT = /^\s*\*\/[\s});]*$/;
/** As against the rest of a PRINT, which may also start with `;` or `#`. */
const COMMENT_IN_WORDS = /^\s*[;#/]+( [A-Z]?[a-z]+\b[^,;(=$]|\s*$)/;

/** Joins up the lines that a page has wrapped. Every other row comes back as it is. */
export function unwrap(rows: readonly Row[], grammar: Grammar): Row[] {
  const wrapping = measureWrapping(rows);
  const nextSound = nextSoundNumbers(rows);
  const result: Row[] = [];
  for (let index = 0; index < rows.length; index++) {
    let line = rows[index];
    while (MAY_WRAP.includes(line.kind) && index + 1 < rows.length) {
      const next = rows[index + 1];
      const [previous, number, bound] = [line.number ?? -1, next.number ?? -1, nextSound[index + 2]];
      const inSequence = number > previous && (number < bound || bound <= previous);
      // A line's first word may be so long that its number is left alone on the row above.
      const isLoneNumber =
        inSequence && /^\s*\d+$/.test(next.text) && rows[index + 2]?.kind === "fragment" && !wrapping.isHard;
      if (isLoneNumber && grammar.judge(line.text).sound) break;
      const joined = join({ line, lastRow: rows[index], next, inSequence }, wrapping, grammar);
      if (!joined) break;
      line = { ...line, ...joined, sources: [...line.sources, next] };
      index++;
    }
    result.push(line.sources.length > 1 && kindOf(line.text, grammar) === "sound" ? { ...line, kind: "sound" } : line);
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
  if (line.text.length + next.text.length > MAX_LINE_LENGTH || line.sources.length > MOST_JOINS) return null;
  if ((line.wasSplit && next.wasSplit) || CLOSES_HOST_COMMENT.test(next.text)) return null;
  const startsLine = next.kind === "sound" && (!wrapping.isEvident || (inSequence && !/^\s*\d+:/.test(next.text)));
  const isSameParagraph = wrapping.isSpaced && isRestOfParagraph(junction);
  if ((startsLine && !isSameParagraph) || (next.kind === "other" && next.language)) return null;
  if (isMarkedAsContinued(junction, wrapping))
    return concat([slice(line, 0, line.text.length - 1), slice(next, indentOf(next.text))]);
  const before = grammar.judge(line.text);
  if (LAYOUT.test(next.text) && !before.open && !before.absorbs) return null;
  // Numbered prose takes in nothing, but the first row of a wrapped line may be its number and little else.
  const isNumberedProse = line.kind === "numbered" && line.sources.length === 1 && !before.absorbs;
  if (
    isNumberedProse &&
    !((next.kind === "fragment" || /^\s+'/.test(next.text)) && /^\s*\d+( ?[A-Z][^a-z]*)?$/.test(line.text))
  )
    return null;

  const options = joinings(junction, before, wrapping, grammar).map((joined) => ({
    joined,
    after: grammar.judge(joined.text),
  }));
  const shortfall = ({ joined, after }: (typeof options)[number]): number =>
    after.sound ? -1 : joined.text.length - after.reach;
  const { joined, after } = options.reduce((best, option) => (shortfall(option) < shortfall(best) ? option : best));
  if (isSameParagraph) return joined;
  const hangs = wrapping.hangingIndent > indentOf(line.text) + 1 && indentOf(next.text) >= wrapping.hangingIndent;
  const full =
    next.blanksBefore === 0 &&
    (hangs || isFull(lastRow.text, next.text, wrapping.width - (hangs ? wrapping.hangingIndent : 0)));
  const unfinished = before.open || !before.sound;
  const tail = after.open ? joined.text.lastIndexOf('"') : joined.text.trimEnd().length - UNFINISHED_TAIL;
  const mayGoOn = full || unfinished || /^(\s|[:;,])/.test(next.text);
  const evidence: Evidence = {
    before,
    full,
    unfinished,
    wrapped: full && wrapping.isEvident && next.text.length <= wrapping.width,
    readsOn: after.sound || (mayGoOn && after.reach >= tail && (after.open || after.reach > line.text.length + 1)),
    mends: unfinished && after.sound && !after.open && (!before.open || next.text.includes('"')),
  };
  const decide =
    next.blanksBefore > 0 ? continuesAfterGap : looksLikeLine(junction) ? continuesDespiteNumber : continues;
  return decide(junction, evidence, wrapping, grammar) ? joined : null;
}

/** Code that touches the line above, and does not start as a line does: `cae=1`, or `590:IF`. */
function isRestOfParagraph({ next }: Junction): boolean {
  return next.blanksBefore === 0 && !next.wasSplit && (next.kind === "fragment" || /^\d+[:,;)]/.test(next.text));
}

/** zmakebas and ZXText2P end a row with a backslash where its line goes on. */
function isMarkedAsContinued({ line, lastRow, next, inSequence }: Junction, { isHard, width }: Wrapping): boolean {
  if (!/(^|[^\\])\\$/.test(line.text) || next.blanksBefore > 0 || next.kind === "sound") return false;
  if (isHard && lastRow.text.length === width && !/[\s:;,']\\$/.test(line.text)) return false;
  return /^\s/.test(next.text) || (next.kind !== "prose" && !inSequence);
}

function looksLikeLine({ next, inSequence }: Junction): boolean {
  return (
    next.kind === "sound" ||
    next.kind === "damaged" ||
    (next.kind === "numbered" && inSequence && /^\s*\d+ +\S/.test(next.text))
  );
}

/** The ways in which the two may have been one, the likeliest first. */
function joinings(
  { line, lastRow, next }: Junction,
  before: Judgement,
  wrapping: Wrapping,
  grammar: Grammar,
): Traced[] {
  const glued = (glue: string, indent: number): Traced =>
    concat([line, traceAt(glue, offsetIn(line, line.text.length)), slice(next, indent)]);
  const indent = indentOf(next.text);
  const { width, isHard, hangingIndent } = wrapping;
  if (isHard) {
    // Spaces that ended a row, and rows that were all spaces, have often been trimmed away.
    const lost = Math.max(0, width - lastRow.text.length) + next.blanksBefore * (width - hangingIndent);
    const exact = glued(" ".repeat(before.open ? lost : Math.min(lost, 1)), Math.min(indent, hangingIndent));
    if (lost > 0 || before.open) return [exact];
    const [lastWord, nextWord] = [/\b[A-Z]{3,}$/.exec(lastRow.text)?.[0] ?? "", /^[a-z]*/i.exec(next.text)?.[0] ?? ""];
    const endsKeyword =
      !before.absorbs && nextWord !== "" && grammar.isKeyword(lastWord) && !grammar.isKeyword(lastWord + nextWord);
    return endsKeyword ? [glued(" ", indent), exact] : [exact, glued(" ", indent)];
  }
  if (line.text.endsWith(" ")) return [glued("", before.open ? Math.min(indent, hangingIndent) : indent)];
  const [tight, spaced] = [glued("", indent), glued(" ", indent)];
  const brokeInsideWord = lastRow.text.length === width && !lastRow.text.trim().includes(" ");
  const brokeAtMark = !isFull(lastRow.text, next.text, width - hangingIndent) && /[":;,]/.test(seam(line, next));
  return brokeInsideWord || brokeAtMark ? [tight, spaced] : [spaced, tight];
}

/** The characters on either side of a break. */
function seam(line: Row, next: Row): string {
  return line.text.slice(-1) + next.text.trimStart().slice(0, 1);
}

function continuesAfterGap({ lastRow, next, inSequence }: Junction, evidence: Evidence, wrapping: Wrapping): boolean {
  const { before, mends, readsOn } = evidence;
  if (before.open && wrapping.isHard && lastRow.text.length >= wrapping.width - 1) return !inSequence && readsOn;
  return next.kind === "fragment" && (mends || (readsOn && /^\s*:/.test(next.text)));
}

/** A line that is swallowed by a remark or a string would be lost in silence, so this takes good evidence. */
function continuesDespiteNumber({ next, inSequence }: Junction, evidence: Evidence, wrapping: Wrapping): boolean {
  const { before, full, wrapped, unfinished, mends, readsOn } = evidence;
  if (next.kind === "sound") return wrapped && readsOn && (unfinished || (wrapping.isHard && !before.absorbs));
  if (inSequence || next.number === null) return full && (mends || (!before.sound && !before.open && readsOn));
  return (full && mends) || (wrapped && readsOn);
}

function continues(
  { line, lastRow, next }: Junction,
  evidence: Evidence,
  wrapping: Wrapping,
  grammar: Grammar,
): boolean {
  const { before, full, wrapped, unfinished, mends, readsOn } = evidence;
  const isSentence = next.kind === "prose" && startsLikeSentence(next.text) && next.text.trim().length > 1;
  if (mends) return before.open || !isSentence;
  if (next.kind === "comment") return wrapped && readsOn && (unfinished || !COMMENT_IN_WORDS.test(next.text));
  if (before.open) return full || (next.kind === "fragment" && next.text.includes('"'));
  if (wrapped && wrapping.isHard && lastRow.text.length >= wrapping.width - 1 && !isSentence) return true;
  // The row would be a line if it had a number.
  const isStatement = (): boolean => grammar.judge(`1 ${next.text}`).sound;
  if (before.absorbs) {
    const isMoreData = next.kind !== "prose" && /\bDATA\b/i.test(line.text) && !isStatement();
    return (
      isMoreData || wrapped || (full && next.text.length <= wrapping.width + wrapping.hangingIndent && !isSentence)
    );
  }
  if (next.kind === "prose") return wrapped && readsOn && (unfinished || !isSentence);
  if (next.kind === "numbered") return (wrapped && (readsOn || unfinished)) || (unfinished && readsOn);
  const isLinked =
    /([:;,]|\bTHEN|\bELSE)\s*$/.test(line.text) ||
    /^(THEN|ELSE)\b/.test(next.text) ||
    /^[\s:;,]/.test(next.text) ||
    (/^[A-Za-z"(+*/-]/.test(next.text) && !isStatement());
  return (readsOn && (full || unfinished || isLinked)) || (full && !isStatement()) || (wrapped && unfinished);
}
