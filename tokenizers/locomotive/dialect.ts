import type { Dialect, ListingProblem, Notation, NotationChoice } from "../dialect.ts";
import { isHeaderLine } from "../header.ts";
import { chooseNotation, declaredNotation } from "../program-headers.ts";
import { variableIdentity } from "./default-types.ts";
import { specialCharacters } from "./escapes.ts";
import { type Version, wordsOf } from "./keywords.ts";
import { listProgram, tokenizeListing } from "./listing.ts";
import { decodeNativeText } from "./native-text.ts";
import { MAX_WORD } from "./numbers.ts";
import { tokenizeLine } from "./parse-line.ts";
import { scan } from "./scanner.ts";

const TYPEIN = "typein";
const PRINTED = "printed";
const NOTATIONS: readonly Notation[] = [
  { name: TYPEIN, description: "Unicode, with control codes and odd bytes in braces: {BEL}, {^G}, {&E9}" },
  { name: PRINTED, description: "As printed: braces are characters" },
];

function detectNotation(lines: readonly string[], version: Version): NotationChoice {
  const declared = declaredNotation(lines);
  if (declared) return { notation: declared };
  const read = (text: string, escapes: boolean): string => scan(text, 0, { version, escapes }).bytes.join();
  // A listing with headers was written with escapes in mind.
  const written = lines.some((text) => isHeaderLine(text) && /^\s*#\s*(machine|name):/.test(text));
  if (written || !lines.some((text) => text.includes("{") && read(text, true) !== read(text, false))) {
    return { notation: TYPEIN };
  }
  return {
    notation: TYPEIN,
    note: `text such as {BEL} is read as an escape; the "${PRINTED}" notation keeps it as text`,
  };
}

function locomotiveBasic(version: Version): Dialect {
  return {
    title: `Locomotive BASIC ${version}`,
    notations: NOTATIONS,
    keywords: wordsOf(version).map(({ name, kind }) => ({ name, kind })),
    get specialCharacters() {
      return specialCharacters();
    },
    maxLineNumber: MAX_WORD,
    arraysNeedDim: false,
    jumpsNeedExactLine: true,
    variableIdentity: (lines) => variableIdentity(lines, version),
    detectNotation: (lines) => detectNotation(lines, version),
    decodeNativeText,
    parseLine(text, options) {
      const { number, pieces, problems } = tokenizeLine(text, { version, escapes: options?.notation !== PRINTED });
      return { number, pieces, problems };
    },
    tokenize(lines, options) {
      const problems: ListingProblem[] = [];
      const { name } = chooseNotation(NOTATIONS, lines, options, problems);
      return tokenizeListing(lines, { version, escapes: name === TYPEIN }, problems);
    },
    list: (program) => listProgram(program, version),
  };
}

export const locomotiveBasic10 = locomotiveBasic("1.0");
export const locomotiveBasic11 = locomotiveBasic("1.1");
