import { Parser } from "htmlparser2";
import { checkSize, MAX_TEXT_LENGTH } from "../limits.ts";

/** The elements of one word processor's XML that bear on its text. */
interface Vocabulary {
  root: RegExp;
  holdText: readonly string[];
  paragraphs: readonly string[];
  cell: string;
  row: string;
  /** Settings, comments, and what was deleted or is given twice. */
  hidden: readonly string[];
  characters: Record<string, string>;
}

const VOCABULARIES: readonly Vocabulary[] = [
  {
    root: /<(w:document|w:wordDocument|pkg:package)\s/,
    holdText: ["w:t"],
    paragraphs: ["w:p"],
    cell: "w:tc",
    row: "w:tr",
    hidden: ["w:pPr", "w:del", "w:moveFrom", "mc:Fallback"],
    characters: { "w:br": "\n", "w:cr": "\n", "w:tab": "\t", "w:noBreakHyphen": "-" },
  },
  {
    root: /<office:document(-content)?\s/,
    holdText: ["text:p", "text:h"],
    paragraphs: ["text:p", "text:h"],
    cell: "table:table-cell",
    row: "table:table-row",
    hidden: ["text:tracked-changes", "office:annotation", "text:note", "office:master-styles", "office:binary-data"],
    characters: { "text:line-break": "\n", "text:tab": "\t", "text:s": " " },
  },
];
const ROOT_WITHIN = 500;

/** The text of a DOCX or ODT file's body, a row for each paragraph. Undefined for anything else. */
export function textOfOfficeXml(xml: string, file: string): string | undefined {
  const start = xml.slice(0, ROOT_WITHIN);
  const vocabulary = VOCABULARIES.find(({ root }) => root.test(start));
  if (!vocabulary) return undefined;
  const { holdText, paragraphs, cell, row, hidden, characters } = vocabulary;
  const pieces: string[] = [];
  let length = 0;
  let inText = 0;
  let inHidden = 0;
  const put = (text: string, times = 1): void => {
    if (inHidden > 0) return;
    length += text.length * times;
    checkSize(`${file}: the document's text is over`, length, MAX_TEXT_LENGTH);
    pieces.push(text.repeat(times));
  };
  const endWith = (text: string, replaced: string): void => {
    if (inHidden === 0 && pieces.at(-1) === replaced) pieces[pieces.length - 1] = text;
  };
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (hidden.includes(name)) inHidden++;
        if (holdText.includes(name)) inText++;
        if (Object.hasOwn(characters, name)) put(characters[name], Math.max(1, Number(attributes["text:c"]) || 1));
      },
      ontext(text) {
        if (inText > 0) put(text.replace(/\r?\n */g, " "));
      },
      onclosetag(name) {
        if (paragraphs.includes(name)) put("\n");
        if (name === cell) endWith("\t", "\n");
        if (name === row) endWith("\n", "\t");
        if (holdText.includes(name)) inText--;
        if (hidden.includes(name)) inHidden--;
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return pieces.join("");
}
