/** The files on a Spectrum's tape, and the damage to them. */

import type { ByteSpan, Image, ImageEntry, ReadOptions, Storable, StoredFile } from "../format.ts";
import { damageLimit, damageOf, remainsOf, salvageBytes, spansWithin, touches, unlessRuined } from "../salvage.ts";
import type { TapeBlock } from "../tape/blocks.ts";
import { firstPlayedOf, spliceBlocks } from "../tape/play-order.ts";
import { readTzx, type Tape, withCutBlock } from "../tape/tzx-reader.ts";
import { writeTzx } from "../tape/tzx-writer.ts";
import {
  blocksOfFile,
  DATA_FLAG,
  describeHeader,
  entryOfBlocks,
  FLAG_AND_PARITY,
  type Header,
  headerOfProgram,
  isHeader,
  isProgramHeader,
  readHeader,
  salvageFile,
} from "./file.ts";
import { parityOf, readTap, writeTap } from "./tap.ts";

interface DataBlock {
  index: number;
  /** The index of the first block of its lead-in, which is a block of its own before pure data. */
  start: number;
  data: Uint8Array;
  /** Counted from the byte after the flag. */
  doubts: ByteSpan[];
  place: string;
  /** Set if the image ends inside it. */
  cut?: string;
}

interface TapeFile {
  entry: ImageEntry;
  start: number;
  end: number;
}

export function tapeOfFiles(files: readonly Storable[]): TapeBlock[] {
  return files.flatMap(blocksOfFile);
}

/** The blocks of a TAP or TZX image, and the block at which each of its entries starts. */
export function tapeOfImage(image: Pick<Image, "format" | "bytes">): { blocks: TapeBlock[]; entryBlocks: number[] } {
  const tape = readTape(image.format, image.bytes);
  return { blocks: tape.blocks, entryBlocks: filesOfTape(tape, image.bytes).map(({ start }) => start) };
}

export function readTapeImage(format: string, bytes: Uint8Array, options: ReadOptions = {}): Image {
  const tape = readTape(format, bytes);
  const files = filesOfTape(tape, bytes, options.doubts);
  const entries = files.map(({ entry }) => entry);
  const faults = entries.flatMap(({ damage }) => damage?.cause ?? []);
  if (tape.damage && !faults.includes(tape.damage.message)) faults.push(tape.damage.message);
  const firstPlayed = firstPlayedOf(
    tape.blocks,
    files.map(({ start }) => start),
  );
  const image = { format, bytes, entries, firstPlayed, warnings: [...tape.warnings, ...faults] };
  return unlessRuined(image, faults[0] && `the tape is damaged: ${faults[0]}`, options);
}

export function editTape({ format, bytes }: Image, index: number, file: StoredFile | null): Uint8Array | null {
  const tape = readTape(format, bytes);
  const { start, end } = filesOfTape(tape, bytes).at(index) ?? { start: tape.blocks.length, end: tape.blocks.length };
  const blocks = tape.damage ? null : spliceBlocks(tape.blocks, start, end, file ? blocksOfFile(file) : []);
  return blocks && (format === "tap" ? writeTap(blocks) : writeTzx(blocks));
}

function readTape(format: string, bytes: Uint8Array): Tape {
  return format === "tap" ? readTap(bytes) : readTzx(bytes);
}

function dataBlocksOf(tape: Tape, bytes: Uint8Array, doubts?: readonly ByteSpan[]): DataBlock[] {
  const { blocks, offsets } = withCutBlock(tape);
  return blocks.flatMap((block, index) => {
    if (block.kind !== "standard" && block.kind !== "turbo" && block.kind !== "pureData") return [];
    let start = index;
    while (block.kind === "pureData" && ["tone", "pulses"].includes(blocks[start - 1]?.kind)) start--;
    return {
      index,
      start,
      data: block.data,
      doubts: spansWithin(block.data.subarray(1), bytes, doubts),
      place: `block ${index + 1}, at byte ${offsets[index]}`,
      cut: index === tape.blocks.length ? tape.damage?.message : undefined,
    };
  });
}

function filesOfTape(tape: Tape, bytes: Uint8Array, doubts?: readonly ByteSpan[]): TapeFile[] {
  const dataBlocks = dataBlocksOf(tape, bytes, doubts);
  const { offsets } = withCutBlock(tape);
  const files: TapeFile[] = [];
  const limited = damageLimit();
  const hasProgram = dataBlocks.some(({ data }) => isProgramHeader(data));
  for (let next = 0; next < dataBlocks.length; ) {
    const first = dataBlocks[next++];
    const hasHeader = isHeader(first.data);
    if (!hasHeader && first.cut && first.data[0] !== DATA_FLAG) break;
    const body = hasHeader && next < dataBlocks.length && !isHeader(dataBlocks[next].data) ? dataBlocks[next++] : null;
    const cut = next === dataBlocks.length ? tape.damage?.message : undefined;
    const entry = hasHeader ? entryUnderHeader(first, body, cut) : headerlessEntry(first, hasProgram);
    const { start } = first;
    files.push({ entry: { ...limited(entry), offset: offsets[start] }, start, end: (body ?? first).index + 1 });
  }
  return files;
}

/** A loader keeps what it likes in such blocks, under checksums of its own. With none, a program has lost its header. */
function headerlessEntry(block: DataBlock, hasLoader: boolean): ImageEntry {
  const entry = entryOfBlocks([block.data]);
  const header = !hasLoader && block.data[0] === DATA_FLAG && headerOfProgram(block.data.subarray(1, -1));
  if (header) {
    const salvaged = salvageFile(header, remainsUnder(header, block));
    return { ...entry, damage: damageOf(`${block.place}: a program has lost its header`, salvaged) };
  }
  const cause = block.cut ?? (block.doubts.length > 0 && `${block.place}: some bytes could not be read for sure`);
  if (!cause) return entry;
  const salvaged = { ...salvageBytes(remainsOf(block.data.subarray(1), entry.size, block)), remains: entry.content };
  return { ...entry, description: `${entry.description} (damaged)`, damage: { cause, ...salvaged } };
}

function entryUnderHeader(first: DataBlock, body: DataBlock | null, cut: string | undefined): ImageEntry {
  const header = readHeader(first.data);
  const headerIsSound = parityOf(first.data) === 0;
  const fault = body
    ? faultOf(header, body)
    : (cut ?? `${first.place}: no data follows the header of "${header.name}"`);
  if (body && headerIsSound && !fault) return entryOfBlocks([first.data, body.data]);

  const cause = headerIsSound && fault ? fault : `${first.place}: the header's checksum is wrong`;
  const trusted = body && !headerIsSound ? mendedHeader(header, body) : header;
  const salvaged = body && body.data.length > 1 ? salvageFile(trusted, remainsUnder(trusted, body)) : null;
  if (!headerIsSound) salvaged?.notes.push("Its name, and where it starts, are in doubt.");
  const { name, size } = header;
  return { name, size, description: `${describeHeader(header)} (damaged)`, damage: damageOf(cause, salvaged) };
}

/** The data tells its own size, and a program's where its lines end. */
function mendedHeader(header: Header, { data }: DataBlock): Header {
  const bytes = data.subarray(1, -1);
  const program = headerOfProgram(bytes);
  return program ? { ...program, name: header.name, start: header.start } : { ...header, size: bytes.length };
}

/** One parity byte cannot say where a block is wrong, and a block that is cut has none. */
function remainsUnder({ size }: Header, { data, doubts, cut }: DataBlock): ReturnType<typeof remainsOf> {
  const block = data.subarray(0, size + FLAG_AND_PARITY);
  const isWhole = block.length === size + FLAG_AND_PARITY && !cut;
  const isUnplaced = isWhole && parityOf(block) !== 0 && doubts.length === 0;
  return remainsOf(block.subarray(1), size, { doubts: isUnplaced ? [{ start: 0, end: size }] : doubts });
}

/** Why the ROM would refuse the block. It reads only as many bytes as the header promises. */
function faultOf({ name, size }: Header, { data, doubts, place, cut }: DataBlock): string | null {
  if (cut) return cut;
  const held = Math.max(0, data.length - FLAG_AND_PARITY);
  if (held < size) return `${place}: "${name}" has ${held} bytes where its header promises ${size}`;
  if (data[0] !== DATA_FLAG) return `${place}: "${name}" has the flag ${data[0]} where data has ${DATA_FLAG}`;
  if (parityOf(data.subarray(0, size + FLAG_AND_PARITY)) !== 0) return `${place}: the checksum of "${name}" is wrong`;
  return touches(doubts, 0, size) ? `${place}: some bytes of "${name}" could not be read for sure` : null;
}
