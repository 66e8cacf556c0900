import { type CharacterSet, characterSet, numbered } from "../sinclair/character-set.ts";

export const FIRST_BLOCK = 0x80;
export const FIRST_UDG = 0x90;
const FIRST_TOKEN = 0xa5;
export const POUND = 0x60;
export const COPYRIGHT = 0x7f;

/** The 128K took these from the last two user-defined graphics. */
export const KEYWORDS_OF_128K: ReadonlyMap<number, string> = new Map(numbered(0xa3, ["SPECTRUM", "PLAY"]));

export const DELETE = 0x0c;
/** Outside strings and remarks, the 2068 takes the DELETE key's code and the last five characters for keywords. */
export const KEYWORDS_OF_2068: ReadonlyMap<number, string> = new Map([
  [DELETE, "DELETE"],
  ...numbered(0x7b, ["ON ERR", "STICK", "SOUND", "FREE", "RESET"]),
]);

const ASCII = Array.from({ length: 0x5f }, (_, index) => String.fromCharCode(0x20 + index));

const KEYWORDS =
  "RND,INKEY$,PI,FN,POINT,SCREEN$,ATTR,AT,TAB,VAL$,CODE,VAL,LEN,SIN,COS,TAN,ASN,ACS,ATN,LN,EXP,INT,SQR,SGN,ABS," +
  "PEEK,IN,USR,STR$,CHR$,NOT,BIN,OR,AND,<=,>=,<>,LINE,THEN,TO,STEP,DEF FN,CAT,FORMAT,MOVE,ERASE,OPEN #,CLOSE #," +
  "MERGE,VERIFY,BEEP,CIRCLE,INK,PAPER,FLASH,BRIGHT,INVERSE,OVER,OUT,LPRINT,LLIST,STOP,READ,DATA,RESTORE,NEW," +
  "BORDER,CONTINUE,DIM,REM,FOR,GO TO,GO SUB,INPUT,LOAD,LIST,LET,PAUSE,NEXT,POKE,PRINT,PLOT,RUN,SAVE,RANDOMIZE," +
  "IF,CLS,DRAW,CLEAR,RETURN,COPY";

export const spectrumCharacters: CharacterSet = characterSet({
  glyphs: new Map([
    ...numbered(0x20, ASCII),
    [POUND, "£"],
    ...numbered(COPYRIGHT, "©"),
    ...numbered(0x81, "▝▘▀▗▐▚▜▖▞▌▛▄▟▙█"),
  ]),
  keywords: new Map(numbered(FIRST_TOKEN, KEYWORDS.split(","))),
  names: new Map([
    [0x06, "COMMA"],
    [FIRST_BLOCK, "BLANK"],
    ...numbered(
      FIRST_UDG,
      [..."ABCDEFGHIJKLMNOPQRSTU"].map((letter) => `UDG ${letter}`),
    ),
  ]),
  lookalikes: { "`": POUND, "↑": 0x5e },
});

/** With a later model's keywords. In a string their codes are still written as the characters that they were. */
export function charactersWith(keywords: ReadonlyMap<number, string>): CharacterSet {
  const codes = new Map([...keywords].map(([code, name]) => [`{${name}}`, code]));
  return {
    ...spectrumCharacters,
    keyword: (code) => keywords.get(code) ?? spectrumCharacters.keyword(code),
    codeWritten: (text) => codes.get(text) ?? spectrumCharacters.codeWritten(text),
  };
}
