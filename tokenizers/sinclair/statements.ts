/** A line's statements, and the rules for those that both machines read alike. */

import { matchAt } from "../common/match-at.ts";
import { optional } from "../common/rules.ts";
import {
  accept,
  acceptItem,
  acceptKeyword,
  expectEquals,
  expectKeyword,
  refuseForeignWord,
  refuseNext,
} from "./expectations.ts";
import {
  endOfShortName,
  expression,
  numberPair,
  numeric,
  refuseLetterForDigit,
  subscripts,
  takeVariable,
  typed,
  variable,
} from "./expressions.ts";
import { takeRemark } from "./literals.ts";
import type { FoundKeyword, Scanner, StatementRule } from "./scanner.ts";
import { endOfName, isDigit, isLetter, wordAt } from "./words.ts";

const ASSIGNMENT = /[a-z][a-z\d]*\$? *(\([^=:]*\) *)?=/iy;

function commandAt(scanner: Scanner): FoundKeyword | undefined {
  const { position, language, reading } = scanner;
  const name = reading.notation.commandKeys?.get(scanner.next);
  const keyed = name && language.keywords.byInitial.get(name[0])?.find(({ keyword }) => keyword.name === name);
  if (keyed) return { keyword: keyed.keyword, end: position + 1, form: "token" };
  refuseForeignWord(scanner);
  return scanner.keywordAt(position);
}

function refuseStatement(scanner: Scanner): never {
  const { position, language } = scanner;
  const word = wordAt(scanner, position);
  const end = position + Math.max(1, word.length);
  if (position === 0 && /\d/.test(scanner.text.charAt(scanner.span(0, 0).start - 1))) refuseLetterForDigit(scanner);
  if (isDigit(scanner.next) && scanner.pieces.at(-1)?.name === "THEN") {
    scanner.refuse(`${language.title} needs a statement after THEN: put GOTO before this line number`);
  }
  if (matchAt(ASSIGNMENT, scanner.units.characters, position)) {
    scanner.refuse(`${language.title} needs LET before an assignment`, position, end);
  }
  if (word) scanner.refuse(`${word} is not a statement of ${language.title}`, position, end);
  return refuseNext(scanner, "a statement");
}

/** Says whether another statement follows at once, as after THEN. */
function statement(scanner: Scanner): boolean {
  const found = commandAt(scanner);
  const rule = found && scanner.language.statements.get(found.keyword.name);
  if (!rule) return refuseStatement(scanner);
  const { keyword, form, end } = found;
  if (form !== "token" && keyword.spaceAfter && isLetter(scanner.units.characters.charAt(end))) {
    const message = `${keyword.name} is read as a keyword, though no space follows it`;
    scanner.noteOnce("run-together", message, scanner.position, end);
  }
  scanner.inLowerCase = form === "lower case";
  scanner.takeKeyword(found);
  rule(scanner);
  return keyword.name === "IF";
}

export function statements(scanner: Scanner): void {
  const { statementsPerLine, machine } = scanner.language;
  const hasColons = statementsPerLine > 1;
  for (let count = 1; scanner.next !== ""; count++) {
    if (hasColons && count > statementsPerLine) scanner.refuse(`a line holds at most ${statementsPerLine} statements`);
    if (scanner.next !== ":" && statement(scanner)) continue;
    if (scanner.next === "") return;
    if (scanner.next !== ":") refuseNext(scanner, "the end of the statement");
    if (!hasColons) scanner.refuse(`the ${machine} allows one statement a line; give the next a line of its own`);
    scanner.take("separator");
  }
}

export function nothing(): void {}

export function stringValue(scanner: Scanner): void {
  typed(scanner, "string");
}

export function lineTarget(scanner: Scanner): void {
  const { pieces } = scanner;
  const first = pieces.length;
  numeric(scanner);
  if (pieces.length === first + 1 && pieces[first].kind === "number") pieces[first].kind = "lineReference";
}

/** AT, TAB or a value. */
export function printItem(scanner: Scanner): void {
  const item = acceptItem(scanner, ["AT", "TAB"]);
  if (item === "AT") numberPair(scanner);
  else if (item === "TAB") numeric(scanner);
  else expression(scanner);
}

/** Items with one or more of `separators` between them. */
export function itemList(scanner: Scanner, separators: string, item: StatementRule): void {
  while (!scanner.atStatementEnd() && scanner.next !== ")") {
    if (accept(scanner, separators)) continue;
    item(scanner);
    if (!accept(scanner, separators)) return;
  }
}

function assignment(scanner: Scanner): void {
  const type = variable(scanner, "assign");
  expectEquals(scanner);
  typed(scanner, type);
}

function loopVariable(scanner: Scanner, role: "loop" | "next"): void {
  const end = Math.max(endOfShortName(scanner), endOfName(scanner, true));
  if (end > scanner.position + 1) {
    scanner.refuse(`a loop's variable is one letter in ${scanner.language.title}`, scanner.position, end);
  }
  takeVariable(scanner, end, role);
}

function loop(scanner: Scanner): void {
  loopVariable(scanner, "loop");
  expectEquals(scanner);
  numeric(scanner);
  expectKeyword(scanner, "TO");
  numeric(scanner);
  if (acceptKeyword(scanner, "STEP")) numeric(scanner);
}

function condition(scanner: Scanner): void {
  numeric(scanner);
  expectKeyword(scanner, "THEN");
}

export function arrayName(scanner: Scanner, role: "dimension" | "read"): void {
  const { position, language } = scanner;
  const end = endOfShortName(scanner);
  const longEnd = endOfName(scanner, true);
  if (longEnd > end) scanner.refuse(`an array's name is one letter in ${language.title}`, position, longEnd);
  takeVariable(scanner, end, role, end === position + 1 ? "()" : "");
}

function dimension(scanner: Scanner): void {
  arrayName(scanner, "dimension");
  subscripts(scanner);
}

export function sameRule(names: string, rule: StatementRule): [string, StatementRule][] {
  return names.split(",").map((name) => [name, rule]);
}

export const COMMON_STATEMENTS: readonly [string, StatementRule][] = [
  ...sameRule("STOP,NEW,CLS,RETURN,COPY", nothing),
  ["LET", assignment],
  ["FOR", loop],
  ["NEXT", (scanner) => loopVariable(scanner, "next")],
  ["IF", condition],
  ["DIM", dimension],
  ["REM", takeRemark],
  ["POKE", numberPair],
  ["PAUSE", numeric],
  ["RUN", optional(lineTarget)],
];
