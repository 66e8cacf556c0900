/** The CP/M file system that AMSDOS keeps on the first side of a disk. */

import { storedLines } from "../../../tokenizers/locomotive/stored-lines.ts";
import { TypeinError } from "../../errors.ts";
import { ByteWriter } from "../byte-writer.ts";
import type { ByteSpan, ImageEntry } from "../format.ts";
import { type Remains, remainsOf, touches } from "../salvage.ts";
import {
  decodeName,
  diskName,
  encodeName,
  hasAmsdosHeader,
  LAST_USER,
  lengthOfData,
  NAME_SIZE,
  packFile,
  RECORD_SIZE,
  unpackFile,
} from "./amsdos-header.ts";
import type { Disk, Sector } from "./dsk.ts";
import { BASIC_FILE, type CpcFile, kindOfFile } from "./file.ts";
import { damagedEntry, damageToFile, entryOfFile } from "./filing.ts";

interface Layout {
  firstId: number;
  sectorsPerTrack: number;
  reservedTracks: number;
}

/** A file's records, with the first thing that stops AMSDOS from reading them, and the first sector that is in doubt. */
interface Records extends Remains {
  fault?: string;
  doubt?: string;
}

const DATA_LAYOUT: Layout = { firstId: 0xc1, sectorsPerTrack: 9, reservedTracks: 0 };
const SYSTEM_LAYOUT: Layout = { firstId: 0x41, sectorsPerTrack: 9, reservedTracks: 2 };
const IBM_LAYOUT: Layout = { firstId: 0x01, sectorsPerTrack: 8, reservedTracks: 1 };
/** AMSDOS tells the layout by these bits of any sector's ID. */
const LAYOUT_MASK = 0xc0;

const CYLINDERS = 40;
const INTERLEAVE = [0, 5, 1, 6, 2, 7, 3, 8, 4];
const FORMAT_GAP = 0x52;
const SECTOR_SIZE = 512;
const SECTOR_SIZE_CODE = 2;
/** In the controller's first status register. */
const DATA_ERROR = 0x20;
const BLOCK_SIZE = 1024;
const DIRECTORY_BLOCKS = [0, 1];
const DIRECTORY_ENTRIES = 64;
const ENTRY_SIZE = 32;
const ENTRY = { user: 0, name: 1, extent: 12, records: 15, blocks: 16 };
const EXTENT_SIZE = 16 * BLOCK_SIZE;
/** What formatting fills a sector with, and so the mark of a free directory entry. */
const EMPTY = 0xe5;

function layoutOf(disk: Disk): Layout {
  const family = (disk.tracks[0].sectors[0]?.id ?? 0) & LAYOUT_MASK;
  return [DATA_LAYOUT, SYSTEM_LAYOUT].find(({ firstId }) => (firstId & LAYOUT_MASK) === family) ?? IBM_LAYOUT;
}

/** The two sectors of a block, each with its place, and with a fault if it cannot be read. */
function sectorsOfBlock(
  disk: Disk,
  block: number,
  owner: string,
): { sector?: Sector; place: string; fault?: string }[] {
  const layout = layoutOf(disk);
  return [2 * block, 2 * block + 1].map((index) => {
    const cylinder = layout.reservedTracks + Math.floor(index / layout.sectorsPerTrack);
    const id = layout.firstId + (index % layout.sectorsPerTrack);
    const sector = disk.tracks[cylinder * disk.sides]?.sectors.find((candidate) => candidate.id === id);
    const place = `${owner}, at track ${cylinder}, sector &${id.toString(16).toUpperCase()}`;
    if (sector && sector.data.length >= SECTOR_SIZE) return { sector, place };
    return { place, fault: `${place}: the sector is ${sector ? "too short" : "missing"}` };
  });
}

/** Views of the sectors' data. One that is missing throws. */
function dataOfBlocks(disk: Disk, blocks: readonly number[], owner: string): Uint8Array[] {
  return blocks
    .flatMap((block) => sectorsOfBlock(disk, block, owner))
    .map(({ sector, fault = "" }) => {
      if (!sector) throw new TypeinError("input", fault);
      return sector.data.subarray(0, SECTOR_SIZE);
    });
}

/** Views of all the directory's entries. */
function directoryOf(disk: Disk): Uint8Array[] {
  return dataOfBlocks(disk, DIRECTORY_BLOCKS, "the AMSDOS directory").flatMap((data) =>
    Array.from({ length: SECTOR_SIZE / ENTRY_SIZE }, (_, at) => data.subarray(at * ENTRY_SIZE, (at + 1) * ENTRY_SIZE)),
  );
}

/** Each file's directory entries, under its name; a user other than 0 goes before it, as in "3:NAME". */
function extentsByName(disk: Disk): Map<string, Uint8Array[]> {
  const files = new Map<string, Uint8Array[]>();
  for (const entry of directoryOf(disk)) {
    const user = entry[ENTRY.user];
    // Entries that own no block are there to draw pictures in CAT.
    if (user > LAST_USER || entry[ENTRY.blocks] === 0) continue;
    const name = (user > 0 ? `${user}:` : "") + decodeName(entry.subarray(ENTRY.name, ENTRY.name + NAME_SIZE));
    files.set(name, [...(files.get(name) ?? []), entry]);
  }
  return files;
}

function readRecords(disk: Disk, name: string, entries: readonly Uint8Array[]): Records {
  const bytes = new ByteWriter();
  const [lost, doubts]: ByteSpan[][] = [[], []];
  const causes: Pick<Records, "fault" | "doubt"> = {};
  const lose = (count: number, fault?: string): void => {
    lost.push({ start: bytes.length, end: bytes.length + count });
    bytes.repeat(0, count);
    causes.fault ??= fault;
  };
  for (let extent = 0; extent < entries.length; extent++) {
    const entry = entries.find((candidate) => candidate[ENTRY.extent] === extent);
    if (!entry) {
      lose(EXTENT_SIZE, `${name}: part ${extent + 1} is missing from the directory`);
      continue;
    }
    const end = bytes.length + entry[ENTRY.records] * RECORD_SIZE;
    const blocks = [...entry.subarray(ENTRY.blocks)].filter(Boolean);
    for (const { sector, place, fault } of blocks.flatMap((block) => sectorsOfBlock(disk, block, name))) {
      const count = Math.min(SECTOR_SIZE, end - bytes.length);
      if (count === 0) break;
      if (sector && sector.status1 & DATA_ERROR) {
        doubts.push({ start: bytes.length, end: bytes.length + count });
        causes.doubt ??= `${place}: the sector has a wrong CRC`;
      }
      if (sector) bytes.bytes(sector.data.subarray(0, count));
      else lose(count, fault);
    }
  }
  return { bytes: bytes.finish(), lost, doubts, ...causes };
}

/** What the records hold of the file's data, which is counted from after its header. */
function fileOfRecords(records: Records, name: string): { file: CpcFile; remains: Remains } {
  const file = unpackFile(records.bytes, name);
  if (!hasAmsdosHeader(records.bytes)) return { file, remains: records };
  const [lost, doubts] = [records.lost, records.doubts].map((spans) =>
    spans.map(({ start, end }) => ({ start: start - RECORD_SIZE, end: end - RECORD_SIZE })),
  );
  return { file, remains: remainsOf(file.data, lengthOfData(records.bytes), { lost, doubts }) };
}

/** The files that can be read, in directory order, and their entries; after those, the entries of the others. */
export function readFiles(disk: Disk, warnings: string[] = []): { files: CpcFile[]; entries: ImageEntry[] } {
  const files: CpcFile[] = [];
  const [entries, damaged]: ImageEntry[][] = [[], []];
  for (const [name, extents] of directoryOrNone(disk, warnings)) {
    const records = readRecords(disk, name, extents);
    const { file, remains } = fileOfRecords(records, name);
    if (records.fault) {
      warnings.push(records.fault);
      const isNameless = touches(records.lost, 0, RECORD_SIZE);
      const entry = damagedEntry(file, remains, records.fault);
      damaged.push(isNameless ? salvagedAsBasic(entry, file, records) : entry);
      continue;
    }
    const shortfall = remains.bytes.length - file.data.length;
    const isShort = shortfall > 0 && !(kindOfFile(file) === "basic" && storedLines(file.data).closed);
    const short = `${name}: the directory gives it ${shortfall} bytes fewer than its header does`;
    const cause = records.doubt ?? (isShort ? short : undefined);
    warnings.push(...(shortfall > 0 ? [short] : []), ...(records.doubt ? [records.doubt] : []));
    files.push(file);
    entries.push({ ...entryOfFile(file, warnings), ...(cause && { damage: damageToFile(file, remains, cause) }) });
  }
  return { files, entries: [...entries, ...damaged] };
}

/** With its header gone, only a file's name says that it is a program. */
function salvagedAsBasic(entry: ImageEntry, file: CpcFile, records: Records): ImageEntry {
  return file.name.endsWith(".BAS") ? damagedEntry({ ...file, ...BASIC_FILE }, records, records.fault ?? "") : entry;
}

function directoryOrNone(disk: Disk, warnings: string[]): Iterable<[string, Uint8Array[]]> {
  try {
    return extentsByName(disk);
  } catch (error) {
    if (!(error instanceof TypeinError)) throw error;
    warnings.push(error.message);
    return [];
  }
}

export function filesOfDisk(disk: Disk): CpcFile[] {
  return readFiles(disk).files;
}

function blankDisk(): Disk {
  const tracks = Array.from({ length: CYLINDERS }, (_, cylinder) => ({
    gap: FORMAT_GAP,
    filler: EMPTY,
    sectors: INTERLEAVE.map((index) => ({
      cylinder,
      head: 0,
      id: DATA_LAYOUT.firstId + index,
      sizeCode: SECTOR_SIZE_CODE,
      status1: 0,
      status2: 0,
      data: new Uint8Array(SECTOR_SIZE).fill(EMPTY),
    })),
  }));
  return { sides: 1, tracks };
}

/** Changes `disk`: takes away the file called `oldName`, if there is one, and writes `file` in its place. */
export function storeFile(disk: Disk, file: CpcFile | null, oldName?: string): void {
  const extents = extentsByName(disk);
  const released = (oldName !== undefined && extents.get(oldName)) || [];
  const keptLabel = released.length > 0 && file?.name === oldName ? released[0].slice(0, ENTRY.extent) : undefined;
  const directory = directoryOf(disk);
  const slots = [...released, ...directory.filter((entry) => entry[ENTRY.user] === EMPTY)];
  for (const entry of released) entry[ENTRY.user] = EMPTY;
  if (!file) return;

  const name = diskName(
    file,
    [...extents.keys()].filter((other) => other !== oldName),
  );
  const { reservedTracks, sectorsPerTrack } = layoutOf(disk);
  const blockCount = ((CYLINDERS - reservedTracks) * sectorsPerTrack * SECTOR_SIZE) / BLOCK_SIZE;
  const owned = directory.flatMap((entry) => (entry[ENTRY.user] > LAST_USER ? [] : [...entry.subarray(ENTRY.blocks)]));
  const used = new Set([...DIRECTORY_BLOCKS, ...owned]);
  const free = Array.from({ length: blockCount }, (_, block) => block).filter((block) => !used.has(block));
  const bytes = packFile({ ...file, name });
  if (bytes.length > free.length * BLOCK_SIZE || bytes.length > slots.length * EXTENT_SIZE) {
    const room = `${blockCount - DIRECTORY_BLOCKS.length}K in at most ${DIRECTORY_ENTRIES} files`;
    throw new TypeinError("usage", `${name} does not fit: a disk holds ${room}`);
  }
  for (let extent = 0; extent * EXTENT_SIZE < bytes.length; extent++) {
    const part = bytes.subarray(extent * EXTENT_SIZE, (extent + 1) * EXTENT_SIZE);
    const blocks = free.splice(0, Math.ceil(part.length / BLOCK_SIZE));
    const entry = slots[extent].fill(0);
    entry.set(keptLabel ?? [0, ...encodeName(name)]);
    entry[ENTRY.extent] = extent;
    entry[ENTRY.records] = Math.ceil(part.length / RECORD_SIZE);
    entry.set(blocks, ENTRY.blocks);
    for (const [index, data] of dataOfBlocks(disk, blocks, name).entries()) {
      data.set(part.subarray(index * SECTOR_SIZE, (index + 1) * SECTOR_SIZE));
    }
  }
}

/** A new disk in data format, with the files under the names that `diskName` gives them. */
export function diskOfFiles(files: readonly CpcFile[]): Disk {
  const disk = blankDisk();
  for (const file of files) storeFile(disk, file);
  return disk;
}
