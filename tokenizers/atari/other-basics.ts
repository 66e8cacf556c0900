/** Words of the BASICs that are most often mistaken for Atari's own. */

import { TURBO_STATEMENTS } from "./turbo-tokens.ts";

// biome-ignore format: a table
const WORDS: readonly (readonly [string, readonly string[]])[] = [
  ["Turbo-BASIC XL", [...TURBO_STATEMENTS, "EXOR", "DIV", "MOD", "INSTR", "UINSTR", "HEX$", "INKEY$", "DEC"]],
  ["BASIC XL", [
    "ENDWHILE", "PMGRAPHICS", "PMCOLOR", "PMMOVE", "PMCLR", "PMWIDTH", "MISSILE", "RGET", "RPUT", "ERASE", "PROTECT",
    "UNPROTECT", "LOMEM", "LVAR", "FAST", "SET", "FIND", "USING",
  ]],
  ["Microsoft BASIC", [
    "DEF", "DEFINT", "DEFSNG", "DEFDBL", "DEFSTR", "RANDOMIZE", "CLEAR", "OPTION", "RESUME", "WAIT", "LINE", "SWAP",
    "LEFT$", "RIGHT$", "MID$", "STRING$", "XOR",
  ]],
];

export function basicWithWord(word: string): string | undefined {
  return WORDS.find(([, words]) => words.includes(word))?.[0];
}

// biome-ignore format: a table
const FUNCTIONS: readonly (readonly [string, readonly string[]])[] = [
  ["Turbo-BASIC XL", ["DPEEK()", "FRAC()", "TRUNC()", "RAND()", "HEX$", "INKEY$", "TIME$"]],
  ["BASIC XL", ["HSTICK()", "VSTICK()", "PMADR()", "BUMP()", "RANDOM()"]],
  ["Microsoft BASIC", ["TAB()", "SPC()", "TAN()", "POS()", "FIX()"]],
];

/** Takes a name as a piece gives it. */
export function basicWithFunction(name: string): string | undefined {
  return FUNCTIONS.find(([, names]) => names.includes(name))?.[0];
}
