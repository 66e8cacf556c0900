import { TypeinError } from "../../errors.ts";
import { ByteReader, hasSignature } from "../byte-reader.ts";
import {
  BLOCK_IDS,
  bitsPerSymbol,
  type GeneralizedBlock,
  SYMBOL_STARTS,
  type TapeBlock,
  type TapeSymbol,
  TZX_SIGNATURE,
} from "./blocks.ts";

export interface Tape {
  blocks: TapeBlock[];
  /** Where each block starts in the file. */
  offsets: number[];
  warnings: string[];
  /** What ended the reading early; the blocks before it are whole. Throw it unless they hold something of use. */
  damage?: TypeinError;
  /** The block that the file ends inside, with as much of its data as there is. */
  cut?: { block: TapeBlock; offset: number };
}

const MESSAGE = 0x31;
const HARDWARE_TYPE = 0x33;
const EMULATION_INFO = 0x34;
const CUSTOM_INFO = 0x35;
const SNAPSHOT = 0x40;
const GLUE = 0x5a;
/** The bytes that come before a block's length, or that are all of it. */
const FIXED_FIELDS = new Map([
  [MESSAGE, 1],
  [EMULATION_INFO, 8],
  [CUSTOM_INFO, 16],
  [SNAPSHOT, 1],
  [GLUE, 9],
]);
/** Followed by a pulse count, where a block of version 1.20 that starts so has none. */
const DRAFT_PREFIX = "\x01\0\0\0\0\0";
const CPC_SYNC_BYTES = [0x2c, 0x16];
/** The CPC's leader is a run of one bits, which some tools write as data. */
const CPC_LEADER = "\xff".repeat(32);
const SPECTRUM_HEADER_SIZE = 19;
/** More than any of the machines saves at once. */
const LONGEST_CUT_BLOCK = 0x11000;
const UNPLAYED_BLOCKS = new Map([
  [0x16, "Commodore 64 data"],
  [0x17, "Commodore 64 turbo data"],
  [0x18, "a CSW recording"],
  [0x4b, "Kansas City data"],
]);

export function isTzx(bytes: Uint8Array): boolean {
  return hasSignature(bytes, TZX_SIGNATURE);
}

/** Messages count blocks from 1. */
export function readTzx(bytes: Uint8Array): Tape {
  const reader = new ByteReader(bytes, "TZX header");
  if (!isTzx(bytes)) throw reader.damage('the file does not start with "ZXTape!"');
  reader.skip(TZX_SIGNATURE.length);
  const [major, minor] = reader.bytes(2);
  if (major > 1) throw reader.damage(`version ${major}.${minor} is newer than this reader`, TZX_SIGNATURE.length);

  const tape: Tape = { blocks: [], offsets: [], warnings: [] };
  let offset = reader.offset;
  try {
    for (; reader.remaining > 0; offset = reader.offset) {
      reader.subject = `block ${tape.blocks.length + 1}`;
      const block = readBlock(reader, bytes);
      const unplayed = block.kind === "other" && UNPLAYED_BLOCKS.get(block.id);
      if (unplayed) tape.warnings.push(`${reader.subject}, at byte ${offset}: ${unplayed} is not played`);
      if (block.kind === "select" && block.choices.length > 0) {
        const choices = block.choices.map(({ text }) => `"${text}"`).join(", ");
        tape.warnings.push(
          `${reader.subject}, at byte ${offset}: of the tape's choices, ${choices}, the first is taken`,
        );
      }
      tape.blocks.push(block);
      tape.offsets.push(offset);
    }
  } catch (error) {
    if (!(error instanceof TypeinError)) throw error;
    tape.damage = error;
    const block = cutBlockAt(bytes, offset);
    if (block) tape.cut = { block, offset };
  }
  return tape;
}

/** A tape's blocks with the cut one as the last. */
export function withCutBlock({ blocks, offsets, cut }: Tape): Pick<Tape, "blocks" | "offsets"> {
  return cut ? { blocks: [...blocks, cut.block], offsets: [...offsets, cut.offset] } : { blocks, offsets };
}

/** Reads the block as if the file went on, and then takes away what was made up. */
function cutBlockAt(bytes: Uint8Array, offset: number): TapeBlock | undefined {
  const padded = new Uint8Array(bytes.length - offset + LONGEST_CUT_BLOCK);
  padded.set(bytes.subarray(offset));
  try {
    const block = readBlock(new ByteReader(padded, ""), padded);
    if (!("data" in block) || offset + block.data.byteOffset >= bytes.length) return undefined;
    const data = bytes.subarray(offset + block.data.byteOffset);
    if (block.kind !== "generalized") return { ...block, data };
    return { ...block, data, symbolCount: Math.min(block.symbolCount, 8 * data.length) };
  } catch (error) {
    if (error instanceof TypeinError) return undefined;
    throw error;
  }
}

/** Whose tape a TZX file is, by the first block that tells; `null` if it is no TZX file or none does. */
export function tzxFamily(bytes: Uint8Array): "spectrum" | "zx81" | "cpc" | null {
  if (!isTzx(bytes)) return null;
  let blocks: TapeBlock[];
  try {
    blocks = withCutBlock(readTzx(bytes)).blocks;
  } catch (error) {
    if (error instanceof TypeinError) return null;
    throw error;
  }
  for (const block of blocks) {
    if (block.kind === "generalized" && isZx81Data(block)) return "zx81";
    if (block.kind !== "standard" && block.kind !== "turbo" && block.kind !== "pureData") continue;
    if (block.kind !== "standard" && CPC_SYNC_BYTES.includes(block.data[0])) return "cpc";
    if (block.kind === "pureData" && hasSignature(block.data, CPC_LEADER)) return "cpc";
    if (block.data.length === SPECTRUM_HEADER_SIZE && block.data[0] === 0) return "spectrum";
  }
  return blocks.some((block) => block.kind === "standard") ? "spectrum" : null;
}

/** The ZX81 sends a burst of four cycles for a 0 and nine for a 1, though some tools write eight. */
export function isZx81Data({ dataSymbols }: GeneralizedBlock): boolean {
  const [zero, one] = dataSymbols.map(({ pulses }) => Math.ceil(pulses.length / 2));
  return dataSymbols.length === 2 && zero === 4 && (one === 8 || one === 9);
}

function readBlock(reader: ByteReader, file: Uint8Array): TapeBlock {
  const id = reader.byte();
  switch (id) {
    case BLOCK_IDS.standard:
      return { kind: "standard", pauseMs: reader.word(), data: reader.bytes(reader.word()) };
    case BLOCK_IDS.turbo:
      return {
        kind: "turbo",
        pilotPulse: reader.word(),
        firstSyncPulse: reader.word(),
        secondSyncPulse: reader.word(),
        zeroPulse: reader.word(),
        onePulse: reader.word(),
        pilotCount: reader.word(),
        usedBits: reader.byte(),
        pauseMs: reader.word(),
        data: reader.bytes(reader.unsigned(3)),
      };
    case BLOCK_IDS.tone:
      return { kind: "tone", pulse: reader.word(), count: reader.word() };
    case BLOCK_IDS.pulses:
      return { kind: "pulses", pulses: listOf(reader.byte(), () => reader.word()) };
    case BLOCK_IDS.pureData:
      return {
        kind: "pureData",
        zeroPulse: reader.word(),
        onePulse: reader.word(),
        usedBits: reader.byte(),
        pauseMs: reader.word(),
        data: reader.bytes(reader.unsigned(3)),
      };
    case BLOCK_IDS.direct:
      return {
        kind: "direct",
        ticksPerSample: reader.word(),
        pauseMs: reader.word(),
        usedBits: reader.byte(),
        data: reader.bytes(reader.unsigned(3)),
      };
    case BLOCK_IDS.generalized: {
      const body = reader.section(reader.unsigned(4));
      const isDraft = hasSignature(file, DRAFT_PREFIX, body.offset) && file[body.offset + DRAFT_PREFIX.length] > 0;
      return isDraft ? readDraftGeneralized(body) : readGeneralized(body);
    }
    case BLOCK_IDS.pause: {
      const pauseMs = reader.word();
      return pauseMs > 0 ? { kind: "pause", pauseMs } : { kind: "stop" };
    }
    case BLOCK_IDS.groupStart:
      return { kind: "groupStart", name: reader.text(reader.byte()) };
    case BLOCK_IDS.groupEnd:
      return { kind: "groupEnd" };
    case BLOCK_IDS.jump:
      return { kind: "jump", distance: reader.signedWord() };
    case BLOCK_IDS.loopStart:
      return { kind: "loopStart", count: reader.word() };
    case BLOCK_IDS.loopEnd:
      return { kind: "loopEnd" };
    case BLOCK_IDS.call:
      return { kind: "call", distances: listOf(reader.word(), () => reader.signedWord()) };
    case BLOCK_IDS.return:
      return { kind: "return" };
    case BLOCK_IDS.select: {
      const body = reader.section(reader.word());
      const choices = listOf(body.byte(), () => ({ distance: body.signedWord(), text: body.text(body.byte()) }));
      return { kind: "select", choices };
    }
    case BLOCK_IDS.stopOn48K:
      reader.skip(reader.unsigned(4));
      return { kind: "stopOn48K" };
    case BLOCK_IDS.level:
      return { kind: "level", high: reader.section(reader.unsigned(4)).byte() !== 0 };
    case BLOCK_IDS.text:
      return { kind: "text", text: reader.text(reader.byte()) };
    case BLOCK_IDS.archiveInfo: {
      const body = reader.section(reader.word());
      const fields = listOf(body.byte(), () => ({ id: body.byte(), text: body.text(body.byte()) }));
      return { kind: "archiveInfo", fields };
    }
    default: {
      const start = reader.offset;
      skipBody(reader, id);
      return { kind: "other", id, body: file.subarray(start, reader.offset) };
    }
  }
}

function skipBody(reader: ByteReader, id: number): void {
  reader.skip(FIXED_FIELDS.get(id) ?? 0);
  if (id === MESSAGE) reader.skip(reader.byte());
  else if (id === HARDWARE_TYPE) reader.skip(3 * reader.byte());
  else if (id === SNAPSHOT) reader.skip(reader.unsigned(3));
  else if (id !== EMULATION_INFO && id !== GLUE) {
    // Blocks added since version 1.10 all start with their length, so that readers can skip them.
    const offset = reader.offset - 1;
    const length = reader.unsigned(4);
    if (length > reader.remaining && id !== CUSTOM_INFO && !UNPLAYED_BLOCKS.has(id)) {
      throw reader.damage(`hex ${id.toString(16).toUpperCase()} is no type of block`, offset);
    }
    reader.skip(length);
  }
}

function readGeneralized(reader: ByteReader): GeneralizedBlock {
  const pauseMs = reader.word();
  const [pilotCount, pilotPulses, pilotAlphabet] = [reader.unsigned(4), reader.byte(), reader.byte() || 256];
  const [symbolCount, dataPulses, dataAlphabet] = [reader.unsigned(4), reader.byte(), reader.byte() || 256];
  const pilotSymbols = listOf(pilotCount > 0 ? pilotAlphabet : 0, () => readSymbol(reader, pilotPulses));
  const pilot = listOf(pilotCount, () => ({ symbol: reader.byte(), count: reader.word() }));
  const dataSymbols = listOf(symbolCount > 0 ? dataAlphabet : 0, () => readSymbol(reader, dataPulses));
  const data = reader.bytes(Math.ceil((symbolCount * bitsPerSymbol(dataAlphabet)) / 8));
  return { kind: "generalized", pauseMs, pilotSymbols, pilot, dataSymbols, symbolCount, data };
}

/** Early releases of the EightyOne emulator wrote ZX81 tapes to a draft of the block, and the files are still about. */
function readDraftGeneralized(reader: ByteReader): GeneralizedBlock {
  reader.skip(DRAFT_PREFIX.length);
  const maxPulses = reader.byte();
  const dataSymbols = listOf(reader.byte(), () => readPulses(reader, maxPulses, "edge"));
  const [usedBits, pauseMs, data] = [Math.min(8, reader.byte()), reader.word(), reader.rest()];
  const bits = Math.max(0, 8 * (data.length - 1) + usedBits);
  const symbolCount = Math.floor(bits / Math.max(1, bitsPerSymbol(dataSymbols.length)));
  return { kind: "generalized", pauseMs, pilotSymbols: [], pilot: [], dataSymbols, symbolCount, data };
}

function readSymbol(reader: ByteReader, maxPulses: number): TapeSymbol {
  return readPulses(reader, maxPulses, SYMBOL_STARTS[reader.byte() & 3]);
}

function readPulses(reader: ByteReader, maxPulses: number, start: TapeSymbol["start"]): TapeSymbol {
  const pulses = listOf(maxPulses, () => reader.word());
  return { start, pulses: pulses.includes(0) ? pulses.slice(0, pulses.indexOf(0)) : pulses };
}

/** Grows item by item, so that a false count runs out of input before it costs memory. */
function listOf<Item>(count: number, readItem: () => Item): Item[] {
  const items: Item[] = [];
  while (items.length < count) items.push(readItem());
  return items;
}
