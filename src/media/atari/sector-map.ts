/** DOS 2's record of free sectors (the VTOC), with the second one that DOS 2.5 adds on an enhanced-density disk. */

import type { AtrDisk } from "./disk.ts";

export const MAP_SECTOR = 360;
export const LAST_DIRECTORY_SECTOR = 368;
/** DOS 2.0 numbers its map from 0 to 719, so it never uses sector 720; nor does DOS 2.5. */
export const UNUSED_SECTOR = 720;

const DOS_2 = 2;
const FIRST_DATA_SECTOR = 4;
const TOTAL_COUNT = 1;
const FREE_COUNT = 3;
const BITMAP = 10;
const ENHANCED_SECTORS = 1040;
const SECOND_MAP_SECTOR = 1024;
/** The second map starts with a copy of the first, from this sector on. */
const SECOND_MAP_START = 48;
const SECOND_FREE_COUNT = 122;

export class SectorMap {
  private readonly first: Uint8Array;
  private readonly second: Uint8Array | undefined;
  private readonly limit: number;

  constructor(disk: AtrDisk) {
    const isEnhanced = disk.sectorSize === 128 && disk.sectorCount === ENHANCED_SECTORS;
    this.first = disk.sector(MAP_SECTOR);
    this.second = isEnhanced ? disk.sector(SECOND_MAP_SECTOR) : undefined;
    this.limit = isEnhanced ? SECOND_MAP_SECTOR : Math.min(UNUSED_SECTOR, disk.sectorCount + 1);
  }

  /** MyDOS keeps a longer map on large disks, which this does not maintain. */
  get isWritable(): boolean {
    return this.first[0] === DOS_2;
  }

  freeSectors(): number[] {
    return this.dataSectors().filter((sector) => this.isFree(sector));
  }

  usedSectors(): number[] {
    return this.dataSectors().filter((sector) => !this.isFree(sector));
  }

  format(): void {
    const sectors = this.dataSectors();
    this.first[0] = DOS_2;
    writeWord(this.first, TOTAL_COUNT, sectors.length);
    this.mark(sectors, "free");
  }

  mark(sectors: readonly number[], state: "free" | "used"): void {
    for (const sector of sectors.filter((number) => this.isDataSector(number))) {
      const [map, index] = this.placeOf(sector);
      map[index] = state === "free" ? map[index] | bitOf(sector) : map[index] & ~bitOf(sector);
    }
    const free = this.freeSectors();
    const low = free.filter((sector) => sector < UNUSED_SECTOR).length;
    writeWord(this.first, FREE_COUNT, low);
    if (!this.second) return;
    this.second.set(this.first.subarray(BITMAP + SECOND_MAP_START / 8, BITMAP + UNUSED_SECTOR / 8));
    writeWord(this.second, SECOND_FREE_COUNT, free.length - low);
  }

  private dataSectors(): number[] {
    return Array.from({ length: this.limit }, (_, sector) => sector).filter((sector) => this.isDataSector(sector));
  }

  private isDataSector(sector: number): boolean {
    const isReserved = (sector >= MAP_SECTOR && sector <= LAST_DIRECTORY_SECTOR) || sector === UNUSED_SECTOR;
    return sector >= FIRST_DATA_SECTOR && sector < this.limit && !isReserved;
  }

  private isFree(sector: number): boolean {
    const [map, index] = this.placeOf(sector);
    return (map[index] & bitOf(sector)) !== 0;
  }

  private placeOf(sector: number): [Uint8Array, number] {
    if (this.second && sector > UNUSED_SECTOR) return [this.second, (sector - SECOND_MAP_START) >> 3];
    return [this.first, BITMAP + (sector >> 3)];
  }
}

const bitOf = (sector: number): number => 0x80 >> (sector & 7);

function writeWord(bytes: Uint8Array, offset: number, value: number): void {
  bytes.set([value, value >> 8], offset);
}
