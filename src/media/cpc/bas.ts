/** One file copied off a disk, with its AMSDOS header or, for a BASIC program, without. */

import { END_MARKER_SIZE, MAX_TOKENS, storedLines } from "../../../tokenizers/locomotive/stored-lines.ts";
import { ByteReader } from "../byte-reader.ts";
import type { Image, ReadOptions } from "../format.ts";
import { remainsOf, unlessRuined } from "../salvage.ts";
import { CHECKSUM_OFFSET, hasAmsdosHeader, LAST_USER, lengthOfData, RECORD_SIZE, unpackFile } from "./amsdos-header.ts";
import { BASIC_FILE, type CpcFile, fileOfProgram, kindOfFile } from "./file.ts";
import { damagedEntry, entryOfFile } from "./filing.ts";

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

export function readBasImage(bytes: Uint8Array, options?: ReadOptions): Image {
  const image: Image = { format: "bas", bytes, entries: [], warnings: [] };
  const whole = (file: CpcFile): Image => ({ ...image, entries: [entryOfFile(file, image.warnings)] });
  const damaged = (file: Omit<CpcFile, "data">, data: Uint8Array, size: number, cause: string): Image => {
    const entries = [damagedEntry(file, remainsOf(data, size), cause)];
    return unlessRuined({ ...image, entries, warnings: [cause] }, cause, options);
  };
  if (hasAmsdosHeader(bytes)) {
    const [file, size] = [unpackFile(bytes), lengthOfData(bytes)];
    if (file.data.length === size || (kindOfFile(file) === "basic" && storedLines(file.data).closed))
      return whole(file);
    const cause = `cut short, with ${file.data.length} bytes left where ${size} are needed`;
    return damaged(file, file.data, size, `AMSDOS file, at byte ${RECORD_SIZE}: ${cause}`);
  }
  const size = headerlessSize(bytes);
  if (size > 0) return whole(fileOfProgram({ name: "", bytes: bytes.subarray(0, size) }));
  const reader = new ByteReader(bytes, "AMSDOS header");
  reader.skip(RECORD_SIZE);
  const data = reader.bytes(Math.min(reader.remaining, 0xffff));
  const { end, closed } = storedLines(data);
  const cause = reader.damage("the checksum is wrong", CHECKSUM_OFFSET).message;
  return damaged({ name: "", ...BASIC_FILE }, data, closed ? end + END_MARKER_SIZE : data.length, cause);
}
