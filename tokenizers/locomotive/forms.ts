/**
 * What may follow each statement's and function's name. `[ ]` is optional, `{ }` repeats and `< | >` chooses, each by
 * the next piece alone. Words in lower case are parts that `grammar.ts` reads: `n`, `s` and `x` are a number, a
 * string and any expression; `line` must exist and `anyLine` need not; `stream` is an optional `#n,`; `gap` is a number
 * that may be left out before a comma.
 */

import type { Version } from "./keywords.ts";

type Forms = Record<string, string>;

const RANGE = "[ anyLine ] [ - [ anyLine ] ]";
const OPTIONAL_PAIR = "< , n | n [ , n ] >";

const STATEMENTS: Forms = {
  "CAT CLEAR CLOSEIN CLOSEOUT CONT DEG DI EI END NEW RAD RETURN STOP TROFF TRON WEND ON_ERROR_GOTO_0": "",
  "ERROR MEMORY MODE RELEASE WHILE WIDTH ZONE": "n",
  "MERGE OPENIN OPENOUT": "s",
  "CLG RANDOMIZE": "[ n ]",
  "MOVE MOVER OUT POKE": "n , n",
  "DRAW DRAWR INK PLOT PLOTR WAIT": "n , n [ , n ]",
  "CLS TAG TAGOFF": "stream",
  "PAPER PEN": "stream n",
  "AFTER EVERY": "n [ , n ] GOSUB line",
  "GOSUB GOTO EDIT": "line",
  "DEFINT DEFREAL DEFSTR": "letters",
  "ENT ENV": "n { , < = n , n | n , n , n > }",
  "DATA REM '": "[ text ]",
  AUTO: "[ anyLine ] [ , anyLine ]",
  BORDER: "n [ , n ]",
  CALL: "n { , argument }",
  CHAIN: `[ MERGE ] s [ , [ n ] [ , DELETE ${RANGE} ] ]`,
  DEF: "FN definition",
  DELETE: RANGE,
  DIM: "newArray { , newArray }",
  ERASE: "arrayName { , arrayName }",
  FOR: "counter = n TO n [ STEP n ]",
  INPUT: "stream [ ; ] [ prompt < ; | , > ] target { , target }",
  KEY: "< DEF n , n [ , n [ , n [ , n ] ] ] | n , s >",
  LET: "assignment",
  LINE: "INPUT stream [ ; ] [ prompt < ; | , > ] stringTarget",
  LIST: `${RANGE} [ , ] [ # n ]`,
  LOAD: "s [ , n ]",
  LOCATE: "stream n , n",
  MID$: "( stringTarget , n [ , n ] ) = s",
  NEXT: "[ nextCounter { , nextCounter } ]",
  ON: "< ERROR GOTO line | n < GOTO | GOSUB > line { , line } >",
  ON_BREAK: "< STOP | GOSUB line >",
  ON_SQ: "( n ) GOSUB line",
  ORIGIN: "n , n [ , n , n , n , n ]",
  PRINT: "stream { < , | ; | SPC ( n ) | TAB ( n ) | USING s ; list | x > }",
  READ: "target { , target }",
  RENUM: "[ anyLine ] [ , [ anyLine ] [ , anyLine ] ]",
  RESTORE: "[ line ]",
  RESUME: "[ < NEXT | line > ]",
  RUN: "[ < line | s [ , n ] > ]",
  SAVE: "s [ , fileKind ]",
  SOUND: "n , n [ , n [ , gap [ , gap [ , gap [ , n ] ] ] ] ]",
  SPEED: "< WRITE n | INK n , n | KEY n , n >",
  SYMBOL: `< AFTER n | n , n ${"[ , n ".repeat(7)}${"] ".repeat(7)}>`,
  WINDOW: "< SWAP n [ , n ] | stream n , n , n , n >",
  WRITE: "stream [ x { < , | ; > x } ]",
  "|": "{ , argument }",
};

const STATEMENTS_1_1: Forms = {
  "DRAW DRAWR MOVE MOVER PLOT PLOTR": `n , n [ , ${OPTIONAL_PAIR} ]`,
  CLEAR: "[ INPUT ]",
  CURSOR: `stream ${OPTIONAL_PAIR}`,
  FILL: "n",
  FRAME: "",
  GRAPHICS: `< PAPER n | PEN ${OPTIONAL_PAIR} >`,
  MASK: OPTIONAL_PAIR,
  ON_BREAK: "< STOP | CONT | GOSUB line >",
  PEN: `stream ${OPTIONAL_PAIR}`,
};

const FUNCTIONS: Forms = {
  "EOF ERL ERR HIMEM INKEY$ PI TIME XPOS YPOS": "",
  "ABS ATN CHR$ CINT COS CREAL EXP FIX INKEY INP INT JOY LOG LOG10 PEEK REMAIN SGN SIN SPACE$ SQ SQR": "( n )",
  "STR$ TAN UNT": "( n )",
  "ASC LEN LOWER$ UPPER$ VAL": "( s )",
  "BIN$ HEX$ ROUND": "( n [ , n ] )",
  "LEFT$ RIGHT$": "( s , n )",
  "MAX MIN": "( n { , n } )",
  "POS VPOS": "( # n )",
  "TEST TESTR": "( n , n )",
  // BASIC 1.0 looks for the opening bracket twice.
  DEC$: "( ( n , s )",
  FRE: "( x )",
  INSTR: "( x , s [ , s ] )",
  MID$: "( s , n [ , n ] )",
  RND: "[ ( n ) ]",
  STRING$: "( n , x )",
};

const FUNCTIONS_1_1: Forms = { COPYCHR$: "( # n )", DEC$: "( n , s )", DERR: "" };

export type Form = readonly Element[];
export type Element =
  | { kind: "symbol"; name: string }
  | { kind: "part"; name: string }
  | { kind: "optional" | "repeat"; body: Form }
  | { kind: "choice"; options: readonly Form[] };

/** Reads elements up to a closing sign or a bar, which it leaves. */
function readForm(words: string[]): Form {
  const form: Element[] = [];
  while (words.length > 0 && !"]}>|".includes(words[0])) {
    const word = words.shift() ?? "";
    if (word === "<") {
      const options = [readForm(words)];
      while (words.shift() === "|") options.push(readForm(words));
      form.push({ kind: "choice", options });
    } else if (word === "[" || word === "{") {
      form.push({ kind: word === "[" ? "optional" : "repeat", body: readForm(words) });
      words.shift();
    } else {
      form.push({ kind: /^[a-z]/.test(word) ? "part" : "symbol", name: word });
    }
  }
  return form;
}

function compile(...tables: Forms[]): Map<string, Form> {
  const entries = tables.flatMap((table) => Object.entries(table));
  return new Map(
    entries.flatMap(([names, source]) => {
      const form = readForm(source.split(" ").filter(Boolean));
      return names.split(" ").map((name) => [name.replaceAll("_", " "), form] as const);
    }),
  );
}

export interface Grammar {
  statements: ReadonlyMap<string, Form>;
  functions: ReadonlyMap<string, Form>;
}

const grammars: Partial<Record<Version, Grammar>> = {};

export function grammarOf(version: Version): Grammar {
  const later = (forms: Forms): Forms => (version === "1.1" ? forms : {});
  grammars[version] ??= {
    statements: compile(STATEMENTS, later(STATEMENTS_1_1)),
    functions: compile(FUNCTIONS, later(FUNCTIONS_1_1)),
  };
  return grammars[version];
}
