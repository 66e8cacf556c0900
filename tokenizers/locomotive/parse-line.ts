import type { TokenizedLine } from "../common/lines.ts";
import type { LineProblem, Piece } from "../dialect.ts";
import { checkGrammar } from "./grammar.ts";
import type { Version } from "./keywords.ts";
import { MAX_WORD } from "./numbers.ts";
import { type Scanner, scan } from "./scanner.ts";
import { MAX_TOKENS } from "./stored-lines.ts";
import type { ScanOptions } from "./text-scanner.ts";

interface LineOptions extends ScanOptions {
  /** Lets through what only a POKE could have made: line 0, and more tokens than BASIC's buffer holds. */
  unchecked?: boolean;
}

const MAX_TYPED_LENGTH = 255;
const LINE_NUMBER = /^([ \t]*)(\d+) ?/;
const MODELS = { "1.0": "BASIC 1.0 (the CPC 464)", "1.1": "BASIC 1.1 (the CPC 6128)" };
/** Without one of these words, whatever BASIC 1.1 refuses as a statement is no better in 1.0. */
const MAY_NEED_1_0 = /copychr\$|cursor|dec\$|derr|fill|frame|graphics|mask/i;

const isFault = ({ code }: LineProblem): boolean => code === "syntax" || code === "type-mismatch";
const overlap = (first: LineProblem, second: LineProblem): boolean =>
  first.start <= second.end && second.start <= first.end;

function parseBody(text: string, start: number, options: ScanOptions): Scanner {
  const scanned = scan(text, start, options);
  if (!scanned.hasRawTokens && scanned.bytes.length <= MAX_TOKENS) {
    const known = scanned.problems.slice();
    const fresh = (problem: LineProblem): boolean =>
      !known.some((other) => other.start === problem.start && other.code !== "overflow");
    scanned.problems.push(...checkGrammar(text, scanned.pieces, options.version).filter(fresh));
  }
  return scanned;
}

function needsOtherModel(text: string, { start, end }: Pick<Piece, "start" | "end">, other: Version): LineProblem {
  const subject = start < end ? `"${text.slice(start, end)}" here` : "this";
  return { start, end, severity: "warning", code: "needs-other-model", message: `${subject} needs ${MODELS[other]}` };
}

/** Where the other version reads the line better, the faults that it does not share are put down to the model. */
function blameModel(text: string, start: number, problems: LineProblem[], options: ScanOptions): LineProblem[] {
  const faults = problems.filter(isFault);
  if (faults.length === 0 || (options.version === "1.1" && !MAY_NEED_1_0.test(text))) return problems;
  const other = options.version === "1.0" ? "1.1" : "1.0";
  const otherFaults = parseBody(text, start, { ...options, version: other }).problems.filter(isFault);
  if (otherFaults.length >= faults.length) return problems;
  return problems.map((problem) =>
    isFault(problem) && problem.severity === "warning" && !otherFaults.some((fault) => overlap(fault, problem))
      ? needsOtherModel(text, problem, other)
      : problem,
  );
}

/** To BASIC 1.0 the function DERR is just a variable, so reading it is no error, and gives 0. */
function derrProblems(text: string, pieces: readonly Piece[]): LineProblem[] {
  const uses = pieces.filter(({ kind, name }) => kind === "variable" && name === "DERR");
  return uses.every(({ role }) => role === "read") ? uses.map((use) => needsOtherModel(text, use, "1.1")) : [];
}

function lengthProblems(text: string, tokenCount: number, { escapes, unchecked }: LineOptions): LineProblem[] {
  const line = { start: 0, end: text.length, code: "line-too-long" };
  if (tokenCount > MAX_TOKENS && !unchecked) {
    const message = `the line takes ${tokenCount} bytes, and BASIC has room for ${MAX_TOKENS}; split it`;
    return [{ ...line, severity: "error", message }];
  }
  if (text.length <= MAX_TYPED_LENGTH) return [];
  const typedLength = (escapes ? text.replace(/\{[^{}]*\}/g, "?") : text).length;
  const message = `the line is stored whole, but a CPC takes only ${MAX_TYPED_LENGTH} of its ${typedLength} characters`;
  return typedLength > MAX_TYPED_LENGTH ? [{ ...line, severity: "note", message }] : [];
}

export function tokenizeLine(text: string, options: LineOptions): TokenizedLine {
  const [prefix = "", indent = "", digits] = LINE_NUMBER.exec(text) ?? [];
  const number = digits === undefined ? null : Number(digits);
  const body = parseBody(text, prefix.length, options);
  const { pieces, bytes } = body;
  const problems = blameModel(text, prefix.length, body.problems, options);
  if (options.version === "1.0") problems.push(...derrProblems(text, pieces));
  problems.push(...lengthProblems(text, bytes.length, options));
  if (number === null) {
    const message = "the line does not start with a line number";
    problems.unshift({ start: 0, end: text.length, severity: "error", code: "missing-line-number", message });
  } else {
    const span = { start: indent.length, end: indent.length + digits.length };
    pieces.unshift({ kind: "lineNumber", ...span, value: number });
    if (number > MAX_WORD || (number === 0 && !options.unchecked)) {
      const message = `line numbers run from 1 to ${MAX_WORD}`;
      problems.unshift({ ...span, severity: "error", code: "bad-line-number", message });
    }
  }
  return { number, pieces, problems, bytes, isBlank: text.slice(prefix.length).trim() === "" };
}
