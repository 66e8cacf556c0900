/**
 * RUN rewrites a program as it goes: line numbers become addresses, and variables get their type and place in memory.
 * A listing shows the program as it was typed, and keeps these marks in headers, with a checksum, since they hold
 * only while no byte moves.
 */

import { bytesOfHex, hexOf, wordAt, wordBytes } from "../bytes.ts";
import { repeatedHeaders } from "../common/headers.ts";
import type { Listing } from "../common/listing.ts";
import { headerLine } from "../header.ts";
import { type Item, itemsOf } from "./items.ts";
import { TOKEN } from "./keywords.ts";
import { LINE_HEADER_SIZE, PROGRAM_ADDRESS, storedLines } from "./stored-lines.ts";

const CHECKSUM_KEY = "run-marks-for";
const MARKS_KEY = "run-marks";
const MARKS_PER_HEADER = 10;
const MARK = /^(\d{1,7}):([\dA-F]{6})$/i;

/** 32-bit FNV-1a. */
function checksumOf(bytes: Uint8Array): string {
  const hash = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
  return (hash >>> 0).toString(16).toUpperCase().padStart(8, "0");
}

/** The item's first three bytes as they were typed, if RUN could have changed them. */
function typedBytes({ bytes, isVariable }: Item, lineAt: ReadonlyMap<number, number>): number[] | null {
  const token = bytes[0];
  if (isVariable)
    return [token === TOKEN.defaultInteger || token === TOKEN.defaultString ? TOKEN.variable : token, 0, 0];
  const number = token === TOKEN.lineAddress && bytes.length > 1 && lineAt.get(wordAt(bytes, 1));
  return number ? [TOKEN.lineNumber, ...wordBytes(number)] : null;
}

export function removeRunMarks(program: Uint8Array): { typed: Uint8Array; headers: string[] } {
  const { lines } = storedLines(program);
  // An address is that of the byte before the line.
  const lineAt = new Map(lines.map(({ offset, number }) => [PROGRAM_ADDRESS + offset - 1, number]));
  const typed = new Uint8Array(program);
  const marks: string[] = [];
  let previous = 0;
  for (const line of lines) {
    for (const item of itemsOf(line.tokens)) {
      const bytes = typedBytes(item, lineAt);
      if (!bytes || bytes.every((byte, index) => byte === item.bytes[index])) continue;
      const offset = line.offset + LINE_HEADER_SIZE + item.offset;
      typed.set(bytes, offset);
      marks.push(`${offset - previous}:${hexOf(item.bytes.subarray(0, bytes.length))}`);
      previous = offset;
    }
  }
  const checksum = marks.length > 0 ? [headerLine(CHECKSUM_KEY, checksumOf(typed))] : [];
  return { typed, headers: [...checksum, ...repeatedHeaders(MARKS_KEY, marks, MARKS_PER_HEADER)] };
}

export function restoreRunMarks(typed: Uint8Array, listing: Listing): Uint8Array {
  const entries = listing.headers(MARKS_KEY);
  if (entries.length === 0) return typed;
  if (listing.headers(CHECKSUM_KEY).at(-1)?.value.toUpperCase() !== checksumOf(typed)) {
    const message = "the program has changed since it was listed, so the marks that RUN left in it are dropped";
    listing.report(entries[0].lineIndex, "note", "stale-run-marks", message);
    return typed;
  }
  const program = typed.slice();
  let offset = 0;
  for (const entry of entries) {
    for (const mark of entry.value.split(/\s+/)) {
      const [, distance, hex = ""] = MARK.exec(mark) ?? [];
      const bytes = bytesOfHex(hex);
      offset += Number(distance);
      if (distance === undefined || offset + bytes.length > program.length) {
        listing.refuseHeader(entry, `"${mark}" is no mark in this program; delete these headers`);
        return typed;
      }
      program.set(bytes, offset);
    }
  }
  return program;
}
