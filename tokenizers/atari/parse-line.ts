/** One line of a listing, to its pieces, its problems and its stored form. */

import { bytesOfHex, isHex } from "../bytes.ts";
import type { TokenizedLine } from "../common/lines.ts";
import { hasError } from "../common/problems.ts";
import type { LineProblem, Span } from "../dialect.ts";
import { scanNumber } from "./bcd.ts";
import { diagnose } from "./diagnosis.ts";
import { type AtariNotation, typedLine, UNKNOWN } from "./notations.ts";
import { skipStatement } from "./recovery.ts";
import { LINE_HEADER_SIZE } from "./save-file.ts";
import { Refusal, Scanner, type VariableUse } from "./scanner.ts";
import { ATARI_GRAMMAR, framed, restOfLine, statement } from "./statements.ts";
import { MAX_LINE_NUMBER, MAX_LINE_SIZE, STATEMENT } from "./tokens.ts";
import { TURBO_GRAMMAR } from "./turbo-statements.ts";

export interface CompiledLine extends TokenizedLine {
  variables: VariableUse[];
}

/** How LIST starts a line that BASIC refused. */
export const ERROR_PREFIX = "ERROR-   ";
const ERROR_LINE = /ERROR- {1,3}|ERROR-$/y;
const RAW_TOKENS = /\{TOKENS:[0-9A-F ]+\} *$/y;
/** A line with more faults than this is not BASIC, and naming them all would help no one. */
const MAX_SYNTAX_ERRORS = 8;

/** The ROM reads it like any number, and rounds it. */
function lineNumber(scanner: Scanner): number | null {
  const scanned = /\d/.test(scanner.peek()) ? scanNumber(scanner.text, scanner.position) : undefined;
  if (!scanned) {
    scanner.report(scanner.ahead(1), "error", "line-number", "a line must start with its number");
    return null;
  }
  const piece = scanner.take("lineNumber", scanned.end - scanner.position);
  piece.value = Math.round(scanned.value);
  if (piece.value > MAX_LINE_NUMBER) {
    scanner.report(piece, "error", "line-number", `line numbers go up to ${MAX_LINE_NUMBER}`);
  } else if (!/^\d+$/.test(scanner.text.slice(piece.start, piece.end))) {
    const message = `BASIC reads all of this as the line number, ${piece.value}; put a space after the number`;
    scanner.report(piece, "warning", "line-number", message);
  }
  return piece.value;
}

function statements(scanner: Scanner): void {
  for (let more = true, errors = 0; more; ) {
    scanner.peek();
    const start = scanner.position;
    const firstPiece = scanner.pieces.length;
    try {
      more = statement(scanner, scanner.isTurbo ? TURBO_GRAMMAR : ATARI_GRAMMAR);
    } catch (refusal) {
      if (!(refusal instanceof Refusal)) throw refusal;
      if (errors++ < MAX_SYNTAX_ERRORS && scanner.text[refusal.position] !== UNKNOWN) {
        const diagnosis = diagnose(scanner, refusal, start, firstPiece);
        scanner.report(diagnosis, "error", "syntax", diagnosis.message);
      }
      more = skipStatement(scanner);
    }
  }
}

function lineBody(scanner: Scanner): void {
  const raw = scanner.look(RAW_TOKENS);
  const digits = raw.slice(raw.indexOf(":") + 1, raw.indexOf("}"));
  const tokens = raw && isHex(digits) && bytesOfHex(digits);
  const errorPrefix = scanner.look(ERROR_LINE);
  if (tokens) {
    for (const token of tokens) scanner.bytes.push(token);
    scanner.take("data", raw.trimEnd().length);
  } else if (errorPrefix) {
    const piece = scanner.take("keyword", errorPrefix.trimEnd().length, ERROR_PREFIX.trimEnd());
    scanner.position = piece.start + errorPrefix.length;
    const message =
      "BASIC refused this line when it was typed, and stops at it with error 17; correct it and drop ERROR-";
    scanner.report(piece, "warning", "syntax", message);
    framed(scanner, () => {
      scanner.bytes.push(STATEMENT.error);
      restOfLine(scanner, "remark");
    });
  } else {
    statements(scanner);
  }
}

/** What BASIC accepts but the author may not have meant, and what we accept though BASIC would not. */
function remarks(scanner: Scanner): void {
  const { text, typed, pieces } = scanner;
  const lower =
    text !== typed &&
    !scanner.isTurbo &&
    pieces.find(({ name, start, end }) => name !== undefined && text.slice(start, end) !== typed.slice(start, end));
  if (lower) {
    const doubt = typed.slice(lower.start, lower.end) === "l" ? ", and this l may be a misread 1" : "";
    const message = `lower case was read as capitals; the Atari itself would refuse it${doubt}`;
    scanner.report(lower, "note", "lower-case", message);
  }
  for (const { kind, name, start, end } of pieces) {
    if (kind !== "keyword" || (name !== "PRINT" && name !== "REM" && name !== "DATA") || text[end - 1] === ".")
      continue;
    const rest = /^[A-Z0-9]+\$?(?==)/.exec(text.slice(end))?.[0];
    if (!rest) continue;
    const message = `${name}${rest} is read as ${name} ${rest}; to assign to it, write LET ${name}${rest}`;
    scanner.report({ start, end: end + rest.length }, "note", "keyword-prefix", message);
  }
}

/** Characters that come from one escape all start where it does, so a span is widened to whole escapes. */
function moveToSource(spans: readonly Span[], offsets: readonly number[]): void {
  for (const span of spans) {
    let end = span.end;
    while (end > span.start && offsets[end] === offsets[end - 1]) end++;
    span.start = offsets[span.start];
    span.end = offsets[end];
  }
}

export function tooLong(bytes: readonly number[]): string {
  const size = LINE_HEADER_SIZE + bytes.length;
  return `this line takes ${size} bytes as tokens, and the limit is ${MAX_LINE_SIZE} (error 14); split it`;
}

export function compileLine(source: string, notation: AtariNotation, isTurbo: boolean): CompiledLine {
  const characterProblems: LineProblem[] = [];
  const { characters, offsets } = typedLine(source, notation, characterProblems);
  const scanner = new Scanner(characters, isTurbo);
  const number = lineNumber(scanner);
  if (scanner.peek() !== "") lineBody(scanner);
  const { bytes, pieces, problems, variables } = scanner;
  if (scanner.isOverfull && !hasError(scanner)) {
    scanner.report({ start: 0, end: characters.length }, "error", "line-too-long", tooLong(bytes));
  }
  remarks(scanner);
  if (offsets) moveToSource([...pieces, ...problems], offsets);
  return {
    number,
    pieces,
    problems: [...characterProblems, ...problems],
    bytes,
    isBlank: bytes.length === 0,
    variables,
  };
}
