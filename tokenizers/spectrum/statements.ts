import { optional, repeated, separated } from "../common/rules.ts";
import { accept, acceptItem, acceptKeyword, expect, expectEquals, refuseNext } from "../sinclair/expectations.ts";
import {
  endOfShortName,
  expression,
  functionName,
  numberPair,
  numeric,
  takeVariable,
  typed,
  variable,
} from "../sinclair/expressions.ts";
import type { SinclairKeyword } from "../sinclair/keywords.ts";
import { ZERO_BYTES } from "../sinclair/literals.ts";
import type { Scanner, StatementRule } from "../sinclair/scanner.ts";
import {
  arrayName,
  COMMON_STATEMENTS,
  itemList,
  lineTarget,
  nothing,
  printItem,
  sameRule,
  stringValue,
} from "../sinclair/statements.ts";
import { isLetter, keywordOrName, startsOperand } from "../sinclair/words.ts";
import { COLOUR_WORDS } from "./control-codes.ts";

const PRINT_SEPARATORS = ";,'";

function refuseDrive(scanner: Scanner, statement: string): void {
  const drive = scanner.next === "!" ? "a 128K's RAM disk" : "an Interface 1 or a disk interface";
  scanner.refuse(`${statement} needs ${drive}: it is not ${scanner.language.title}`);
}

export const commaSeparated = (...rules: StatementRule[]): StatementRule =>
  separated((scanner) => expect(scanner, ","), rules);
const oneOrMore = (rule: StatementRule): StatementRule => repeated((scanner) => accept(scanner, ","), rule);

function outputItem(scanner: Scanner): void {
  if (accept(scanner, "#") || acceptItem(scanner, COLOUR_WORDS)) numeric(scanner);
  else printItem(scanner);
}

function print(scanner: Scanner): void {
  itemList(scanner, PRINT_SEPARATORS, outputItem);
}

function startsItem(keyword: SinclairKeyword): boolean {
  return startsOperand(keyword) || ["AT", "TAB", ...COLOUR_WORDS].includes(keyword.name);
}

function inputItem(scanner: Scanner): void {
  if (accept(scanner, "(")) {
    print(scanner);
    expect(scanner, ")");
  } else if (acceptItem(scanner, ["LINE"])) {
    const start = scanner.position;
    if (variable(scanner, "assign") !== "string")
      scanner.refuse("LINE needs a string variable", start, scanner.position);
  } else if (isLetter(scanner.next) && !keywordOrName(scanner, startsItem)) {
    variable(scanner, "assign");
  } else {
    outputItem(scanner);
  }
}

function input(scanner: Scanner): void {
  if (scanner.atStatementEnd()) refuseNext(scanner, "something to input");
  itemList(scanner, PRINT_SEPARATORS, inputItem);
}

function plot(scanner: Scanner): void {
  while (acceptItem(scanner, COLOUR_WORDS)) {
    numeric(scanner);
    if (!accept(scanner, ";,")) refuseNext(scanner, '";"');
  }
  numberPair(scanner);
}

function draw(scanner: Scanner): void {
  plot(scanner);
  if (accept(scanner, ",")) numeric(scanner);
}

function listing(scanner: Scanner): void {
  if (accept(scanner, "#")) {
    numeric(scanner);
    if (!accept(scanner, ";,")) return;
  }
  numeric(scanner);
}

/** Each parameter gets a slot, in which a call leaves its argument. */
function parameter(scanner: Scanner): void {
  takeVariable(scanner, endOfShortName(scanner), "parameter");
  scanner.hideNumber(ZERO_BYTES, "at once");
}

function definition(scanner: Scanner): void {
  const type = functionName(scanner);
  expect(scanner, "(");
  const first = scanner.pieces.length;
  if (scanner.next !== ")") oneOrMore(parameter)(scanner);
  const parameters = new Set(scanner.pieces.slice(first).map(({ name }) => name));
  expect(scanner, ")");
  expectEquals(scanner);
  typed(scanner, type);
  for (const piece of scanner.pieces.slice(first)) {
    if (piece.kind === "variable" && parameters.has(piece.name)) piece.role = "parameter";
  }
}

export const TAPE_COMMANDS = ["SAVE", "LOAD", "VERIFY", "MERGE"];

export function tape(command: string): StatementRule {
  const isSave = command === "SAVE";
  return (scanner) => {
    if (scanner.next === "*" || scanner.next === "!") refuseDrive(scanner, `${command} ${scanner.next}`);
    stringValue(scanner);
    if (command === "MERGE" || acceptKeyword(scanner, "SCREEN$")) return;
    if (acceptKeyword(scanner, "DATA")) {
      arrayName(scanner, command === "LOAD" ? "dimension" : "read");
      expect(scanner, "(");
      expect(scanner, ")");
    } else if (acceptKeyword(scanner, "CODE")) {
      if (isSave) {
        numberPair(scanner);
      } else if (!scanner.atStatementEnd()) {
        numeric(scanner);
        if (accept(scanner, ",")) numeric(scanner);
      }
    } else if (isSave && acceptKeyword(scanner, "LINE")) {
      lineTarget(scanner);
    }
  };
}

export const SPECTRUM_STATEMENTS: ReadonlyMap<string, StatementRule> = new Map([
  ...COMMON_STATEMENTS,
  ...sameRule(`BORDER,CLOSE #,${COLOUR_WORDS.join()}`, numeric),
  ...sameRule("GO TO,GO SUB", lineTarget),
  ...sameRule("RANDOMIZE,CLEAR", optional(numeric)),
  ...sameRule("BEEP,OUT", numberPair),
  ...sameRule("PRINT,LPRINT", print),
  ...sameRule("LIST,LLIST", optional(listing)),
  ...sameRule("FORMAT,ERASE", stringValue),
  ...TAPE_COMMANDS.map((command): [string, StatementRule] => [command, tape(command)]),
  ["CONTINUE", nothing],
  ["RESTORE", optional(lineTarget)],
  ["INPUT", input],
  ["READ", oneOrMore((scanner) => variable(scanner, "assign"))],
  ["DATA", oneOrMore(expression)],
  ["DEF FN", definition],
  ["PLOT", plot],
  ["DRAW", draw],
  ["CIRCLE", commaSeparated(plot, numeric)],
  ["OPEN #", commaSeparated(numeric, stringValue)],
  ["MOVE", commaSeparated(stringValue, stringValue)],
  ["CAT", optional((scanner) => refuseDrive(scanner, "CAT with anything after it"))],
]);
