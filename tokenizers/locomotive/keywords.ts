import type { Keyword } from "../dialect.ts";

/** 1.0 is the CPC 464's BASIC, and 1.1 the 6128's. */
export type Version = "1.0" | "1.1";

export const TOKEN = {
  separator: 0x01,
  integerVariable: 0x02,
  stringVariable: 0x03,
  realVariable: 0x04,
  /** RUN turns `variable` into one of these, by DEFINT and DEFSTR. */
  defaultInteger: 0x0b,
  defaultString: 0x0c,
  variable: 0x0d,
  /** The digits 0 to 9 follow it in order. */
  zero: 0x0e,
  byte: 0x19,
  word: 0x1a,
  binary: 0x1b,
  hexadecimal: 0x1c,
  /** RUN turns `lineNumber` into this. */
  lineAddress: 0x1d,
  lineNumber: 0x1e,
  real: 0x1f,
  rsx: 0x7c,
  function: 0xff,
} as const;

/** Set on the last character of a stored name. */
export const LAST_CHARACTER = 0x80;

export const SUFFIX_TOKENS: ReadonlyMap<string, number> = new Map([
  ["%", TOKEN.integerVariable],
  ["$", TOKEN.stringVariable],
  ["!", TOKEN.realVariable],
]);

export interface Word extends Keyword {
  bytes: readonly number[];
  since: Version;
}

/** Runs of consecutive codes; `_` stands for a space. Codes below &80 are functions, stored after &FF. */
const RUNS: readonly [number, Keyword["kind"], string][] = [
  [0x00, "function", "ABS ASC ATN CHR$ CINT COS CREAL EXP FIX FRE INKEY INP INT JOY LEN LOG"],
  [0x10, "function", "LOG10 LOWER$ PEEK REMAIN SGN SIN SPACE$ SQ SQR STR$ TAN UNT UPPER$ VAL"],
  [0x40, "function", "EOF ERR HIMEM INKEY$ PI RND TIME XPOS YPOS DERR"],
  [0x71, "function", "BIN$ DEC$ HEX$ INSTR LEFT$ MAX MIN POS RIGHT$ ROUND STRING$ TEST TESTR COPYCHR$ VPOS"],
  [0x80, "keyword", "AFTER AUTO BORDER CALL CAT CHAIN CLEAR CLG CLOSEIN CLOSEOUT CLS CONT DATA DEF DEFINT DEFREAL"],
  [0x90, "keyword", "DEFSTR DEG DELETE DIM DRAW DRAWR EDIT ELSE END ENT ENV ERASE ERROR EVERY FOR GOSUB"],
  [0xa0, "keyword", "GOTO IF INK INPUT KEY LET LINE LIST LOAD LOCATE MEMORY MERGE"],
  [0xac, "function", "MID$"],
  [0xad, "keyword", "MODE MOVE MOVER NEXT NEW ON ON_BREAK ON_ERROR_GOTO_0 ON_SQ OPENIN OPENOUT ORIGIN OUT"],
  [0xba, "keyword", "PAPER PEN PLOT PLOTR POKE PRINT ' RAD RANDOMIZE READ RELEASE REM RENUM RESTORE RESUME"],
  [0xc9, "keyword", "RETURN RUN SAVE SOUND SPEED STOP SYMBOL TAG TAGOFF TROFF TRON WAIT WEND WHILE WIDTH"],
  [0xd8, "keyword", "WINDOW WRITE ZONE DI EI FILL GRAPHICS MASK FRAME CURSOR"],
  [0xe3, "function", "ERL FN SPC"],
  [0xe6, "keyword", "STEP SWAP"],
  [0xea, "function", "TAB"],
  [0xeb, "keyword", "THEN TO USING"],
  [0xee, "operator", "> = >= < <> <= + - * / ^ \\ AND MOD OR XOR NOT"],
];
const FIRST_PLAIN_CODE = 0x80;
const ADDED_IN_1_1 = ["COPYCHR$", "CURSOR", "DERR", "FILL", "FRAME", "GRAPHICS", "MASK"];
/** The tokenizer supplies the colon that ends the statement before these. */
const AFTER_HIDDEN_COLON = ["ELSE", "'"];

export const WORDS: readonly Word[] = RUNS.flatMap(([first, kind, names]) =>
  names.split(" ").map((spelling, index): Word => {
    const name = spelling.replaceAll("_", " ");
    const code = first + index;
    const prefix =
      code < FIRST_PLAIN_CODE ? [TOKEN.function] : AFTER_HIDDEN_COLON.includes(name) ? [TOKEN.separator] : [];
    return { name, kind, bytes: [...prefix, code], since: ADDED_IN_1_1.includes(name) ? "1.1" : "1.0" };
  }),
);

export function wordsOf(version: Version): Word[] {
  return WORDS.filter(({ since }) => version === "1.1" || since === "1.0");
}

export interface Spelling {
  /** A space in it stands for any number of blanks, or none. */
  pattern: string;
  word: Word;
}

function patternsOf({ name }: Word, version: Version): string[] {
  if (name === "PRINT") return [name, "?"];
  if (name === ">=") return ["> =", "= >"];
  if (name === "<=") return version === "1.1" ? ["< =", "= <"] : ["< ="];
  return [name.replace("<>", "< >").replace(/GO(TO|SUB)/, "GO $1")];
}

const spellingTables: Partial<Record<Version, Spelling[][]>> = {};

/** What can be typed that starts with the upper-case character `code`, longest first, as in the ROM's table. */
export function spellingsStartingWith(code: number, version: Version): readonly Spelling[] {
  spellingTables[version] ??= spellingTable(version);
  return spellingTables[version][code] ?? [];
}

function spellingTable(version: Version): Spelling[][] {
  const table: Spelling[][] = Array.from({ length: FIRST_PLAIN_CODE }, () => []);
  const spellings = wordsOf(version).flatMap((word) => patternsOf(word, version).map((pattern) => ({ pattern, word })));
  spellings.sort((first, second) => second.pattern.length - first.pattern.length);
  for (const spelling of spellings) table[spelling.pattern.charCodeAt(0)].push(spelling);
  return table;
}
