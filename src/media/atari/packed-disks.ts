/** XFD and DCM, which hold a disk's sectors in other ways than ATR does. Each is read as the ATR that it makes. */

import { ByteReader } from "../byte-reader.ts";
import type { Format } from "../format.ts";
import { readAtr } from "./atr.ts";
import { AtrDisk, type Density } from "./disk.ts";
import { hasDos2 } from "./dos2.ts";
import { hasSpartaDos } from "./sparta-dos.ts";

/** An XFD is the sectors alone, so only its size tells theirs. At double density the boot sectors may be short. */
const XFD_SECTOR_SIZES = new Map([
  [720 * 128, 128],
  [1040 * 128, 128],
  [720 * 256 - 384, 256],
  [720 * 256, 256],
  [1440 * 256 - 384, 256],
  [1440 * 256, 256],
]);

function diskOfXfd(bytes: Uint8Array): AtrDisk {
  return AtrDisk.holding(bytes, XFD_SECTOR_SIZES.get(bytes.length) ?? 128);
}

export const xfd: Format = {
  name: "xfd",
  title: "Atari XFD disk",
  medium: "disk",
  holdsMany: true,
  recognise(bytes) {
    if (!XFD_SECTOR_SIZES.has(bytes.length)) return "no";
    const disk = diskOfXfd(bytes);
    return hasDos2(disk) || hasSpartaDos(disk) ? "certain" : "likely";
  },
  read: (bytes) => readAtr(diskOfXfd(bytes).bytes),
};

/** A pass starts with one of these, by whether the archive is one file or several. */
const PASS_MARKS = [0xfa, 0xf9];
const LAST_PASS = 0x80;
const PASS_NUMBER = 0x1f;
const DENSITIES: readonly Density[] = ["single", "double", "enhanced"];
const CODING = { newStart: 0x41, filled: 0x42, runs: 0x43, newEnd: 0x44, endOfPass: 0x45, same: 0x46, plain: 0x47 };
/** In a sector's coding: the next sector follows it on the disk, so no number is given. */
const IN_SEQUENCE = 0x80;
const FILLED_SIZE = 123;

const densityOf = (flags: number): Density | undefined => DENSITIES[(flags >> 5) & 3];

/** Disk Communicator codes each sector against the one before, in passes the size of its buffer. */
function diskOfDcm(bytes: Uint8Array): AtrDisk {
  const reader = new ByteReader(bytes, "DCM disk");
  const disk = AtrDisk.blank(densityOf(bytes[1]) ?? "single");
  for (let isLast = false; !isLast; ) {
    if (reader.remaining === 0) throw reader.damage("its last pass is missing: if it came as several files, join them");
    if (reader.byte() !== bytes[0]) throw reader.damage("no pass starts here", reader.offset - 1);
    isLast = (reader.byte() & LAST_PASS) !== 0;
    const sector = new Uint8Array(disk.sectorSize);
    let number = reader.word();
    for (let coding = reader.byte(); coding !== CODING.endOfPass; coding = reader.byte()) {
      if (!disk.hasSector(number)) throw reader.damage(`the disk has no sector ${number}`, reader.offset - 1);
      decodeSector(reader, coding & ~IN_SEQUENCE, sector);
      const stored = disk.sector(number);
      stored.set(sector.subarray(0, stored.length));
      number = coding & IN_SEQUENCE ? number + 1 : reader.word();
    }
  }
  return disk;
}

function decodeSector(reader: ByteReader, coding: number, sector: Uint8Array): void {
  const offsetFrom = (lowest: number): number => {
    // An offset of 256 is stored as 0.
    const offset = reader.byte() || (lowest > 0 ? 256 : 0);
    if (offset >= lowest && offset <= sector.length) return offset;
    throw reader.damage("an offset lies outside its sector", reader.offset - 1);
  };
  if (coding === CODING.plain) {
    sector.set(reader.bytes(sector.length));
  } else if (coding === CODING.newStart) {
    for (let at = offsetFrom(0); at >= 0; at--) sector[at] = reader.byte();
  } else if (coding === CODING.newEnd) {
    const start = offsetFrom(0);
    sector.set(reader.bytes(sector.length - start), start);
  } else if (coding === CODING.filled) {
    sector.set(reader.bytes(128 - FILLED_SIZE), FILLED_SIZE);
    sector.fill(sector[FILLED_SIZE], 0, FILLED_SIZE);
  } else if (coding === CODING.runs) {
    // Plain bytes and runs of one byte take turns, each after the offset of its end.
    for (let at = 0, isRun = false; at < sector.length; isRun = !isRun) {
      const end = offsetFrom(isRun ? Math.max(1, at) : at);
      if (isRun) sector.fill(reader.byte(), at, end);
      else sector.set(reader.bytes(end - at), at);
      at = end;
    }
  } else if (coding !== CODING.same) {
    throw reader.damage(`hex ${coding.toString(16).toUpperCase()} is no way of coding a sector`, reader.offset - 1);
  }
}

export const dcm: Format = {
  name: "dcm",
  title: "Atari DCM disk",
  medium: "disk",
  holdsMany: true,
  recognise(bytes) {
    const startsPass = PASS_MARKS.includes(bytes[0]) && (bytes[1] & PASS_NUMBER) === 1 && densityOf(bytes[1]);
    const codesSector = Object.values(CODING).includes(bytes[4] & ~IN_SEQUENCE);
    return startsPass && bytes[3] <= 4 && codesSector ? "certain" : "no";
  },
  read: (bytes) => readAtr(diskOfDcm(bytes).bytes),
};
