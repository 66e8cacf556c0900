/** Files on tape: numbered blocks of up to 2K, each a header record and a data record. */

import { wordAt } from "../../../tokenizers/bytes.ts";
import { TypeinError } from "../../errors.ts";
import { latin1Text } from "../byte-reader.ts";
import { ByteWriter, setWordAt } from "../byte-writer.ts";
import type { TapeBlock } from "../tape/blocks.ts";
import { readTzx } from "../tape/tzx-reader.ts";
import type { CpcFile } from "./file.ts";
import {
  DATA_SYNC,
  type FoundRecord,
  HEADER_SYNC,
  recordsOfTape,
  type TapeRecord,
  tapeOfRecords,
} from "./tape-records.ts";

export interface TapeFile extends CpcFile {
  /** Index of the tape block that holds its first header. */
  block: number;
}

interface Cdt {
  blocks: TapeBlock[];
  files: TapeFile[];
  warnings: string[];
}

const BLOCK_SIZE = 2048;
const HEADER_SIZE = 64;
const NAME_SIZE = 16;
const FIELD = { number: 16, last: 17, type: 18, size: 19, address: 21, first: 23, fileLength: 24, entryAddress: 26 };
const TRUE = 0xff;

interface OpenFile {
  file: Omit<TapeFile, "data">;
  data: ByteWriter;
  nextNumber: number;
  header: FoundRecord;
}

function nameIn(header: Uint8Array): string {
  return latin1Text(header.subarray(0, NAME_SIZE)).replace(/\0+$/, "");
}

export function startsFileNamed(header: Uint8Array, name: string): boolean {
  return header[FIELD.first] !== 0 && nameIn(header) === name;
}

function openFile(header: FoundRecord): OpenFile {
  const { data, block } = header;
  const [loadAddress, entryAddress] = [wordAt(data, FIELD.address), wordAt(data, FIELD.entryAddress)];
  const file = { name: nameIn(data), type: data[FIELD.type], loadAddress, entryAddress, block };
  return { file, data: new ByteWriter(), nextNumber: data[FIELD.number], header };
}

/** Why this header and the record after it do not carry on the open file, if they do not. */
function faultOfBlock(header: Uint8Array, body: FoundRecord | undefined, open: OpenFile): string | null {
  const size = wordAt(header, FIELD.size);
  if (header[FIELD.number] !== open.nextNumber || nameIn(header) !== open.file.name) return "is missing";
  if (size === 0) return null;
  if (body?.sync !== DATA_SYNC) return "has no data after its header";
  if (body.data.length < size) return "is cut short";
  return body.soundLength < size ? `has a wrong CRC, ${body.soundLength} bytes into its data` : null;
}

function filesOfRecords(records: FoundRecord[], warn: (record: FoundRecord, cause: string) => void): TapeFile[] {
  const files: TapeFile[] = [];
  const abandon = ({ file, nextNumber }: OpenFile, record: FoundRecord, fault: string): void =>
    warn(record, `part ${nextNumber} of "${file.name}" ${fault}, so the file cannot be read`);
  let open: OpenFile | null = null;
  let abandonedName: string | null = null;
  for (const [index, record] of records.entries()) {
    if (record.sync !== HEADER_SYNC) continue;
    const header = record.data;
    if (record.soundLength === 0) {
      warn(record, "a file's header has a wrong CRC");
      continue;
    }
    if (header[FIELD.first]) {
      if (open) abandon(open, record, "is missing");
      open = openFile(record);
    } else if (!open) {
      if (abandonedName !== nameIn(header)) warn(record, `the start of "${nameIn(header)}" is missing`);
      abandonedName = nameIn(header);
      continue;
    }
    const body = records.at(index + 1);
    const fault = faultOfBlock(header, body, open);
    if (fault) {
      abandon(open, record, fault);
      abandonedName = open.file.name;
    } else {
      open.data.bytes(body?.data.subarray(0, wordAt(header, FIELD.size)) ?? []);
      open.nextNumber = (open.nextNumber + 1) & 0xff;
      open.header = record;
      if (header[FIELD.last]) files.push({ ...open.file, data: open.data.finish() });
    }
    if (fault || header[FIELD.last]) open = null;
  }
  if (open) abandon(open, open.header, "is missing");
  return files;
}

/** Damage is a warning as long as one whole file is left. */
export function readCdt(bytes: Uint8Array): Cdt {
  const { blocks, offsets, warnings, damage } = readTzx(bytes);
  const faults = damage ? [damage.message] : [];
  const files = filesOfRecords(recordsOfTape(blocks), ({ block }, cause) => {
    faults.push(`block ${block + 1}, at byte ${offsets[block]}: ${cause}`);
  });
  if (files.length === 0 && faults.length > 0) throw new TypeinError("input", faults[0]);
  return { blocks, files, warnings: [...warnings, ...faults] };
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
