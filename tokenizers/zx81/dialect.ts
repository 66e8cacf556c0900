import { optional } from "../common/rules.ts";
import type { Dialect } from "../dialect.ts";
import { divide, integer, multiply, overflowed, type RomNumber } from "../sinclair/arithmetic.ts";
import { sinclairDialect, specialCharacters } from "../sinclair/dialect.ts";
import { numberPair, numeric, variable } from "../sinclair/expressions.ts";
import { keywordTable } from "../sinclair/keywords.ts";
import { COMMON_FOREIGN_WORDS, wordsMeaning } from "../sinclair/language.ts";
import { TEN } from "../sinclair/numbers.ts";
import type { Grammar, Scanner } from "../sinclair/scanner.ts";
import {
  COMMON_STATEMENTS,
  itemList,
  lineTarget,
  nothing,
  printItem,
  sameRule,
  stringValue,
} from "../sinclair/statements.ts";
import { recogniseZx81Headers } from "../sinclair/tool-headers.ts";
import { readUnchecked } from "../sinclair/unchecked.ts";
import { NEWLINE, POUND, QUOTE_IMAGE, zx81Characters } from "./characters.ts";
import { ZX81_NOTATIONS } from "./notations.ts";

const NUMBER_MARKER = 0x7e;
const PROGRAM_START = 16509;
const RAMTOP_16K = 32768;
/** A full display file, and a little for the stacks. */
const WORKING_ROOM = 793 + 50;
const LARGE_STEP = 7;

/** By ten million while that fits the exponent, and then by ten. */
function scale(value: RomNumber, exponent: number): RomNumber {
  let scaled = value;
  for (let left = Math.abs(exponent); left > 0 && scaled.exponent > 0 && !overflowed(scaled); ) {
    const isLarge = left >= LARGE_STEP;
    scaled = (exponent < 0 ? divide : multiply)(scaled, isLarge ? integer(10 ** LARGE_STEP) : TEN);
    left -= isLarge ? LARGE_STEP : 1;
  }
  return scaled;
}

/** The ROM never looks past the name, and add-ons keep their own arguments there. */
function tape(scanner: Scanner): void {
  stringValue(scanner);
  if (scanner.next === "") return;
  const message = "the ZX81 ignores what follows the name in LOAD and SAVE";
  scanner.report("warning", "ignored-text", message, scanner.position, scanner.units.codes.length);
  scanner.hidesNumbers = false;
  readUnchecked(scanner);
}

const language: Grammar = {
  title: "ZX81 BASIC",
  machine: "ZX81",
  characters: zx81Characters,
  keywords: keywordTable(zx81Characters, { GOTO: "GO TO", GOSUB: "GO SUB" }),
  numbers: {
    marker: NUMBER_MARKER,
    // Spaces are passed over everywhere, and no part needs a digit.
    literal: /(?:\d(?: *\d)*(?: *\.)?|\.)(?: *\d)*(?: *e(?![a-z])(?: *[-+])?(?: *\d)*)?/iy,
    smallIntegers: false,
    scale,
  },
  notations: ZX81_NOTATIONS,
  statements: new Map([
    ...COMMON_STATEMENTS,
    ...sameRule("SLOW,FAST,SCROLL,CONT,CLEAR", nothing),
    ...sameRule("GOTO,GOSUB", lineTarget),
    ...sameRule("RAND,LIST,LLIST", optional(numeric)),
    ...sameRule("PLOT,UNPLOT", numberPair),
    ...sameRule("LOAD,SAVE", tape),
    ...sameRule("PRINT,LPRINT", (scanner) => itemList(scanner, ";,", printItem)),
    ["INPUT", (scanner) => variable(scanner, "assign")],
  ]),
  foreignWords: new Map([
    ...COMMON_FOREIGN_WORDS,
    ...wordsMeaning(
      "it belongs to the Spectrum",
      "ATTR BEEP BORDER BRIGHT CIRCLE DATA DEF DRAW FLASH INK INVERSE MERGE OUT OVER PAPER POINT READ RESTORE SCREEN$ VAL$ VERIFY",
    ),
    ...wordsMeaning("write RAND", "RANDOMIZE RANDOMISE"),
    ["CONTINUE", "write CONT"],
  ]),
  endOfLine: NEWLINE,
  capacity: RAMTOP_16K - PROGRAM_START - WORKING_ROOM,
  statementsPerLine: 1,
  hasLowerCase: false,
  hasUnaryPlus: false,
  hasUserGraphics: false,
  doubledQuote: [QUOTE_IMAGE],
  rewriteSource: recogniseZx81Headers,
  controlParameters: () => undefined,
};

export const zx81Basic: Dialect = sinclairDialect(language, [
  ...specialCharacters(language, "Symbols", POUND, POUND),
  ...specialCharacters(language, "Symbols", QUOTE_IMAGE, QUOTE_IMAGE),
  ...specialCharacters(language, "Block graphics", 0x01, 0x0a),
  ...specialCharacters(language, "Block graphics", 0x80, 0x8a),
  ...specialCharacters(language, "Inverse characters", 0x8b, 0xbf),
]);
