import { type CharacterSet, characterSet, numbered } from "../sinclair/character-set.ts";

export const NEWLINE = 0x76;
export const INVERSE = 0x80;
export const QUOTE_IMAGE = 0xc0;
export const POUND = 0x0c;
const QUOTE = 0x0b;

const TEXT = '"£$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ';

const KEYWORDS =
  "CODE,VAL,LEN,SIN,COS,TAN,ASN,ACS,ATN,LN,EXP,INT,SQR,SGN,ABS,PEEK,USR,STR$,CHR$,NOT,**,OR,AND,<=,>=,<>,THEN,TO," +
  "STEP,LPRINT,LLIST,STOP,SLOW,FAST,NEW,SCROLL,CONT,DIM,REM,FOR,GOTO,GOSUB,INPUT,LOAD,LIST,LET,PAUSE,NEXT,POKE," +
  "PRINT,PLOT,RUN,SAVE,RAND,IF,CLS,UNPLOT,CLEAR,RETURN,COPY";

const FIRST_LETTER = 0x26;
/** Unicode's white capitals on black squares. */
const INVERSE_LETTERS = Array.from({ length: 26 }, (_, index) => [
  String.fromCodePoint(0x1f170 + index),
  INVERSE | (FIRST_LETTER + index),
]);

/** The grey characters that few fonts have are written by name, and read in either form. */
export const zx81Characters: CharacterSet = characterSet({
  glyphs: new Map([...numbered(0, " ▘▝▀▖▌▞▛▒"), ...numbered(QUOTE, TEXT), ...numbered(INVERSE, "█▟▙▄▜▐▚▗")]),
  keywords: new Map([
    ...numbered(0x40, ["RND", "INKEY$", "PI"]),
    ...numbered(0xc1, ["AT", "TAB"]),
    ...numbered(0xc4, KEYWORDS.split(",")),
  ]),
  names: new Map([
    ...numbered(0x09, ["GREY BOTTOM", "GREY TOP"]),
    ...numbered(0x88, ["INVERSE GREY", "INVERSE GREY BOTTOM", "INVERSE GREY TOP"]),
    ...numbered(
      INVERSE | QUOTE,
      [...TEXT].map((character) => (character === '"' ? "INVERSE QUOTE" : `%${character}`)),
    ),
    [QUOTE_IMAGE, "QUOTE"],
  ]),
  lookalikes: {
    ...Object.fromEntries(INVERSE_LETTERS),
    "░": 0x08,
    "\u{1fb8f}": 0x09,
    "\u{1fb8e}": 0x0a,
    "\u{1fb90}": 0x88,
    "\u{1fb91}": 0x89,
    "\u{1fb92}": 0x8a,
  },
});
