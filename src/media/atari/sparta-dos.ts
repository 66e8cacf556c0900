/** SpartaDOS's file system, for reading. A file is a chain of maps that list its sectors, and a directory is a file. */

import { wordAt } from "../../../tokenizers/bytes.ts";
import { latin1Text } from "../byte-reader.ts";
import { ByteWriter } from "../byte-writer.ts";
import type { ByteSpan } from "../format.ts";
import type { AtrDisk } from "./disk.ts";
import type { DiskFile } from "./disk-files.ts";

/** In the first sector. */
const BOOT = { mark: 7, rootMap: 9, sectorSize: 31, version: 32 };
const MARK = 0x80;
const VERSIONS = [0x11, 0x20, 0x21];
/** A map starts with the numbers of the next map and of the one before. */
const MAP_LINKS_SIZE = 4;
const ENTRY_SIZE = 23;
const ENTRY = { map: 1, size: 3, stem: 6, extension: 14, end: 17 };
const FLAG = { inUse: 0x08, deleted: 0x10, folder: 0x20 };
const MOST_FILES = 5000;

export function hasSpartaDos(disk: AtrDisk): boolean {
  if (!disk.hasSector(1)) return false;
  const boot = disk.sector(1);
  const sizeFits = boot[BOOT.sectorSize] === (disk.sectorSize & 0xff);
  return (
    boot[BOOT.mark] === MARK && VERSIONS.includes(boot[BOOT.version]) && sizeFits && wordAt(boot, BOOT.rootMap) > 1
  );
}

const sizeIn = (entry: Uint8Array): number => wordAt(entry, ENTRY.size) + entry[ENTRY.size + 2] * 0x10000;

export function spartaFiles(disk: AtrDisk): DiskFile[] {
  // No sector is read twice, so the work is bounded by the disk's size however its maps are crossed.
  const seen = new Set<number>();
  const take = (sector: number): Uint8Array | undefined => {
    if (!disk.hasSector(sector) || seen.has(sector)) return undefined;
    seen.add(sector);
    return disk.sector(sector);
  };

  const readFile = (path: string, firstMap: number, size: number): DiskFile => {
    const bytes = new ByteWriter();
    const lost: ByteSpan[] = [];
    let fault: string | undefined;
    for (let map = take(firstMap); map && bytes.length < size; map = take(wordAt(map, 0))) {
      for (let at = MAP_LINKS_SIZE; at < map.length && bytes.length < size; at += 2) {
        const [sector, count] = [wordAt(map, at), Math.min(disk.sectorSize, size - bytes.length)];
        const data = take(sector);
        if (data?.length === disk.sectorSize) {
          bytes.bytes(data.subarray(0, count));
          continue;
        }
        lost.push({ start: bytes.length, end: bytes.length + count });
        bytes.repeat(0, count);
        fault ??= `${path} leads to sector ${sector}, which is ${disk.hasSector(sector) ? "another file's" : "not on the disk"}`;
      }
      if (lost.length > disk.sectorSize) break;
    }
    if (bytes.length < size) fault ??= `${path} has ${size} bytes, and its map of sectors ends after ${bytes.length}`;
    return { path, bytes: bytes.finish(), lost, doubts: [], fault };
  };

  const files: DiskFile[] = [];
  const folders = [{ path: "", map: wordAt(disk.sector(1), BOOT.rootMap) }];
  for (const folder of folders) {
    // A directory's first entry describes the directory itself.
    const first = disk.hasSector(folder.map) ? wordAt(disk.sector(folder.map), MAP_LINKS_SIZE) : 0;
    const size = disk.hasSector(first) ? sizeIn(disk.sector(first)) : ENTRY_SIZE;
    const { bytes, ...directory } = readFile(folder.path || "the main directory", folder.map, size);
    if (directory.fault) files.push({ ...directory, bytes: new Uint8Array(), isFolder: true });
    for (let at = ENTRY_SIZE; at + ENTRY_SIZE <= bytes.length && bytes[at] !== 0; at += ENTRY_SIZE) {
      const entry = bytes.subarray(at, at + ENTRY_SIZE);
      if (!(entry[0] & FLAG.inUse) || entry[0] & FLAG.deleted) continue;
      if (files.length + folders.length > MOST_FILES) {
        const fault = `the disk has more than ${MOST_FILES} files, and the rest are not read`;
        return [...files, { ...directory, bytes: new Uint8Array(), isFolder: true, fault }];
      }
      const [stem, extension] = [
        entry.subarray(ENTRY.stem, ENTRY.extension),
        entry.subarray(ENTRY.extension, ENTRY.end),
      ];
      const name = [stem, extension].map((part) => latin1Text(part).trimEnd()).join(".");
      const path = (folder.path && `${folder.path}/`) + name.replace(/\.$/, "");
      if (entry[0] & FLAG.folder) folders.push({ path, map: wordAt(entry, ENTRY.map) });
      else files.push(readFile(path, wordAt(entry, ENTRY.map), sizeIn(entry)));
    }
  }
  return files;
}
