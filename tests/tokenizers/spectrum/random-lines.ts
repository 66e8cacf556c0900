import {
  charactersWith,
  KEYWORDS_OF_128K,
  KEYWORDS_OF_2068,
  spectrumCharacters,
} from "../../../tokenizers/spectrum/characters.ts";
import {
  COMMON_GRAMMAR,
  COMMON_NUMBERS,
  COMMON_STATEMENTS,
  COMMON_STRINGS,
  generateLines,
} from "../sinclair/random-lines.ts";

const GRAMMAR = {
  ...COMMON_GRAMMAR,
  letter: [..."abenxzAQ"],
  name: ["<letter>", "<letter>", "row<digit>", "total", "score", "hi score", "Inky"],
  text: ["hello", "A b", '""', "£©^", "1.5", "TO:", "\\@#", "{x}"],
  operator: [..."+-*/^"],
  n: [
    ...COMMON_NUMBERS,
    "[BIN]101",
    "[BIN]00110",
    "[IN]<literal>",
    "[FN]<letter>(<n>,<s>)",
    "[FN]<letter>()",
    "[ATTR](<n>,<n>)",
    "[POINT](<n>,<n>)",
    "[USR]<quoted>",
    "+<n>",
  ],
  s: [...COMMON_STRINGS, "[SCREEN$](<n>,<n>)", "[VAL$]<letter>$", "[FN]<letter>$(<n>)"],
  colour: ["INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER"].map((name) => `[${name}]<n>`),
  items: [
    "<n>",
    "<s>",
    "<s>;<items>",
    "<n>,<items>",
    "'<items>",
    "[AT]<n>,<n>;<items>",
    "[TAB]<n>;",
    "<colour>;<items>",
    "#<digit>;<items>",
  ],
  statement: [
    ...COMMON_STATEMENTS,
    "[GO TO]<n>",
    "[GO SUB]<digits>",
    "<colour>",
    "[BORDER]<n>",
    "[BEEP]<n>,<n>",
    "[OUT]<n>,<n>",
    "[RANDOMIZE]",
    "[RANDOMIZE]<n>",
    "[CLEAR]<n>",
    "[RESTORE]",
    "[CONTINUE]",
    "[READ]<name>,<letter>$",
    "[DATA]<n>,<s>",
    "[DRAW]<n>,<n>,<n>",
    "[CIRCLE]<colour>;<n>,<n>,<n>",
    "[INPUT]<quoted>;[LINE]<letter>$",
    "[INPUT](<items>),<name>",
    "[SAVE]<s>[LINE]<n>",
    "[SAVE]<quoted>[CODE]<n>,<n>",
    "[LOAD]<s>[DATA]<letter>()",
    "[VERIFY]<quoted>[SCREEN$]",
    "[MERGE]<s>",
    "[OPEN #]<n>,<s>",
    "[CLOSE #]<n>",
    "[DEF FN]<letter>()=<n>",
  ],
  line: ["<statement>", "<statement>", "<statement>:<statement>", "<statement>:[REM]<text>"],
};

/** No DEF FN has parameters, since the ROM fills their slots with leftovers. */
export function randomSpectrumLines(seed: number, count: number) {
  return generateLines(GRAMMAR, spectrumCharacters, seed, count);
}

const withMore = (statements: string[], numbers: string[] = []) => ({
  ...GRAMMAR,
  n: [...GRAMMAR.n, ...numbers, ...numbers],
  statement: [...GRAMMAR.statement, ...statements, ...statements],
});

const GRAMMAR_OF_128 = withMore([
  "[PLAY]<s>",
  "[PLAY]<quoted>,<s>,<letter>$",
  "[SPECTRUM]",
  "[SAVE]!<quoted>[CODE]<n>,<n>",
  "[LOAD]!<s>",
  "[MERGE]!<quoted>",
  "[CAT]!",
  "[ERASE]!<s>",
  '[FORMAT]"p";<n>',
]);

const GRAMMAR_OF_2068 = withMore(
  [
    "[ON ERR][GO TO]<n>",
    "[ON ERR][CONTINUE]",
    "[ON ERR][RESET]",
    "[SOUND]<n>,<n>",
    "[SOUND]<digit>,<n>;<digit>,<digits>",
    "[DELETE]<n>,<n>",
    "[DELETE],<digits>",
    "[DELETE]<digits>,",
    "[RESET]",
    "[RESET]#<digit>",
    "[CAT]<quoted>,",
    "[MOVE]<quoted>,<digits>",
    "[LOAD]*<quoted>,<digit>",
  ],
  ["[FREE]", "[STICK](<n>,<digit>)"],
);

export const CHARACTERS_OF_128 = charactersWith(KEYWORDS_OF_128K);
export const CHARACTERS_OF_2068 = charactersWith(KEYWORDS_OF_2068);

export const random128Lines = (seed: number, count: number) =>
  generateLines(GRAMMAR_OF_128, CHARACTERS_OF_128, seed, count);
export const random2068Lines = (seed: number, count: number) =>
  generateLines(GRAMMAR_OF_2068, CHARACTERS_OF_2068, seed, count);
