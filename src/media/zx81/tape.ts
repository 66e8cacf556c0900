/** A ZX81's files on tape: a name, and then memory. A stored file's content is that memory, as in a P file. */

import type { Program } from "../../../tokenizers/dialect.ts";
import { INVERSE, zx81Characters } from "../../../tokenizers/zx81/characters.ts";
import { TypeinError } from "../../errors.ts";
import { ByteReader } from "../byte-reader.ts";
import { ByteWriter } from "../byte-writer.ts";
import {
  type ByteSpan,
  type Filing,
  type Image,
  type ImageEntry,
  isStored,
  type ReadOptions,
  type Storable,
  type StoredFile,
} from "../format.ts";
import { stemOf } from "../host-files.ts";
import { damageLimit, damageOf, spansWithin, unlessRuined } from "../salvage.ts";
import { codesOfName, DEFAULT_NAME, textOfCodes } from "../sinclair-names.ts";
import type { TapeBlock, TapeSymbol } from "../tape/blocks.ts";
import { isZx81Data, readTzx, withCutBlock } from "../tape/tzx-reader.ts";
import { blockOfDoubts, doubtsOfBlock } from "./doubts-block.ts";
import { excessOver, imageOfProgram, LARGEST_RAM_KB, programOfImage, readImage, salvageImage } from "./memory-image.ts";

const MAX_NAME_LENGTH = 127;
/** The loader finds the start of a file by the silence before it. */
const SILENCE_MS = 2000;
/** In TZX ticks: a cycle of 300 µs, and 1340 µs after each burst. */
const PULSES = { high: 530, low: 520, gap: 4689 };
const CYCLES_PER_BIT = [4, 9];

export interface TapeFile {
  /** Character codes, without the inverse bit that marks the last. Empty for a P file, which keeps no name. */
  name: readonly number[];
  image: Uint8Array;
}

interface Reading {
  entries: ImageEntry[];
  warnings: string[];
}

export function fileOfProgram(program: Program, image = imageOfProgram(program)): TapeFile {
  return { name: nameOnTape(program.name), image };
}

export function tapeFileOf(file: Storable): TapeFile {
  return isStored(file) ? { name: file.name ? nameOnTape(file.name) : [], image: file.content } : fileOfProgram(file);
}

function nameOnTape(name: string): number[] {
  const codes = codesOfName(name || DEFAULT_NAME, zx81Characters);
  return codes.slice(0, MAX_NAME_LENGTH).map((code) => code & ~INVERSE);
}

export function nameOfFile({ name }: Pick<TapeFile, "name">): string {
  return textOfCodes(name, zx81Characters);
}

/** The bytes as they are sent, which is what a P81 file holds. */
export function bytesOnTape(files: readonly TapeFile[]): Uint8Array {
  const tape = new ByteWriter();
  for (const { name, image } of files) {
    const codes = name.length > 0 ? name : nameOnTape("");
    tape.bytes(codes.map((code, index) => (index === codes.length - 1 ? code | INVERSE : code))).bytes(image);
  }
  return tape.finish();
}

export function blocksOfFile(file: TapeFile): TapeBlock[] {
  return blocksOfBytes(bytesOnTape([file]));
}

export function blocksOfBytes(data: Uint8Array, doubts: readonly ByteSpan[] = []): TapeBlock[] {
  const dataSymbols = CYCLES_PER_BIT.map((cycles): TapeSymbol => {
    const pulses = Array.from({ length: cycles }, () => [PULSES.high, PULSES.low]).flat();
    return { start: "edge", pulses: pulses.with(-1, PULSES.gap) };
  });
  const symbolCount = 8 * data.length;
  return [
    { kind: "pause", pauseMs: SILENCE_MS },
    ...(doubts.length > 0 ? [blockOfDoubts(doubts)] : []),
    { kind: "generalized", pauseMs: 1, pilotSymbols: [], pilot: [], dataSymbols, symbolCount, data },
  ];
}

/** The length of the name that `bytes` start with, or 0 if it does not end where a name must. */
export function nameLength(bytes: Uint8Array): number {
  return bytes.subarray(0, MAX_NAME_LENGTH).findIndex((code) => code >= INVERSE) + 1;
}

/** Damaged files are listed after the whole ones. Damage is an error unless some file is whole. */
export function readTapeImage(format: string, bytes: Uint8Array, options: ReadOptions = {}): Image {
  const { entries, warnings } = (format === "tzx" ? readZx81Tzx : format === "p" ? readP : readP81)(bytes, options);
  const whole = entries.filter(({ damage }) => !damage);
  const damaged = entries.filter(({ damage }) => damage);
  const sizes = entries.flatMap(({ content, damage }) => content ?? damage?.remains ?? []);
  const tooBig = sizes.length > 0 && sizes.every((image) => excessOver(LARGEST_RAM_KB, image) > 0);
  const needs = tooBig && { needs: `more than ${LARGEST_RAM_KB} KB of RAM` };
  const image = { format, bytes, entries: [...whole, ...damaged], warnings, ...needs };
  if (whole.length > 0) return image;
  const cause = damaged[0]?.damage?.cause ?? warnings[0] ?? "it holds no file";
  return unlessRuined(image, format === "p" ? cause : `the tape is damaged: ${cause}`, options);
}

function entryOf({ name, content }: StoredFile): ImageEntry {
  const entry = { name, size: content.length, content };
  const program = programOfImage(content, name);
  if (!program) return { ...entry, description: "machine code with no BASIC program" };
  const description = program.autoStart === null ? "BASIC" : `BASIC, starts at line ${program.autoStart}`;
  return { ...entry, description, program };
}

function readP(bytes: Uint8Array, { doubts }: ReadOptions): Reading {
  const entry = readMemory("", new ByteReader(bytes, "P file"), bytes, doubts);
  return { entries: [entry], warnings: entry.damage ? [entry.damage.cause] : [] };
}

function readP81(bytes: Uint8Array, options: ReadOptions): Reading {
  const reading: Reading = { entries: [], warnings: [] };
  const reader = new ByteReader(bytes, "");
  // Many tools write one byte more than the ROM sends.
  while (reader.remaining > 1 && reading.warnings.length === 0) {
    reader.subject = `file ${reading.entries.length + 1}`;
    addFile(reading, reader, bytes, reader.offset, options.doubts);
  }
  return reading;
}

function readZx81Tzx(bytes: Uint8Array, options: ReadOptions): Reading {
  const tape = readTzx(bytes);
  const { blocks, offsets } = withCutBlock(tape);
  const reading: Reading = { entries: [], warnings: tape.warnings };
  const limited = damageLimit();
  for (const [index, block] of blocks.entries()) {
    if (block.kind !== "generalized" || !isZx81Data(block)) continue;
    // Places are counted in the image where the data lies in it, and otherwise in the block.
    const source = block.data.buffer === bytes.buffer ? bytes : block.data;
    const start = block.data.byteOffset - source.byteOffset;
    const reader = new ByteReader(source, `block ${index + 1}`, start, start + block.data.length);
    const doubts = [...(source === bytes ? (options.doubts ?? []) : []), ...doubtsOfBlock(blocks[index - 1], start)];
    const entry = addFile(reading, reader, source, offsets[index], doubts);
    if (entry) limited(entry);
  }
  if (tape.damage && !(tape.cut && reading.entries.at(-1)?.damage)) reading.warnings.push(tape.damage.message);
  return reading;
}

function addFile(
  { entries, warnings }: Reading,
  reader: ByteReader,
  bytes: Uint8Array,
  offset: number,
  doubts?: readonly ByteSpan[],
): ImageEntry | undefined {
  const length = nameLength(bytes.subarray(reader.offset, reader.offset + reader.remaining));
  if (length === 0) {
    warnings.push(reader.damage(`the name does not end within ${MAX_NAME_LENGTH} characters`).message);
    return undefined;
  }
  const name = nameOfFile({ name: Array.from(reader.bytes(length), (code) => code & ~INVERSE) });
  const entry = readMemory(name, reader, bytes, doubts);
  entries.push({ ...entry, offset });
  if (entry.damage) warnings.push(entry.damage.cause);
  return entry;
}

function readMemory(name: string, reader: ByteReader, bytes: Uint8Array, spans?: readonly ByteSpan[]): ImageEntry {
  const start = reader.offset;
  let held = bytes.subarray(start, start + reader.remaining);
  let cause: string;
  try {
    const content = readImage(reader);
    held = held.subarray(0, content.length);
    if (spansWithin(held, bytes, spans).length === 0) return entryOf({ name, content });
    cause = reader.damage(`some bytes of "${name}" could not be read for sure`, start).message;
  } catch (error) {
    if (!(error instanceof TypeinError)) throw error;
    cause = error.message;
  }
  const damage = damageOf(cause, salvageImage(held, spansWithin(held, bytes, spans)));
  return { name, size: held.length, description: "BASIC (damaged)", damage };
}

export const ZX81_FILING: Filing = {
  nameOf: (hostName) => stemOf(hostName).toUpperCase(),
  answers: (name, asked) => name.toUpperCase() === asked.toUpperCase(),
  contentOf: imageOfProgram,
  contentOfData() {
    throw new TypeinError("input", "a ZX81's tape holds only programs, and this is not one");
  },
  entryOf,
  hostFileOf: ({ name, content }) => ({ name: `${name}.p`, content }),
};
