import type { Dialect } from "../dialect.ts";
import { divide, divideRounding, multiply, type RomNumber } from "../sinclair/arithmetic.ts";
import { sinclairDialect, specialCharacters } from "../sinclair/dialect.ts";
import { keywordTable } from "../sinclair/keywords.ts";
import { COMMON_FOREIGN_WORDS, wordsMeaning } from "../sinclair/language.ts";
import { TEN } from "../sinclair/numbers.ts";
import type { Grammar } from "../sinclair/scanner.ts";
import { markBasinHeaders } from "../sinclair/tool-headers.ts";
import {
  COPYRIGHT,
  charactersWith,
  DELETE,
  FIRST_BLOCK,
  FIRST_UDG,
  KEYWORDS_OF_128K,
  KEYWORDS_OF_2068,
  POUND,
  spectrumCharacters,
} from "./characters.ts";
import { controlEscape, controlParameters, ENTER, NUMBER_MARKER } from "./control-codes.ts";
import { STATEMENTS_OF_128, STATEMENTS_OF_2068 } from "./later-statements.ts";
import { SPECTRUM_NOTATIONS } from "./notations.ts";
import { SPECTRUM_STATEMENTS } from "./statements.ts";

const PROGRAM_START = 23755;
const PROGRAM_START_OF_2068 = 26710;
const RAMTOP = 65367;
/** The ROM's loader insists on this much room beside a program. */
const WORKING_ROOM = 138;
const QUOTE = 0x22;
const UDG_COUNT = 21;
/** Ten to this power overflows, so the ROM refuses any exponent from here up, even a negative one. */
const FIRST_REFUSED_EXPONENT = 64;

const OTHER_SPELLINGS = { RANDOMIZE: "RANDOMISE" };

/** By repeated squaring of ten. */
function scale(value: RomNumber, exponent: number, divided = divide): RomNumber {
  let scaled = value;
  let power = TEN;
  for (let bits = Math.min(Math.abs(exponent), FIRST_REFUSED_EXPONENT); bits > 0; bits >>= 1) {
    if (bits & 1) scaled = (exponent < 0 ? divided : multiply)(scaled, power);
    power = multiply(power, power);
  }
  return scaled;
}

const language: Grammar = {
  title: "48K BASIC",
  machine: "Spectrum",
  characters: spectrumCharacters,
  keywords: keywordTable(spectrumCharacters, OTHER_SPELLINGS),
  laterKeywords: KEYWORDS_OF_128K,
  numbers: {
    marker: NUMBER_MARKER,
    // Spaces are passed over only from the point on, and before the exponent's digits.
    literal: /(?:\d+\.|\.(?= *\d))(?: *\d)*(?: *e *(?:[-+] *)?\d+)?|\d+(?:e *(?:[-+] *)?\d+)?/iy,
    smallIntegers: true,
    scale,
  },
  notations: SPECTRUM_NOTATIONS,
  statements: SPECTRUM_STATEMENTS,
  foreignWords: new Map([
    ...COMMON_FOREIGN_WORDS,
    ...wordsMeaning("it needs a 128K Spectrum", "PLAY SPECTRUM"),
    ...wordsMeaning(
      "it belongs to an extended BASIC, such as the Spectrum Next's or Beta BASIC",
      "BANK DEFPROC DPEEK DPOKE ENDIF ENDPROC LAYER LOCAL PALETTE PROC REPEAT SPRITE TILE UNTIL",
    ),
    ...wordsMeaning(
      "it belongs to an extended BASIC, such as Boriel's ZX BASIC compiler",
      "AS ASM BOLD CAST CONST DECLARE DO ELSEIF EXIT FUNCTION ITALIC LOOP MOD SUB UBYTE UINTEGER",
    ),
    ...wordsMeaning("it belongs to the ZX81", "FAST SCROLL SLOW UNPLOT"),
    ["END", "write STOP; END IF and END SUB belong to Boriel's ZX BASIC compiler"],
    ["RAND", "write RANDOMIZE"],
    ["CONT", "write CONTINUE"],
  ]),
  endOfLine: ENTER,
  capacity: RAMTOP - PROGRAM_START - WORKING_ROOM,
  statementsPerLine: 127,
  hasLowerCase: true,
  hasUnaryPlus: true,
  hasUserGraphics: true,
  doubledQuote: [QUOTE, QUOTE],
  rewriteSource: markBasinHeaders,
  controlParameters,
  controlEscape,
};

/** The 48K's grammar with a later model's keywords, which are then no longer foreign. */
function withKeywords(added: ReadonlyMap<number, string>): Grammar {
  const characters = charactersWith(added);
  const firstWords = [...added.values()].map((name) => name.split(" ")[0]);
  return {
    ...language,
    characters,
    keywords: keywordTable(characters, OTHER_SPELLINGS),
    foreignWords: new Map([...language.foreignWords].filter(([word]) => !firstWords.includes(word))),
  };
}

function dialectOf(grammar: Grammar, userGraphics: number): Dialect {
  return sinclairDialect(grammar, [
    ...specialCharacters(grammar, "Symbols", POUND, POUND),
    ...specialCharacters(grammar, "Symbols", COPYRIGHT, COPYRIGHT),
    ...specialCharacters(grammar, "Block graphics", FIRST_BLOCK, FIRST_UDG - 1),
    ...specialCharacters(grammar, "User-defined graphics", FIRST_UDG, FIRST_UDG + userGraphics - 1),
  ]);
}

export const spectrumBasic: Dialect = dialectOf(language, UDG_COUNT);

export const spectrum128Basic: Dialect = dialectOf(
  { ...withKeywords(KEYWORDS_OF_128K), title: "128 BASIC", statements: STATEMENTS_OF_128, spellsKeywords: true },
  UDG_COUNT - KEYWORDS_OF_128K.size,
);

export const timexBasic: Dialect = dialectOf(
  {
    ...withKeywords(KEYWORDS_OF_2068),
    title: "2068 BASIC",
    machine: "2068",
    statements: STATEMENTS_OF_2068,
    numbers: {
      ...language.numbers,
      divide: divideRounding,
      scale: (value, exponent) => scale(value, exponent, divideRounding),
    },
    capacity: RAMTOP - PROGRAM_START_OF_2068 - WORKING_ROOM,
    controlParameters: (code) => (code === DELETE ? undefined : controlParameters(code)),
  },
  UDG_COUNT,
);
