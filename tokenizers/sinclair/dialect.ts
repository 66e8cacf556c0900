import { splitBytes } from "../bytes.ts";
import { commonMethods } from "../common/methods.ts";
import type { Dialect, SpecialCharacter } from "../dialect.ts";
import { guessNotation } from "./detect-notation.ts";
import { numberLabelledSource } from "./labels.ts";
import { MAX_LINE_NUMBER } from "./language.ts";
import { LineWriter } from "./line-writer.ts";
import { list } from "./list.ts";
import { readLine } from "./read-line.ts";
import type { Grammar } from "./scanner.ts";
import { assemble } from "./tokenize.ts";
import { unprintedParts } from "./unprinted.ts";

export function specialCharacters(language: Grammar, group: string, first: number, last: number): SpecialCharacter[] {
  return Array.from({ length: last - first + 1 }, (_, offset) => {
    const code = first + offset;
    const text = language.characters.text(code);
    return { text, code, group, description: `${group}: ${text.replace(/^\{%?|\}$/g, "")}, code ${code}` };
  });
}

/** Neither machine saves a program as text, but its characters can be captured from a printer. */
function decodeNativeText(language: Grammar, bytes: Uint8Array): string[] {
  return splitBytes(bytes, language.endOfLine).map((codes) => {
    const text = new LineWriter(codes, language, { unchecked: true, guarded: false }).write();
    return text.replaceAll("{=}", "").replace(/^\{SPACE\}/, " ");
  });
}

export function sinclairDialect(language: Grammar, special: readonly SpecialCharacter[]): Dialect {
  return {
    title: language.title,
    keywords: [...language.keywords.byCode.values()].map(({ name, kind }) => ({ name, kind })),
    specialCharacters: special,
    maxLineNumber: MAX_LINE_NUMBER,
    arraysNeedDim: true,
    firstSubscript: 1,
    jumpsNeedExactLine: false,
    rewriteSource: (rows) => numberLabelledSource(rows, language) ?? language.rewriteSource?.(rows),
    unprintedParts: (text) => unprintedParts(text, language),
    decodeNativeText: (bytes) => decodeNativeText(language, bytes),
    ...commonMethods({
      notations: language.notations,
      guessNotation: (code, rows) => guessNotation(language, code, rows),
      readLine: (text, notation) => readLine(text, { language, notation }),
      assemble: (listing, notation) => assemble(language, listing, notation),
      list: (program) => list(language, program),
    }),
  };
}
