import type { Dialect, SpecialCharacter } from "../dialect.ts";
import { detectNotation } from "./detect-notation.ts";
import { numberLabelledSource } from "./labels.ts";
import { type Language, MAX_LINE_NUMBER } from "./language.ts";
import { LineWriter } from "./line-writer.ts";
import { list } from "./list.ts";
import { readLine } from "./read-line.ts";
import { tokenize } from "./tokenize.ts";

export function specialCharacters(language: Language, group: string, first: number, last: number): SpecialCharacter[] {
  return Array.from({ length: last - first + 1 }, (_, offset) => {
    const code = first + offset;
    const text = language.characters.text(code);
    return { text, code, group, description: `${group}: ${text.replace(/^\{%?|\}$/g, "")}, code ${code}` };
  });
}

/** Neither machine saves a program as text, but its characters can be captured from a printer. */
function decodeNativeText(language: Language, bytes: Uint8Array): string[] {
  const lines: string[] = [];
  for (let start = 0; start < bytes.length; ) {
    const found = bytes.indexOf(language.endOfLine, start);
    const end = found < 0 ? bytes.length : found;
    const text = new LineWriter(bytes.subarray(start, end), language, { unchecked: true, guarded: false }).write();
    lines.push(text.replaceAll("{=}", "").replace(/^\{SPACE\}/, " "));
    start = end + 1;
  }
  return lines;
}

export function sinclairDialect(language: Language, special: readonly SpecialCharacter[]): Dialect {
  const { notations } = language;
  return {
    title: language.title,
    notations,
    keywords: [...language.keywords.byCode.values()].map(({ name, kind }) => ({ name, kind })),
    specialCharacters: special,
    maxLineNumber: MAX_LINE_NUMBER,
    arraysNeedDim: true,
    firstSubscript: 1,
    jumpsNeedExactLine: false,
    rewriteSource: (rows) => numberLabelledSource(rows, language) ?? language.rewriteSource?.(rows),
    detectNotation: (lines) => detectNotation(language, lines),
    decodeNativeText: (bytes) => decodeNativeText(language, bytes),
    parseLine(text, options) {
      const notation = notations.find(({ name }) => name === options?.notation) ?? notations[0];
      const { number, pieces, problems } = readLine(text, { language, notation });
      return { number, pieces, problems };
    },
    tokenize: (lines, options) => tokenize(language, lines, options),
    list: (program) => list(language, program),
  };
}
