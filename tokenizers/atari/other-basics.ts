/** Words of the BASICs that are most often mistaken for Atari's own. */

/** By token, from the first that Atari BASIC leaves free. */
// biome-ignore format: a table
export const TURBO_STATEMENTS: readonly string[] = [
  "DPOKE", "MOVE", "-MOVE", "*F", "REPEAT", "UNTIL", "WHILE", "WEND", "ELSE", "ENDIF", "BPUT", "BGET", "FILLTO", "DO",
  "LOOP", "EXIT", "DIR", "LOCK", "UNLOCK", "RENAME", "DELETE", "PAUSE", "TIME$=", "PROC", "EXEC", "ENDPROC", "FCOLOR",
  "*L", "--", "RENUM", "DEL", "DUMP", "TRACE", "TEXT", "BLOAD", "BRUN", "GO#", "#", "*B", "PAINT", "CLS", "DSOUND",
  "CIRCLE", "%PUT", "%GET",
];

// biome-ignore format: a table
export const TURBO_OPERANDS: readonly string[] = [
  "DPEEK", "&", "!", "INSTR", "INKEY$", " EXOR ", "HEX$", "DEC", " DIV ", "FRAC", "TIME$", "TIME", " MOD ", " EXEC ",
  "RND", "RAND", "TRUNC", "%0", "%1", "%2", "%3", " GO# ", "UINSTR", "ERR", "ERL",
];

/** Like a number's token, but listed in hexadecimal. */
export const TURBO_HEX_NUMBER = 0x0d;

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
