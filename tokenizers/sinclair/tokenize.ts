import { wordBytes } from "../bytes.ts";
import { type Entered, enterLines, type Placed, readLines, reportLines } from "../common/lines.ts";
import type { Listing, Switch } from "../common/listing.ts";
import { hasError, problemAt } from "../common/problems.ts";
import type { Piece, Program } from "../dialect.ts";
import type { SinclairNotation } from "./notation.ts";
import { type ReadLine, readLine } from "./read-line.ts";
import type { Grammar, Reading } from "./scanner.ts";
import { HEAD_LENGTH } from "./stored-lines.ts";
import { readToolHeaders } from "./tool-headers.ts";

export const TAIL_KEY = "tail";
/** Each turns off something which helps with a typed listing, but would spoil an exact one. */
export const NAMES_AS_WRITTEN: Switch = ["names", "as-written"];
export const ANY_SIZE: Switch = ["size", "unchecked"];

const ONCE_A_LISTING = new Set(["lower-case-keyword", "lower-case-text", "run-together"]);

function namesIn(pieces: readonly Piece[], which: "read" | "set"): string[] {
  const variables = pieces.filter(({ role }) => role && (role === "read") === (which === "read"));
  return variables.map(({ name = "" }) => name.toUpperCase());
}

function reconsider(text: string, first: ReadLine, reading: Reading, knownNames: ReadonlySet<string>): ReadLine {
  // A 48K program may have a variable whose name the 2068 took for a function.
  const takesNameForFree = knownNames.has("FREE") && first.pieces.some(({ name }) => name === "FREE");
  const line = hasError(first) || takesNameForFree ? readLine(text, { ...reading, knownNames }) : first;
  if (hasError(line)) return first;
  const doubtful = namesIn(line.pieces, "read").find((name) => /^\w\w/.test(name) && !knownNames.has(name));
  if (!doubtful) return line;
  const split = readLine(text, { ...reading, knownNames, splitWords: true });
  if (hasError(split) || !namesIn(split.pieces, "read").every((name) => knownNames.has(name))) return line;
  const { start = 0, end = 0 } = line.pieces.find(({ name }) => name?.toUpperCase() === doubtful) ?? {};
  const message = `no line assigns a variable ${text.slice(start, end)}, so the keyword in it is read as one`;
  split.problems.push(problemAt({ start, end }, "note", "keyword-in-name", message));
  return split;
}

/** Only the whole listing shows whether `VAL1` or `pi` is a variable: it is one if some line assigns it. */
function reconsiderNames(lines: readonly Placed<ReadLine>[], { rows }: Listing, reading: Reading): void {
  const knownNames = new Set(lines.flatMap(({ pieces }) => namesIn(pieces, "set")));
  for (const line of lines) Object.assign(line, reconsider(rows[line.lineIndex], line, reading, knownNames));
}

function checkSize(lines: readonly Entered<ReadLine>[], listing: Listing, { capacity, machine }: Grammar): void {
  let size = 0;
  let firstOver: Entered<ReadLine> | undefined;
  for (const line of lines) {
    size += HEAD_LENGTH + line.bytes.length;
    if (size > capacity) firstOver ??= line;
  }
  if (!firstOver) return;
  const message = `the program is too big: it takes ${size} bytes, and the ${machine}'s memory holds ${capacity}, which run out at line ${firstOver.number}`;
  listing.report(firstOver.lineIndex, "error", "too-big", message, { start: 0, end: 0 });
}

function storedLine({ number, bytes, falseLength }: Entered<ReadLine>): number[] {
  return [number >> 8, number & 0xff].concat(wordBytes(falseLength ?? bytes.length), bytes);
}

export function assemble(language: Grammar, listing: Listing, notation: SinclairNotation): Omit<Program, "name"> {
  const reading = { language, notation };
  const headers = readToolHeaders(listing, reading);
  const tail = listing.bytes(TAIL_KEY) ?? [];
  const lines = readLines(listing, (text) => readLine(text, reading));
  if (!listing.has(NAMES_AS_WRITTEN)) reconsiderNames(lines, listing, reading);
  reportLines(listing, lines, ({ code }) => ONCE_A_LISTING.has(code));
  const entered = enterLines(listing, lines);
  if (!listing.has(ANY_SIZE)) checkSize(entered, listing, language);
  return { ...headers, bytes: Uint8Array.from([...entered.flatMap(storedLine), ...tail]) };
}
