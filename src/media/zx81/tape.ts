import type { Program } from "../../../tokenizers/dialect.ts";
import { INVERSE, zx81Characters } from "../../../tokenizers/zx81/characters.ts";
import { TypeinError } from "../../errors.ts";
import { ByteReader } from "../byte-reader.ts";
import { ByteWriter } from "../byte-writer.ts";
import type { Image, ImageEntry } from "../format.ts";
import { codesOfName, DEFAULT_NAME, textOfCodes } from "../sinclair-names.ts";
import type { TapeBlock, TapeSymbol } from "../tape/blocks.ts";
import { isZx81Data, readTzx } from "../tape/tzx-reader.ts";
import { excessOver, imageOfProgram, LARGEST_RAM_KB, programOfImage, readImage } from "./memory-image.ts";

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
  files: TapeFile[];
  warnings: string[];
}

export function fileOfProgram(program: Program, image = imageOfProgram(program)): TapeFile {
  return { name: nameOnTape(program.name), image };
}

function nameOnTape(name: string): number[] {
  const codes = codesOfName(name || DEFAULT_NAME, zx81Characters);
  return codes.slice(0, MAX_NAME_LENGTH).map((code) => code & ~INVERSE);
}

export function nameOfFile({ name }: TapeFile): string {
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
  const data = bytesOnTape([file]);
  const dataSymbols = CYCLES_PER_BIT.map((cycles): TapeSymbol => {
    const pulses = Array.from({ length: cycles }, () => [PULSES.high, PULSES.low]).flat();
    return { start: "edge", pulses: pulses.with(-1, PULSES.gap) };
  });
  const symbolCount = 8 * data.length;
  return [
    { kind: "pause", pauseMs: SILENCE_MS },
    { kind: "generalized", pauseMs: 1, pilotSymbols: [], pilot: [], dataSymbols, symbolCount, data },
  ];
}

/** The length of the name that `bytes` start with, or 0 if it does not end where a name must. */
export function nameLength(bytes: Uint8Array): number {
  return bytes.subarray(0, MAX_NAME_LENGTH).findIndex((code) => code >= INVERSE) + 1;
}

/** One file for each of the image's entries. */
export function filesOfImage({ format, bytes }: Pick<Image, "format" | "bytes">): TapeFile[] {
  return readFiles(format, bytes).files;
}

export function readTapeImage(format: string, bytes: Uint8Array): Image {
  const { files, warnings } = readFiles(format, bytes);
  const tooBig = files.every(({ image }) => excessOver(LARGEST_RAM_KB, image) > 0);
  const needs = tooBig && { needs: `more than ${LARGEST_RAM_KB} KB of RAM` };
  return { format, bytes, entries: files.map(entryOf), warnings, ...needs };
}

function entryOf(file: TapeFile): ImageEntry {
  const entry = { name: nameOfFile(file), size: file.image.length };
  const program = programOfImage(file.image, entry.name);
  if (!program) return { ...entry, description: "machine code with no BASIC program" };
  const description = program.autoStart === null ? "BASIC" : `BASIC, starts at line ${program.autoStart}`;
  return { ...entry, description, program };
}

/** Damage is an error unless some file is whole. */
function readFiles(format: string, bytes: Uint8Array): Reading {
  if (format === "p") return { files: [{ name: [], image: readImage(new ByteReader(bytes, "P file")) }], warnings: [] };
  const { files, warnings } = format === "p81" ? readP81(bytes) : readZx81Tzx(bytes);
  if (files.length === 0) throw new TypeinError("input", `the tape is damaged: ${warnings[0] ?? "it holds no file"}`);
  return { files, warnings };
}

function readP81(bytes: Uint8Array): Reading {
  const reading: Reading = { files: [], warnings: [] };
  const reader = new ByteReader(bytes, "");
  // Many tools write one byte more than the ROM sends.
  while (reader.remaining > 1 && reading.warnings.length === 0) {
    reader.subject = `file ${reading.files.length + 1}`;
    addFile(reading, reader, bytes);
  }
  return reading;
}

function readZx81Tzx(bytes: Uint8Array): Reading {
  const { blocks, warnings, damage } = readTzx(bytes);
  const reading: Reading = { files: [], warnings };
  for (const [index, block] of blocks.entries()) {
    if (block.kind !== "generalized" || !isZx81Data(block)) continue;
    const start = block.data.byteOffset - bytes.byteOffset;
    addFile(reading, new ByteReader(bytes, `block ${index + 1}`, start, start + block.data.length), bytes);
  }
  if (damage) warnings.push(damage.message);
  return reading;
}

function addFile({ files, warnings }: Reading, reader: ByteReader, bytes: Uint8Array): void {
  try {
    const length = nameLength(bytes.subarray(reader.offset));
    if (length === 0) throw reader.damage(`the name does not end within ${MAX_NAME_LENGTH} characters`);
    files.push({ name: Array.from(reader.bytes(length), (code) => code & ~INVERSE), image: readImage(reader) });
  } catch (error) {
    if (!(error instanceof TypeinError)) throw error;
    warnings.push(error.message);
  }
}
