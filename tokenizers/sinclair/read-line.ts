import { bytesOfHex } from "../bytes.ts";
import type { TokenizedLine } from "../common/lines.ts";
import { matchAt } from "../common/match-at.ts";
import { hasError, problemAt, Refusal } from "../common/problems.ts";
import { describeForeignWord, describeMissingCharacter } from "./expectations.ts";
import { MAX_LINE_NUMBER } from "./language.ts";
import { NO_CODE, readUnits, type Units } from "./notation.ts";
import { type Reading, Scanner } from "./scanner.ts";
import { statements } from "./statements.ts";
import { readUnchecked } from "./unchecked.ts";

export interface ReadLine extends TokenizedLine {
  /** The length to store, where it is not the true one. */
  falseLength?: number;
}

const LARGEST_WORD = 0xffff;
const LINE_NUMBER = /(\s*)(\d*)\s*/y;
const MARKS = /(?:\{LENGTH (\d{1,5})\})?(\{UNENDED\})?(\{UNCHECKED\}|\{RAW ([\dA-F]*)\})?/y;

/** Another BASIC's word later in the statement, as in `DIM a, b AS FLOAT`, is the likely cause of an error. */
function foreignWordAfter({ pieces, language }: Scanner, offset: number): string | undefined {
  for (const { kind, name = "", start } of pieces) {
    if (start < offset) continue;
    if (kind === "separator") break;
    const description = kind === "variable" && describeForeignWord(language, name.toUpperCase());
    if (description) return description;
  }
  return undefined;
}

function scanChecked(text: string, units: Units, reading: Reading): Scanner {
  const scanner = new Scanner(text, units, reading);
  try {
    statements(scanner);
  } catch (thrown) {
    if (!(thrown instanceof Refusal)) throw thrown;
    const { problem } = thrown;
    scanner.problems.push(problem);
    readUnchecked(scanner);
    const cause = foreignWordAfter(scanner, problem.end);
    if (cause && !problem.message.includes(` is not ${scanner.language.title}`)) problem.message += `; ${cause}`;
  }
  return scanner;
}

function scanUnchecked(text: string, units: Units, reading: Reading): Scanner {
  const scanner = new Scanner(text, units, reading);
  readUnchecked(scanner);
  const lost = units.codes.findIndex((code, index) => code === NO_CODE && !units.escaped[index]);
  if (lost >= 0 && !hasError(scanner)) {
    scanner.report("error", "unknown-character", describeMissingCharacter(scanner, lost), lost, lost + 1);
  }
  return scanner;
}

/** A line that fails is tried once more, looking for keywords inside its words. */
function scanEitherWay(text: string, units: Units, reading: Reading): Scanner {
  const scanner = scanChecked(text, units, reading);
  if (reading.splitWords || !hasError(scanner)) return scanner;
  const split = scanChecked(text, units, { ...reading, splitWords: true });
  if (hasError(split)) return scanner;
  split.noteOnce("run-together", "keywords are read here without spaces around them", 0, units.codes.length);
  return split;
}

function numberProblem(number: number | null, isChecked: boolean): string | undefined {
  if (number === null) return "a line must start with its number";
  const largest = isChecked ? MAX_LINE_NUMBER : LARGEST_WORD;
  return number > largest ? `line numbers go up to ${largest}` : undefined;
}

export function readLine(text: string, reading: Reading): ReadLine {
  const { language, notation } = reading;
  const [prefix = "", indent = "", digits = ""] = matchAt(LINE_NUMBER, text, 0) ?? [];
  const [marks = "", length, unended, unchecked, raw = ""] =
    (notation === language.notations[0] && matchAt(MARKS, text, prefix.length)) || [];
  const units = readUnits(text, prefix.length + marks.length, notation, language);
  const scanner = (unchecked ? scanUnchecked : scanEitherWay)(text, units, reading);
  scanner.finish();

  const { pieces, problems } = scanner;
  const bytes = bytesOfHex(raw).concat(scanner.bytes);
  const number = digits ? Number(digits) : null;
  const span = { start: indent.length, end: indent.length + digits.length };
  if (number !== null) pieces.unshift({ kind: "lineNumber", ...span, value: number });
  const message =
    Number(length) > LARGEST_WORD ? `a line's length goes up to ${LARGEST_WORD}` : numberProblem(number, !unchecked);
  if (message) problems.unshift(problemAt(span, "error", "syntax", message));
  if (number === 0) {
    const message = "line 0 cannot be typed on the machine; it is stored as if it had been POKEd there";
    problems.push(problemAt(span, "note", "line-zero", message));
  }
  const isBlank = bytes.length === 0 && !marks;
  if (!unended) bytes.push(language.endOfLine);
  return { number, pieces, problems, bytes, isBlank, falseLength: length ? Number(length) : undefined };
}
