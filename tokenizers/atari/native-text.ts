/** Listings in raw ATASCII, as LIST writes them and ENTER reads them. */

import { splitBytes } from "../bytes.ts";
import { END_OF_LINE } from "./atascii.ts";
import { protectTrailingSpaces, textOfCodes } from "./escapes.ts";
import { NOTATIONS, typedLine } from "./notations.ts";
import { compileLine } from "./parse-line.ts";

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;

/** Spaces at the end matter only within a remark, DATA or an unclosed string. */
function lineOf(codes: Uint8Array): string {
  const text = textOfCodes(codes);
  if (!text.endsWith(" ")) return text;
  return compileLine(text, NOTATIONS[0], false).pieces.at(-1)?.end === text.length
    ? protectTrailingSpaces(text)
    : text.trimEnd();
}

/** A file that was copied to another computer may have had its line ends changed, and nothing else. */
export function decodeNativeText(bytes: Uint8Array): string[] {
  const lineStartsAfter = (code: number): number =>
    bytes.filter((byte, at) => byte === code && bytes[at + 1] >= 0x30 && bytes[at + 1] <= 0x39).length;
  const isConverted = !bytes.includes(END_OF_LINE) || lineStartsAfter(LINE_FEED) > 2 * lineStartsAfter(END_OF_LINE) + 1;
  if (!isConverted) return splitBytes(bytes, END_OF_LINE).map(lineOf);
  const lines = splitBytes(bytes, bytes.includes(LINE_FEED) ? LINE_FEED : CARRIAGE_RETURN);
  return lines.map((codes) => lineOf(codes.at(-1) === CARRIAGE_RETURN ? codes.subarray(0, -1) : codes));
}

/** Takes a line in the `typein` notation, and ends it. */
export function encodeNativeLine(text: string): Uint8Array {
  const { characters } = typedLine(text, NOTATIONS[0], []);
  return Uint8Array.from([...Array.from(characters, (character) => character.charCodeAt(0)), END_OF_LINE]);
}
