/** What Turbo-BASIC XL 1.5 adds to Atari BASIC's tokens, all of which it keeps. */

/** By token, from the first that Atari BASIC leaves free. */
// biome-ignore format: a table
export const TURBO_STATEMENTS = [
  "DPOKE", "MOVE", "-MOVE", "*F", "REPEAT", "UNTIL", "WHILE", "WEND", "ELSE", "ENDIF", "BPUT", "BGET", "FILLTO", "DO",
  "LOOP", "EXIT", "DIR", "LOCK", "UNLOCK", "RENAME", "DELETE", "PAUSE", "TIME$=", "PROC", "EXEC", "ENDPROC", "FCOLOR",
  "*L", "--", "RENUM", "DEL", "DUMP", "TRACE", "TEXT", "BLOAD", "BRUN", "GO#", "#", "*B", "PAINT", "CLS", "DSOUND",
  "CIRCLE", "%PUT", "%GET",
] as const;

export type TurboStatementName = (typeof TURBO_STATEMENTS)[number];

export const TURBO_STATEMENT = { first: 0x38, rule: 0x54 } as const;

/** By token, from `TURBO_TOKEN.first`. This RND is the one with no brackets. */
// biome-ignore format: a table
export const TURBO_OPERANDS: readonly string[] = [
  "DPEEK", "&", "!", "INSTR", "INKEY$", "EXOR", "HEX$", "DEC", "DIV", "FRAC", "TIME$", "TIME", "MOD", "EXEC",
  "RND", "RAND", "TRUNC", "%0", "%1", "%2", "%3", "GO#", "UINSTR", "ERR", "ERL",
];

export const TURBO_TOKEN = {
  /** Comes before the token of each variable past the first 128. */
  highVariable: 0x00,
  /** Like a number's token, but listed in hexadecimal. */
  hexNumber: 0x0d,
  first: 0x55,
} as const;

export const turboToken = (spelling: string): number => TURBO_TOKEN.first + TURBO_OPERANDS.indexOf(spelling);

export const TURBO_OPERATORS: readonly string[] = ["&", "!", "EXOR", "DIV", "MOD"];
export const TURBO_JUMPS: readonly string[] = ["EXEC", "GO#"];
/** Those that take arguments. */
export const TURBO_FUNCTIONS: readonly string[] = ["DPEEK", "INSTR", "UINSTR", "HEX$", "DEC", "FRAC", "RAND", "TRUNC"];

export const TURBO_MAX_VARIABLES = 256;

/** What the header `# dialect:` calls it. */
export const TURBO_NAME = "turbo-basic-xl";
export const TURBO_TITLE = "Turbo-BASIC XL";
