import { zx81Characters } from "../../../tokenizers/zx81/characters.ts";
import {
  COMMON_GRAMMAR,
  COMMON_NUMBERS,
  COMMON_STATEMENTS,
  COMMON_STRINGS,
  generateLines,
} from "../sinclair/random-lines.ts";

const GRAMMAR = {
  ...COMMON_GRAMMAR,
  letter: [..."ABENXZ"],
  name: ["<letter>", "<letter>", "ROW<digit>", "TOTAL", "SCORE", "HI SCORE", "INKY"],
  text: ["HELLO", "A B", "£?", "1.5", "TO:", "**", "▘▄█"],
  operator: [..."+-*/", "[**]"],
  n: COMMON_NUMBERS,
  s: COMMON_STRINGS,
  items: ["<n>", "<s>", "<s>;<items>", "<n>,<items>", ",<items>", "[AT]<n>,<n>;<items>", "[TAB]<n>;"],
  statement: [
    ...COMMON_STATEMENTS,
    "[GOTO]<n>",
    "[GOSUB]<digits>",
    "[RAND]",
    "[RAND]<n>",
    "[UNPLOT]<n>,<n>",
    "[CLEAR]",
    "[CONT]",
    "[FAST]",
    "[SLOW]",
    "[SCROLL]",
    "[REM]<text>",
  ],
  line: ["<statement>"],
};

export function randomZx81Lines(seed: number, count: number) {
  return generateLines(GRAMMAR, zx81Characters, seed, count);
}
