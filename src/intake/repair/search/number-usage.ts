import type { Token } from "./token.ts";

/** By the count of digits before any point. */
const LENGTHS = [0.04, 0.36, 0.32, 0.18, 0.05, 0.045];
const BINARY = 0.002;
const LEADING_ZERO = 0.004;
const ROUND = { inGeneral: 0.25, lineNumber: 0.75 };

function chanceOfDigits(digits: string, round: number): number {
  let chance = (LENGTHS[digits.length] ?? 0.002) * (digits === "" ? 1 : /^0./.test(digits) ? LEADING_ZERO : 1 / 9);
  let zero = round;
  for (let index = digits.length - 1; index > 0; index--) {
    const isZero = digits[index] === "0";
    chance *= isZero ? zero : (1 - zero) / 9;
    zero = isZero ? 0.35 : 0.1;
  }
  return chance;
}

/** The chance of a number that no program is known to have used. */
export function chanceOfNumber(text: string): number {
  // Hexadecimal is mostly written in whole bytes.
  if (text.startsWith("&")) return (text.length % 2 === 1 ? 0.08 : 0.005) / 16 ** Math.min(4, text.length - 1);
  if (/^[01]{6,}$/.test(text)) return BINARY / 2 ** text.length;
  const [, whole, rest] = /^(\d*)(.*)$/s.exec(text) ?? [];
  const fraction =
    rest === ""
      ? 1
      : (whole.length > 1 ? 0.01 : 0.3) * 0.08 ** (rest.length - 1) * (/\.(\d*0)?$/.test(rest) ? 0.05 : 1);
  return chanceOfDigits(whole, ROUND.inGeneral) * fraction;
}

export function chanceOfLineNumber(text: string): number {
  return chanceOfDigits(text, ROUND.lineNumber) * (text.length > 2 ? 3 : 0.5);
}

const COMPARED_CONSTANTS = { pattern: /(IF|AND|OR|WHILE|\() [01n] [<=>]+ [01n] (THEN|AND|OR|\)|$)/, cost: 6 };
const ONE_ADDED_TO_CONSTANT = { pattern: /(POKE|\() n \+ 1 [,)]|^(LET )?v = 1 [-+] [1n]( [-+]|$)/, cost: 3 };
const TWO_MINUSES = { pattern: /- -/, cost: 3 };
/** A number alone after a jump is a line's, and must be judged as one. */
const JUMP_TO_NUMBER = { pattern: /GO ?(TO|SUB) n$/, cost: 8 };

/** Of a statement's working out what its author would have known, which is how a misread name often shows. */
export function costOfConstants(tokens: readonly Token[]): number {
  const symbols = tokens.map(({ symbol }) => symbol).join(" ");
  return [COMPARED_CONSTANTS, ONE_ADDED_TO_CONSTANT, TWO_MINUSES, JUMP_TO_NUMBER].reduce(
    (sum, { pattern, cost }) => sum + (pattern.test(symbols) ? cost : 0),
    0,
  );
}
