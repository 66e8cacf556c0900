/** The CP/M file system that AMSDOS keeps on the first side of a disk. */

import { TypeinError } from "../../errors.ts";
import { ByteWriter } from "../byte-writer.ts";
import {
  decodeName,
  diskName,
  encodeName,
  LAST_USER,
  NAME_SIZE,
  packFile,
  RECORD_SIZE,
  unpackFile,
} from "./amsdos-header.ts";
import type { Disk, Sector } from "./dsk.ts";
import type { CpcFile } from "./file.ts";

interface Layout {
  firstId: number;
  sectorsPerTrack: number;
  reservedTracks: number;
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
const BLOCK_SIZE = 1024;
const DATA_DISK_BLOCKS = 180;
const DIRECTORY_BLOCKS = [0, 1];
const DIRECTORY_ENTRIES = 64;
const ENTRY_SIZE = 32;
const ENTRY = { user: 0, name: 1, extent: 12, records: 15, blocks: 16 };
const EXTENT_SIZE = 16 * BLOCK_SIZE;
/** What formatting fills a sector with, and so the mark of a free directory entry. */
const EMPTY = 0xe5;

/** The two sectors of a block; a missing one throws. */
function sectorsOfBlock(disk: Disk, layout: Layout, block: number, owner: string): Sector[] {
  return [2 * block, 2 * block + 1].map((index) => {
    const cylinder = layout.reservedTracks + Math.floor(index / layout.sectorsPerTrack);
    const id = layout.firstId + (index % layout.sectorsPerTrack);
    const sector = disk.tracks[cylinder * disk.sides]?.sectors.find((candidate) => candidate.id === id);
    if (sector && sector.data.length >= SECTOR_SIZE) return sector;
    const place = `track ${cylinder}, sector &${id.toString(16).toUpperCase()}`;
    throw new TypeinError("input", `${owner}, at ${place}: the sector is ${sector ? "too short" : "missing"}`);
  });
}

function readBlocks(disk: Disk, layout: Layout, blocks: Iterable<number>, owner: string): Uint8Array {
  const bytes = new ByteWriter();
  for (const block of blocks) {
    for (const { data } of sectorsOfBlock(disk, layout, block, owner)) bytes.bytes(data.subarray(0, SECTOR_SIZE));
  }
  return bytes.finish();
}

/** Each file's directory entries, under its name; a user other than 0 goes before it, as in "3:NAME". */
function readDirectory(disk: Disk, layout: Layout): Map<string, Uint8Array[]> {
  const directory = readBlocks(disk, layout, DIRECTORY_BLOCKS, "the AMSDOS directory");
  const files = new Map<string, Uint8Array[]>();
  for (let offset = 0; offset < directory.length; offset += ENTRY_SIZE) {
    const entry = directory.subarray(offset, offset + ENTRY_SIZE);
    const user = entry[ENTRY.user];
    // Entries that own no block are there to draw pictures in CAT.
    if (user > LAST_USER || entry[ENTRY.blocks] === 0) continue;
    const name = (user > 0 ? `${user}:` : "") + decodeName(entry.subarray(ENTRY.name, ENTRY.name + NAME_SIZE));
    files.set(name, [...(files.get(name) ?? []), entry]);
  }
  return files;
}

function readExtents(disk: Disk, layout: Layout, name: string, entries: readonly Uint8Array[]): Uint8Array {
  const bytes = new ByteWriter();
  for (let extent = 0; extent < entries.length; extent++) {
    const entry = entries.find((candidate) => candidate[ENTRY.extent] === extent);
    if (!entry) throw new TypeinError("input", `${name}: part ${extent + 1} is missing from the directory`);
    const size = entry[ENTRY.records] * RECORD_SIZE;
    const blocks = entry.subarray(ENTRY.blocks, ENTRY.blocks + Math.ceil(size / BLOCK_SIZE)).filter(Boolean);
    bytes.bytes(readBlocks(disk, layout, blocks, name).subarray(0, size));
  }
  return bytes.finish();
}

/** In directory order. A file that cannot be read is left out, with a warning. */
export function filesOfDisk(disk: Disk, warnings: string[] = []): CpcFile[] {
  const orWarn = <Item>(read: () => Item[]): Item[] => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof TypeinError)) throw error;
      warnings.push(error.message);
      return [];
    }
  };
  const family = (disk.tracks[0].sectors[0]?.id ?? 0) & LAYOUT_MASK;
  const layout = [DATA_LAYOUT, SYSTEM_LAYOUT].find(({ firstId }) => (firstId & LAYOUT_MASK) === family) ?? IBM_LAYOUT;
  return orWarn(() => [...readDirectory(disk, layout)]).flatMap(([name, entries]) =>
    orWarn(() => [unpackFile(readExtents(disk, layout, name, entries), name)]),
  );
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

function writeBlocks(disk: Disk, blocks: readonly number[], bytes: Uint8Array): void {
  const sectors = blocks.flatMap((block) => sectorsOfBlock(disk, DATA_LAYOUT, block, "the new disk"));
  for (const [index, { data }] of sectors.entries()) {
    data.set(bytes.subarray(index * SECTOR_SIZE, (index + 1) * SECTOR_SIZE));
  }
}

/** A new disk in data format, with the files under the names that `diskName` gives them. */
export function diskOfFiles(files: readonly CpcFile[]): Disk {
  const disk = blankDisk();
  const directory = new ByteWriter();
  const names: string[] = [];
  let nextBlock = DIRECTORY_BLOCKS.length;
  for (const file of files) {
    const name = diskName(file, names);
    names.push(name);
    const bytes = packFile({ ...file, name });
    for (let start = 0; start < bytes.length; start += EXTENT_SIZE) {
      const part = bytes.subarray(start, start + EXTENT_SIZE);
      const blocks = Array.from({ length: Math.ceil(part.length / BLOCK_SIZE) }, () => nextBlock++);
      if (nextBlock > DATA_DISK_BLOCKS || directory.length === DIRECTORY_ENTRIES * ENTRY_SIZE) {
        throw new TypeinError("usage", `${name} does not fit: a disk holds 178K in at most ${DIRECTORY_ENTRIES} files`);
      }
      const entry = new Uint8Array(ENTRY_SIZE);
      entry.set(encodeName(name), ENTRY.name);
      entry[ENTRY.extent] = start / EXTENT_SIZE;
      entry[ENTRY.records] = Math.ceil(part.length / RECORD_SIZE);
      entry.set(blocks, ENTRY.blocks);
      directory.bytes(entry);
      writeBlocks(disk, blocks, part);
    }
  }
  writeBlocks(disk, DIRECTORY_BLOCKS, directory.finish());
  return disk;
}
