import { asBytes, bytesOfHex } from "../bytes.ts";
import { commonEscapes, fixedEscape } from "../common/escapes.ts";
import {
  codesOf,
  drawnBlock,
  MAGAZINE_EVIDENCE,
  magazineBraces,
  NUMBERED_CODE,
  TYPEIN_ESCAPES,
} from "../sinclair/escapes.ts";
import type { SinclairEscape, SinclairNotation } from "../sinclair/notation.ts";
import { BASIN_HEADER } from "../sinclair/tool-headers.ts";
import { COPYRIGHT, FIRST_BLOCK, FIRST_UDG, KEYWORDS_OF_128K } from "./characters.ts";
import { CONTROL_ESCAPES, colourCode, SPACE, TAB } from "./control-codes.ts";

/** By key, from A to Z. */
const COMMANDS =
  "NEW,BORDER,CONTINUE,DIM,REM,FOR,GO TO,GO SUB,INPUT,LOAD,LIST,LET,PAUSE,NEXT,POKE,PRINT,PLOT,RUN,SAVE,RANDOMIZE," +
  "IF,CLS,DRAW,CLEAR,RETURN,COPY";

/** BASin's letters for the control codes, from INK to TAB. */
const BASIN_CONTROLS = "ipfbvoat";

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

function basinControls(text: string): number[] | undefined {
  const controls = text.toLowerCase().replaceAll("vi", "v1").replaceAll("vn", "v0");
  const codes = [...controls.matchAll(/([a-z])([\d,]+)/g)].flatMap(([, letter, values]) => [
    colourCode("INK") + BASIN_CONTROLS.indexOf(letter),
    ...values.split(",").map(Number),
  ]);
  return asBytes(...codes);
}

/** bas2tap takes them in either case, and gives TAB's two bytes one by one. */
const BAS2TAP_CONTROLS: readonly SinclairEscape[] = [
  ...CONTROL_ESCAPES.map((rule) => ({ ...rule, pattern: new RegExp(rule.pattern, "iy") })),
  { pattern: /\{TAB (\d{1,3}), ?(\d{1,3})\}/iy, read: ([, low, high]) => asBytes(TAB, Number(low), Number(high)) },
];

const BACKSLASH_ESCAPES: readonly SinclairEscape[] = [
  drawnBlock(FIRST_BLOCK),
  { pattern: /\\([a-u])/iy, read: ([, letter]) => userGraphic(letter) },
  fixedEscape(/\\\*/y, COPYRIGHT),
  { pattern: /\\([\\@`])/y, read: ([, character], alphabet) => codesOf(character, alphabet) },
];

const OWN_ESCAPES = [
  ...CONTROL_ESCAPES,
  ...commonEscapes(SPACE),
  ...TYPEIN_ESCAPES,
  ...[...KEYWORDS_OF_128K].map(([code, name]) => fixedEscape(new RegExp(`\\{${name}\\}`, "y"), code)),
];

/** `\@`, an empty block, `\\` outside a word and `\` inside one are as likely to be printed characters. */
const BACKSLASH_EVIDENCE = String.raw`(?<![a-zA-Z\d\\])\\[a-uA-U]|\\\*|[a-zA-Z]\\\\[a-zA-Z]|\\(?!  )[ '.:]{2}`;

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
    evidence: new RegExp(String.raw`${BACKSLASH_EVIDENCE}|\\\{\d|\b(BIN|bin) *0x`, "g"),
    hexadecimalBin: true,
    freeLayout: true,
  },
  {
    name: "basin",
    description: "backslash escapes such as \\a, \\#065 and \\{i2}",
    escapes: [
      ...BACKSLASH_ESCAPES,
      { pattern: /\\#(\d{3})/y, read: ([, code]) => asBytes(Number(code)) },
      { pattern: /\\\{((?:(?:[ipfbo]\d|v[\din]|a\d+,\d+|t\d+) ?){1,99})\}/iy, read: ([, text]) => basinControls(text) },
    ],
    evidence: new RegExp(String.raw`${BACKSLASH_EVIDENCE}|\\#\d|\\\{[a-z]`, "g"),
    signature: BASIN_HEADER,
    freeLayout: true,
    hexadecimalBin: true,
  },
  {
    name: "bas2tap",
    description: "braces such as {A}, {+8} and {7F}",
    escapes: [
      ...BAS2TAP_CONTROLS,
      { pattern: /\{([a-u])\}/iy, read: ([, letter]) => userGraphic(letter) },
      { pattern: /\{([-+])([1-8])\}/y, read: ([, sign, digit]) => blockOnKey(digit, sign === "+") },
      { pattern: /\{([\da-f]{2})\}/iy, read: ([, hex]) => bytesOfHex(hex) },
      fixedEscape(/\{\(C\)\}/iy, COPYRIGHT),
      ...commonEscapes(SPACE),
      ...TYPEIN_ESCAPES,
    ],
    evidence: /\{([A-U]|[-+][1-8]|[\dA-F]{2}|\(C\)|TAB \d+,\d+)\}/g,
    freeLayout: true,
  },
  {
    name: "braces",
    description: "a magazine's braces, such as {3 SPACES} and {GRAPHIC A}",
    escapes: [...OWN_ESCAPES, magazineBraces(describedGraphic)],
    evidence: MAGAZINE_EVIDENCE,
  },
];
