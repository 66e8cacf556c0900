/** The files that the Spectrum's ROM keeps on tape: a header block and a data block, each with a flag and a parity. */

import { wordAt } from "../../../tokenizers/bytes.ts";
import type { Program } from "../../../tokenizers/dialect.ts";
import { spectrumCharacters } from "../../../tokenizers/spectrum/characters.ts";
import { TypeinError } from "../../errors.ts";
import { ByteWriter } from "../byte-writer.ts";
import type { Image, ImageEntry } from "../format.ts";
import { codesOfName, DEFAULT_NAME, textOfCodes } from "../sinclair-names.ts";
import type { TapeBlock } from "../tape/blocks.ts";
import { readTzx, type Tape } from "../tape/tzx-reader.ts";
import { parityOf, readTap, standardBlock } from "./tap.ts";

const HEADER_FLAG = 0x00;
const DATA_FLAG = 0xff;
export const HEADER_BLOCK_SIZE = 19;
const FLAG_AND_PARITY = 2;
const NAME_LENGTH = 10;
const SPACE = 0x20;
const PROGRAM = 0;
const CODE = 3;
const NO_AUTO_START = 0x8000;
/** The ROM runs a loaded program only from a line below this. */
const AUTO_START_LIMIT = 0x4000;
const MAX_FILE_SIZE = 0xffff - FLAG_AND_PARITY;
const SCREEN = { address: 16384, size: 6912 };

interface Header {
  type: number;
  name: string;
  size: number;
  /** A program's auto-start line, or the address of code. */
  start: number;
  /** Of a program without its variables. */
  programSize: number;
}

interface DataBlock {
  index: number;
  data: Uint8Array;
}

interface Catalogue {
  entries: ImageEntry[];
  entryBlocks: number[];
  damage: string[];
}

export function tapeOfPrograms(programs: readonly Program[]): TapeBlock[] {
  return programs.flatMap(({ name, bytes, autoStart, variables = new Uint8Array() }) => {
    const size = bytes.length + variables.length;
    if (size > MAX_FILE_SIZE) {
      throw new TypeinError("listing", `the program has ${size} bytes, and a tape block holds ${MAX_FILE_SIZE}`);
    }
    const nameCodes = codesOfName(name || DEFAULT_NAME, spectrumCharacters).slice(0, NAME_LENGTH);
    const firstLine = (bytes[0] << 8) | bytes[1];
    const start = autoStart === undefined ? (firstLine < AUTO_START_LIMIT ? firstLine : 0) : autoStart;
    const header = new ByteWriter().byte(HEADER_FLAG).byte(PROGRAM).bytes(nameCodes);
    header.repeat(SPACE, NAME_LENGTH - nameCodes.length).word(size);
    header.word(start ?? NO_AUTO_START).word(bytes.length);
    const data = new ByteWriter().byte(DATA_FLAG).bytes(bytes).bytes(variables);
    return [header, data].map((block) => standardBlock(block.byte(parityOf(block.finish())).finish()));
  });
}

/** The blocks of a TAP or TZX image, and the block at which each of its entries starts. */
export function tapeOfImage(image: Pick<Image, "format" | "bytes">): { blocks: TapeBlock[]; entryBlocks: number[] } {
  const tape = readTape(image.format, image.bytes);
  return { blocks: tape.blocks, entryBlocks: catalogueOf(tape).entryBlocks };
}

/** Damage is an error unless some BASIC program is whole. */
export function readTapeImage(format: string, bytes: Uint8Array): Image {
  const tape = readTape(format, bytes);
  const { entries, damage } = catalogueOf(tape);
  if (damage.length > 0 && !entries.some((entry) => entry.program)) {
    throw new TypeinError("input", `the tape is damaged: ${damage[0]}`);
  }
  return { format, bytes, entries, warnings: [...tape.warnings, ...damage] };
}

function readTape(format: string, bytes: Uint8Array): Tape {
  return format === "tap" ? readTap(bytes) : readTzx(bytes);
}

function catalogueOf({ blocks, offsets, damage: cutShort }: Tape): Catalogue {
  const catalogue: Catalogue = { entries: [], entryBlocks: [], damage: [] };
  const report = ({ index }: DataBlock, cause: string): void => {
    catalogue.damage.push(`block ${index + 1}, at byte ${offsets[index]}: ${cause}`);
  };
  const dataBlocks = blocks.flatMap((block, index) =>
    block.kind === "standard" || block.kind === "turbo" || block.kind === "pureData"
      ? [{ index, data: block.data }]
      : [],
  );
  for (let next = 0; next < dataBlocks.length; ) {
    const first = dataBlocks[next++];
    catalogue.entryBlocks.push(first.index);
    if (!isHeader(first.data)) {
      const size = Math.max(0, first.data.length - FLAG_AND_PARITY);
      catalogue.entries.push({ name: "", description: "data with no header", size });
      continue;
    }
    const header = readHeader(first.data);
    const body = next < dataBlocks.length && !isHeader(dataBlocks[next].data) ? dataBlocks[next++] : undefined;
    const headerFault = parityOf(first.data) === 0 ? null : "the header's checksum is wrong";
    const bodyFault = body ? faultOf(header, body.data) : `no data follows the header of "${header.name}"`;
    if (headerFault) report(first, headerFault);
    else if (bodyFault && (body || !cutShort || next < dataBlocks.length)) report(body ?? first, bodyFault);
    catalogue.entries.push(entryOf(header, headerFault || bodyFault ? undefined : body?.data));
  }
  if (cutShort) catalogue.damage.push(cutShort.message);
  return catalogue;
}

function isHeader(data: Uint8Array): boolean {
  return data.length === HEADER_BLOCK_SIZE && data[0] === HEADER_FLAG && data[1] <= CODE;
}

function readHeader(data: Uint8Array): Header {
  const name = textOfCodes(data.subarray(2, 2 + NAME_LENGTH), spectrumCharacters).trimEnd();
  return { type: data[1], name, size: wordAt(data, 12), start: wordAt(data, 14), programSize: wordAt(data, 16) };
}

/** Why the ROM would refuse the block. It reads only as many bytes as the header promises. */
function faultOf({ name, size }: Header, data: Uint8Array): string | null {
  const held = Math.max(0, data.length - FLAG_AND_PARITY);
  if (held < size) return `"${name}" has ${held} bytes where its header promises ${size}`;
  if (data[0] !== DATA_FLAG) return `"${name}" has the flag ${data[0]} where data has ${DATA_FLAG}`;
  return parityOf(data.subarray(0, size + FLAG_AND_PARITY)) === 0 ? null : `the checksum of "${name}" is wrong`;
}

function entryOf(header: Header, data: Uint8Array | undefined): ImageEntry {
  const { type, name, size, start, programSize } = header;
  const entry = { name, size, description: `${describe(header)}${data ? "" : " (damaged)"}` };
  if (type !== PROGRAM || !data) return entry;
  const content = data.subarray(1, 1 + size);
  const autoStart = start < AUTO_START_LIMIT ? start : null;
  const variables = programSize < size ? { variables: content.slice(programSize) } : {};
  return { ...entry, program: { name, bytes: content.slice(0, programSize), autoStart, ...variables } };
}

function describe({ type, size, start }: Header): string {
  if (type === PROGRAM) return start < AUTO_START_LIMIT ? `BASIC, starts at line ${start}` : "BASIC";
  if (type !== CODE) return type === 1 ? "array of numbers" : "array of characters";
  return start === SCREEN.address && size === SCREEN.size ? "screen" : `code at ${start}`;
}
