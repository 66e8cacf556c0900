import { commonMethods } from "../common/methods.ts";
import type { Dialect, NotationChoice, UnprintedPart } from "../dialect.ts";
import { variableIdentity } from "./default-types.ts";
import { specialCharacters } from "./escapes.ts";
import { type Version, wordsOf } from "./keywords.ts";
import { assemble, listProgram } from "./listing.ts";
import { decodeNativeText } from "./native-text.ts";
import { MAX_WORD } from "./numbers.ts";
import { tokenizeLine } from "./parse-line.ts";
import { scan } from "./scanner.ts";

const NOTATIONS = [
  { name: "typein", description: "Unicode, with control codes and odd bytes in braces: {BEL}, {^G}, {&E9}" },
  { name: "printed", description: "As printed: braces are characters" },
];
const [TYPEIN] = NOTATIONS;
/** `list` writes these headers, and escapes of its own in place of `{SPACE}` and `{$hex}`. */
const LISTED = /^\s*#\s*(machine|name):/;
const NEVER_LISTED = /\{(SPACE\}|\$)/;
const ZERO_BYTE = "{NUL}";

function guessNotation(code: readonly string[], rows: readonly string[], version: Version): NotationChoice {
  const read = (text: string, escapes: boolean): string => scan(text, 0, { version, escapes }).bytes.join();
  const isListed = rows.some((text) => LISTED.test(text));
  const doubtful = code.filter((text) => (isListed ? NEVER_LISTED.test(text) : text.includes("{")));
  if (doubtful.every((text) => read(text, true) === read(text, false))) return { notation: TYPEIN.name };
  const note = 'text such as {BEL} or {SPACE} is read as an escape; the "printed" notation keeps it as text';
  return { notation: TYPEIN.name, note };
}

function unprintedParts(text: string): UnprintedPart[] {
  const start = text.indexOf(ZERO_BYTE);
  const description = "a zero byte, at which LIST stops, so that the rest of the line is hidden";
  return start < 0 ? [] : [{ start, end: start + ZERO_BYTE.length, description }];
}

function locomotiveBasic(version: Version): Dialect {
  return {
    title: `Locomotive BASIC ${version}`,
    keywords: wordsOf(version).map(({ name, kind }) => ({ name, kind })),
    get specialCharacters() {
      return specialCharacters();
    },
    maxLineNumber: MAX_WORD,
    arraysNeedDim: false,
    jumpsNeedExactLine: true,
    variableIdentity: (lines) => variableIdentity(lines, version),
    decodeNativeText,
    unprintedParts,
    ...commonMethods({
      notations: NOTATIONS,
      guessNotation: (code, rows) => guessNotation(code, rows, version),
      readLine: (text, notation) => tokenizeLine(text, { version, escapes: notation === TYPEIN }),
      assemble: (listing, notation) => assemble(listing, { version, escapes: notation === TYPEIN }),
      list: (program) => listProgram(program, version),
    }),
  };
}

export const locomotiveBasic10 = locomotiveBasic("1.0");
export const locomotiveBasic11 = locomotiveBasic("1.1");
