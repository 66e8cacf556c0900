import { pictureOf, QUOTE } from "./characters.ts";
import { textOfCode, textOfCodes } from "./escapes.ts";

const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const END_OF_FILE = 0x1a;

/**
 * Lines end in CR LF, and a line feed within a line is written LF CR. A file with no CR at all was made on another
 * system, and its line feeds end lines.
 */
export function decodeNativeText(file: Uint8Array): string[] {
  const end = file.indexOf(END_OF_FILE);
  const bytes = end < 0 ? file : file.subarray(0, end);
  const lineEnd = bytes.includes(RETURN) ? RETURN : LINE_FEED;
  const lines: number[][] = [[]];
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index];
    if (byte === lineEnd) lines.push([]);
    else if (byte !== 0) lines[lines.length - 1].push(byte);
    const partner = byte === RETURN ? LINE_FEED : byte === LINE_FEED ? RETURN : null;
    if (bytes[index + 1] === partner) index++;
  }
  return lines.filter((codes) => codes.length > 0).map(textOfLine);
}

/**
 * An escape always stores its byte, but among tokens the ROM reads a control code as a space. Its Unicode picture is
 * read as the code itself would be, so that stands for it outside quotes.
 */
function textOfLine(codes: number[]): string {
  let quoted = false;
  return textOfCodes(codes, (code) => {
    if (code === QUOTE) quoted = !quoted;
    return (!quoted && pictureOf(code)) || textOfCode(code);
  });
}
