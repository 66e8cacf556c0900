/**
 * A file as the Spectrum's ROM keeps it: a header block and a data block, each with a flag and a parity. Its stored
 * content is those blocks as a TAP file has them.
 */

import { wordAt } from "../../../tokenizers/bytes.ts";
import type { Program } from "../../../tokenizers/dialect.ts";
import { spectrumCharacters } from "../../../tokenizers/spectrum/characters.ts";
import { TypeinError } from "../../errors.ts";
import { ByteWriter } from "../byte-writer.ts";
import { type Filing, type ImageEntry, isStored, type Storable, type StoredFile } from "../format.ts";
import { stemOf } from "../host-files.ts";
import { type Remains, type Salvaged, salvageBytes, salvageLines, touches } from "../salvage.ts";
import { sinclairLines } from "../sinclair-lines.ts";
import { codesOfName, DEFAULT_NAME, textOfCodes } from "../sinclair-names.ts";
import type { TapeBlock } from "../tape/blocks.ts";
import { parityOf, readTap, standardBlock, writeTap } from "./tap.ts";

const HEADER_FLAG = 0x00;
export const DATA_FLAG = 0xff;
export const HEADER_BLOCK_SIZE = 19;
export const FLAG_AND_PARITY = 2;
const NAME_LENGTH = 10;
const SPACE = 0x20;
const ENTER = 0x0d;
const PROGRAM = 0;
const CODE = 3;
const NO_AUTO_START = 0x8000;
/** The ROM runs a loaded program only from a line below this. */
const AUTO_START_LIMIT = 0x4000;
const MAX_FILE_SIZE = 0xffff - FLAG_AND_PARITY;
const SCREEN = { address: 16384, size: 6912 };
/** Where code from the host goes, unless LOAD names an address. */
const USUAL_CODE_ADDRESS = 32768;

export interface Header {
  type: number;
  name: string;
  size: number;
  /** A program's auto-start line, or the address of code. */
  start: number;
  /** Of a program without its variables. */
  programSize: number;
}

export function isHeader(data: Uint8Array): boolean {
  return data.length === HEADER_BLOCK_SIZE && data[0] === HEADER_FLAG && data[1] <= CODE;
}

export function isProgramHeader(data: Uint8Array): boolean {
  return isHeader(data) && data[1] === PROGRAM;
}

export function readHeader(data: Uint8Array): Header {
  const name = textOfCodes(data.subarray(2, 2 + NAME_LENGTH), spectrumCharacters).trimEnd();
  return { type: data[1], name, size: wordAt(data, 12), start: wordAt(data, 14), programSize: wordAt(data, 16) };
}

function blockOf(flag: number, bytes: Uint8Array): TapeBlock {
  const block = new ByteWriter().byte(flag).bytes(bytes);
  return standardBlock(block.byte(parityOf(block.finish())).finish());
}

function headerBlock({ type, name, size, start, programSize }: Header): TapeBlock {
  const nameCodes = codesOfName(name, spectrumCharacters).slice(0, NAME_LENGTH);
  const fields = new ByteWriter()
    .byte(type)
    .bytes(nameCodes)
    .repeat(SPACE, NAME_LENGTH - nameCodes.length);
  return blockOf(HEADER_FLAG, fields.word(size).word(start).word(programSize).finish());
}

function contentOf(header: Omit<Header, "size">, data: Uint8Array): Uint8Array {
  if (data.length > MAX_FILE_SIZE) {
    const subject = header.type === PROGRAM ? "the program" : "the file";
    throw new TypeinError("listing", `${subject} has ${data.length} bytes, and a tape block holds ${MAX_FILE_SIZE}`);
  }
  return writeTap([headerBlock({ ...header, size: data.length }), blockOf(DATA_FLAG, data)]);
}

function contentOfProgram({ name, bytes, autoStart, variables = new Uint8Array() }: Program): Uint8Array {
  const firstLine = (bytes[0] << 8) | bytes[1];
  const start = autoStart === undefined ? (firstLine < AUTO_START_LIMIT ? firstLine : 0) : autoStart;
  const header = {
    type: PROGRAM,
    name: name || DEFAULT_NAME,
    start: start ?? NO_AUTO_START,
    programSize: bytes.length,
  };
  return contentOf(header, new ByteWriter().bytes(bytes).bytes(variables).finish());
}

/** A stored file's own name takes the place of its header's. */
export function blocksOfFile(file: Storable): TapeBlock[] {
  const { blocks } = readTap(isStored(file) ? file.content : contentOfProgram(file));
  const [first] = blocks;
  if (!isStored(file) || first?.kind !== "standard" || !isHeader(first.data)) return blocks;
  const header = readHeader(first.data);
  return header.name === file.name ? blocks : blocks.with(0, headerBlock({ ...header, name: file.name }));
}

export function describeHeader({ type, size, start }: Header): string {
  if (type === PROGRAM) return start < AUTO_START_LIMIT ? `BASIC, starts at line ${start}` : "BASIC";
  if (type !== CODE) return type === 1 ? "array of numbers" : "array of characters";
  return start === SCREEN.address && size === SCREEN.size ? "screen" : `code at ${start}`;
}

/** A whole file, from each of its blocks' flag to its parity. */
export function entryOfBlocks([first = new Uint8Array(), body]: readonly Uint8Array[]): ImageEntry {
  const content = writeTap((body ? [first, body] : [first]).map(standardBlock));
  if (!body) {
    return { name: "", description: "data with no header", size: Math.max(0, first.length - FLAG_AND_PARITY), content };
  }
  const header = readHeader(first);
  const { type, name, size, start, programSize } = header;
  const entry = { name, size, description: describeHeader(header), content };
  if (type !== PROGRAM) return entry;
  const data = body.subarray(1, 1 + size);
  const autoStart = start < AUTO_START_LIMIT ? start : null;
  const variables = programSize < size ? { variables: data.slice(programSize) } : {};
  return { ...entry, program: { name, bytes: data.slice(0, programSize), autoStart, ...variables } };
}

/** A sound file made of what is left of the data under `header`. */
export function salvageFile(header: Header, remains: Remains): Salvaged | null {
  if (header.type !== PROGRAM) return { ...salvageBytes(remains), remains: contentOf(header, remains.bytes) };
  const { length } = remains.bytes;
  const end = Math.min(header.programSize, length);
  const lines = salvageLines(remains, { start: 0, end }, sinclairLines(ENTER));
  if (!lines) return null;
  const areLost = touches(remains.lost, end, length);
  const fate = areLost ? "lost" : touches(remains.doubts, end, length) && "in doubt";
  const data = new ByteWriter().bytes(lines.remains).bytes(areLost ? [] : remains.bytes.subarray(end));
  return {
    ...lines,
    remains: contentOf({ ...header, programSize: lines.remains.length }, data.finish()),
    notes: fate && end < length ? [...lines.notes, `Its saved variables are ${fate}.`] : lines.notes,
  };
}

/** The header that data must have had, if it is a program's lines from end to end. */
export function headerOfProgram(data: Uint8Array): Header | null {
  const { sizeAt } = sinclairLines(ENTER);
  let [end, lines] = [0, 0];
  for (; sizeAt(data, end) > 0; lines++) end += sizeAt(data, end);
  if (lines === 0 || (end < data.length && (lines < 3 || data[end] < 0x40))) return null;
  return { type: PROGRAM, name: "", size: data.length, start: NO_AUTO_START, programSize: end };
}

function entryOf(file: StoredFile): ImageEntry {
  return entryOfBlocks(blocksOfFile(file).flatMap((block) => ("data" in block ? [block.data] : [])));
}

export const SPECTRUM_FILING: Filing = {
  nameOf: (hostName) => stemOf(hostName).slice(0, NAME_LENGTH),
  answers: (name, asked) => name === asked.slice(0, NAME_LENGTH).trimEnd(),
  contentOf: contentOfProgram,
  contentOfData(bytes) {
    const start = bytes.length === SCREEN.size ? SCREEN.address : USUAL_CODE_ADDRESS;
    return contentOf({ type: CODE, name: "", start, programSize: NO_AUTO_START }, bytes);
  },
  entryOf,
  hostFileOf: (file) => ({ name: `${file.name}.tap`, content: writeTap(blocksOfFile(file)) }),
};
