/** Revision C's grammar of statements. */

import { optional, repeated, separated } from "../common/rules.ts";
import type { VariableRole } from "../dialect.ts";
import { END_OF_LINE } from "./atascii.ts";
import {
  COMPARISON,
  expression,
  nameAhead,
  numberLiteral,
  numericVariable,
  startsString,
  stringValue,
  stringVariable,
  subscripts,
  variableName,
} from "./expressions.ts";
import { LINE_HEADER_SIZE } from "./save-file.ts";
import type { Scanner } from "./scanner.ts";
import { STATEMENT, STATEMENTS, type StatementName, TOKEN } from "./tokens.ts";
import { TURBO_STATEMENT } from "./turbo-tokens.ts";

export type Rule = (scanner: Scanner) => void;

export const comma = (scanner: Scanner): boolean => scanner.accept(TOKEN.comma, "punctuation");
export const printSeparator = (scanner: Scanner): boolean =>
  comma(scanner) || scanner.accept(TOKEN.semicolon, "punctuation");
export const expectComma: Rule = (scanner) => scanner.expect(TOKEN.comma, "punctuation");

/** The parts in order, with commas between. */
export const parts = (...rules: Rule[]): Rule => separated(expectComma, rules);
export const listOf = (rule: Rule): Rule => repeated(comma, rule);

export function channel(scanner: Scanner): void {
  scanner.expect(TOKEN.channel, "punctuation");
  expression(scanner);
}

function optionalChannel(scanner: Scanner): void {
  if (scanner.peek() !== "#") return;
  channel(scanner);
  if (!printSeparator(scanner) && !scanner.atStatementEnd()) scanner.refuse('";" or ","');
}

/** TRAP with a number from here on names no line, but turns trapping off. */
const TRAP_OFF = 32768;

export function lineTarget(scanner: Scanner, limit = Number.POSITIVE_INFINITY): void {
  const first = scanner.pieces.length;
  expression(scanner);
  const piece = scanner.pieces[first];
  const isLiteral = scanner.pieces.length === first + 1 && piece.kind === "number";
  if (isLiteral && (piece.value ?? 0) < limit) piece.kind = "lineReference";
}

export function unsubscripted(scanner: Scanner, role: VariableRole): void {
  variableName(scanner, role);
  if (scanner.text[scanner.position] === "(") {
    scanner.refuse("a simple variable", "this statement takes no subscript; use a simple variable, then copy it");
  }
}

export function simpleNumeric(scanner: Scanner, role: VariableRole = "assign"): void {
  if (startsString(scanner)) scanner.refuse("a numeric variable");
  unsubscripted(scanner, role);
}

const numericResult: Rule = (scanner) => numericVariable(scanner, "assign");
const inputList = listOf((scanner) => unsubscripted(scanner, "assign"));

function assignment(scanner: Scanner): void {
  if (nameAhead(scanner).endsWith("$")) {
    stringVariable(scanner, "assign");
    scanner.expect(TOKEN.assignString, "operator");
    stringValue(scanner);
  } else {
    numericVariable(scanner, "assign");
    scanner.expect(TOKEN.assignNumber, "operator");
    expression(scanner);
  }
}

export function dimension(scanner: Scanner): void {
  if (variableName(scanner, "dimension").endsWith("$")) {
    scanner.expect(TOKEN.openStringSize, "punctuation");
    expression(scanner);
    if (scanner.peek() === ",") scanner.refuse('")"', "a string has one size: Atari BASIC has no arrays of strings");
    scanner.expect(TOKEN.close, "punctuation");
  } else {
    if (scanner.text[scanner.position] !== "(") scanner.refuse('"("');
    scanner.expect(TOKEN.openArraySize, "punctuation");
    subscripts(scanner);
  }
}

function forLoop(scanner: Scanner): void {
  simpleNumeric(scanner, "loop");
  scanner.expect(TOKEN.assignNumber, "operator");
  expression(scanner);
  scanner.expect(TOKEN.to, "keyword");
  expression(scanner);
  if (scanner.accept(TOKEN.step, "keyword")) expression(scanner);
}

export function thenClause(scanner: Scanner): void {
  scanner.expect(TOKEN.thenWord, "keyword");
  const target = numberLiteral(scanner);
  if (target) target.kind = "lineReference";
}

function condition(scanner: Scanner): void {
  expression(scanner);
  thenClause(scanner);
}

const SHORTENED_JUMP = /G[OTSU]*\.|GO +(TO|SUB)/y;

function computedJump(scanner: Scanner): void {
  expression(scanner);
  if (!scanner.acceptAny([TOKEN.goto, TOKEN.gosub], "keyword")) {
    const cause = scanner.look(SHORTENED_JUMP) ? "after ON, write GOTO or GOSUB in full, as one word" : undefined;
    scanner.refuse("GOTO or GOSUB", cause);
  }
  listOf(lineTarget)(scanner);
}

export function printItem(scanner: Scanner): void {
  if (startsString(scanner)) {
    const rewind = scanner.checkpoint();
    stringValue(scanner);
    if (!scanner.look(COMPARISON)) return;
    rewind();
  }
  expression(scanner);
}

function printList(scanner: Scanner): void {
  while (!scanner.atStatementEnd()) {
    if (printSeparator(scanner)) continue;
    printItem(scanner);
    if (!scanner.atStatementEnd() && !printSeparator(scanner)) scanner.refuse('";" or "," between the items');
  }
}

function print(scanner: Scanner): void {
  optionalChannel(scanner);
  printList(scanner);
}

function input(scanner: Scanner): void {
  optionalChannel(scanner);
  if (scanner.peek() === '"') scanner.refuse("a variable", "INPUT takes no prompt in Atari BASIC; PRINT it first");
  inputList(scanner);
}

function next(scanner: Scanner): void {
  if (scanner.atStatementEnd()) scanner.refuse("a variable", "NEXT must name its loop's variable in Atari BASIC");
  simpleNumeric(scanner, "next");
  if (scanner.peek() === ",") scanner.refuse('":"', "NEXT takes one variable; give each loop a NEXT of its own");
}

function pointArgument(scanner: Scanner): void {
  if (!nameAhead(scanner)) scanner.refuse("a variable", "POINT takes its sector and byte only from variables");
  numericVariable(scanner, "read");
}

function listRange(scanner: Scanner): void {
  if (startsString(scanner)) {
    stringValue(scanner);
    if (!comma(scanner)) return;
  }
  if (scanner.atStatementEnd()) return;
  expression(scanner);
  if (comma(scanner)) expression(scanner);
}

/** Stores the rest of the line unparsed. */
export function restOfLine(scanner: Scanner, kind: "remark" | "data"): void {
  const { position, text } = scanner;
  scanner.copy(position, text.length);
  scanner.bytes.push(END_OF_LINE);
  if (position < text.length) scanner.take(kind, text.length - position);
}

export const nothing = parts();
export const twoNumbers = parts(expression, expression);
const dimensions = listOf(optional(dimension));
const filePosition = parts(channel, numericResult, numericResult);

export const RULES: Record<StatementName, Rule> = {
  REM: (scanner) => restOfLine(scanner, "remark"),
  DATA: (scanner) => restOfLine(scanner, "data"),
  INPUT: input,
  COLOR: expression,
  LIST: listRange,
  ENTER: stringValue,
  LET: assignment,
  IF: condition,
  FOR: forLoop,
  NEXT: next,
  GOTO: lineTarget,
  "GO TO": lineTarget,
  GOSUB: lineTarget,
  TRAP: (scanner) => lineTarget(scanner, TRAP_OFF),
  BYE: nothing,
  CONT: nothing,
  COM: dimensions,
  CLOSE: channel,
  CLR: nothing,
  DEG: nothing,
  DIM: dimensions,
  END: nothing,
  NEW: nothing,
  OPEN: parts(channel, expression, expression, stringValue),
  LOAD: stringValue,
  SAVE: stringValue,
  STATUS: parts(channel, numericResult),
  NOTE: filePosition,
  POINT: parts(channel, pointArgument, pointArgument),
  XIO: parts(expression, channel, expression, expression, stringValue),
  ON: computedJump,
  POKE: twoNumbers,
  PRINT: print,
  RAD: nothing,
  READ: inputList,
  RESTORE: optional(lineTarget),
  RETURN: nothing,
  RUN: optional(stringValue),
  STOP: nothing,
  POP: nothing,
  "?": print,
  GET: parts(channel, simpleNumeric),
  PUT: parts(channel, expression),
  GRAPHICS: expression,
  PLOT: twoNumbers,
  POSITION: twoNumbers,
  DOS: nothing,
  DRAWTO: twoNumbers,
  SETCOLOR: parts(expression, expression, expression),
  LOCATE: parts(expression, expression, simpleNumeric),
  SOUND: parts(expression, expression, expression, expression),
  LPRINT: printList,
  CSAVE: nothing,
  CLOAD: nothing,
};

interface StatementMatch {
  token: number;
  name: string;
  /** As typed. */
  length: number;
}

export interface StatementGrammar {
  rules: Readonly<Record<string, Rule>>;
  /** The name that comes next. With none, the statement is an assignment. */
  match(scanner: Scanner): StatementMatch | undefined;
}

/** The first name in the table that the text starts with, or that it matches up to a full stop. */
export function matchStatement(
  { text, position }: Scanner,
  names: readonly string[],
  firstToken: number,
): StatementMatch | undefined {
  for (let index = 0; index < names.length; index++) {
    const name = names[index];
    let length = 0;
    while (length < name.length && text.charCodeAt(position + length) === name.charCodeAt(length)) length++;
    if (length < name.length && text[position + length] !== ".") continue;
    return { token: firstToken + index, name, length: Math.min(length + 1, name.length) };
  }
  return undefined;
}

export const ATARI_GRAMMAR: StatementGrammar = {
  rules: RULES,
  match: (scanner) => matchStatement(scanner, STATEMENTS, 0),
};

/** Stores the byte that gives a statement's end, then whatever `fill` stores. */
export function framed<Result>(scanner: Scanner, fill: () => Result): Result {
  const index = scanner.bytes.push(0) - 1;
  const result = fill();
  scanner.bytes[index] = LINE_HEADER_SIZE + scanner.bytes.length;
  return result;
}

/** Parses one statement, and says whether another must follow. */
export function statement(scanner: Scanner, grammar: StatementGrammar): boolean {
  if (scanner.atStatementEnd()) {
    const isAfterThen = scanner.pieces.at(-1)?.name === "THEN";
    const cause = isAfterThen ? undefined : "Atari BASIC allows no empty statement; remove the spare colon";
    scanner.refuse("a line number or a statement", cause);
  }
  return framed(scanner, () => {
    const match = grammar.match(scanner);
    const token = match?.token ?? STATEMENT.impliedLet;
    if (match) scanner.take("keyword", match.length, match.name);
    scanner.bytes.push(token);
    scanner.peek();
    if (match) grammar.rules[match.name](scanner);
    else if (nameAhead(scanner)) assignment(scanner);
    else scanner.refuse("a statement");

    if (token === STATEMENT.rem || token === STATEMENT.data || token === TURBO_STATEMENT.rule) return false;
    const last = scanner.pieces.at(-1);
    if (last?.kind === "keyword" && last.name === "THEN") return true;
    if (scanner.accept(TOKEN.colon, "separator")) return true;
    if (scanner.peek() !== "") scanner.refuse("the end of the statement");
    scanner.bytes.push(TOKEN.endOfLine);
    return false;
  });
}
