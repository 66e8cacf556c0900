/** Turbo-BASIC XL's grammar of statements, where it is not Atari BASIC's. */

import { optional } from "../common/rules.ts";
import type { VariableRole } from "../dialect.ts";
import {
  expression,
  startsString,
  stringLiteral,
  stringValue,
  TURBO_NAME_PATTERN,
  takeVariable,
} from "./expressions.ts";
import type { Scanner } from "./scanner.ts";
import {
  ATARI_GRAMMAR,
  channel,
  comma,
  dimension,
  expectComma,
  lineTarget,
  listOf,
  matchStatement,
  nothing,
  parts,
  printItem,
  printSeparator,
  RULES,
  type Rule,
  restOfLine,
  type StatementGrammar,
  simpleNumeric,
  thenClause,
  twoNumbers,
  unsubscripted,
} from "./statements.ts";
import { STATEMENTS, type StatementName, TOKEN } from "./tokens.ts";
import { TURBO_JUMPS, TURBO_STATEMENT, TURBO_STATEMENTS, type TurboStatementName, turboToken } from "./turbo-tokens.ts";
import { LABEL_MARK } from "./variables.ts";

/** A line's first statement has stored its end and its token. */
const isFirstInLine = (scanner: Scanner): boolean => scanner.bytes.length === 2;

function label(scanner: Scanner, role: VariableRole = "read"): void {
  const typed = scanner.look(TURBO_NAME_PATTERN);
  if (!typed || typed.endsWith("$")) scanner.refuse("the name of a label or a procedure");
  takeVariable(scanner, typed, typed + LABEL_MARK, role);
}

function definition(scanner: Scanner): void {
  if (!isFirstInLine(scanner)) scanner.refuse("a new line", "PROC and # must be the first statement of their line");
  label(scanner, "assign");
}

const orLabel =
  (rule: Rule): Rule =>
  (scanner) =>
    scanner.accept(TOKEN.channel, "punctuation") ? label(scanner) : rule(scanner);

/** A comma may follow the last item. */
const openList =
  (rule: Rule): Rule =>
  (scanner) => {
    do rule(scanner);
    while (comma(scanner) && !scanner.atStatementEnd());
  };

function separator(scanner: Scanner): void {
  if (!printSeparator(scanner)) scanner.refuse('";" or ","');
}

function optionalChannel(scanner: Scanner): void {
  if (scanner.peek() !== "#") return;
  channel(scanner);
  separator(scanner);
}

const variables = openList((scanner) => unsubscripted(scanner, "assign"));

function input(scanner: Scanner): void {
  if (scanner.peek() === '"') {
    stringLiteral(scanner);
    separator(scanner);
  } else {
    optionalChannel(scanner);
  }
  variables(scanner);
}

function put(scanner: Scanner): void {
  optionalChannel(scanner);
  listOf(expression)(scanner);
}

function status(scanner: Scanner): void {
  channel(scanner);
  separator(scanner);
  simpleNumeric(scanner);
}

function condition(scanner: Scanner): void {
  expression(scanner);
  if (!scanner.atStatementEnd()) thenClause(scanner);
}

function computedJump(scanner: Scanner): void {
  expression(scanner);
  if (scanner.acceptAny([TOKEN.goto, TOKEN.gosub], "keyword")) listOf(lineTarget)(scanner);
  else if (scanner.acceptAny(TURBO_JUMPS.map(turboToken), "keyword")) listOf(label)(scanner);
  else scanner.refuse("GOTO, GOSUB, EXEC or GO#");
}

function listRange(scanner: Scanner): void {
  if (startsString(scanner)) {
    stringValue(scanner);
    if (!comma(scanner)) return;
  } else if (scanner.atStatementEnd()) {
    return;
  }
  expression(scanner);
  if (comma(scanner)) optional(expression)(scanner);
}

/** It is a remark; but alone on its line it keeps nothing, not even the line's end. */
function ruledLine(scanner: Scanner): void {
  const rest = scanner.text.slice(scanner.position);
  if (!isFirstInLine(scanner)) restOfLine(scanner, "remark");
  else if (rest !== "") {
    const piece = scanner.take("remark", rest.length);
    const message = "Turbo-BASIC XL keeps nothing after -- at the start of a line; write REM to keep it";
    if (/[^- ]/.test(rest)) scanner.report(piece, "warning", "dropped-text", message);
  }
}

function circle(scanner: Scanner): void {
  threeNumbers(scanner);
  if (scanner.atStatementEnd()) return;
  expectComma(scanner);
  expression(scanner);
}

const threeNumbers = parts(expression, expression, expression);
const transfer = parts(channel, expression, expression);
const onOrOff: Rule = (scanner) => void scanner.acceptAny([TOKEN.plus, TOKEN.minus], "operator");
const sound = optional(RULES.SOUND);
const target = optional(orLabel(lineTarget));

const TURBO_RULES: Record<StatementName | TurboStatementName, Rule> = {
  ...RULES,
  INPUT: input,
  LIST: listRange,
  IF: condition,
  TRAP: orLabel(RULES.TRAP),
  COM: openList(dimension),
  CLOSE: optional(channel),
  DIM: openList(dimension),
  STATUS: status,
  NOTE: parts(channel, simpleNumeric, simpleNumeric),
  POINT: transfer,
  ON: computedJump,
  READ: variables,
  RESTORE: target,
  GET: input,
  PUT: put,
  SOUND: sound,
  DPOKE: twoNumbers,
  MOVE: threeNumbers,
  "-MOVE": threeNumbers,
  "*F": onOrOff,
  REPEAT: nothing,
  UNTIL: expression,
  WHILE: expression,
  WEND: nothing,
  ELSE: nothing,
  ENDIF: nothing,
  BPUT: transfer,
  BGET: transfer,
  FILLTO: twoNumbers,
  DO: nothing,
  LOOP: nothing,
  EXIT: target,
  DIR: optional(stringValue),
  LOCK: stringValue,
  UNLOCK: stringValue,
  RENAME: stringValue,
  DELETE: stringValue,
  PAUSE: expression,
  "TIME$=": stringValue,
  PROC: definition,
  EXEC: label,
  ENDPROC: nothing,
  FCOLOR: expression,
  "*L": onOrOff,
  "--": ruledLine,
  RENUM: threeNumbers,
  DEL: twoNumbers,
  DUMP: optional(stringValue),
  TRACE: onOrOff,
  TEXT: parts(expression, expression, printItem),
  BLOAD: stringValue,
  BRUN: stringValue,
  "GO#": label,
  "#": definition,
  "*B": onOrOff,
  PAINT: twoNumbers,
  CLS: optional(channel),
  DSOUND: sound,
  CIRCLE: circle,
  "%PUT": put,
  "%GET": input,
};

export const TURBO_GRAMMAR: StatementGrammar = {
  rules: TURBO_RULES,
  /** Atari BASIC's names come first, but for END, which would hide ENDIF and ENDPROC. */
  match(scanner) {
    const old = ATARI_GRAMMAR.match(scanner);
    if (old && STATEMENTS[old.token] !== "END") return old;
    return matchStatement(scanner, TURBO_STATEMENTS, TURBO_STATEMENT.first) ?? old;
  },
};
