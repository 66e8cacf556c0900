/** The token tables of Atari BASIC. A statement starts with a statement token; all that follows is operands. */

import { TURBO_OPERANDS } from "./turbo-tokens.ts";

/** By token. The ROM searches them in this order, which decides what an abbreviation means. */
// biome-ignore format: a table
export const STATEMENTS = [
  "REM", "DATA", "INPUT", "COLOR", "LIST", "ENTER", "LET", "IF",
  "FOR", "NEXT", "GOTO", "GO TO", "GOSUB", "TRAP", "BYE", "CONT",
  "COM", "CLOSE", "CLR", "DEG", "DIM", "END", "NEW", "OPEN",
  "LOAD", "SAVE", "STATUS", "NOTE", "POINT", "XIO", "ON", "POKE",
  "PRINT", "RAD", "READ", "RESTORE", "RETURN", "RUN", "STOP", "POP",
  "?", "GET", "PUT", "GRAPHICS", "PLOT", "POSITION", "DOS", "DRAWTO",
  "SETCOLOR", "LOCATE", "SOUND", "LPRINT", "CSAVE", "CLOAD",
] as const;

export type StatementName = (typeof STATEMENTS)[number];

export const STATEMENT = { rem: 0x00, data: 0x01, impliedLet: 0x36, error: 0x37 } as const;

export const TOKEN = {
  number: 0x0e,
  string: 0x0f,
  comma: 0x12,
  colon: 0x14,
  semicolon: 0x15,
  endOfLine: 0x16,
  goto: 0x17,
  gosub: 0x18,
  to: 0x19,
  step: 0x1a,
  thenWord: 0x1b,
  channel: 0x1c,
  plus: 0x25,
  minus: 0x26,
  not: 0x28,
  or: 0x29,
  and: 0x2a,
  open: 0x2b,
  close: 0x2c,
  assignNumber: 0x2d,
  assignString: 0x2e,
  unaryPlus: 0x35,
  unaryMinus: 0x36,
  openSubstring: 0x37,
  openArray: 0x38,
  openArraySize: 0x39,
  openArguments: 0x3a,
  openStringSize: 0x3b,
  innerComma: 0x3c,
  firstFunction: 0x3d,
  firstVariable: 0x80,
} as const;

// biome-ignore format: a table
export const FUNCTIONS: readonly string[] = [
  "STR$", "CHR$", "USR", "ASC", "VAL", "LEN", "ADR", "ATN", "COS", "PEEK", "SIN", "RND",
  "FRE", "EXP", "LOG", "CLOG", "SQR", "SGN", "ABS", "INT", "PADDLE", "STICK", "PTRIG", "STRIG",
];

// biome-ignore format: a table
const OPERANDS_FROM_COMMA: readonly string[] = [
  ",", "$", ":", ";", "", "GOTO", "GOSUB", "TO", "STEP", "THEN", "#",
  "<=", "<>", ">=", "<", ">", "=", "^", "*", "+", "-", "/", "NOT", "OR", "AND", "(", ")",
  "=", "=", "<=", "<>", ">=", "<", ">", "=", "+", "-", "(", "(", "(", "(", "(", ",",
  ...FUNCTIONS, ...TURBO_OPERANDS,
];

/** How an operator, a punctuation mark or a function is typed, Turbo-BASIC XL's included. */
export function spellingOf(token: number): string | undefined {
  return OPERANDS_FROM_COMMA[token - TOKEN.comma];
}

/** The first token with this spelling. */
export const tokenOf = (spelling: string): number => TOKEN.comma + OPERANDS_FROM_COMMA.indexOf(spelling);

const tokensFrom = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

export const BINARY_OPERATORS: readonly number[] = [...tokensFrom(0x1d, 0x27), TOKEN.or, TOKEN.and];
export const STRING_COMPARISONS: readonly number[] = tokensFrom(0x2f, 0x34);
export const JOINING_WORDS: readonly number[] = tokensFrom(TOKEN.goto, TOKEN.thenWord);
export const LOGICAL_WORDS: readonly number[] = tokensFrom(TOKEN.not, TOKEN.and);

export const MAX_VARIABLES = 128;
export const MAX_LINE_NUMBER = 32767;
/** A line's length is stored in one byte. */
export const MAX_LINE_SIZE = 255;
