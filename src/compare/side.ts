/** A program's lines in one spelling, whatever form it came in. */
import type { Dialect, Program } from "../../tokenizers/dialect.ts";
import { headerLine, isHeaderLine } from "../../tokenizers/header.ts";
import { isError } from "../intake/diagnostics.ts";
import { isComment, leadingNumber } from "../intake/line-text.ts";
import { programOf } from "../intake/list-source.ts";
import { listedRows } from "../intake/listed.ts";
import type { ReadLine } from "../intake/picture/reading.ts";
import type { Source } from "../intake/source.ts";
import { type Atom, atomsOf } from "./atoms.ts";

/** Of a reading, only the doubts are needed. */
export type ComparedSource = Omit<Source, "reading"> & { reading?: { lines: Pick<ReadLine, "text" | "doubts">[] } };

export interface Line {
  number: number | null;
  /** As `list` writes it; a line with an error is as it came. */
  listed: string;
  /** What is compared and shown: `listed`, or the comment that spells out a line which is listed as tokens. */
  text: string;
  atoms: Atom[];
  /** Of a line that is listed as tokens: those, with every variable alike. */
  tokens?: string;
  /** Which of the side's `rows` it is. */
  row: number;
  /** Whether it has an error, and so stands as it came. */
  isFaulty?: boolean;
}

export interface Side {
  source: ComparedSource;
  dialect: Dialect;
  /** The listing as it came with its errata applied, or as `list` writes an image's. */
  rows: readonly string[];
  notation: string;
  /** In the order in which they are stored. */
  lines: Line[];
  /** Those that `list` writes. */
  headers: string[];
}

type Spelled = Omit<Line, "atoms"> & { notation?: string };

const UNREADABLE = "\ufffd";

function listedLines(rows: readonly string[]): Spelled[] {
  return rows.flatMap((listed, row) => {
    if (isHeaderLine(listed)) return [];
    const number = leadingNumber(listed);
    const above = rows[row - 1] ?? "";
    // Tokens name variables by their place in a table, which two copies of one program need not share.
    const isSpelledAbove = above.startsWith(`# ${number} `) && !above.includes(UNREADABLE);
    if (!isSpelledAbove) return [{ number, listed, text: listed, row }];
    const tokens = listed.slice(listed.indexOf(":") + 1).replace(/[\dA-F]{2}/g, (byte) => (byte < "80" ? byte : "80"));
    return [{ number, listed, text: above.slice(2), tokens, row }];
  });
}

function headersIn(rows: readonly string[]): string[] {
  return rows.filter((row) => /^# [a-z-]+:/.test(row));
}

/** Gives each stored line the row that made it: the last with its number, or the same place among several. */
function withRows(stored: readonly Spelled[], code: readonly string[], numberOf: RowNumber): Spelled[] {
  const rowsByNumber = new Map<number | null, number[]>();
  for (const [row, text] of code.entries()) {
    if (isHeaderLine(text)) continue;
    const number = numberOf(text);
    const rows = rowsByNumber.get(number);
    if (rows) rows.push(row);
    else rowsByNumber.set(number, [row]);
  }
  return stored
    .toReversed()
    .map((line) => ({ ...line, row: rowsByNumber.get(line.number)?.pop() ?? -1 }))
    .reverse();
}

type RowNumber = (text: string) => number | null;

/** What can be stored is listed, and each row with an error stands as it came, in the place of its number. */
function spellListing(
  dialect: Dialect,
  rows: readonly string[],
  notation: string,
  known?: Program,
): { spelled: Spelled[]; headers: string[] } {
  const code = rows.map((text) => (text.trim() === "" || (isComment(text) && !isHeaderLine(text)) ? "#" : text));
  const numberOf: RowNumber = (text) =>
    /^\s*\d+ [A-Za-z]{2}/.test(text) ? leadingNumber(text) : dialect.parseLine(text, { notation }).number;
  const spell = (program: Program, from: readonly string[]): ReturnType<typeof spellListing> => {
    const { lines } = dialect.list(program);
    return { spelled: withRows(listedLines(lines), from, numberOf), headers: headersIn(lines) };
  };
  if (known) return spell(known, code);

  const errors = dialect.tokenize(code, { notation }).problems.filter(isError);
  // These are put down to a row, but are the whole listing's.
  const faulty = new Set(errors.filter(({ code }) => !code.startsWith("too-")).map(({ lineIndex }) => lineIndex));
  const sound = code.map((text, row) => (faulty.has(row) ? "#" : text));
  const { program, problems } = dialect.tokenize(sound, { notation });
  const alone = (text: string, row: number): Spelled[] =>
    isHeaderLine(text)
      ? []
      : spell(dialect.tokenize([text], { notation }).program, [text]).spelled.map((line) => ({ ...line, row }));
  const { spelled, headers } = problems.some(isError)
    ? { spelled: sound.flatMap(alone), headers: [] }
    : spell(program, sound);

  let place = 0;
  const places = code.map((text) => {
    place = (isHeaderLine(text) ? null : numberOf(text)) ?? place;
    return place;
  });
  const refused = code.flatMap((text, row): Spelled[] =>
    faulty.has(row) && !isHeaderLine(text)
      ? [{ number: numberOf(text), listed: text.trim(), text: text.trim(), row, notation, isFaulty: true }]
      : [],
  );
  return { spelled: [...spelled, ...refused].sort((x, y) => places[x.row] - places[y.row] || x.row - y.row), headers };
}

function withAtoms(spelled: readonly Spelled[], dialect: Dialect): Line[] {
  return spelled.map(({ notation, ...line }) => ({ ...line, atoms: atomsOf(line.text, dialect, notation) }));
}

/** `dialect` lists a stored program in place of the source's own, so that two models' spellings do not differ. */
export function sideOf(source: ComparedSource, dialect: Dialect = source.machine.dialect): Side {
  const { listing, program } = source;
  if (listing) {
    const { corrected, notation } = listing;
    const reader =
      program && dialect.notations.some(({ name }) => name === notation) ? dialect : source.machine.dialect;
    return sideOfRows(source, reader, corrected, notation, program);
  }
  const listed = listedRows(dialect, programOf(source));
  const rows = [headerLine("machine", source.machine.name), ...listed];
  const lines = withAtoms(listedLines(rows), dialect);
  return { source, dialect, rows, notation: dialect.notations[0].name, lines, headers: headersIn(listed) };
}

/** `program` is what the rows make, where that is known. */
export function sideOfRows(
  source: ComparedSource,
  dialect: Dialect,
  rows: readonly string[],
  notation: string,
  program?: Program,
): Side {
  const { spelled, headers } = spellListing(dialect, rows, notation, program);
  return { source, dialect, rows, notation, lines: withAtoms(spelled, dialect), headers };
}
