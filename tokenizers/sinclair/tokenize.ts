import type { ListingProblem, Piece, ReadingOptions, Tokenized } from "../dialect.ts";
import { headerEntries, isHeaderLine } from "../header.ts";
import { readHexHeaders } from "../hex-headers.ts";
import { orderLines } from "../line-order.ts";
import { chooseNotation, readProgramHeaders } from "../program-headers.ts";
import type { Language } from "./language.ts";
import { hasError, type ReadLine, readLine } from "./read-line.ts";
import type { Reading } from "./scanner.ts";
import { readToolHeaders } from "./tool-headers.ts";

export const TAIL_KEY = "tail";
/** Headers that each turn off something which helps with a typed listing, but would spoil an exact one. */
export const NAMES_AS_WRITTEN = ["names", "as-written"] as const;
export const ANY_SIZE = ["size", "unchecked"] as const;

interface Entry {
  lineIndex: number;
  line: ReadLine;
}

interface EncodedLine {
  number: number;
  lineIndex: number;
  bytes: number[];
}

const ONCE_A_LISTING = new Set(["lower-case-keyword", "lower-case-text", "run-together"]);

function hasHeader(lines: readonly string[], [key, value]: readonly [string, string]): boolean {
  return headerEntries(lines, key).some((entry) => entry.value === value);
}

function namesIn(pieces: readonly Piece[], which: "read" | "set"): string[] {
  const variables = pieces.filter(({ role }) => role && (role === "read") === (which === "read"));
  return variables.map(({ name = "" }) => name.toUpperCase());
}

/** Only the whole listing shows whether `VAL1` or `pi` is a variable: it is one if some line assigns it. */
function reconsiderNames(entries: Entry[], lines: readonly string[], reading: Reading): void {
  const knownNames = new Set(entries.flatMap(({ line }) => namesIn(line.pieces, "set")));
  const unknownNames = ({ pieces }: ReadLine): string[] =>
    namesIn(pieces, "read").filter((name) => /^\w\w/.test(name) && !knownNames.has(name));
  for (const entry of entries) {
    const text = lines[entry.lineIndex];
    if (hasError(entry.line)) {
      const line = readLine(text, { ...reading, knownNames });
      if (!hasError(line)) entry.line = line;
    }
    const [doubtful] = unknownNames(entry.line);
    if (!doubtful || hasError(entry.line)) continue;
    const line = readLine(text, { ...reading, knownNames, splitWords: true });
    if (hasError(line) || !namesIn(line.pieces, "read").every((name) => knownNames.has(name))) continue;
    const { start = 0, end = 0 } = entry.line.pieces.find(({ name }) => name?.toUpperCase() === doubtful) ?? {};
    const message = `no line assigns a variable ${text.slice(start, end)}, so the keyword in it is read as one`;
    line.problems.push({ severity: "note", code: "keyword-in-name", message, start, end });
    entry.line = line;
  }
}

function problemsOf(entries: readonly Entry[]): ListingProblem[] {
  const seen = new Set<string>();
  const isNew = (code: string): boolean => !seen.has(code) && Boolean(seen.add(code));
  return entries.flatMap(({ line, lineIndex }) =>
    line.problems
      .filter(({ code }) => !ONCE_A_LISTING.has(code) || isNew(code))
      .map((problem) => ({ ...problem, lineIndex })),
  );
}

function encodedLines(entries: readonly Entry[], lines: readonly string[], problems: ListingProblem[]): EncodedLine[] {
  return entries.flatMap(({ line: { number, body, falseLength }, lineIndex }) => {
    if (number === null) return [];
    if (!body) {
      const message = `line ${number} is empty, and so is not stored`;
      problems.push({
        lineIndex,
        start: 0,
        end: lines[lineIndex].length,
        severity: "warning",
        code: "empty-line",
        message,
      });
      return [{ number, lineIndex, bytes: [] }];
    }
    const length = falseLength ?? body.length;
    return [{ number, lineIndex, bytes: [number >> 8, number & 0xff, length & 0xff, length >> 8].concat(body) }];
  });
}

function sizeProblems(stored: readonly EncodedLine[], { capacity, machine }: Language): ListingProblem[] {
  let size = 0;
  let firstOver: EncodedLine | undefined;
  for (const line of stored) {
    size += line.bytes.length;
    if (size > capacity) firstOver ??= line;
  }
  if (!firstOver) return [];
  const { lineIndex, number } = firstOver;
  const message = `the program is too big: it takes ${size} bytes, and the ${machine}'s memory holds ${capacity}, which run out at line ${number}`;
  return [{ lineIndex, start: 0, end: 0, severity: "error", code: "too-big", message }];
}

export function tokenize(language: Language, lines: readonly string[], options?: ReadingOptions): Tokenized {
  const headerProblems: ListingProblem[] = [];
  const reading = { language, notation: chooseNotation(language.notations, lines, options, headerProblems) };
  const headers = { ...readToolHeaders(lines, reading, headerProblems), ...readProgramHeaders(lines, headerProblems) };
  const tail = Array.from(readHexHeaders(TAIL_KEY, lines, headerProblems) ?? []);
  const entries = lines.flatMap((text, lineIndex) =>
    isHeaderLine(text) || text.trim() === "" ? [] : [{ lineIndex, line: readLine(text, reading) }],
  );
  if (!hasHeader(lines, NAMES_AS_WRITTEN)) reconsiderNames(entries, lines, reading);
  const problems = headerProblems.concat(problemsOf(entries));
  const stored = orderLines(encodedLines(entries, lines, problems), lines, problems);
  if (!hasHeader(lines, ANY_SIZE)) problems.push(...sizeProblems(stored, language));
  const bytes = Uint8Array.from(stored.flatMap((line) => line.bytes).concat(tail));
  return { program: { ...headers, bytes }, problems };
}
