import { hexOf } from "../bytes.ts";
import { hexHeaders } from "../common/headers.ts";
import { orderHeaders } from "../common/lines.ts";
import { Listing } from "../common/listing.ts";
import { hasError } from "../common/problems.ts";
import type { Listed, Program } from "../dialect.ts";
import { headerLine } from "../header.ts";
import { sameBytes } from "../same-bytes.ts";
import { LineWriter, type Style } from "./line-writer.ts";
import { readLine } from "./read-line.ts";
import type { Grammar } from "./scanner.ts";
import { type StoredLine, splitProgram } from "./stored-lines.ts";
import { ANY_SIZE, assemble, NAMES_AS_WRITTEN, TAIL_KEY } from "./tokenize.ts";

/** From the most readable to the least. */
const STYLES: readonly Style[] = [
  { unchecked: false, guarded: false },
  { unchecked: false, guarded: true },
  { unchecked: true, guarded: false },
  { unchecked: true, guarded: true },
];

/** The most readable text that gives the line's bytes back. */
function listLine({ number, length, body }: StoredLine, language: Grammar): string {
  const isEnded = body.at(-1) === language.endOfLine;
  const content = isEnded ? body.subarray(0, -1) : body;
  const head = `${number} ${length === body.length ? "" : `{LENGTH ${length}}`}${isEnded ? "" : "{UNENDED}"}`;
  for (const style of STYLES) {
    const text = `${head}${style.unchecked ? "{UNCHECKED}" : ""}${new LineWriter(content, language, style).write()}`;
    const line = readLine(text, { language, notation: language.notations[0] });
    if (!hasError(line) && !line.isBlank && sameBytes(line.bytes, body)) return text;
  }
  return `${head}{RAW ${hexOf(content)}}`;
}

/** What the grammar says of a line that can be listed only unchecked. */
function whyRefused(text: string, language: Grammar): string | undefined {
  if (!text.includes("{UNCHECKED}")) return undefined;
  const { problems } = readLine(text.replace("{UNCHECKED}", ""), { language, notation: language.notations[0] });
  return problems.find(({ code }) => code === "syntax")?.message;
}

export function list(language: Grammar, program: Program): Listed {
  const { lines, tail } = splitProgram(program.bytes, language);
  const headers = [
    headerLine("notation", language.notations[0].name),
    ...orderHeaders(lines),
    ...(program.bytes.length > language.capacity ? [headerLine(...ANY_SIZE)] : []),
    ...(tail.length > 0 ? hexHeaders(TAIL_KEY, tail) : []),
  ];
  const texts = lines.map((line) => listLine(line, language));
  const rebuilt = assemble(language, new Listing(headers.concat(texts)), language.notations[0]);
  if (!sameBytes(rebuilt.bytes, program.bytes)) headers.push(headerLine(...NAMES_AS_WRITTEN));
  const savedBytes = program.variables?.length ?? 0;
  const notes =
    savedBytes > 0 ? [`${savedBytes} bytes of variables were saved with the program, and are not listed`] : [];
  const unrunnable = texts.flatMap((text, index) => {
    const cause = whyRefused(text, language);
    return cause ? [{ number: lines[index].number, cause }] : [];
  });
  return { lines: headers.concat(texts), notes, ...(unrunnable.length > 0 && { unrunnable }) };
}
