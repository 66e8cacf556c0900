/** The ROM's expression scanner, with its priorities and its check of types. */

import type { VariableRole } from "../dialect.ts";
import { accept, acceptItem, acceptKeyword, expect, refuseForeignWord, refuseNext } from "./expectations.ts";
import { takeNumber, takeString } from "./literals.ts";
import { scanBinary, scanDecimal } from "./numbers.ts";
import type { FoundKeyword, Scanner } from "./scanner.ts";
import { endOfName, isAlphanumeric, isLetter, keywordOrName, startsOperand, wholeKeywordAt } from "./words.ts";

export type ValueType = "number" | "string";

const COMPARISON = 5;
const PRIORITIES: ReadonlyMap<string, number> = new Map([
  ["OR", 2],
  ["AND", 3],
  ...["=", "<", ">", "<=", ">=", "<>"].map((name): [string, number] => [name, COMPARISON]),
  ["+", 6],
  ["-", 6],
  ["*", 8],
  ["/", 8],
  ["^", 10],
  ["**", 10],
]);
const NOT_PRIORITY = 4;
const NEGATION_PRIORITY = 9;
const FUNCTION_PRIORITY = 16;
const DEEPEST_NESTING = 250;
const TAKES_STRING = new Set(["CODE", "LEN"]);
const DIGIT_LOOKALIKES: Readonly<Record<string, string>> = { O: "0", o: "0", I: "1", l: "1", S: "5", B: "8" };

function typeOfName(name: string): ValueType {
  return name.endsWith("$") ? "string" : "number";
}

/** An expression of operators that bind more tightly than `floor`. */
export function expression(scanner: Scanner, floor = 0): ValueType {
  if (++scanner.depth > DEEPEST_NESTING) scanner.refuse("this expression is nested too deeply");
  let type = operand(scanner);
  for (;;) {
    const start = scanner.position;
    const found = scanner.keywordAt(start);
    const name = found?.keyword.name ?? scanner.next;
    const priority = PRIORITIES.get(name) ?? 0;
    if (priority <= floor) break;
    if (type === "string" && priority !== COMPARISON && name !== "+" && name !== "AND") {
      scanner.refuse(`${name} needs a number before it, but this follows a string`, start, found?.end);
    }
    if (found) scanner.takeKeyword(found);
    else scanner.take("operator").name = name;
    typed(scanner, name === "AND" ? "number" : type, priority);
    if (priority === COMPARISON) type = "number";
  }
  scanner.depth--;
  return type;
}

export function typed(scanner: Scanner, wanted: ValueType, floor = 0): void {
  const start = scanner.position;
  const type = expression(scanner, floor);
  if (type !== wanted) scanner.refuse(`a ${wanted} is needed here, but this is a ${type}`, start, scanner.position);
}

export function numeric(scanner: Scanner): void {
  typed(scanner, "number");
}

export function numberPair(scanner: Scanner): void {
  numeric(scanner);
  expect(scanner, ",");
  numeric(scanner);
}

function operand(scanner: Scanner): ValueType {
  while (scanner.next === "+" && scanner.language.hasUnaryPlus) scanner.take("operator").name = "+";

  const { next, position } = scanner;
  if (next === '"') {
    if (!takeString(scanner)) scanner.refuse("this string has no closing quote", position, scanner.position);
    return sliced(scanner, "string");
  }
  if (next === "-") {
    scanner.take("operator").name = "-";
    typed(scanner, "number", NEGATION_PRIORITY);
    return "number";
  }
  if (accept(scanner, "(")) {
    const type = expression(scanner);
    expect(scanner, ")");
    return sliced(scanner, type);
  }
  const literal = scanDecimal(scanner.units.characters, position, scanner.language.numbers);
  if (literal) {
    takeNumber(scanner, literal);
    if (scanner.position === literal.end) refuseLetterForDigit(scanner);
    return "number";
  }
  const found = keywordOrName(scanner);
  if (!found && isLetter(next)) return variable(scanner, "read");
  if (found && startsOperand(found.keyword)) return call(scanner, found);
  return refuseNext(scanner, "a value");
}

export function refuseLetterForDigit(scanner: Scanner): void {
  const digit = DIGIT_LOOKALIKES[scanner.next];
  if (digit && !scanner.keywordAt(scanner.position)) {
    scanner.refuse(`there is a letter ${scanner.next} in this number; is the digit ${digit} meant?`);
  }
}

function call(scanner: Scanner, found: FoundKeyword): ValueType {
  const { name } = found.keyword;
  scanner.takeKeyword(found);
  switch (name) {
    case "RND":
    case "PI":
    case "FREE":
      break;
    case "INKEY$":
      if (!accept(scanner, "#")) return sliced(scanner, "string");
      typed(scanner, "number", FUNCTION_PRIORITY);
      break;
    case "BIN": {
      const { units, position, language, reading } = scanner;
      takeNumber(scanner, scanBinary(units.characters, position, language.numbers, reading.notation.hexadecimalBin));
      break;
    }
    case "FN":
      return sliced(scanner, userFunction(scanner));
    case "STICK":
    case "POINT":
    case "ATTR":
    case "SCREEN$":
      expect(scanner, "(");
      numberPair(scanner);
      expect(scanner, ")");
      return sliced(scanner, typeOfName(name));
    case "NOT":
      typed(scanner, "number", NOT_PRIORITY);
      break;
    case "VAL":
    case "VAL$":
      evaluatedString(scanner);
      break;
    default:
      if (name === "USR" && scanner.language.hasUserGraphics) expression(scanner, FUNCTION_PRIORITY);
      else typed(scanner, TAKES_STRING.has(name) ? "string" : "number", FUNCTION_PRIORITY);
  }
  return typeOfName(name);
}

/** Print cannot show whether a word in a string is a keyword or letters, but to VAL it matters. */
function evaluatedString(scanner: Scanner): void {
  const start = scanner.position;
  const isLiteral = scanner.next === '"';
  typed(scanner, "string", FUNCTION_PRIORITY);
  if (!isLiteral) return;
  const { characters } = scanner.units;
  for (let index = start + 1; index < characters.length && characters[index] !== '"'; index++) {
    const found = isAlphanumeric(characters[index - 1]) ? undefined : wholeKeywordAt(scanner, index);
    if (found?.form !== "capitals") continue;
    const { name } = found.keyword;
    const message = `${name} is stored here as separate characters, which VAL does not take for the keyword; write {${name}} if that is meant`;
    scanner.report("warning", "keyword-in-string", message, index, found.end);
    return;
  }
}

/** Where a name of one letter ends, with its `$` if it has one. */
export function endOfShortName(scanner: Scanner): number {
  if (!isLetter(scanner.next)) refuseNext(scanner, "a name of one letter");
  const following = scanner.afterBlanks(scanner.position + 1);
  return scanner.units.characters[following] === "$" ? following + 1 : scanner.position + 1;
}

function nameUpTo(scanner: Scanner, end: number): string {
  const name = scanner.units.characters.slice(scanner.position, end).replace(/[^a-z\d$]/gi, "");
  return scanner.language.hasLowerCase ? name.toLowerCase() : name.toUpperCase();
}

export function takeVariable(scanner: Scanner, end: number, role: VariableRole, suffix = ""): ValueType {
  const name = nameUpTo(scanner, end);
  const piece = scanner.take("variable", end);
  piece.name = name + suffix;
  piece.role = role;
  return typeOfName(name);
}

export function functionName(scanner: Scanner): ValueType {
  const end = endOfShortName(scanner);
  const name = nameUpTo(scanner, end);
  scanner.take("function", end).name = `FN ${name}`;
  return typeOfName(name);
}

function userFunction(scanner: Scanner): ValueType {
  const type = functionName(scanner);
  expect(scanner, "(");
  if (accept(scanner, ")")) return type;
  do expression(scanner);
  while (accept(scanner, ","));
  expect(scanner, ")");
  return type;
}

/** A string and an array of strings share one name, so neither is given `()`. */
export function variable(scanner: Scanner, role: VariableRole): ValueType {
  const { position } = scanner;
  if (!isLetter(scanner.next)) refuseNext(scanner, "a variable");
  const end = endOfName(scanner, role !== "read");
  const followingIndex = scanner.afterBlanks(end);
  const following = scanner.units.characters[followingIndex];
  if (end > position + 1 && (following === "$" || following === "(")) {
    refuseForeignWord(scanner);
    const cause =
      following === "$" ? "a string's name is one letter" : "no function has this name, and an array's is one letter";
    scanner.refuse(`${cause} in ${scanner.language.title}`, position, end);
  }
  if (following === "$") {
    // Assigning to an element or a slice makes no variable: it needs one that DIM or LET has made.
    const isPart = role === "assign" && scanner.units.characters[scanner.afterBlanks(followingIndex + 1)] === "(";
    takeVariable(scanner, followingIndex + 1, isPart ? "read" : role);
    if (accept(scanner, "(")) slice(scanner, true);
    return sliced(scanner, "string");
  }
  takeVariable(scanner, end, role, following === "(" ? "()" : "");
  if (following === "(") subscripts(scanner);
  return "number";
}

export function subscripts(scanner: Scanner): void {
  expect(scanner, "(");
  do numeric(scanner);
  while (accept(scanner, ","));
  expect(scanner, ")");
}

function sliced(scanner: Scanner, type: ValueType): ValueType {
  while (type === "string" && accept(scanner, "(")) slice(scanner, false);
  return type;
}

/** From after the opening bracket. Either end of a slice may be left out. */
function slice(scanner: Scanner, mayHaveSubscripts: boolean): void {
  let hasRange = false;
  while (scanner.next !== ")") {
    hasRange = acceptItem(scanner, ["TO"]) !== undefined;
    if (hasRange) break;
    numeric(scanner);
    hasRange = acceptKeyword(scanner, "TO");
    if (hasRange || !mayHaveSubscripts || !accept(scanner, ",")) break;
  }
  if (hasRange && scanner.next !== ")") numeric(scanner);
  expect(scanner, ")");
}
