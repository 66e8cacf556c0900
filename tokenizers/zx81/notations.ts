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
import type { Alphabet, SinclairEscape, SinclairNotation } from "../sinclair/notation.ts";
import { INVERSE, POUND, QUOTE_IMAGE, zx81Characters } from "./characters.ts";

/** The codes of the three greys and their inverses. */
const GREYS = [0x08, 0x09, 0x0a, 0x88, 0x89, 0x8a];

/** The graphic on each key, which needs SHIFT. */
const GRAPHIC_KEYS: Readonly<Record<string, number>> = {
  1: 0x01,
  2: 0x02,
  3: 0x87,
  4: 0x04,
  5: 0x05,
  6: 0x83,
  7: 0x03,
  8: 0x85,
  Q: 0x81,
  W: 0x82,
  E: 0x07,
  R: 0x84,
  T: 0x06,
  Y: 0x86,
  A: 0x08,
  S: 0x0a,
  D: 0x09,
  F: 0x8a,
  G: 0x89,
  H: 0x88,
};

function inverse(text: string, alphabet: Alphabet): number[] | undefined {
  return codesOf(text.toUpperCase().replaceAll("#", "£"), alphabet)?.map((code) => code ^ INVERSE);
}

function inverseEscape(pattern: RegExp): SinclairEscape {
  return { pattern, read: ([, text], alphabet) => inverse(text, alphabet) };
}

/** `spellings` follow the order of `GREYS`. */
function greyEscape(pattern: RegExp, spellings: readonly string[]): SinclairEscape {
  return { pattern, read: ([, text]) => (spellings.includes(text) ? [GREYS[spellings.indexOf(text)]] : undefined) };
}

function described(words: string, alphabet: Alphabet): number[] | undefined {
  const key = /^(?:GS?|GRAPHICS? (?:SHIFT )?)([1-8QWERTYASDFGH])$/.exec(words)?.[1];
  if (key) return [GRAPHIC_KEYS[key]];
  const text = /^INV(?:ERSE)? (.+)$/.exec(words)?.[1];
  return text === undefined ? undefined : inverse(/^SPACES?$/.test(text) ? " " : text, alphabet);
}

/** The ZX81 has no `%` or backslash, so these can never be mistaken for printed characters. */
const PERCENT_AND_BACKSLASH: readonly SinclairEscape[] = [
  inverseEscape(/%(.)/y),
  drawnBlock(0),
  greyEscape(/\\(..)/y, ["##", ",,", "~~", "@@", ";;", "!!"]),
  fixedEscape(/\\"/y, QUOTE_IMAGE),
  { pattern: /\\([\da-f]{2})/iy, read: ([, hex]) => bytesOfHex(hex) },
];

const ZXTEXT2P_ESCAPES = [...PERCENT_AND_BACKSLASH, fixedEscape(/#/y, POUND)];

const OWN_ESCAPES = [...commonEscapes(0), ...TYPEIN_ESCAPES, inverseEscape(/\{%([^{}]+)\}/y), ...PERCENT_AND_BACKSLASH];

const BRACKETS = [greyEscape(/\[(..)\]/y, ["", "", "", "", ",,", "~~"]), inverseEscape(/\[([^[\]]+)\]/y)];

const BRACKETED_CODES: readonly SinclairEscape[] = [
  { pattern: /\[(\d{1,3})\]/y, read: ([, code]) => asBytes(Number(code)) },
  { pattern: /\[([^[\]]{2,7})\]/y, read: ([, name]) => asBytes(zx81Characters.codeWritten(`{${name}}`) ?? -1) },
];

export const ZX81_NOTATIONS: readonly SinclairNotation[] = [
  {
    name: "typein",
    description: "as printed, with escapes such as {%INVERSE}, {GREY TOP}, %A and \\:.",
    escapes: OWN_ESCAPES,
  },
  { name: "printed", description: "no escapes at all", escapes: [] },
  {
    name: "zxtext2p",
    description: "%A, \\:. and \\7E, with # for the pound sign",
    escapes: ZXTEXT2P_ESCAPES,
    evidence: /(?<!\{)%.|\\./g,
    freeLayout: true,
  },
  {
    name: "eightyone",
    description: "%A, \\:., \\7E and [INVERSE], with # for the pound sign",
    escapes: [...ZXTEXT2P_ESCAPES, ...BRACKETS],
    evidence: /(?<!\{)%.|\\./g,
    signature: /^#(SYSVARS|D_FILE)=/,
  },
  {
    name: "bastop",
    description: "%A and \\:., with codes and keywords in square brackets, as in [118] and [RND]",
    escapes: [...ZXTEXT2P_ESCAPES, ...BRACKETED_CODES],
    signature: /^#! *(dfile|basic-vars)|^\s*\d+ *\[[A-Z]{2,6}\]|\[\d+\]\[\d{2,3}\]|\[\d{2,3}\]\[\d+\]/,
    freeLayout: true,
  },
  {
    name: "zmakebas",
    description: "lower case for inverse letters, and backslash escapes such as \\:. and \\{64}",
    escapes: [
      drawnBlock(0),
      greyEscape(/\\(..)/y, ["!:", "!.", "!'", "|:", "|.", "|'"]),
      NUMBERED_CODE,
      fixedEscape(/\\\\/y, POUND),
      fixedEscape(/\\@/y, INVERSE | POUND),
      fixedEscape(/`/y, QUOTE_IMAGE),
      inverseEscape(/\\([\d"$:?()><=+*/;,.-])/y),
    ],
    evidence: /\\.|`/g,
    freeLayout: true,
    lowerCase: (code) => code | INVERSE,
  },
  {
    name: "unicode",
    description: "Unicode block characters, with inverse text in square brackets",
    escapes: [...BRACKETS, ...PERCENT_AND_BACKSLASH],
    evidence: /\[[^[\]]+\]/g,
  },
  {
    name: "braces",
    description: "a magazine's braces, such as {3 SPACES}, {GRAPHIC A} and {INV SCORE}",
    escapes: [...OWN_ESCAPES, magazineBraces(described)],
    evidence: MAGAZINE_EVIDENCE,
  },
];
