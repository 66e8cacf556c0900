/**
 * Revision C's grammar of expressions. The ROM tries alternatives and backs up; looking a word ahead makes the same
 * choices in linear time. Tokens stay in the order typed, so precedence plays no part.
 */

import type { Piece, VariableRole } from "../dialect.ts";
import { scanNumber } from "./bcd.ts";
import type { Scanner } from "./scanner.ts";
import {
  BINARY_OPERATORS,
  FUNCTIONS,
  JOINING_WORDS,
  LOGICAL_WORDS,
  STRING_COMPARISONS,
  spellingOf,
  TOKEN,
} from "./tokens.ts";

export const NAME = /[A-Z][A-Z0-9]*\$?/y;
const STRING_FUNCTION = /(?:STR|CHR)\$(?= *\()/y;
const NUMERIC_FUNCTION = new RegExp(`(?:${FUNCTIONS.filter((name) => !name.endsWith("$")).join("|")})(?= *\\()`, "y");
const STRING_ARGUMENT = ["ASC", "VAL", "LEN", "ADR"];
/** With no operand after it, NOT is the name of a variable. */
const NOT = /NOT(?![:;<=>]|$)/y;
const OPERATOR_START = /[-+*/^<=>AO]/y;
export const COMPARISON = /[<=>]/y;

const RESERVED_WORDS = [...[...JOINING_WORDS, ...LOGICAL_WORDS].map((token) => spellingOf(token) ?? ""), ...FUNCTIONS];
/** A name may start with a reserved word, and even be one, unless the next character's code is below that of "0". */
const RESERVED = new RegExp(`(?:${RESERVED_WORDS.join("|").replaceAll("$", "\\$")})(?=[^0-\\uffff])`, "y");

/** Each level stores two brackets, so no line that fits goes this deep. */
const MAX_DEPTH = 128;

export function startsString(scanner: Scanner): boolean {
  return scanner.peek() === '"' || scanner.look(NAME).endsWith("$");
}

/** Takes a variable's name, and gives it as stored: an array's ends in "(". */
export function variableName(scanner: Scanner, role: VariableRole): string {
  const typed = scanner.look(NAME);
  if (!typed) scanner.refuse("a variable");
  const reserved = scanner.look(RESERVED);
  if (reserved) {
    const isFunction = FUNCTIONS.includes(reserved);
    const cause = isFunction ? `${reserved} is a function: it needs brackets, and cannot name a variable` : undefined;
    scanner.refuse(role === "read" ? "a value" : "a variable", cause);
  }
  const isArray = !typed.endsWith("$") && scanner.text[scanner.position + typed.length] === "(";
  const piece = scanner.take("variable", typed.length, isArray ? `${typed}()` : typed);
  piece.role = role;
  const name = isArray ? `${typed}(` : typed;
  scanner.variables.push({ byteIndex: scanner.bytes.length, name, piece });
  scanner.bytes.push(TOKEN.firstVariable);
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

export function numberLiteral(scanner: Scanner): Piece | undefined {
  scanner.peek();
  const number = scanNumber(scanner.text, scanner.position);
  if (!number) return undefined;
  if (!number.bytes) scanner.refuse("a number", "this number is too large: the limit is 9.99999999E+97");
  scanner.bytes.push(TOKEN.number, ...number.bytes);
  const piece = scanner.take("number", number.end - scanner.position);
  piece.value = number.value;
  return piece;
}

/** The end of the line closes a string too. */
export function stringLiteral(scanner: Scanner): void {
  const start = scanner.position + 1;
  const quote = scanner.text.indexOf('"', start);
  const end = quote < 0 ? scanner.text.length : quote;
  scanner.bytes.push(TOKEN.string, end - start);
  scanner.copy(start, end);
  scanner.take("string", end - scanner.position + (quote < 0 ? 0 : 1));
}

function call(scanner: Scanner, name: string, depth: number): void {
  scanner.expect(TOKEN.firstFunction + FUNCTIONS.indexOf(name), "function");
  scanner.expect(TOKEN.openArguments, "punctuation");
  if (STRING_ARGUMENT.includes(name)) stringValue(scanner, depth + 1);
  else expression(scanner, depth + 1);
  while (name === "USR" && scanner.accept(TOKEN.innerComma, "punctuation")) expression(scanner, depth + 1);
  scanner.expect(TOKEN.close, "punctuation");
}

export function stringValue(scanner: Scanner, depth = 0): void {
  if (!startsString(scanner)) scanner.refuse("a string");
  const name = scanner.look(STRING_FUNCTION);
  if (scanner.peek() === '"') stringLiteral(scanner);
  else if (name) call(scanner, name, depth);
  else stringVariable(scanner, "read", depth);
}

function stringComparison(scanner: Scanner, depth: number): void {
  stringValue(scanner, depth);
  if (!scanner.acceptAny(STRING_COMPARISONS, "operator")) {
    scanner.refuse("a comparison", "a string stands where a number is needed; compare it, or use VAL, ASC or LEN");
  }
  stringValue(scanner, depth);
}

/** Revision C allows one unary operator; a second sign can only be part of a number. */
function operand(scanner: Scanner, depth: number): void {
  if (scanner.look(NOT)) scanner.expect(TOKEN.not, "operator");
  else if (!scanner.accept(TOKEN.unaryMinus, "operator")) scanner.accept(TOKEN.unaryPlus, "operator");

  if (scanner.accept(TOKEN.open, "punctuation")) {
    expression(scanner, depth + 1);
    scanner.expect(TOKEN.close, "punctuation");
  } else if (startsString(scanner)) {
    stringComparison(scanner, depth);
  } else if (scanner.look(NAME)) {
    const name = scanner.look(NUMERIC_FUNCTION);
    if (name) call(scanner, name, depth);
    else numericVariable(scanner, "read", depth);
  } else if (!numberLiteral(scanner)) {
    scanner.refuse("a value");
  }
}

export function expression(scanner: Scanner, depth = 0): void {
  if (depth > MAX_DEPTH) scanner.refuse("fewer brackets", "these brackets are nested too deeply for one line");
  do operand(scanner, depth);
  while (scanner.look(OPERATOR_START) && scanner.acceptAny(BINARY_OPERATORS, "operator"));
}
