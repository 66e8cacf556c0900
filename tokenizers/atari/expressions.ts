/**
 * Revision C's grammar of expressions. The ROM tries alternatives and backs up; looking a word ahead makes the same
 * choices in linear time. Tokens stay in the order typed, so precedence plays no part. Turbo-BASIC XL's
 * grammar is the same, with more words and constants.
 */

import type { Piece, VariableRole } from "../dialect.ts";
import { type ScannedNumber, scanNumber } from "./bcd.ts";
import type { Scanner } from "./scanner.ts";
import {
  BINARY_OPERATORS,
  FUNCTIONS,
  JOINING_WORDS,
  LOGICAL_WORDS,
  STRING_COMPARISONS,
  spellingOf,
  TOKEN,
  tokenOf,
} from "./tokens.ts";
import { TURBO_FUNCTIONS, TURBO_OPERANDS, TURBO_OPERATORS, TURBO_TOKEN, turboToken } from "./turbo-tokens.ts";

export const TURBO_NAME_PATTERN = /[A-Z_][A-Z0-9_]*\$?/y;
const STRING_ARGUMENT = ["ASC", "VAL", "LEN", "ADR", "DEC", "INSTR", "UINSTR"];
/** With no operand after it, NOT is the name of a variable. */
const NOT = /NOT(?![:;<=>]|$)/y;
const OPERATOR_START = /[-+*/^<=>AO&!DEM]/y;
export const COMPARISON = /[<=>]/y;

/** Turbo-BASIC XL's words that need no brackets. Each also matches the start of a longer name. */
const BARE_NUMBER = /TIME(?!\$)|%[0-3]|ERR|ERL|RND(?! *\()/y;
const BARE_STRING = /INKEY\$|TIME\$/y;
const HEX_NUMBER = /\$ *(0*[\dA-F]{1,4})/y;
/** Our own way to write a constant that holds its sign, as tools store them. A typed minus is an operator. */
const SIGNED_NUMBER = /\{-(\d+\.?\d*)(E[-+]?\d\d?)?\}/y;

const anyOf = (words: readonly string[], after = ""): RegExp =>
  new RegExp(`(?:${words.join("|").replaceAll("$", "\\$")})${after}`, "y");

interface Words {
  name: RegExp;
  functions: readonly string[];
  numericFunction: RegExp;
  stringFunction: RegExp;
  reserved: RegExp;
  operators: readonly number[];
}

function wordsOf(name: RegExp, functions: readonly string[], others: readonly string[], operators: number[]): Words {
  const calls = (areStrings: boolean): RegExp =>
    anyOf(
      functions.filter((word) => word.endsWith("$") === areStrings),
      "(?= *\\()",
    );
  const joining = [...JOINING_WORDS, ...LOGICAL_WORDS].map((token) => spellingOf(token) ?? "");
  return {
    name,
    functions,
    numericFunction: calls(false),
    stringFunction: calls(true),
    reserved: anyOf([...joining, ...functions, ...others]),
    operators: [...BINARY_OPERATORS, ...operators],
  };
}

const ATARI_WORDS = wordsOf(/[A-Z][A-Z0-9]*\$?/y, FUNCTIONS, [], []);
const TURBO_WORDS = wordsOf(
  TURBO_NAME_PATTERN,
  [...FUNCTIONS, ...TURBO_FUNCTIONS],
  TURBO_OPERANDS,
  TURBO_OPERATORS.map(turboToken),
);

export const wordsFor = ({ isTurbo }: Scanner): Words => (isTurbo ? TURBO_WORDS : ATARI_WORDS);

/** The name that comes next, with its `$`, or "". */
export const nameAhead = (scanner: Scanner): string => scanner.look(wordsFor(scanner).name);

/** Each level stores two brackets, so no line that fits goes this deep. */
const MAX_DEPTH = 128;

export function startsString(scanner: Scanner): boolean {
  return scanner.peek() === '"' || nameAhead(scanner).endsWith("$");
}

/** A name may start with a reserved word, and even be one, unless the next character's code is below that of "0". */
export function takeVariable(scanner: Scanner, typed: string, name: string, role: VariableRole): void {
  const words = wordsFor(scanner);
  const reserved = scanner.look(words.reserved);
  if (reserved && scanner.text[scanner.position + reserved.length] < "0") {
    const isFunction = words.functions.includes(reserved);
    const cause = isFunction ? `${reserved} is a function: it needs brackets, and cannot name a variable` : undefined;
    scanner.refuse(role === "read" ? "a value" : "a variable", cause);
  }
  const piece = scanner.take("variable", typed.length, name.replace("(", "()"));
  piece.role = role;
  scanner.variables.push({ byteIndex: scanner.bytes.length, name, piece });
  scanner.bytes.push(TOKEN.firstVariable);
}

/** Takes a variable's name, and gives it as stored: an array's ends in "(". */
export function variableName(scanner: Scanner, role: VariableRole): string {
  const typed = nameAhead(scanner);
  if (!typed) scanner.refuse("a variable");
  const isArray = !typed.endsWith("$") && scanner.text[scanner.position + typed.length] === "(";
  const name = isArray ? `${typed}(` : typed;
  takeVariable(scanner, typed, name, role);
  return name;
}

/** One or two numbers and the closing bracket. */
export function subscripts(scanner: Scanner, depth = 0): void {
  expression(scanner, depth + 1);
  if (scanner.accept(TOKEN.innerComma, "punctuation")) expression(scanner, depth + 1);
  scanner.expect(TOKEN.close, "punctuation");
}

export function numericVariable(scanner: Scanner, role: VariableRole, depth = 0): void {
  if (startsString(scanner)) scanner.refuse("a numeric variable");
  if (!variableName(scanner, role).endsWith("(")) return;
  scanner.expect(TOKEN.openArray, "punctuation");
  subscripts(scanner, depth);
}

export function stringVariable(scanner: Scanner, role: VariableRole, depth = 0): void {
  variableName(scanner, role);
  if (scanner.accept(TOKEN.openSubstring, "punctuation")) subscripts(scanner, depth);
}

function turboNumber(scanner: Scanner): ScannedNumber | undefined {
  const hex = scanner.look(HEX_NUMBER);
  const written = hex || scanner.look(SIGNED_NUMBER);
  const number = written && scanNumber(hex ? `${Number.parseInt(hex.slice(1), 16)}` : written.slice(1, -1), 0);
  return number ? { ...number, end: scanner.position + written.length } : undefined;
}

export function numberLiteral(scanner: Scanner): Piece | undefined {
  const isHex = scanner.peek() === "$";
  const number = (scanner.isTurbo && turboNumber(scanner)) || scanNumber(scanner.text, scanner.position);
  if (!number) return undefined;
  if (!number.bytes) scanner.refuse("a number", "this number is too large: the limit is 9.99999999E+97");
  scanner.bytes.push(isHex ? TURBO_TOKEN.hexNumber : TOKEN.number, ...number.bytes);
  const piece = scanner.take("number", number.end - scanner.position);
  piece.value = number.value;
  return piece;
}

/** The end of the line closes a string too. In Turbo-BASIC XL two quotes stand for one. */
export function stringLiteral(scanner: Scanner): void {
  const { text, bytes } = scanner;
  const sizeIndex = bytes.push(TOKEN.string, 0) - 1;
  let end = scanner.position;
  for (let isDoubled = true; isDoubled; ) {
    const start = end + 1;
    const quote = text.indexOf('"', start);
    isDoubled = scanner.isTurbo && quote >= 0 && text[quote + 1] === '"';
    end = quote < 0 ? text.length : quote + 1;
    scanner.copy(start, quote < 0 || isDoubled ? end : quote);
  }
  bytes[sizeIndex] = bytes.length - sizeIndex - 1;
  scanner.takeTo("string", end);
}

function bareWord(scanner: Scanner, pattern: RegExp): boolean {
  const word = scanner.isTurbo ? scanner.look(pattern) : "";
  return word !== "" && scanner.accept(turboToken(word), "function");
}

function call(scanner: Scanner, name: string, depth: number): void {
  scanner.expect(tokenOf(name), "function");
  scanner.expect(TOKEN.openArguments, "punctuation");
  if (STRING_ARGUMENT.includes(name)) stringValue(scanner, depth + 1);
  else expression(scanner, depth + 1);
  if (name.endsWith("INSTR")) {
    scanner.expect(TOKEN.innerComma, "punctuation");
    stringValue(scanner, depth + 1);
    if (scanner.accept(TOKEN.innerComma, "punctuation")) expression(scanner, depth + 1);
  }
  while (name === "USR" && scanner.accept(TOKEN.innerComma, "punctuation")) expression(scanner, depth + 1);
  scanner.expect(TOKEN.close, "punctuation");
}

export function stringValue(scanner: Scanner, depth = 0): void {
  if (!startsString(scanner)) scanner.refuse("a string");
  const name = scanner.look(wordsFor(scanner).stringFunction);
  if (scanner.peek() === '"') stringLiteral(scanner);
  else if (name) call(scanner, name, depth);
  else if (!bareWord(scanner, BARE_STRING)) stringVariable(scanner, "read", depth);
}

function stringComparison(scanner: Scanner, depth: number): void {
  stringValue(scanner, depth);
  if (!scanner.acceptAny(STRING_COMPARISONS, "operator")) {
    scanner.refuse("a comparison", "a string stands where a number is needed; compare it, or use VAL, ASC or LEN");
  }
  stringValue(scanner, depth);
}

function unaryOperator(scanner: Scanner): boolean {
  if (scanner.look(NOT)) return scanner.accept(TOKEN.not, "operator");
  return scanner.accept(TOKEN.unaryMinus, "operator") || scanner.accept(TOKEN.unaryPlus, "operator");
}

/** Revision C allows one unary operator; a second sign can only be part of a number. Turbo-BASIC XL allows any. */
function operand(scanner: Scanner, depth: number): void {
  while (unaryOperator(scanner) && scanner.isTurbo);
  if (bareWord(scanner, BARE_NUMBER)) return;
  if (scanner.accept(TOKEN.open, "punctuation")) {
    expression(scanner, depth + 1);
    scanner.expect(TOKEN.close, "punctuation");
  } else if (startsString(scanner)) {
    stringComparison(scanner, depth);
  } else if (nameAhead(scanner)) {
    const name = scanner.look(wordsFor(scanner).numericFunction);
    if (name) call(scanner, name, depth);
    else numericVariable(scanner, "read", depth);
  } else if (!numberLiteral(scanner)) {
    scanner.refuse("a value");
  }
}

export function expression(scanner: Scanner, depth = 0): void {
  if (depth > MAX_DEPTH) scanner.refuse("fewer brackets", "these brackets are nested too deeply for one line");
  do operand(scanner, depth);
  while (scanner.look(OPERATOR_START) && scanner.acceptAny(wordsFor(scanner).operators, "operator"));
}
