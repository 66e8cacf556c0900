/** What the system reads first from a disk or a tape: a flag, a count of 128-byte blocks, and where to load and start them. */

import { wordAt } from "../../../tokenizers/bytes.ts";
import type { AtrDisk } from "./disk.ts";
import { EMPTY_BOOT_RECORD } from "./dos2.ts";

const BLOCK_SIZE = 128;
/** Below it lie the system's own variables. */
const LOWEST_ADDRESS = 0x80;
const END_OF_RAM = 0xc000;
/** DOS 2 writes its boot sectors as it formats, and sets this flag only once there is a DOS.SYS for them to load. */
const DOS_2 = { head: [0x00, 0x03, 0x00, 0x07, 0x40, 0x15, 0x4c, 0x14, 0x07], flagOffset: 14 };

function isBootRecord(bytes: Uint8Array, size: number): boolean {
  const [blocks, address] = [bytes[1] || 256, wordAt(bytes, 2)];
  const fits = address >= LOWEST_ADDRESS && address + blocks * BLOCK_SIZE <= END_OF_RAM;
  return fits && (blocks - 1) * BLOCK_SIZE <= size;
}

export function isBootFile(file: Uint8Array | undefined): boolean {
  return file !== undefined && isBootRecord(file, file.length);
}

export function isBootDisk(disk: AtrDisk): boolean {
  if (!disk.hasSector(1)) return false;
  const first = disk.sector(1);
  const startsWith = (head: readonly number[]): boolean => head.every((byte, at) => first[at] === byte);
  const lacksDos = startsWith(EMPTY_BOOT_RECORD) || (startsWith(DOS_2.head) && first[DOS_2.flagOffset] === 0);
  return !lacksDos && isBootRecord(first, disk.sectorCount * BLOCK_SIZE);
}
