/** The file system of Atari DOS 2.0 and 2.5. Disks of DOS 1 and MyDOS can be read. */

import { END_OF_LINE, glyphOf } from "../../../tokenizers/atari/atascii.ts";
import { TypeinError } from "../../errors.ts";
import { AtrDisk, type Density } from "./disk.ts";
import { LAST_DIRECTORY_SECTOR, MAP_SECTOR, SectorMap, UNUSED_SECTOR } from "./sector-map.ts";

const ENTRIES = 64;
const ENTRIES_IN_SECTOR = 8;
const ENTRY_SIZE = 16;
const NAME_OFFSET = 5;
export const STEM_SIZE = 8;
const EXTENSION_SIZE = 3;
/** A data sector ends with its file's number and the next sector's, then the count of bytes used. */
export const LINK_SIZE = 3;
/** In the count, on a disk of DOS 1, whose other sectors are full and give their place in the file instead. */
const LAST_SECTOR = 0x80;

const FLAG = { open: 0x01, dos2: 0x02, longLinks: 0x04, folder: 0x10, locked: 0x20, inUse: 0x40, deleted: 0x80 };
/** DOS 2.5 hides a file that reaches past sector 719 from DOS 2.0, by these flags in place of `inUse`. */
const EXTENDED = FLAG.open | FLAG.dos2;

const STATUS = { diskError: 144, diskFull: 162, badChain: 164, badName: 165, locked: 167, noRoom: 169, notFound: 170 };

/** A boot record that loads one sector at $0700 and returns at once (CLC, RTS), leaving the machine in BASIC. */
export const EMPTY_BOOT_RECORD = [0x00, 0x01, 0x00, 0x07, 0x07, 0x07, 0x18, 0x60];

export class DosError extends TypeinError {
  /** The error number that DOS gives a program. */
  readonly status: number;

  constructor(status: number, message: string) {
    super("input", message);
    this.status = status;
  }
}

export interface DosFile {
  /** As in `GAME.BAS`. */
  name: string;
  /** Its place in the directory. */
  number: number;
  firstSector: number;
  sectorCount: number;
  locked: boolean;
  isFolder: boolean;
}

/** One sector of a file; NOTE and POINT speak in these. */
export interface FileSector {
  sector: number;
  data: Uint8Array;
}

/** Names are given without a device. Patterns may hold `*` and `?`. A failed call changes nothing. */
export class Dos2 {
  readonly disk: AtrDisk;
  private readonly map: SectorMap;
  private readonly directory: number;

  constructor(disk: AtrDisk, directory = MAP_SECTOR + 1) {
    if (!hasDos2(disk)) throw new DosError(STATUS.diskError, "the disk has no DOS 2 directory at sectors 360 to 368");
    this.disk = disk;
    this.map = new SectorMap(disk);
    this.directory = directory;
  }

  get isWritable(): boolean {
    return this.map.isWritable;
  }

  /** A subdirectory of MyDOS, which is eight sectors like the main one; `null` if they are not on the disk. */
  folder({ firstSector }: DosFile): Dos2 | null {
    const fits = firstSector > 3 && this.disk.hasSector(firstSector + ENTRIES / ENTRIES_IN_SECTOR - 1);
    return fits && firstSector !== MAP_SECTOR + 1 ? new Dos2(this.disk, firstSector) : null;
  }

  get freeSectors(): number {
    return this.map.freeSectors().length;
  }

  sectorsFor(fileSize: number): number {
    return Math.max(1, Math.ceil(fileSize / (this.disk.sectorSize - LINK_SIZE)));
  }

  list(pattern = "*.*"): DosFile[] {
    const wanted = fieldOf(pattern);
    const files: DosFile[] = [];
    for (let number = 0; number < ENTRIES && this.entry(number)[0] !== 0; number++) {
      const entry = this.entry(number);
      const field = this.nameField(number);
      if (!isLive(entry[0]) || !fits(field, wanted)) continue;
      files.push({
        name: [field.slice(0, STEM_SIZE).trimEnd(), field.slice(STEM_SIZE).trimEnd()].join(".").replace(/\.$/, ""),
        number,
        sectorCount: entry[1] | (entry[2] << 8),
        firstSector: entry[3] | (entry[4] << 8),
        locked: (entry[0] & FLAG.locked) !== 0,
        isFolder: (entry[0] & FLAG.folder) !== 0,
      });
    }
    return files;
  }

  /** The first file that matches. */
  read(pattern: string): Uint8Array {
    return this.contentsOf(this.find(pattern)[0]);
  }

  contentsOf(file: DosFile): Uint8Array {
    return Uint8Array.from(this.sectorsOf(file).flatMap(({ data }) => [...data]));
  }

  sectorsOf(file: DosFile): FileSector[] {
    const { sectors, fault } = this.follow(file);
    if (fault) throw new DosError(STATUS.badChain, fault);
    return sectors;
  }

  /** The file's chain from `start`, as far as it holds and stays clear of the sectors that are `taken`. */
  follow(
    file: DosFile,
    start = file.firstSector,
    taken?: ReadonlySet<number>,
  ): { sectors: FileSector[]; fault?: string } {
    const [flags] = this.entry(file.number);
    const hasLongLinks = (flags & FLAG.longLinks) !== 0;
    const isDos1 = !(flags & (FLAG.dos2 | FLAG.longLinks)) && this.disk.sectorSize === 128;
    const link = this.disk.sectorSize - LINK_SIZE;
    const chain = new Map<number, FileSector>();
    let place = this.entry(file.number).byteOffset - this.disk.bytes.byteOffset;
    const broken = (cause: string): ReturnType<Dos2["follow"]> => ({
      sectors: [...chain.values()],
      fault: `byte ${place}: ${file.name} ${cause}`,
    });
    for (let sector = start; sector !== 0; ) {
      if (!this.disk.hasSector(sector)) return broken(`leads to sector ${sector}, which is not on the disk`);
      if (chain.has(sector) || taken?.has(sector)) return broken(`leads back to sector ${sector}, in a loop`);
      const bytes = this.disk.sector(sector);
      if (bytes.length < this.disk.sectorSize) return broken(`leads to boot sector ${sector}`);
      place = this.disk.offsetOf(sector) + link;
      const [high, low, count] = bytes.subarray(link);
      if (!hasLongLinks && high >> 2 !== file.number)
        return broken(`leads to sector ${sector}, which is another file's`);
      const next = isDos1 && count & LAST_SECTOR ? 0 : ((hasLongLinks ? high : high & 3) << 8) | low;
      const used = isDos1 && next !== 0 ? link : count & (this.disk.sectorSize - 1);
      if (used > link) return broken(`claims ${used} bytes in sector ${sector}, which holds ${link}`);
      // A sector that has been wiped reads as the end of file 0.
      if (used === 0 && next === 0 && chain.size + 1 < file.sectorCount)
        return broken(`leads to sector ${sector}, which is blank`);
      chain.set(sector, { sector, data: bytes.subarray(0, used) });
      sector = next;
    }
    return { sectors: [...chain.values()] };
  }

  /** The first sector after `after` that is in use, is not `taken`, and starts a chain that bears the file's number. */
  nextSectorOf(file: DosFile, after: number, taken: ReadonlySet<number>): number | undefined {
    if (this.entry(file.number)[0] & FLAG.longLinks) return undefined;
    const link = this.disk.sectorSize - LINK_SIZE;
    return this.map.usedSectors().find((sector) => {
      const [high, , count] = this.disk.sector(sector).subarray(link);
      return sector > after && !taken.has(sector) && high >> 2 === file.number && count > 0 && count <= link;
    });
  }

  /** Creates the file, or replaces it. */
  write(name: string, contents: Uint8Array): void {
    this.requireWritable();
    const [old] = this.list(name).slice(0, 1).map(requireUnlocked);
    const field = old ? this.nameField(old.number) : fieldOf(name);
    if (field.includes("?")) throw new DosError(STATUS.badName, `a new file cannot be named ${name}`);
    const number = old?.number ?? this.freeEntry();
    const released = old ? this.sectorsOf(old).map(({ sector }) => sector) : [];
    const capacity = this.disk.sectorSize - LINK_SIZE;
    const count = this.sectorsFor(contents.length);
    const sectors = [...new Set([...released, ...this.map.freeSectors()])].slice(0, count);
    if (sectors.length < count) {
      throw new DosError(STATUS.diskFull, `${name} needs ${count} sectors, and the disk has ${sectors.length} free`);
    }
    sectors.forEach((sector, index) => {
      const data = contents.subarray(index * capacity, (index + 1) * capacity);
      const next = sectors[index + 1] ?? 0;
      const bytes = this.disk.sector(sector).fill(0);
      bytes.set(data);
      bytes.set([(number << 2) | (next >> 8), next, data.length], capacity);
    });
    this.map.mark(released, "free");
    this.map.mark(sectors, "used");
    const flags = sectors.some((sector) => sector > UNUSED_SECTOR) ? EXTENDED : FLAG.inUse | FLAG.dos2;
    this.entry(number).set([flags, count, count >> 8, sectors[0], sectors[0] >> 8, ...codesOf(field)]);
  }

  delete(pattern: string): void {
    this.requireWritable();
    const files = this.find(pattern).map(requireUnlocked);
    const sectors = files.flatMap((file) => this.sectorsOf(file).map(({ sector }) => sector));
    this.map.mark(sectors, "free");
    for (const file of files) this.entry(file.number)[0] = FLAG.deleted;
  }

  /** A wildcard in the new name keeps the old name's character. As in DOS, two files may end up with one name. */
  rename(pattern: string, newName: string): void {
    const field = fieldOf(newName);
    for (const { number } of this.find(pattern).map(requireUnlocked)) {
      const entry = this.entry(number);
      for (const [at, character] of [...field].entries()) {
        if (character !== "?") entry[NAME_OFFSET + at] = character.charCodeAt(0);
      }
    }
  }

  setLocked(pattern: string, locked: boolean): void {
    for (const { number } of this.find(pattern)) {
      const entry = this.entry(number);
      entry[0] = locked ? entry[0] | FLAG.locked : entry[0] & ~FLAG.locked;
    }
  }

  /** What a program reads after `OPEN #1,6,0,"D:*.*"`, in ATASCII. */
  directoryText(pattern = "*.*"): Uint8Array {
    const files = this.list(pattern).map((file) => ({ ...file, field: this.nameField(file.number) }));
    return directoryRows(files, this.freeSectors);
  }

  private find(pattern: string): DosFile[] {
    const files = this.list(pattern);
    if (files.length === 0) throw new DosError(STATUS.notFound, `the disk has no file named ${pattern}`);
    return files;
  }

  private freeEntry(): number {
    for (let number = 0; number < ENTRIES; number++) {
      const [flags] = this.entry(number);
      if (flags === 0 || flags & FLAG.deleted) return number;
    }
    throw new DosError(STATUS.noRoom, `the disk's directory is full: it holds ${ENTRIES} files`);
  }

  private requireWritable(): void {
    if (!this.isWritable) throw new DosError(STATUS.diskError, "only disks of DOS 2.0 and 2.5 can be written to");
  }

  private entry(number: number): Uint8Array {
    const offset = (number % ENTRIES_IN_SECTOR) * ENTRY_SIZE;
    const sector = this.disk.sector(this.directory + Math.floor(number / ENTRIES_IN_SECTOR));
    return sector.subarray(offset, offset + ENTRY_SIZE);
  }

  private nameField(number: number): string {
    return Array.from(this.entry(number).subarray(NAME_OFFSET), (code) => (code ? glyphOf(code) : " ")).join("");
  }
}

export function directoryRows(
  files: readonly { name: string; sectorCount: number; locked?: boolean; field?: string }[],
  freeSectors: number,
): Uint8Array {
  const threeDigits = (count: number): string => String(Math.min(count, 999)).padStart(3, "0");
  const rows = files.map(
    ({ name, locked, sectorCount, field = paddedName(name) }) =>
      `${locked ? "*" : " "} ${field} ${threeDigits(sectorCount)}`,
  );
  rows.push(`${threeDigits(freeSectors)} FREE SECTORS`);
  return Uint8Array.from(rows.flatMap((row) => [...codesOf(row), END_OF_LINE]));
}

export function matchesPattern(name: string, pattern: string): boolean {
  return name === pattern || fits(paddedName(name), fieldOf(pattern));
}

function paddedName(name: string): string {
  const [stem, extension = ""] = name.split(".");
  return stem.padEnd(STEM_SIZE) + extension.padEnd(EXTENSION_SIZE);
}

function fits(field: string, wanted: string): boolean {
  return [...wanted].every((character, at) => character === "?" || character === field[at]);
}

export function hasDos2(disk: AtrDisk): boolean {
  if (!disk.hasSector(LAST_DIRECTORY_SECTOR)) return false;
  const [version, totalLow, totalHigh] = disk.sector(MAP_SECTOR);
  const total = totalLow | (totalHigh << 8);
  return version !== 0 && total > 0 && total <= disk.sectorCount + disk.missingBytes / disk.sectorSize;
}

export function formattedDisk(density: Density = "single"): Dos2 {
  const disk = AtrDisk.blank(density);
  disk.sector(1).set(EMPTY_BOOT_RECORD);
  new SectorMap(disk).format();
  return new Dos2(disk);
}

function isLive(flags: number): boolean {
  if (flags & FLAG.deleted) return false;
  if (flags & FLAG.inUse) return (flags & FLAG.open) === 0;
  return (flags & EXTENDED) === EXTENDED || (flags & FLAG.folder) !== 0;
}

function requireUnlocked(file: DosFile): DosFile {
  if (file.locked) throw new DosError(STATUS.locked, `${file.name} is locked`);
  return file;
}

const codesOf = (text: string): number[] => Array.from(text, (character) => character.charCodeAt(0));

/** The directory's eleven characters, with `?` for any. As in DOS, a name ends at a character that none can hold. */
function fieldOf(pattern: string): string {
  const match = /^([A-Z*?][A-Z0-9*?]*)(?:\.([A-Z0-9*?]*))?/.exec(pattern);
  if (!match) throw new DosError(STATUS.badName, `"${pattern}" is no file name: one starts with a capital letter`);
  const padded = (part: string, size: number): string =>
    part.replace(/\*.*/, "?".repeat(size)).padEnd(size).slice(0, size);
  return padded(match[1], STEM_SIZE) + padded(match[2] ?? "", EXTENSION_SIZE);
}
