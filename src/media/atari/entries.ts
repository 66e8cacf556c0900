/** Atari tapes and disks do not say what a file is, so this judges by content. */

import { END_OF_LINE } from "../../../tokenizers/atari/atascii.ts";
import { needsTurbo } from "../../../tokenizers/atari/read-back.ts";
import {
  endsProperly,
  saveFileFault,
  saveFileSize,
  saveHeaderFault,
  splitSaveFile,
} from "../../../tokenizers/atari/save-file.ts";
import { TURBO_TITLE } from "../../../tokenizers/atari/turbo-tokens.ts";
import type { Damage, ImageEntry } from "../format.ts";
import { damageOf, type Remains, remainsOf, salvageBytes, salvageText } from "../salvage.ts";
import { salvageProgram } from "./salvage.ts";

const LINE_FEED = 0x0a;
const LONGEST_LISTED_LINE = 1024;

/** Whether the bytes are lines that end in ATASCII's own way, most of them numbered. */
export function isListing(bytes: Uint8Array): boolean {
  let lines = 0;
  let numbered = 0;
  let start = 0;
  for (let end = bytes.indexOf(END_OF_LINE); end >= 0; end = bytes.indexOf(END_OF_LINE, start)) {
    if (end - start > LONGEST_LISTED_LINE) return false;
    if (end > start) lines++;
    if (/^ *\d{1,5} *[A-Za-z?.]/.test(String.fromCharCode(...bytes.subarray(start, Math.min(end, start + 16))))) {
      numbered++;
    }
    start = end + 1;
  }
  const rest = bytes.subarray(start);
  if (numbered * 2 <= lines || rest.length > LONGEST_LISTED_LINE) return false;
  // $9B also occurs within the characters of UTF-8 text, whose lines end in line feeds.
  return !(isUtf8(bytes) || (rest.includes(LINE_FEED) && numbered < 2));
}

function isUtf8(bytes: Uint8Array): boolean {
  return !new TextDecoder().decode(bytes).includes("\ufffd");
}

export function listingEntry(name: string, bytes: Uint8Array): ImageEntry {
  return { name, size: bytes.length, description: "BASIC, as listed text", listingText: bytes, content: bytes };
}

/** Takes a file in which `saveFileFault` finds nothing. */
export function programEntry(name: string, bytes: Uint8Array): ImageEntry {
  const file = splitSaveFile(bytes);
  const count = `${file.lines.length} ${file.lines.length === 1 ? "line" : "lines"}`;
  const description = `${needsTurbo(bytes) ? TURBO_TITLE : "BASIC"}, ${count}${endsProperly(file) ? "" : ", damaged or protected"}`;
  return {
    name,
    size: bytes.length,
    description,
    program: { name: name.replace(/\.BAS$/, ""), bytes },
    content: bytes,
  };
}

export function damageTo(remains: Remains, cause: string): Damage {
  if (!saveHeaderFault(remains.bytes)) return { ...damageOf(cause, salvageProgram(remains)), isBasic: true };
  const isText = isListing(remains.bytes.subarray(0, remains.lost.at(0)?.start));
  if (isText) return { ...damageOf(cause, salvageText(remains, END_OF_LINE)), isBasic: true };
  return damageOf(cause, remains.bytes.length > 0 ? salvageBytes(remains) : null);
}

/** Adds to `warnings` when the file is a program that is cut short. */
export function entryOf(name: string, bytes: Uint8Array, warnings: string[]): ImageEntry {
  const fault = saveFileFault(bytes);
  // Tapes pad a file to a whole record.
  if (!fault) return { ...programEntry(name, bytes.subarray(0, saveFileSize(bytes))), content: bytes };
  if (isListing(bytes)) return listingEntry(name, bytes);
  const entry = { name, size: bytes.length, content: bytes };
  if (saveHeaderFault(bytes))
    return { ...entry, description: bytes[0] === 0xff && bytes[1] === 0xff ? "machine code" : "data" };
  const cause = `${name}, byte ${fault.offset}: ${fault.cause}`;
  warnings.push(cause);
  return { ...entry, description: "BASIC, cut short", damage: damageTo(remainsOf(bytes, bytes.length), cause) };
}
