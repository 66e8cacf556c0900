/** The snapshots of Gerton Lunter's Z80 emulator: versions 1 to 3 are read, and version 3 is written. */

import { wordAt } from "../../../tokenizers/bytes.ts";
import { ByteReader } from "../byte-reader.ts";
import { ByteWriter } from "../byte-writer.ts";
import {
  BANKS_IN_ORDER,
  FRAME_CYCLES,
  PAGE_SIZE,
  RAM_SIZE,
  type SnapshotMachine,
  type SnapshotOrigin,
  SOUND_REGISTERS,
  type SpectrumSnapshot,
  silentHardware,
} from "./snapshot-record.ts";

const HEADER_SIZE = 30;
const PC_OFFSET = 6;
const FLAGS_OFFSET = 12;
const IFF_OFFSET = 27;
const COMPRESSED = 0x20;
const VERSION_2_EXTENSION = 23;
const VERSION_3_EXTENSION = 54;
const EXTENSION_SIZES = [VERSION_2_EXTENSION, VERSION_3_EXTENSION, 55];
const RUN_MARK = 0xed;
const SHORTEST_RUN = 5;
const UNCOMPRESSED_PAGE = 0xffff;
/** Page numbers, in the order of a snapshot's `ram`. */
const PAGES_48K = [8, 4, 5];
const PAGES_128K = BANKS_IN_ORDER.map((bank) => bank + 3);
const MODIFIED_HARDWARE = 0x80;
const KEMPSTON_JOYSTICK = 0x40;

/** Places in the second header. */
const AT = { hardware: 2, pages: 3, mode: 4, flags: 5, selectedRegister: 6, soundRegisters: 7, clock: 23, quarter: 25 };

const HARDWARE: Readonly<Record<SnapshotMachine, number>> = { spectrum48: 0, spectrum128: 4, ts2068: 128 };
const PLUS_3: SnapshotOrigin = { machine: "spectrum128", needs: "a Spectrum +2A or +3" };
/** By version 3's numbers. Those that are missing are a 48K or a 128 with a disk or Microdrive interface. */
const ORIGINS: ReadonlyMap<number, SnapshotOrigin> = new Map([
  [2, { machine: "spectrum48", needs: "a SamRam board" }],
  [7, PLUS_3],
  [8, PLUS_3],
  [9, { machine: "spectrum128", takenOn: "a Pentagon" }],
  [10, { machine: "spectrum128", needs: "a Scorpion" }],
  [11, { machine: "spectrum48", needs: "a Didaktik" }],
  [12, { machine: "spectrum128", takenOn: "a Spectrum +2" }],
  [13, PLUS_3],
  [14, { machine: "spectrum48", needs: "a Timex 2048" }],
  [15, { machine: "ts2068", takenOn: "a Timex Computer 2068" }],
  [HARDWARE.ts2068, { machine: "ts2068" }],
]);

const pagesOf = (machine: SnapshotMachine): number[] => (machine === "spectrum128" ? PAGES_128K : PAGES_48K);

export function isZ80Snapshot(bytes: Uint8Array): boolean {
  if (bytes.length < HEADER_SIZE + 2) return false;
  if (wordAt(bytes, PC_OFFSET) === 0) return EXTENSION_SIZES.includes(wordAt(bytes, HEADER_SIZE));
  if (!bytes.subarray(IFF_OFFSET, IFF_OFFSET + 2).every((flag) => flag <= 1 || flag === 0xff)) return false;
  if (!(flagsOf(bytes[FLAGS_OFFSET]) & COMPRESSED)) return bytes.length === HEADER_SIZE + RAM_SIZE;
  return bytes.some((byte, offset) => byte === RUN_MARK && bytes[offset + 1] === RUN_MARK);
}

export function readZ80Snapshot(bytes: Uint8Array): SpectrumSnapshot {
  const reader = new ByteReader(bytes, "Z80 snapshot");
  const accumulatorAndFlags = (): number => (reader.byte() << 8) | reader.byte();
  const af = accumulatorAndFlags();
  const [bc, hl, pc, sp] = Array.from({ length: 4 }, () => reader.word());
  const [i, lowR, flags] = [reader.byte(), reader.byte() & 0x7f, flagsOf(reader.byte())];
  const [de, bc2, de2, hl2] = Array.from({ length: 4 }, () => reader.word());
  const [af2, iy, ix] = [accumulatorAndFlags(), reader.word(), reader.word()];
  const [iff1, iff2, im] = [reader.byte() !== 0, reader.byte() !== 0, Math.min(2, reader.byte() & 3)];
  const r = lowR | ((flags & 1) << 7);
  const registers = { af, bc, de, hl, af2, bc2, de2, hl2, ix, iy, sp, pc, i, r, iff1, iff2, im };
  const border = (flags >> 1) & 7;
  if (pc !== 0) {
    return {
      machine: "spectrum48",
      registers,
      border,
      ram: flags & COMPRESSED ? expand(reader, RAM_SIZE) : reader.bytes(RAM_SIZE).slice(),
    };
  }

  const extensionSize = reader.word();
  if (!EXTENSION_SIZES.includes(extensionSize)) {
    throw reader.damage(`no version of the format has a second header of ${extensionSize} bytes`, HEADER_SIZE);
  }
  const extension = reader.bytes(extensionSize);
  const isVersion2 = extensionSize === VERSION_2_EXTENSION;
  const origin = originOf(extension[AT.hardware], isVersion2);
  const { machine } = origin;
  const is16K = machine === "spectrum48" && (extension[AT.flags] & MODIFIED_HARDWARE) !== 0;
  const ram = readPages(reader, is16K ? PAGES_48K.slice(0, 1) : pagesOf(machine));
  const snapshot: SpectrumSnapshot = { ...origin, registers: { ...registers, pc: wordAt(extension, 0) }, border, ram };
  if (machine !== "spectrum48") {
    snapshot.paged = {
      pages: extension[AT.pages],
      mode: machine === "ts2068" ? extension[AT.mode] : 0,
      soundRegisters: extension.slice(AT.soundRegisters, AT.soundRegisters + SOUND_REGISTERS),
      selectedRegister: extension[AT.selectedRegister],
    };
  }
  if (isVersion2) return snapshot;
  const quarter = FRAME_CYCLES[machine] / 4;
  const leftOfQuarter = Math.min(wordAt(extension, AT.clock), quarter - 1);
  return { ...snapshot, frameCycle: (((extension[AT.quarter] + 1) & 3) + 1) * quarter - 1 - leftOfQuarter };
}

export function writeZ80Snapshot({
  machine,
  registers,
  border,
  ram,
  paged = silentHardware(0),
  frameCycle = 0,
}: SpectrumSnapshot): Uint8Array {
  const { af, bc, de, hl, af2, bc2, de2, hl2, ix, iy, sp, pc, i, r, iff1, iff2, im } = registers;
  const file = new ByteWriter().bytes([af >> 8, af]);
  file.word(bc).word(hl).word(0).word(sp);
  file.bytes([i, r & 0x7f, (r >> 7) | (border << 1)]);
  file.word(de).word(bc2).word(de2).word(hl2);
  file.bytes([af2 >> 8, af2]);
  file.word(iy).word(ix);
  file.bytes([Number(iff1), Number(iff2), im | KEMPSTON_JOYSTICK]);

  // The clock counts down within each quarter of the frame, and the first quarter is numbered 3.
  const quarter = FRAME_CYCLES[machine] / 4;
  const extension = new ByteWriter().word(pc).bytes([HARDWARE[machine], paged.pages, paged.mode, 0]);
  extension.byte(paged.selectedRegister).bytes(paged.soundRegisters);
  extension.word(quarter - 1 - (frameCycle % quarter)).byte((Math.floor(frameCycle / quarter) + 3) & 3);
  // No add-on is paged in, and both halves of the first 16 KB are ROM.
  extension.bytes([0, 0, 0, 0xff, 0xff]).repeat(0, VERSION_3_EXTENSION - extension.length);
  file.word(VERSION_3_EXTENSION).bytes(extension.finish());

  for (const [index, page] of pagesOf(machine).entries()) {
    const plain = ram.subarray(index * PAGE_SIZE, (index + 1) * PAGE_SIZE);
    const packed = compress(plain);
    if (packed.length < PAGE_SIZE) file.word(packed.length).byte(page).bytes(packed);
    else file.word(UNCOMPRESSED_PAGE).byte(page).bytes(plain);
  }
  return file.finish();
}

/** Early versions of the emulator wrote 255 for 1. */
function flagsOf(stored: number): number {
  return stored === 0xff ? 1 : stored;
}

function originOf(hardware: number, isVersion2: boolean): SnapshotOrigin {
  const is48K = hardware <= 1 || (hardware === 3 && !isVersion2);
  if (is48K || (hardware >= 3 && hardware <= 6)) return { machine: is48K ? "spectrum48" : "spectrum128" };
  return ORIGINS.get(hardware) ?? { machine: "spectrum48", needs: `a machine that the format numbers ${hardware}` };
}

function readPages(reader: ByteReader, pages: number[]): Uint8Array {
  const ram = new Uint8Array(Math.max(RAM_SIZE, pages.length * PAGE_SIZE));
  const missing = new Set(pages);
  while (missing.size > 0) {
    if (reader.remaining === 0) throw reader.damage(`cut short, without memory page ${[...missing].join(" or ")}`);
    const [length, page] = [reader.word(), reader.byte()];
    const stored = reader.section(length === UNCOMPRESSED_PAGE ? PAGE_SIZE : length);
    if (!missing.delete(page)) continue;
    ram.set(length === UNCOMPRESSED_PAGE ? stored.rest() : expand(stored, PAGE_SIZE), pages.indexOf(page) * PAGE_SIZE);
  }
  return ram;
}

function expand(reader: ByteReader, size: number): Uint8Array {
  const memory = new Uint8Array(size);
  let filled = 0;
  while (filled < size) {
    memory[filled++] = reader.byte();
    if (memory[filled - 1] !== RUN_MARK || filled === size) continue;
    memory[filled++] = reader.byte();
    if (memory[filled - 1] !== RUN_MARK) continue;
    const [start, count, value] = [filled - 2, reader.byte(), reader.byte()];
    filled = start + count;
    if (filled > size) throw reader.damage("a run of bytes goes past the end of its memory", reader.offset - 4);
    memory.fill(value, start, filled);
  }
  return memory;
}

function compress(memory: Uint8Array): Uint8Array {
  const packed = new ByteWriter();
  for (let offset = 0; offset < memory.length; ) {
    const value = memory[offset];
    let count = 1;
    while (count < 0xff && memory[offset + count] === value) count++;
    if (count >= SHORTEST_RUN || (value === RUN_MARK && count > 1)) {
      packed.bytes([RUN_MARK, RUN_MARK, count, value]);
    } else {
      // The byte after a lone mark never starts a run, or the two marks would read as one.
      count = value === RUN_MARK ? 2 : 1;
      packed.bytes(memory.subarray(offset, offset + count));
    }
    offset += count;
  }
  return packed.finish();
}
