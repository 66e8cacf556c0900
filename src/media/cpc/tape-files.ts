/** Files on tape: numbered blocks of up to 2K, each a header record and a data record. */

import { wordAt } from "../../../tokenizers/bytes.ts";
import { latin1Text } from "../byte-reader.ts";
import { ByteWriter, setWordAt } from "../byte-writer.ts";
import type { ByteSpan, Image, ImageEntry, ReadOptions } from "../format.ts";
import { damageLimit, remainsOf, unlessRuined } from "../salvage.ts";
import type { TapeBlock } from "../tape/blocks.ts";
import { firstPlayedOf, spliceBlocks } from "../tape/play-order.ts";
import { readTzx, withCutBlock } from "../tape/tzx-reader.ts";
import { writeTzx } from "../tape/tzx-writer.ts";
import { type CpcFile, kindOfFile } from "./file.ts";
import { damagedEntry, entryOfFile } from "./filing.ts";
import {
  DATA_SYNC,
  type FoundRecord,
  HEADER_SYNC,
  recordsOfTape,
  type TapeRecord,
  tapeOfRecords,
} from "./tape-records.ts";

export interface TapeFile extends CpcFile {
  /** Index of the tape block that holds its first header, and of the block after its last. */
  block: number;
  endBlock: number;
}

interface Cdt {
  blocks: TapeBlock[];
  /** Those that are whole. */
  files: TapeFile[];
  /** The whole files, and then the damaged ones. */
  entries: ImageEntry[];
  warnings: string[];
  faults: string[];
}

const BLOCK_SIZE = 2048;
const HEADER_SIZE = 64;
const NAME_SIZE = 16;
const FIELD = { number: 16, last: 17, type: 18, size: 19, address: 21, first: 23, fileLength: 24, entryAddress: 26 };
const TRUE = 0xff;
/** As many as fill the memory. */
const MOST_PARTS = 32;

/** A file as far as its parts have come. */
class OpenFile {
  readonly file: Omit<TapeFile, "data">;
  readonly data = new ByteWriter();
  readonly lost: ByteSpan[] = [];
  readonly doubts: ByteSpan[] = [];
  /** The first thing wrong with it, and the record at which that was found. */
  fault?: { record: FoundRecord; cause: string };
  nextNumber: number;
  header: FoundRecord;

  constructor(header: FoundRecord) {
    const { data, block } = header;
    this.nextNumber = data[FIELD.first] ? data[FIELD.number] : 1;
    const loadAddress = wordAt(data, FIELD.address) - (data[FIELD.number] - this.nextNumber) * BLOCK_SIZE;
    const entryAddress = wordAt(data, FIELD.entryAddress);
    this.file = { name: nameIn(data), type: data[FIELD.type], loadAddress, entryAddress, block, endBlock: block };
    this.header = header;
    if (!data[FIELD.first]) this.fault = { record: header, cause: `the start of "${this.file.name}" is missing` };
  }

  /** How many parts would be missing before the one under this header; negative if it is another file's. */
  gapBefore(header: Uint8Array): number {
    const gap = (header[FIELD.number] - this.nextNumber) & 0xff;
    return header[FIELD.first] || nameIn(header) !== this.file.name || gap > MOST_PARTS ? -1 : gap;
  }

  addPart(header: FoundRecord, body: FoundRecord | undefined): void {
    const gap = Math.max(0, this.gapBefore(header.data));
    if (gap > 0) this.lose(gap * BLOCK_SIZE, header, "is missing");
    this.nextNumber = header.data[FIELD.number];
    this.header = header;
    this.addData(wordAt(header.data, FIELD.size), body);
  }

  /** The data after a header that cannot be read, which is taken for the next part. */
  addHeaderlessPart(header: FoundRecord, body: FoundRecord): void {
    this.fail(header, "has a header with a wrong CRC");
    this.addData(Math.min(BLOCK_SIZE, body.data.length), body);
  }

  /** Text does not know its length until it is closed. */
  endedEarly(record: FoundRecord): this {
    const length = kindOfFile(this.file) === "ascii" ? 0 : wordAt(this.header.data, FIELD.fileLength);
    if (length === 0 || length > this.data.length)
      this.lose(Math.max(0, length - this.data.length), record, "is missing");
    else this.fail(record, "is missing");
    return this;
  }

  private addData(size: number, body: FoundRecord | undefined): void {
    const start = this.data.length;
    const held = body?.data.subarray(0, size) ?? [];
    this.data.bytes(held);
    if (held.length < size)
      this.lose(size - held.length, this.header, body ? "is cut short" : "has no data after its header");
    for (const doubt of body?.doubts.filter((span) => span.start < size) ?? []) {
      this.doubts.push({ start: start + doubt.start, end: start + Math.min(size, doubt.end) });
      this.fail(this.header, `has a wrong CRC, ${doubt.start} bytes into its data`);
    }
    this.file.endBlock = (body ?? this.header).block + 1;
    this.nextNumber = (this.nextNumber + 1) & 0xff;
  }

  private lose(count: number, record: FoundRecord, fault: string): void {
    const room = Math.min(count, Math.max(0, MOST_PARTS * BLOCK_SIZE - this.data.length));
    this.lost.push({ start: this.data.length, end: this.data.length + room });
    this.data.repeat(0, room);
    this.fail(record, fault);
  }

  private fail(record: FoundRecord, fault: string): void {
    this.fault ??= {
      record,
      cause: `part ${this.nextNumber} of "${this.file.name}" ${fault}, so the file cannot be read`,
    };
  }
}

function nameIn(header: Uint8Array): string {
  return latin1Text(header.subarray(0, NAME_SIZE)).replace(/\0+$/, "");
}

export function startsFileNamed(header: Uint8Array, name: string): boolean {
  return header[FIELD.first] !== 0 && nameIn(header) === name;
}

/** A header that fails its CRC is still the best guess at its file's name and kind, if its data fits what it says. */
function opensDoubtfully({ data }: FoundRecord, body: FoundRecord): boolean {
  const size = wordAt(data, FIELD.size);
  return data[FIELD.first] !== 0 && size > 0 && size <= Math.min(BLOCK_SIZE, body.data.length);
}

function* filesOfRecords(
  records: FoundRecord[],
  warn: (record: FoundRecord, cause: string) => void,
): Generator<OpenFile> {
  let open: OpenFile | null = null;
  for (const [index, record] of records.entries()) {
    if (record.sync !== HEADER_SYNC) continue;
    const next = records.at(index + 1);
    const body = next?.sync === DATA_SYNC ? next : undefined;
    const isSound = record.soundLength > 0;
    if (!isSound && open && body) {
      open.addHeaderlessPart(record, body);
      continue;
    }
    if (!isSound && !(body && opensDoubtfully(record, body))) {
      warn(record, "a file's header has a wrong CRC");
      continue;
    }
    if (!open || open.gapBefore(record.data) < 0) {
      if (open) yield open.endedEarly(record);
      open = new OpenFile(record);
      if (!isSound) open.fault = { record, cause: "a file's header has a wrong CRC" };
    }
    open.addPart(record, body);
    if (!record.data[FIELD.last]) continue;
    yield open;
    open = null;
  }
  if (open) yield open.endedEarly(open.header);
}

export function readCdt(bytes: Uint8Array): Cdt {
  const tape = readTzx(bytes);
  const { blocks, offsets } = withCutBlock(tape);
  const placed = ({ block }: FoundRecord, cause: string): string =>
    `block ${block + 1}, at byte ${offsets[block]}: ${cause}`;
  const cdt: Cdt = { blocks: tape.blocks, files: [], entries: [], warnings: tape.warnings, faults: [] };
  if (tape.damage) cdt.faults.push(tape.damage.message);
  const damaged: ImageEntry[] = [];
  const limited = damageLimit();
  const found = filesOfRecords(recordsOfTape(blocks), (record, cause) => cdt.faults.push(placed(record, cause)));
  for (const open of found) {
    const { file, fault, header } = open;
    const [data, offset] = [open.data.finish(), offsets[file.block]];
    if (!fault && file.endBlock <= tape.blocks.length) {
      cdt.files.push({ ...file, data });
      cdt.entries.push({ ...entryOfFile({ ...file, data }, cdt.warnings), offset });
      continue;
    }
    const cause = fault ? placed(fault.record, fault.cause) : cdt.faults[0];
    const size = kindOfFile(file) === "ascii" ? 0 : wordAt(header.data, FIELD.fileLength);
    const remains = remainsOf(data, Math.min(size || data.length, data.length), open);
    if (fault) cdt.faults.push(cause);
    damaged.push({ ...limited(damagedEntry(file, remains, cause)), offset });
  }
  return { ...cdt, entries: [...cdt.entries, ...damaged] };
}

/** Damage is a warning as long as one whole file is left. */
export function readCdtImage(bytes: Uint8Array, options?: ReadOptions): Image {
  const { blocks, files, entries, warnings, faults } = readCdt(bytes);
  const firstPlayed = firstPlayedOf(
    blocks,
    files.map(({ block }) => block),
  );
  const image = { format: "cdt", bytes, entries, firstPlayed, warnings: [...warnings, ...faults] };
  return unlessRuined(image, files.length === 0 ? faults[0] : undefined, options);
}

export function editCdt(bytes: Uint8Array, index: number, file: CpcFile | null): Uint8Array | null {
  const { blocks, files, faults } = readCdt(bytes);
  if (faults.length > 0) return null;
  const { block, endBlock } = files.at(index) ?? { block: blocks.length, endBlock: blocks.length };
  // A file that takes another's place needs no pause of its own before it.
  const added = file ? tapeOfFiles([file]).slice(index < files.length ? 1 : 0) : [];
  const edited = spliceBlocks(blocks, block, endBlock, added);
  return edited && writeTzx(edited);
}

function recordsOfFile({ name, type, loadAddress, entryAddress, data }: CpcFile): TapeRecord[] {
  const count = Math.max(1, Math.ceil(data.length / BLOCK_SIZE));
  return Array.from({ length: count }, (_, index) => {
    const part = data.subarray(index * BLOCK_SIZE, (index + 1) * BLOCK_SIZE);
    const header = new Uint8Array(HEADER_SIZE);
    header.set(new ByteWriter().text(name.slice(0, NAME_SIZE)).finish());
    header[FIELD.number] = index + 1;
    header[FIELD.first] = index === 0 ? TRUE : 0;
    header[FIELD.last] = index === count - 1 ? TRUE : 0;
    header[FIELD.type] = type;
    setWordAt(header, FIELD.size, part.length);
    setWordAt(header, FIELD.address, loadAddress + index * BLOCK_SIZE);
    setWordAt(header, FIELD.fileLength, data.length);
    setWordAt(header, FIELD.entryAddress, entryAddress);
    return [
      { sync: HEADER_SYNC, data: header },
      { sync: DATA_SYNC, data: part },
    ];
  }).flat();
}

export function tapeOfFiles(files: readonly CpcFile[]): TapeBlock[] {
  return tapeOfRecords(files.flatMap(recordsOfFile));
}
