/** The CAS container, and the records in which the Atari's cassette handler keeps a file. */

import { TypeinError } from "../../errors.ts";
import { ByteWriter } from "../byte-writer.ts";
import type { ByteSpan } from "../format.ts";
import type { Remains } from "../salvage.ts";

export type CassetteBlock =
  /** Bytes as they are on the tape, after `gapMs` of the mark tone. */
  | { kind: "data"; gapMs: number; baud: number; bytes: Uint8Array; offset?: number }
  /** Lengths of space and mark by turns, in tenths of a millisecond. */
  | { kind: "signal"; gapMs: number; lengths: number[] };

export interface Cassette {
  title: string;
  blocks: CassetteBlock[];
  warnings: string[];
  /** As much as there is of the record that the image ends inside. */
  cut?: Uint8Array;
}

interface CassetteFile {
  bytes: Uint8Array;
  /** Each with its place; a file with any is incomplete or wrong. */
  faults: string[];
  /** Its bytes, each where it belongs, with those of records that are short or cut. */
  remains: Remains;
  /** The index of its first record among the blocks, and that record's place in the image. */
  block: number;
  offset?: number;
}

const CHUNK_HEADER_SIZE = 8;
const STANDARD_BAUD = 600;
const TURBO_CHUNKS = ["pwms", "pwmc", "pwmd", "pwml"];

/** A record is two bytes from which the ROM measures the speed, a control byte, the data and a checksum. */
const SPEED_MARK = 0x55;
const DATA_START = 3;
const DATA_SIZE = 128;
const RECORD_SIZE = DATA_START + DATA_SIZE + 1;
const CONTROL = { full: 0xfc, partial: 0xfa, end: 0xfe };

const LEADER_MS = 20_000;
/** CSAVE keeps the motor running between records; LIST and SAVE stop it, and ENTER needs the time. */
const GAP_MS = { short: 260, long: 3000 };

const typeAt = (bytes: Uint8Array, offset: number): string =>
  String.fromCharCode(...bytes.subarray(offset, offset + 4));

export const hasCassetteSignature = (bytes: Uint8Array): boolean => typeAt(bytes, 0) === "FUJI";

export function readCassette(bytes: Uint8Array): Cassette {
  if (!hasCassetteSignature(bytes)) throw new TypeinError("input", 'byte 0: a CAS tape starts with "FUJI"');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const cassette: Cassette = { title: "", blocks: [], warnings: [] };
  const skipped = new Set<string>();
  let baud = STANDARD_BAUD;
  for (let offset = 0, end = 0; offset < bytes.length; offset = end) {
    const start = offset + CHUNK_HEADER_SIZE;
    end = start + (start <= bytes.length ? view.getUint16(offset + 4, true) : 0);
    if (end > bytes.length) {
      const message = `byte ${offset}: the tape is cut short, ${end - bytes.length} bytes before this chunk's end`;
      if (cassette.blocks.length === 0) throw new TypeinError("input", message);
      cassette.warnings.push(message);
      if (typeAt(bytes, offset) === "data") cassette.cut = bytes.subarray(start);
      break;
    }
    const type = typeAt(bytes, offset);
    const parameter = view.getUint16(offset + 6, true);
    const body = bytes.subarray(start, end);
    if (type === "FUJI") {
      cassette.title ||= new TextDecoder()
        .decode(body)
        .replace(/\p{Cc}/gu, " ")
        .trim();
    } else if (type === "baud") {
      if (parameter === 0) throw new TypeinError("input", `byte ${offset + 6}: the tape's speed is given as 0 baud`);
      baud = parameter;
    } else if (type === "data") {
      cassette.blocks.push({ kind: "data", gapMs: parameter, baud, bytes: body, offset: start });
    } else if (type === "fsk ") {
      const lengths = Array.from({ length: body.length >> 1 }, (_, index) => view.getUint16(start + 2 * index, true));
      cassette.blocks.push({ kind: "signal", gapMs: parameter, lengths });
    } else {
      const kind = TURBO_CHUNKS.includes(type) ? "for a turbo recorder" : "of unknown type";
      if (!skipped.has(kind)) cassette.warnings.push(`byte ${offset}: chunks ${kind} are left out, from this one on`);
      skipped.add(kind);
    }
  }
  return cassette;
}

export function writeCassette(blocks: readonly CassetteBlock[], title = ""): Uint8Array {
  const chunk = (type: string, parameter: number, body: ArrayLike<number> = []): number[] => {
    const word = Math.min(Math.round(parameter), 0xffff);
    return [...new TextEncoder().encode(type), body.length, body.length >> 8, word, word >> 8, ...Array.from(body)];
  };
  const chunks = [chunk("FUJI", 0, new TextEncoder().encode(title.slice(0, 255)))];
  let baud = 0;
  for (const block of blocks) {
    if (block.kind === "signal") {
      const words = block.lengths.flatMap((length) => [length, length >> 8]);
      chunks.push(chunk("fsk ", block.gapMs, words));
      continue;
    }
    if (block.baud !== baud) chunks.push(chunk("baud", block.baud));
    baud = block.baud;
    chunks.push(chunk("data", block.gapMs, block.bytes));
  }
  return Uint8Array.from(chunks.flat());
}

/** The serial bus's checksum: a sum in which each carry is added back. */
export function serialChecksum(bytes: Uint8Array): number {
  return bytes.reduce((sum, byte) => ((sum + byte) & 0xff) + ((sum + byte) >> 8), 0);
}

function recordOf(data: Uint8Array): Uint8Array {
  const record = new Uint8Array(RECORD_SIZE);
  const control = data.length === DATA_SIZE ? CONTROL.full : data.length > 0 ? CONTROL.partial : CONTROL.end;
  record.set([SPEED_MARK, SPEED_MARK, control, ...data]);
  if (control === CONTROL.partial) record[DATA_START + DATA_SIZE - 1] = data.length;
  record[RECORD_SIZE - 1] = serialChecksum(record);
  return record;
}

export function blocksOfFile(bytes: Uint8Array, gaps: keyof typeof GAP_MS = "short"): CassetteBlock[] {
  return Array.from({ length: Math.ceil(bytes.length / DATA_SIZE) + 1 }, (_, index) => ({
    kind: "data",
    gapMs: index === 0 ? LEADER_MS : GAP_MS[gaps],
    baud: STANDARD_BAUD,
    bytes: recordOf(bytes.subarray(index * DATA_SIZE, (index + 1) * DATA_SIZE)),
  }));
}

/** A gap this long is a leader: it starts a new file even when the last one had no end record. */
const SHORTEST_LEADER_MS = 10_000;

/** A file as far as its records have come. */
class OpenFile {
  readonly faults: string[] = [];
  private readonly bytes = new ByteWriter();
  private readonly placed = new ByteWriter();
  private readonly lost: ByteSpan[] = [];
  private readonly doubts: ByteSpan[] = [];
  private readonly start: Pick<CassetteFile, "block" | "offset">;

  constructor(block: number, offset: number | undefined) {
    this.start = { block, offset };
  }

  add(data: Uint8Array, isSound: boolean): void {
    this.bytes.bytes(data);
    this.place(data, isSound);
  }

  /** A record of another shape stands for a full one. */
  addMisshapen(record: Uint8Array): void {
    this.bytes.bytes(record.subarray(DATA_START, -1));
    this.placeCut(record);
    const missing = Math.max(0, Math.min(DATA_SIZE, DATA_START + DATA_SIZE - record.length));
    if (missing > 0) this.lost.push({ start: this.placed.length, end: this.placed.length + missing });
    this.placed.repeat(0, missing);
  }

  placeCut(record: Uint8Array): void {
    this.place(record.subarray(DATA_START, DATA_START + DATA_SIZE), false);
  }

  finish(): CassetteFile {
    const { faults, lost, doubts } = this;
    return {
      bytes: this.bytes.finish(),
      faults,
      remains: { bytes: this.placed.finish(), lost, doubts },
      ...this.start,
    };
  }

  private place(data: Uint8Array, isSound: boolean): void {
    if (!isSound) this.doubts.push({ start: this.placed.length, end: this.placed.length + data.length });
    this.placed.bytes(data);
  }
}

export function filesOf(blocks: readonly CassetteBlock[], cut?: Uint8Array): CassetteFile[] {
  const files: OpenFile[] = [];
  let open: OpenFile | null = null;
  for (const [index, block] of blocks.entries()) {
    if (block.kind !== "data") continue;
    if (block.gapMs >= SHORTEST_LEADER_MS) open = null;
    const place = block.offset === undefined ? `block ${index + 1}` : `byte ${block.offset}`;
    const { bytes } = block;
    const control = bytes[DATA_START - 1];
    const isStandard = bytes.length >= RECORD_SIZE && Object.values(CONTROL).includes(control);
    const isSound = isStandard && serialChecksum(bytes.subarray(0, RECORD_SIZE - 1)) === bytes[RECORD_SIZE - 1];
    if (!open && !(isStandard && control === CONTROL.end)) {
      open = new OpenFile(index, block.offset);
      files.push(open);
    }
    if (!isStandard) {
      open?.faults.push(`${place}: this is no standard record, so it is damaged or needs a loader of its own`);
      open?.addMisshapen(bytes);
      continue;
    }
    if (!isSound) open?.faults.push(`${place}: the record's checksum is wrong`);
    const data = bytes.subarray(DATA_START, DATA_START + DATA_SIZE);
    if (control === CONTROL.end) open = null;
    else open?.add(control === CONTROL.full ? data : data.subarray(0, data[DATA_SIZE - 1]), isSound);
  }
  if (cut) open?.placeCut(cut);
  return files.map((file) => file.finish());
}
