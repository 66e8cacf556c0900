import type { MachineDefinition } from "../../machines/definition.ts";
import type { ChecksumScheme } from "../checksums/schemes.ts";
import { agrees, checksumSchemeOf } from "../checksums/verify.ts";
import { isFault } from "../line-text.ts";
import type { Edit } from "../text/traced.ts";
import { type CellLattice, type CellReading, costOfReading, LONG_SHOT, latticeOfCells } from "./cell-lattice.ts";
import { agreementsOf, costOfDiffering } from "./checksum-repairs.ts";
import { Confusions } from "./confusions.ts";
import { rankedInProse } from "./prose-readings.ts";
import { changesOf } from "./search/reading.ts";
import { isFreeText, isName, numberSymbol, SYMBOL, type Token } from "./search/token.ts";
import { type LineReading, Survey } from "./survey.ts";

/** A BASIC line from a picture, with its number: for each character, spaces included, its readings, likeliest first. */
export interface LineOfCells {
  cells: readonly (readonly CellReading[])[];
  /** The checksum that is printed beside it. */
  code?: string;
}

export interface CellDoubt {
  cell: number;
  /** In the line's `text`. */
  start: number;
  end: number;
  /** What else the cell may be, likeliest first. */
  alternatives: string[];
  reason: string;
}

export interface ChosenLine {
  text: string;
  /** What each cell was taken for. Together they are `text`. */
  cells: string[];
  doubts: CellDoubt[];
}

/** A line as it is being settled: what each cell is taken for, and the reason for each doubt by its cell. */
interface Choice {
  cells: string[];
  doubts: Map<number, string>;
}

/** A rival that is no dearer than this, in natural logarithms of the odds, leaves a cell in doubt. */
const DOUBT_MARGIN = { code: 3, digit: 4, prose: 3 };
/** So does another digit of which the recogniser thought this much, whatever usage says. */
const RIVAL_DIGIT = 0.04;
const PLAIN = 0.9;
const NO_KNOWN_CHARACTER = "\uFFFD";
const CLOSE_CALL = "another reading fits nearly as well";

/**
 * Chooses among a recogniser's runners-up by the grammar, the order of the lines, the program's other names and any
 * checksums. What is clearly printed stays, even where it is wrong.
 */
export function chooseReadings(
  machine: MachineDefinition,
  lines: readonly LineOfCells[],
  notation?: string,
): ChosenLine[] {
  const lookalikes = new Confusions();
  const lattices = lines.map(({ cells }) => latticeOfCells(cells, lookalikes));
  const survey = new Survey(machine, notation, { length: lines.length, latticeOf: (index) => lattices[index] });
  const functions = machine.dialect.keywords.flatMap(({ name, kind }) => (kind === "function" ? name : []));
  const choices = survey.lines.map((reading, index) => {
    const choice = choiceOf(reading, lines[index], lattices[index]);
    doubtNearFunctions(choice, reading, lattices[index], survey, functions);
    doubtUnproven(choice, reading, lines[index], lattices[index], survey);
    doubtFaults(choice, lines[index], survey, index);
    return choice;
  });
  const coded = choices.map(({ cells }, index) => ({ text: cells.join(""), code: lines[index].code }));
  const scheme = checksumSchemeOf(coded, notation)?.scheme;
  return choices.map((choice, index) => {
    if (scheme) hearChecksum(choice, lines[index], { scheme, notation, survey, index });
    const offsets = offsetsOf(choice.cells);
    const doubts = [...choice.doubts]
      .sort(([a], [b]) => a - b)
      .map(([cell, reason]) => {
        const alternatives = lines[index].cells[cell]
          .map(({ text }) => text)
          .filter((text) => text !== choice.cells[cell].trim());
        return { cell, start: offsets[cell], end: offsets[cell + 1], alternatives, reason };
      });
    return { text: choice.cells.join(""), cells: choice.cells, doubts };
  });
}

function offsetsOf(cells: readonly string[]): number[] {
  const offsets = [0];
  for (const cell of cells) offsets.push(offsets[offsets.length - 1] + cell.length);
  return offsets;
}

/** A change with no length is of a cell that was taken for a speck, if there is one there. */
function cellOf({ start, end }: Pick<Edit, "start" | "end">, offsets: readonly number[]): number {
  const empty =
    start === end ? offsets.findIndex((offset, cell) => offset === start && offsets[cell + 1] === start) : -1;
  return empty >= 0
    ? empty
    : Math.min(
        offsets.length - 2,
        offsets.findLastIndex((offset) => offset <= start),
      );
}

function choiceOf(
  { numbering, statements }: LineReading,
  { cells: readings }: LineOfCells,
  { offsets }: CellLattice,
): Choice {
  const cells = readings.map(([best]) => best.text);
  const doubts = new Map<number, string>();
  const tokens = statements.flatMap((statement) => statement.tokens);
  const changes = [...numbering.best.changes, ...changesOf(tokens)];
  for (const change of changes.toReversed()) {
    const cell = cellOf(change, offsets);
    const mayBeSpace = change.text === "" && readings[cell].find(({ text }) => text.trim() === "")?.text === " ";
    cells[cell] = change.end === change.start ? change.text + cells[cell] : mayBeSpace ? " " : change.text;
    const chance = readings[cell].find(({ text }) => text.trim() === change.text)?.probability ?? 0;
    const isSameShape = /^(0O|O0)$/.test(readings[cell][0].text + change.text);
    if (change.text !== " " && chance < LONG_SHOT && !isSameShape)
      doubts.set(cell, "the line needs this, though it looks like another");
  }

  const doubtDifferences = (own: readonly Edit[], other: readonly Edit[], margin: number): void => {
    const isIn = (edits: readonly Edit[], { start, text }: Edit): boolean =>
      edits.some((it) => it.start === start && it.text === text);
    for (const edit of [...own.filter((it) => !isIn(other, it)), ...other.filter((it) => !isIn(own, it))]) {
      const cell = cellOf(edit, offsets);
      const isDigits = /^\d\d$/.test(readings[cell][0].text + edit.text);
      if (edit.text !== " " && margin <= (isDigits ? DOUBT_MARGIN.digit : DOUBT_MARGIN.code))
        doubts.set(cell, CLOSE_CALL);
    }
  };
  for (const { reading, margin } of numbering.rivals) doubtDifferences(numbering.best.changes, reading.changes, margin);
  for (const rival of statements.flatMap(({ rivals }) => rivals)) {
    doubtDifferences(changesOf(rival.instead), changesOf(rival.tokens), rival.margin);
  }
  for (const token of tokens.filter(isFreeText)) chooseProse(token, readings, offsets, { cells, doubts });
  for (const [cell, text] of cells.entries()) {
    if (text.includes(NO_KNOWN_CHARACTER))
      doubts.set(cell, "this is no known character, and may be a user-defined graphic");
  }
  return { cells, doubts };
}

function chooseProse(
  token: Token,
  readings: LineOfCells["cells"],
  offsets: readonly number[],
  { cells, doubts }: Choice,
): void {
  const quotes = token.symbol === SYMBOL.string ? 1 : 0;
  const first = offsets.findIndex((offset) => offset >= token.start + quotes);
  const last = offsets.findLastIndex((offset) => offset <= token.end - (token.text.endsWith('"') ? quotes : 0));
  for (let cell = first; cell >= 0 && cell < last; cell++) {
    const [best, next] = rankedInProse(
      readings[cell],
      cells.slice(first, cell).join(""),
      cells.slice(cell + 1, last).join(""),
    );
    const [seen] = readings[cell];
    // A string may be a tune or a map, so what is plainly printed is only doubted.
    const isPlain = best.text !== seen.text && seen.probability >= PLAIN && !/^(0O|O0)$/.test(seen.text + best.text);
    if (isPlain) doubts.set(cell, CLOSE_CALL);
    // A typewriter's l is so like its 1 that the word knows better.
    cells[cell] = isPlain && seen.text + best.text !== "1l" ? seen.text : best.text;
    if (next && next.cost - best.cost <= DOUBT_MARGIN.prose) doubts.set(cell, CLOSE_CALL);
  }
}

/** The grammar proves nothing of a number's digits, nor of a name that no line sets, so the print alone must. */
function doubtUnproven(
  { cells, doubts }: Choice,
  { statements }: LineReading,
  line: LineOfCells,
  { offsets }: CellLattice,
  { usage }: Survey,
): void {
  for (const token of statements.flatMap(({ tokens }) => tokens)) {
    const isUnset = isName(token) && token.text.length === 1 && !usage.names.isSet(token.text);
    if (!isUnset && numberSymbol(token.text) !== token.symbol) continue;
    for (let cell = cellOf({ start: token.start, end: token.start + 1 }, offsets); offsets[cell] < token.end; cell++) {
      const isRival = ({ text, probability }: CellReading): boolean =>
        /^\d$/.test(text) && text !== cells[cell] && probability >= RIVAL_DIGIT;
      if (line.cells[cell].some(isRival)) doubts.set(cell, "it may be another digit");
      else if (isUnset && cells[cell].trim() !== line.cells[cell][0].text)
        doubts.set(cell, "it looks like another character, and no line sets a variable of this name");
    }
  }
}

/** `RWD` is as lawful as `RND`, but no line sets it. */
function doubtNearFunctions(
  { doubts }: Choice,
  { statements }: LineReading,
  { offsets }: CellLattice,
  { usage }: Survey,
  functions: readonly string[],
): void {
  for (const token of statements.flatMap(({ tokens }) => tokens)) {
    const { text, start } = token;
    if (!isName(token) || text.length < 3 || /[a-z]/.test(text) || usage.names.isSet(text)) continue;
    for (const name of functions.filter(({ length }) => length === text.length)) {
      const [at, another] = [...text].flatMap((letter, place) => (letter === name[place] ? [] : place));
      if (at === undefined || another !== undefined) continue;
      const cell = cellOf({ start: start + at, end: start + at + 1 }, offsets);
      doubts.set(cell, `no line sets ${text}, which may be ${name}`);
    }
  }
}

/** A misprint and a misreading that seemed clear cannot be told apart without a look at the page. */
function doubtFaults({ cells, doubts }: Choice, line: LineOfCells, { vocabulary, lines }: Survey, index: number): void {
  const offsets = offsetsOf(cells);
  const { number } = lines[index].numbering.best;
  const before = lines[index - 1]?.numbering.best.number ?? -1;
  if (line.cells.length === 0) return;
  if (number !== null && number <= before) doubts.set(0, `it is out of order after line ${before}`);
  if (lines[index].statements.every(({ isLawful }) => isLawful)) return;
  const fault = vocabulary.parse(cells.join("")).problems.find(isFault);
  if (!fault) return;
  const cell = cellOf({ start: fault.start, end: fault.start + 1 }, offsets);
  doubts.set(cell, fault.message);
  // A parser notices a mistake only after it has passed it.
  const earlier = cells.findLastIndex((text, at) => at < cell && text.trim() !== "");
  if (earlier < 0) return;
  const isLessSure = line.cells[earlier][0].probability < line.cells[cell][0].probability;
  if (isLessSure || /^[-+*/^<>]$/.test(cells[earlier])) doubts.set(earlier, fault.message);
}

function hearChecksum(
  choice: Choice,
  { cells: readings, code }: LineOfCells,
  { scheme, notation, survey, index }: { scheme: ChecksumScheme; notation?: string; survey: Survey; index: number },
): void {
  if (code === undefined) return;
  const text = choice.cells.join("");
  if (agrees(scheme, { text, code }, notation)) {
    choice.doubts.clear();
    return;
  }
  const offsets = offsetsOf(choice.cells);
  const edits = readings.flatMap((cell, at) =>
    cell.map((reading) => ({
      edit: { start: offsets[at], end: offsets[at + 1], text: reading.text },
      cost: costOfReading(cell, reading),
    })),
  );
  const checksum = { scheme, code, notation };
  const [best, next] = agreementsOf(index, text, edits, checksum, survey);
  const margin = best
    ? Math.min(costOfDiffering(text, checksum), next?.cost ?? Number.POSITIVE_INFINITY) - best.cost
    : 0;
  if (margin <= 0) {
    choice.doubts.set(0, `the line does not give its code, ${code}`);
    return;
  }
  const cell = cellOf(best.edit, offsets);
  choice.cells[cell] = best.edit.text;
  if (margin > DOUBT_MARGIN.code) choice.doubts.clear();
  else choice.doubts.set(cell, `the line then gives its code, ${code}, but that may be chance`);
}
