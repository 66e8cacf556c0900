/** The ATR container: a 16-byte header, then the sectors in order from sector 1. */

import { TypeinError } from "../../errors.ts";

const HEADER_SIZE = 16;
const SIGNATURE = [0x96, 0x02];
const PARAGRAPH_SIZE = 16;
/** The first three sectors hold 128 bytes at any density, so that the ROM can boot from them. */
const BOOT_SECTORS = 3;
const BOOT_SECTOR_SIZE = 128;

const GEOMETRIES = {
  single: { sectors: 720, sectorSize: 128 },
  enhanced: { sectors: 1040, sectorSize: 128 },
  double: { sectors: 720, sectorSize: 256 },
};

export type Density = keyof typeof GEOMETRIES;

export const hasDiskSignature = (bytes: Uint8Array): boolean => SIGNATURE.every((byte, at) => bytes[at] === byte);

/** Works on the bytes that it is given, so writing to a sector changes them. */
export class AtrDisk {
  readonly bytes: Uint8Array;
  readonly sectorSize: number;
  /** Of the sectors that are really there. */
  readonly sectorCount: number;
  /** How many bytes the header promises beyond the file's end. */
  readonly missingBytes: number;
  private readonly bootAreaSize: number;
  /** From one boot sector to the next. */
  private readonly bootStride: number;

  constructor(bytes: Uint8Array) {
    if (!hasDiskSignature(bytes)) throw new TypeinError("input", "byte 0: an ATR disk starts with 96 02 (hex)");
    if (bytes.length < HEADER_SIZE) {
      throw new TypeinError("input", `byte ${bytes.length}: the ATR disk ends inside its 16-byte header`);
    }
    this.bytes = bytes;
    this.sectorSize = bytes[4] | (bytes[5] << 8);
    if (this.sectorSize !== 128 && this.sectorSize !== 256) {
      throw new TypeinError("input", `byte 4: the disk's sectors hold ${this.sectorSize} bytes, not 128 or 256`);
    }
    const claimed = (bytes[2] | (bytes[3] << 8) | (bytes[6] << 16)) * PARAGRAPH_SIZE;
    const present = bytes.length - HEADER_SIZE;
    // Some tools give the boot sectors of a double-density disk full-size room, and not all of them count it.
    const spare = BOOT_SECTORS * (this.sectorSize - BOOT_SECTOR_SIZE);
    const size = Math.abs(claimed - present) === spare ? present : claimed;
    this.missingBytes = Math.max(0, size - present);
    this.bootAreaSize = BOOT_SECTORS * (size % this.sectorSize === 0 ? this.sectorSize : BOOT_SECTOR_SIZE);
    // That room holds each sector at the start of its own share, or else all three together and then zeros.
    const area = bytes.subarray(HEADER_SIZE, HEADER_SIZE + this.bootAreaSize);
    const isSpread = area.subarray(BOOT_SECTORS * BOOT_SECTOR_SIZE).some(Boolean);
    this.bootStride = isSpread ? this.sectorSize : BOOT_SECTOR_SIZE;
    this.sectorCount =
      present < this.bootAreaSize
        ? Math.min(Math.floor(present / this.bootStride), BOOT_SECTORS)
        : BOOT_SECTORS + Math.floor((present - this.bootAreaSize) / this.sectorSize);
  }

  static blank(density: Density): AtrDisk {
    const { sectors, sectorSize } = GEOMETRIES[density];
    const size = BOOT_SECTORS * BOOT_SECTOR_SIZE + (sectors - BOOT_SECTORS) * sectorSize;
    return AtrDisk.holding(new Uint8Array(size), sectorSize);
  }

  /** A copy of the sectors, under a header. */
  static holding(sectors: Uint8Array, sectorSize: number): AtrDisk {
    const paragraphs = sectors.length / PARAGRAPH_SIZE;
    const bytes = new Uint8Array(HEADER_SIZE + sectors.length);
    bytes.set([...SIGNATURE, paragraphs, paragraphs >> 8, sectorSize, sectorSize >> 8, paragraphs >> 16]);
    bytes.set(sectors, HEADER_SIZE);
    return new AtrDisk(bytes);
  }

  hasSector(number: number): boolean {
    return number >= 1 && number <= this.sectorCount;
  }

  offsetOf(number: number): number {
    if (number <= BOOT_SECTORS) return HEADER_SIZE + (number - 1) * this.bootStride;
    return HEADER_SIZE + this.bootAreaSize + (number - 1 - BOOT_SECTORS) * this.sectorSize;
  }

  /** A view, not a copy. */
  sector(number: number): Uint8Array {
    if (!this.hasSector(number)) {
      throw new TypeinError("input", `byte ${this.bytes.length}: the disk ends before sector ${number}`);
    }
    const offset = this.offsetOf(number);
    return this.bytes.subarray(offset, offset + (number <= BOOT_SECTORS ? BOOT_SECTOR_SIZE : this.sectorSize));
  }
}
