import { wordAt } from "../../../../tokenizers/bytes.ts";

const LINE_HEADER = 4;
/** What holds letters that are no variable's name: a number's five bytes, a string, a remark, FN's letter, 1E5. */
const OTHER_TEXT = String.raw`\x0e.{5}|"[^"]*"|\xea.*|[\xa8\xce] *[a-z]|[\d.]e`;
const NAME_OR_OTHER_TEXT = new RegExp(`${OTHER_TEXT}|([a-z][a-z\\d ]*\\$?)`, "gis");

export function namesIn(program: Uint8Array): string[] {
  const names: string[] = [];
  for (let at = 0; at + LINE_HEADER < program.length; ) {
    const end = at + LINE_HEADER + wordAt(program, at + 2);
    const line = Array.from(program.subarray(at + LINE_HEADER, end), (code) => String.fromCharCode(code)).join("");
    for (const [, name] of line.matchAll(NAME_OR_OTHER_TEXT)) if (name) names.push(name.replaceAll(" ", ""));
    at = end;
  }
  return names;
}
