/** A program in memory: lines of length, number, tokens and a zero, closed by a length of zero. */

import { wordAt } from "../bytes.ts";

export const PROGRAM_ADDRESS = 0x170;
export const LINE_HEADER_SIZE = 4;
export const END_MARKER_SIZE = 2;
/** What fits in the buffer in which BASIC tokenizes a line. */
export const MAX_TOKENS = 299;

export interface StoredLine {
  offset: number;
  number: number;
  /** Without the closing zero. */
  tokens: Uint8Array;
}

interface StoredLines {
  lines: StoredLine[];
  /** The offset after the last sound line. */
  end: number;
  /** Whether the end marker stands there. If not, the program is damaged from there on. */
  closed: boolean;
}

export function storedLines(bytes: Uint8Array): StoredLines {
  const lines: StoredLine[] = [];
  let offset = 0;
  while (offset + END_MARKER_SIZE <= bytes.length) {
    const length = wordAt(bytes, offset);
    if (length === 0) return { lines, end: offset, closed: true };
    const last = offset + length - 1;
    if (length <= LINE_HEADER_SIZE || bytes[last] !== 0) break;
    lines.push({ offset, number: wordAt(bytes, offset + 2), tokens: bytes.subarray(offset + LINE_HEADER_SIZE, last) });
    offset += length;
  }
  return { lines, end: offset, closed: false };
}
