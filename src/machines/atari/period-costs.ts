/**
 * How many more CPU cycles Atari's firmware spends than Altirra's. The terms follow how revision C and Atari's
 * floating-point pack work; docs/machines/atari.md says how their sizes were found, and how far they are out.
 */
import { FUNCTIONS, STATEMENT, STATEMENTS, TOKEN } from "../../../tokenizers/atari/tokens.ts";
import type { AddressSpace } from "../common/address-space.ts";

export const COST = {
  statement: 220,
  /** A variable or a constant, which goes through an eight-byte argument stack. */
  operand: 380,
  /** An operator, a bracket or a function, which goes through a stack of its own. */
  operator: 300,
  /** FOR, NEXT, GOSUB and RETURN make the run-time stack grow or shrink, which moves all of BASIC's pointers. */
  stack: 650,
  /** Each line above a jump's target, since every line is found by walking down from the first. */
  linePassed: 60,
  addition: 120,
  /** The pack multiplies by adding, once for each unit of each digit of a factor. */
  multiplication: 300,
  multipliedUnit: 185,
  /** It divides by subtracting, once for each unit of each digit of the quotient. */
  division: 500,
  dividedUnit: 130,
  toInteger: 1150,
  fromInteger: 800,
  toOrFromText: 1000,
} as const;

const functionToken = (name: string): number => TOKEN.firstFunction + FUNCTIONS.indexOf(name);

/** What an operator costs besides, by its token. */
const SURCHARGES: ReadonlyMap<number, number> = new Map([
  // Revision C multiplies bit by bit to find an element, even in one dimension.
  [TOKEN.openArray, 750],
  [TOKEN.openSubstring, 500],
  // It converts two random bytes and divides them by 65536, where Altirra's draws the digits.
  [functionToken("RND"), 16_000],
  // It takes two more steps of Newton's method.
  [functionToken("SQR"), 30_000],
]);

const NUMBER_SIZE = 6;
/** The pack's two registers: an exponent and five bytes of two digits. */
const [FR0, FR1] = [0xd4, 0xe0];
const USR = functionToken("USR");
const WITH_TEXT: readonly number[] = [STATEMENT.rem, STATEMENT.data, STATEMENT.error];
const USING_STACK: readonly string[] = ["FOR", "NEXT", "GOSUB", "RETURN", "POP"];
const JUMPING: readonly string[] = ["GOTO", "GO TO", "GOSUB", "RETURN"];

export interface StatementCost {
  cycles: number;
  /** Whether it looks for a line even when that is the next. */
  alwaysJumps: boolean;
  /** Whether it goes on to the next line with no search, when it does not go on to its next statement. */
  maySkip: boolean;
  callsMachineCode: boolean;
}

/** `start` is the address of the statement's token, and `end` is just past its last operand. */
export function statementCost(memory: AddressSpace, start: number, end: number): StatementCost {
  const token = memory.peek(start);
  const name = STATEMENTS[token];
  let cycles = COST.statement + (USING_STACK.includes(name) ? COST.stack : 0);
  let callsMachineCode = false;
  for (let at = start + 1; at < end && !WITH_TEXT.includes(token); at++) {
    const part = memory.peek(at);
    if (part === TOKEN.number) at += NUMBER_SIZE;
    if (part === TOKEN.string) at += 1 + memory.peek(at + 1);
    if (part <= TOKEN.string || part >= TOKEN.firstVariable) cycles += COST.operand;
    else if (part > TOKEN.channel) cycles += COST.operator + (SURCHARGES.get(part) ?? 0);
    callsMachineCode ||= part === USR;
  }
  return { cycles, alwaysJumps: JUMPING.includes(name), maySkip: name === "IF", callsMachineCode };
}

function mantissaIn(memory: AddressSpace, register: number): number {
  let mantissa = 0;
  for (let at = register + 1; at < register + NUMBER_SIZE; at++) {
    mantissa = mantissa * 100 + (memory.peek(at) >> 4) * 10 + (memory.peek(at) & 0x0f);
  }
  return mantissa;
}

function digitSum(whole: number): number {
  let sum = 0;
  for (let rest = whole; rest > 0; rest = Math.floor(rest / 10)) sum += rest % 10;
  return sum;
}

function divisionCost(memory: AddressSpace): number {
  const [dividend, divisor] = [mantissaIn(memory, FR0), mantissaIn(memory, FR1)];
  if (dividend === 0 || divisor === 0) return 0;
  const quotient = Math.floor((dividend * (dividend < divisor ? 1e10 : 1e8)) / divisor);
  return COST.division + COST.dividedUnit * digitSum(quotient);
}

/** By the pack's documented entry points. Its functions, and BASIC's, are made of calls to these. */
export const ROUTINE_COSTS: ReadonlyMap<number, (memory: AddressSpace) => number> = new Map([
  [0xd800, () => COST.toOrFromText],
  [0xd8e6, () => COST.toOrFromText],
  [0xd9aa, () => COST.fromInteger],
  [0xd9d2, () => COST.toInteger],
  [0xda66, () => COST.addition],
  [0xdadb, (memory) => COST.multiplication + COST.multipliedUnit * digitSum(mantissaIn(memory, FR0))],
  [0xdb28, divisionCost],
]);
