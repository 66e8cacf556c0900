/** Every file on a disk, whichever DOS wrote it, with what is left of those whose chains of sectors are broken. */

import { ByteWriter } from "../byte-writer.ts";
import type { ByteSpan } from "../format.ts";
import type { Remains } from "../salvage.ts";
import type { AtrDisk } from "./disk.ts";
import { Dos2, type DosFile, hasDos2, LINK_SIZE } from "./dos2.ts";
import { hasSpartaDos, spartaFiles } from "./sparta-dos.ts";

export interface DiskFile extends Remains {
  /** With a slash after each subdirectory. */
  path: string;
  isFolder?: boolean;
  /** With its place. */
  fault?: string;
}

/** `null` for a disk of no DOS that is known. The files of a subdirectory come after those of its parent. */
export function filesOfDisk(disk: AtrDisk): DiskFile[] | null {
  if (hasSpartaDos(disk)) return spartaFiles(disk);
  if (!hasDos2(disk)) return null;
  const files: DiskFile[] = [];
  const folders = [{ prefix: "", dos: new Dos2(disk) }];
  const seen = new Set<number>();
  // Crossed chains could otherwise make a small disk hold without end.
  let room = 4 * disk.bytes.length;
  for (const { prefix, dos } of folders) {
    for (const file of dos.list()) {
      const empty = { path: prefix + file.name, bytes: new Uint8Array(), lost: [], doubts: [] };
      room -= disk.sectorSize;
      if (room < 0)
        return [...files, { ...empty, fault: "the disk's files share their sectors, and the rest are not read" }];
      if (!file.isFolder) {
        files.push({ ...empty, ...readChain(dos, file) });
        room -= files[files.length - 1].bytes.length;
        continue;
      }
      const folder = seen.has(file.firstSector) ? null : dos.folder(file);
      seen.add(file.firstSector);
      if (folder) folders.push({ prefix: `${empty.path}/`, dos: folder });
      const fault = folder
        ? undefined
        : `${empty.path} leads to sector ${file.firstSector}, which is no directory of its own`;
      files.push({ ...empty, isFolder: true, fault });
    }
  }
  return files;
}

/**
 * Each sector bears its file's number, and DOS gives sectors out in rising order. So past a break, the file most likely
 * goes on at the next sector in use that bears its number. All from there on is in doubt.
 */
function readChain(dos: Dos2, file: DosFile): Omit<DiskFile, "path"> {
  const first = dos.follow(file);
  const pieces = [first.sectors];
  const taken = new Set(first.sectors.map(({ sector }) => sector));
  for (let piece = first; piece.fault && taken.size < file.sectorCount; ) {
    const start = dos.nextSectorOf(file, piece.sectors.at(-1)?.sector ?? 0, taken);
    if (start === undefined) break;
    piece = dos.follow(file, start, taken);
    pieces.push(piece.sectors);
    taken.add(start);
    for (const { sector } of piece.sectors) taken.add(sector);
  }

  const bytes = new ByteWriter();
  const [lost, doubts]: ByteSpan[][] = [[], []];
  const missing = Math.min(file.sectorCount, dos.disk.sectorCount) - pieces.flat().length;
  for (const [index, sectors] of pieces.entries()) {
    if (index > 0 && missing > 0) {
      const count = pieces.length === 2 ? missing * (dos.disk.sectorSize - LINK_SIZE) : 0;
      lost.push({ start: bytes.length, end: bytes.length + count });
      bytes.repeat(0, count);
    }
    const start = bytes.length;
    for (const { data } of sectors) bytes.bytes(data);
    if (index > 0) doubts.push({ start, end: bytes.length });
  }
  if (first.fault && pieces.length === 1 && missing > 0) lost.push({ start: bytes.length, end: bytes.length });
  return { bytes: bytes.finish(), lost, doubts, fault: first.fault };
}
