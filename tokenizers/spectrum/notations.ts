import { asBytes, bytesOfHex } from "../sinclair/bytes.ts";
import {
  codesOf,
  drawnBlock,
  fixedEscape,
  MAGAZINE_EVIDENCE,
  magazineBraces,
  NUMBERED_CODE,
  TYPEIN_ESCAPES,
} from "../sinclair/escapes.ts";
import type { EscapeRule, SinclairNotation } from "../sinclair/notation.ts";
import { COPYRIGHT, FIRST_BLOCK, FIRST_UDG, KEYWORDS_OF_128K } from "./characters.ts";
import { CONTROL_ESCAPES, colourCode } from "./control-codes.ts";

/** By key, from A to Z. */
const COMMANDS =
  "NEW,BORDER,CONTINUE,DIM,REM,FOR,GO TO,GO SUB,INPUT,LOAD,LIST,LET,PAUSE,NEXT,POKE,PRINT,PLOT,RUN,SAVE,RANDOMIZE," +
  "IF,CLS,DRAW,CLEAR,RETURN,COPY";

const BASIN_COLOURS: Readonly<Record<string, string>> = {
  i: "INK",
  p: "PAPER",
  f: "FLASH",
  b: "BRIGHT",
  v: "INVERSE",
  o: "OVER",
};

function userGraphic(letter: string): number[] {
  return [FIRST_UDG + letter.toUpperCase().charCodeAt(0) - "A".charCodeAt(0)];
}

/** What the keys 1 to 8 give in graphics mode. */
function blockOnKey(digit: string, shifted: boolean): number[] {
  return [FIRST_BLOCK + ((Number(digit) % 8) ^ (shifted ? 0x0f : 0))];
}

function describedGraphic(words: string): number[] | undefined {
  const [, shift, digit, letter] = /^(?:G|GRAPHICS? |UDG )(?:(S|SHIFT )?([1-8])|([A-U]))$/.exec(words) ?? [];
  if (digit) return blockOnKey(digit, shift !== undefined);
  return letter ? userGraphic(letter) : undefined;
}

function basinColours(text: string): number[] {
  return [...text.matchAll(/([ipfbvo])([\din])/g)].flatMap(([, letter, value]) => [
    colourCode(BASIN_COLOURS[letter]),
    value === "i" ? 1 : Number(value) || 0,
  ]);
}

const BACKSLASH_ESCAPES: readonly EscapeRule[] = [
  drawnBlock(FIRST_BLOCK),
  { pattern: /\\([a-u])/iy, read: ([, letter]) => userGraphic(letter) },
  fixedEscape(/\\\*/y, COPYRIGHT),
  { pattern: /\\([\\@`])/y, read: ([, character], language) => codesOf(character, language) },
];

const OWN_ESCAPES = [
  ...CONTROL_ESCAPES,
  ...TYPEIN_ESCAPES,
  ...[...KEYWORDS_OF_128K].map(([code, name]) => fixedEscape(new RegExp(`\\{${name}\\}`, "y"), code)),
];

/** `\\`, `\@`, an empty block and a backslash inside a word are as likely to be printed characters. */
const BACKSLASH_EVIDENCE = String.raw`(?<![a-zA-Z\d\\])\\[a-uA-U*]|\\(?!  )[ '.:]{2}`;

export const SPECTRUM_NOTATIONS: readonly SinclairNotation[] = [
  {
    name: "typein",
    description: "as printed, with escapes in braces such as {UDG A} and {INK 2}",
    escapes: OWN_ESCAPES,
  },
  { name: "printed", description: "no escapes at all", escapes: [] },
  { name: "unicode", description: "Unicode block characters, and no escapes", escapes: [] },
  {
    name: "keystrokes",
    description: "a small letter that starts a statement is the command on that key",
    escapes: OWN_ESCAPES,
    commandKeys: new Map(COMMANDS.split(",").map((name, index) => [String.fromCharCode(0x61 + index), name])),
  },
  {
    name: "zmakebas",
    description: "backslash escapes such as \\a, \\:. and \\{16}",
    escapes: [...BACKSLASH_ESCAPES, NUMBERED_CODE],
    evidence: new RegExp(String.raw`${BACKSLASH_EVIDENCE}|\\\{\d`, "g"),
    freeLayout: true,
  },
  {
    name: "basin",
    description: "backslash escapes such as \\a, \\#065 and \\{i2}",
    escapes: [
      ...BACKSLASH_ESCAPES,
      { pattern: /\\#(\d{3})/y, read: ([, code]) => asBytes(Number(code)) },
      { pattern: /\\\{((?:(?:[ipfbo]\d|v[in]) ?)+)\}/iy, read: ([, text]) => basinColours(text.toLowerCase()) },
    ],
    evidence: new RegExp(String.raw`${BACKSLASH_EVIDENCE}|\\#\d|\\\{[a-z]`, "g"),
  },
  {
    name: "bas2tap",
    description: "braces such as {A}, {+8} and {7F}",
    escapes: [
      ...CONTROL_ESCAPES,
      { pattern: /\{([a-u])\}/iy, read: ([, letter]) => userGraphic(letter) },
      { pattern: /\{([-+])([1-8])\}/y, read: ([, sign, digit]) => blockOnKey(digit, sign === "+") },
      { pattern: /\{([\da-f]{2})\}/iy, read: ([, hex]) => bytesOfHex(hex) },
      fixedEscape(/\{\(C\)\}/iy, COPYRIGHT),
      ...TYPEIN_ESCAPES,
    ],
    evidence: /\{([A-U]|[-+][1-8]|[\dA-F]{2}|\(C\))\}/g,
    freeLayout: true,
  },
  {
    name: "braces",
    description: "a magazine's braces, such as {3 SPACES} and {GRAPHIC A}",
    escapes: [...OWN_ESCAPES, magazineBraces(describedGraphic)],
    evidence: MAGAZINE_EVIDENCE,
  },
];
