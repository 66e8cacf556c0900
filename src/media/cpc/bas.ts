/** One file copied off a disk, with its AMSDOS header or, for a BASIC program, without. */

import { END_MARKER_SIZE, MAX_TOKENS, storedLines } from "../../../tokenizers/locomotive/stored-lines.ts";
import { ByteReader } from "../byte-reader.ts";
import { CHECKSUM_OFFSET, hasAmsdosHeader, LAST_USER, RECORD_SIZE, unpackFile } from "./amsdos-header.ts";
import { type CpcFile, fileOfProgram } from "./file.ts";

const FIRST_TOKEN = 0x80;

/** The end of a program that BASIC could have entered, padded to a whole record at most; 0 if the bytes are none. */
function headerlessSize(bytes: Uint8Array): number {
  const { lines, end, closed } = storedLines(bytes);
  const plausible =
    closed &&
    bytes.length - end < END_MARKER_SIZE + RECORD_SIZE &&
    lines.every(
      ({ number, tokens }, index) => number > (lines[index - 1]?.number ?? 0) && tokens.length <= MAX_TOKENS,
    ) &&
    lines.some(({ tokens }) => tokens.some((byte) => byte >= FIRST_TOKEN));
  return plausible ? end + END_MARKER_SIZE : 0;
}

/** A header whose checksum is wrong still shows a user number, a name in capitals and BASIC's load address. */
function resemblesHeader(bytes: Uint8Array): boolean {
  const text = String.fromCharCode(...bytes.subarray(1, 23));
  return bytes[0] <= LAST_USER && /^[ -`]{11}/.test(text) && text.endsWith("\x70\x01");
}

export function recogniseBas(bytes: Uint8Array): "certain" | "likely" | "no" {
  if (hasAmsdosHeader(bytes)) return bytes[0] <= LAST_USER ? "certain" : "likely";
  return headerlessSize(bytes) > 0 || resemblesHeader(bytes) ? "likely" : "no";
}

export function readBas(bytes: Uint8Array): CpcFile {
  if (hasAmsdosHeader(bytes)) return unpackFile(bytes);
  const size = headerlessSize(bytes);
  if (size > 0) return fileOfProgram({ name: "", bytes: bytes.subarray(0, size) });
  const reader = new ByteReader(bytes, "AMSDOS header");
  reader.skip(RECORD_SIZE);
  throw reader.damage("the checksum is wrong", CHECKSUM_OFFSET);
}
