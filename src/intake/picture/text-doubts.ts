/** The usual misreadings that stay lawful, as any does in a string or a remark. */
import type { Dialect } from "../../../tokenizers/dialect.ts";
import { isFault } from "../line-text.ts";
import type { JoinedLine } from "./wrapping.ts";

/** A doubt about the character at `index` in a line. */
export interface TextDoubt {
  index: number;
  reason: string;
  alternatives: string[];
}

interface Name {
  start: number;
  name: string;
}

interface FreeText {
  start: number;
  text: string;
  isString: boolean;
}

/** A comma that ends the text, stands in a row of them, or is in the middle of a word, as in a file's name. */
const LIKE_STOP = /(?<=[^\s",]),(?= *"?$)|,{3,}|(?<=[A-Za-z]{3}),(?=[A-Za-z]{3})/g;
/** As in `0.5` or `.25`. To doubt every comma between digits would hide the likely ones. */
const LIKE_POINT = /(?<=[ ,;(-]0|[,;]|DATA ?),(?=\d*[1-9]\b)/g;
const WITHOUT_TAIL: Record<string, string> = { ",": ".", ";": ":" };
/** With fewer sure ones than this, which may be specks, the print has not shown what its full stop is like. */
const FEWEST_STOPS = 3;
const SURE = 0.9;
/** Of the lines. Where more leave a string open, it is the author's habit. */
const OPEN_SHARE = 0.1;
const TAILED = "some printers draw a full stop or a colon with a tail";
const PROPORTIONAL = "the type is proportional, so spaces and narrow characters may be missing from this text";
const LIKE_L = "the type is proportional, and may draw l just so";
/** With its quotes. */
const SHORT = 4;
const ITEMS_TO_A_LONE_FRACTION = 40;
const LONE_FRACTION = "nearly all the other numbers in DATA are whole";
/** Programs do have both `A1` and `AI`. */
const SHORTEST_TWIN = 3;
const OPEN = "the string is not closed, so its end may have been missed";

/** `texts` are the lines as they were read. */
export function textDoubts(lines: readonly JoinedLine[], texts: readonly string[], dialect: Dialect): TextDoubt[][] {
  // A machine's own face is known, and its rows are whole.
  const free = texts.map((text, at) => (lines[at].cells[0].row.screen === undefined ? freeTextOf(text, dialect) : []));
  const stops = lines
    .flatMap(({ cells }) => cells.map(({ cell }) => cell.readings[0]))
    .filter(({ text, probability }) => text === "." && probability > SURE);
  const hasTails = stops.length < FEWEST_STOPS && free.flat().some(({ text }) => text.search(LIKE_STOP) >= 0);
  const isOpen = ({ text, isString }: FreeText): boolean => isString && !/."$/.test(text);
  const isHabit = free.flat().filter(isOpen).length > Math.max(2, lines.length * OPEN_SHARE);

  const inText = free.map((pieces, at) =>
    pieces.flatMap((piece) => {
      const { start, text } = piece;
      const doubts = [...(hasTails ? text.matchAll(/[,;]/g) : [])].map(({ 0: mark, index }) => {
        return { index: start + index, reason: TAILED, alternatives: [WITHOUT_TAIL[mark]] };
      });
      const { cells } = lines[at];
      if (isOpen(piece) && (!isHabit || cells[cells.length - 1].row.slack === 0))
        doubts.push({ index: start + text.length - 1, reason: OPEN, alternatives: [] });
      if (cells[0].row.isProportional && (text.length > SHORT || /^" +"$/.test(text)))
        doubts.push({ index: start + 1, reason: PROPORTIONAL, alternatives: [] });
      return doubts;
    }),
  );
  const inNumbers = texts.map((text) => (hasTails ? fractionDoubts(text, dialect) : []));
  const printed = texts.map((text, at) => (lines[at].cells[0].row.screen === undefined ? text : ""));
  const names = printed.map((text) => namesIn(text, dialect));
  const kinds = [nameDoubts(lines, names), twinDoubts(names), inText, inNumbers, loneFractionDoubts(printed)];
  return texts.map((_, at) => kinds.flatMap((doubts) => doubts[at]));
}

/** A crease or a blot takes the tail off a comma, and leaves a fraction among bytes. */
function loneFractionDoubts(texts: readonly string[]): TextDoubt[][] {
  const lists = texts.map((text) => (/^\d+ *DATA[\d ,.-]+$/.test(text) ? text : ""));
  const points = lists.map((text) => [...text.matchAll(/(?<=\d)\.(?=\d)/g)]);
  const areRare = points.flat().length * ITEMS_TO_A_LONE_FRACTION < lists.join().split(/,\s*\d/).length;
  return points.map((found) =>
    (areRare ? found : []).map(({ index }) => ({ index, reason: LONE_FRACTION, alternatives: [","] })),
  );
}

/** Both `skill` and `ski11` are lawful, and each may be set and read, but a program is unlikely to have the two. */
function twinDoubts(names: readonly Name[][]): TextDoubt[][] {
  const shapeOf = (name: string): string => name.replace(/[1lI]/g, "1").replace(/[0Oo]/g, "0");
  const spellings = [...new Set(names.flat().map(({ name }) => name))];
  const twins = new Map(
    spellings.map((name) => {
      const isTwin = (other: string): boolean =>
        shapeOf(other) === shapeOf(name) && other.replace(/\d/g, "").length > name.replace(/\d/g, "").length;
      return [name, name.length >= SHORTEST_TWIN && /[01]/.test(name) ? spellings.find(isTwin) : undefined];
    }),
  );
  return names.map((found) =>
    found.flatMap(({ start, name }) => {
      const twin = twins.get(name) ?? name;
      const reason = `the listing also has the name ${twin}`;
      return [...twin].flatMap((letter, at) =>
        letter === name[at] ? [] : { index: start + at, reason, alternatives: [letter] },
      );
    }),
  );
}

function namesIn(text: string, dialect: Dialect): Name[] {
  return dialect
    .parseLine(text)
    .pieces.flatMap(({ role, start, end }) => (role ? { start, name: text.slice(start, end) } : []));
}

/** The grammar settles `x=0,5`, but not a list that may have one item fewer. */
function fractionDoubts(text: string, dialect: Dialect): TextDoubt[] {
  return [...text.matchAll(LIKE_POINT)]
    .filter(
      ({ index }) => !dialect.parseLine(`${text.slice(0, index)}.${text.slice(index + 1)}`).problems.some(isFault),
    )
    .map(({ index }) => ({ index, reason: TAILED, alternatives: ["."] }));
}

/** Many proportional faces draw `l` as they do `I`. It matters where the program has names in small letters. */
function nameDoubts(lines: readonly JoinedLine[], all: readonly Name[][]): TextDoubt[][] {
  const names = all.map((found, at) => (lines[at].cells[0].row.isProportional ? found : []));
  const hasSmallNames = names.flat().some(({ name }) => /[a-km-z]/.test(name));
  return names.map((pieces) =>
    (hasSmallNames ? pieces : []).flatMap(({ start, name }) =>
      [...name.matchAll(/I/g)].map(({ index }) => ({ index: start + index, reason: LIKE_L, alternatives: ["l"] })),
    ),
  );
}

function freeTextOf(line: string, dialect: Dialect): FreeText[] {
  return dialect
    .parseLine(line)
    .pieces.filter(({ kind }) => kind === "string" || kind === "remark")
    .map(({ start, end, kind }) => ({ start, text: line.slice(start, end), isString: kind === "string" }));
}
