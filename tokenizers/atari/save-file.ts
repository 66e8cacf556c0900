/**
 * What SAVE and CSAVE write: seven pointers (LOMEM, VNTP, VNTD, VVTP, STMTAB, STMCUR, STARP), each less LOMEM, and
 * then the memory from VNTP to STARP.
 */

import { wordAt } from "../bytes.ts";
import { MAX_LINE_NUMBER } from "./tokens.ts";

export const SAVE_HEADER_SIZE = 14;
export const VALUE_SIZE = 8;
/** The tables follow a buffer of 256 bytes; revision B moves them up by 16 with every SAVE. */
export const USUAL_TABLE_ADDRESS = 0x100;
/** A line's number and length. */
export const LINE_HEADER_SIZE = 3;

export interface StoredLine {
  number: number;
  /** Each statement, after a byte that gives the offset of its end in the line. */
  body: Uint8Array;
}

export interface SaveFile {
  tableAddress: number;
  /** With its closing zero. */
  nameTable: Uint8Array;
  valueTable: Uint8Array;
  lines: StoredLine[];
  /** The direct-mode line, 32768, which ends every program; or all from the first line whose length is impossible. */
  tail: Uint8Array;
  /** SAVE and LOAD count as if the tables were at their usual address, and so run on past STARP when they are not. */
  padding: Uint8Array;
  /** How far VNTD lies from the name table's last byte, and STMCUR from the tail. Protection schemes move them. */
  nameEndShift: number;
  currentLineShift: number;
}

interface SaveFileFault {
  offset: number;
  cause: string;
}

const pointersOf = (bytes: Uint8Array): number[] => Array.from({ length: 7 }, (_, index) => wordAt(bytes, 2 * index));

/** The length that SAVE wrote and LOAD reads, padding included. */
export function saveFileSize(bytes: Uint8Array): number {
  return SAVE_HEADER_SIZE + pointersOf(bytes)[6] - USUAL_TABLE_ADDRESS;
}

export function saveHeaderFault(bytes: Uint8Array): SaveFileFault | undefined {
  if (bytes.length < SAVE_HEADER_SIZE)
    return { offset: bytes.length, cause: "the file ends inside its 14-byte header" };
  const [zero, names, , values, statements, , end] = pointersOf(bytes);
  if (zero !== 0) return { offset: 0, cause: "a saved program starts with two zero bytes, and this does not" };
  if (names < USUAL_TABLE_ADDRESS) return { offset: 2, cause: "the name table starts inside BASIC's buffer" };
  if (values < names) return { offset: 6, cause: "the value table starts before the name table" };
  if (statements < values) return { offset: 8, cause: "the lines start before the value table" };
  if (end <= statements) return { offset: 12, cause: "the program ends before its lines start" };
  return undefined;
}

export function saveFileFault(bytes: Uint8Array): SaveFileFault | undefined {
  const fault = saveHeaderFault(bytes);
  const paddingSize = wordAt(bytes, 2) - USUAL_TABLE_ADDRESS;
  if (fault || bytes.length >= saveFileSize(bytes) - paddingSize) return fault;
  return { offset: bytes.length, cause: `the program is cut short: its header promises ${saveFileSize(bytes)} bytes` };
}

/** Takes a file in which `saveFileFault` finds nothing. */
export function splitSaveFile(bytes: Uint8Array): SaveFile {
  const pointers = pointersOf(bytes);
  const [, names, nameEnd, values, statements, currentLine, end] = pointers.map(
    (pointer) => pointer - pointers[1] + SAVE_HEADER_SIZE,
  );
  const lines: StoredLine[] = [];
  let offset = statements;
  while (offset + LINE_HEADER_SIZE < end) {
    const number = wordAt(bytes, offset);
    const size = bytes[offset + 2];
    if (number > MAX_LINE_NUMBER || size <= LINE_HEADER_SIZE || offset + size > end) break;
    lines.push({ number, body: bytes.subarray(offset + LINE_HEADER_SIZE, offset + size) });
    offset += size;
  }
  return {
    tableAddress: pointers[1],
    nameTable: bytes.subarray(names, values),
    valueTable: bytes.subarray(values, statements),
    lines,
    tail: bytes.subarray(offset, end),
    padding: bytes.subarray(end, saveFileSize(bytes)),
    nameEndShift: nameEnd - (values - 1),
    currentLineShift: currentLine - offset,
  };
}

/** Whether the lines lead to the direct-mode line, as in any sound program. */
export function endsProperly({ tail }: SaveFile): boolean {
  return wordAt(tail, 0) === MAX_LINE_NUMBER + 1;
}

export function joinSaveFile(file: SaveFile): Uint8Array {
  const names = file.tableAddress;
  const values = names + file.nameTable.length;
  const statements = values + file.valueTable.length;
  const tail = file.lines.reduce((address, line) => address + LINE_HEADER_SIZE + line.body.length, statements);
  const end = tail + file.tail.length;
  const pointers = [0, names, values - 1 + file.nameEndShift, values, statements, tail + file.currentLineShift, end];
  const bytes = new Uint8Array(SAVE_HEADER_SIZE + end - names + file.padding.length);
  let offset = 0;
  const append = (part: ArrayLike<number>): void => {
    bytes.set(part, offset);
    offset += part.length;
  };
  append(pointers.flatMap((pointer) => [pointer, pointer >> 8]));
  append(file.nameTable);
  append(file.valueTable);
  for (const { number, body } of file.lines) {
    append([number, number >> 8, LINE_HEADER_SIZE + body.length]);
    append(body);
  }
  append(file.tail);
  append(file.padding);
  return bytes;
}
