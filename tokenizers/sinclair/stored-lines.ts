import { NUMBER_LENGTH } from "./five-byte.ts";
import type { Language } from "./language.ts";

export interface StoredLine {
  number: number;
  /** As stored, true or not. */
  length: number;
  /** With the code that ends it, if it has one. */
  body: Uint8Array;
}

export const HEAD_LENGTH = 4;
/** The ROM takes a line number from here up for the start of the variables. */
const END_OF_PROGRAM = 0x4000;

function statedEnd(bytes: Uint8Array, start: number): number {
  return start + HEAD_LENGTH + bytes[start + 2] + (bytes[start + 3] << 8);
}

function isWellFormed(bytes: Uint8Array, start: number, { endOfLine }: Language): boolean {
  const end = statedEnd(bytes, start);
  return end > start + HEAD_LENGTH && bytes[end - 1] === endOfLine;
}

/** A false length, a favourite way to protect a program, is ignored as LIST ignores it. */
function endOfLineAt(bytes: Uint8Array, start: number, language: Language): number {
  const stated = statedEnd(bytes, start);
  if (isWellFormed(bytes, start, language) || stated === bytes.length || isWellFormed(bytes, stated, language))
    return stated;
  for (let index = start + HEAD_LENGTH; index < bytes.length; index++) {
    if (bytes[index] === language.endOfLine) return index + 1;
    if (bytes[index] === language.numbers.marker) index += NUMBER_LENGTH;
  }
  return bytes.length;
}

/** Cuts any bytes at all into lines, and a tail that is no line. */
export function splitProgram(bytes: Uint8Array, language: Language): { lines: StoredLine[]; tail: Uint8Array } {
  const lines: StoredLine[] = [];
  let start = 0;
  while (start + HEAD_LENGTH <= bytes.length) {
    const number = (bytes[start] << 8) | bytes[start + 1];
    if (number >= END_OF_PROGRAM) break;
    const end = endOfLineAt(bytes, start, language);
    const length = statedEnd(bytes, start) - start - HEAD_LENGTH;
    lines.push({ number, length, body: bytes.subarray(start + HEAD_LENGTH, end) });
    start = end;
  }
  return { lines, tail: bytes.subarray(start) };
}
