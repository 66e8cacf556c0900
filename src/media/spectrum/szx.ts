/** Spectaculator's ZX-State snapshots, which Fuse writes too: a header, then chunks, each with a name and a size. */

import { ByteReader, hasSignature } from "../byte-reader.ts";
import { ByteWriter } from "../byte-writer.ts";
import {
  bankIn,
  banksOf,
  FRAME_CYCLES,
  PAGE_SIZE,
  type SnapshotMachine,
  type SnapshotOrigin,
  SOUND_REGISTERS,
  type SpectrumSnapshot,
  silentHardware,
} from "./snapshot-record.ts";

const SIGNATURE = "ZXST";
const SUBJECT = "SZX snapshot";
const HEADER_SIZE = 8;
const MOST_PAGES = 64;
const VERSION = [1, 4];
const MODEL: Readonly<Record<SnapshotMachine, number>> = { spectrum48: 1, spectrum128: 2, ts2068: 12 };
const SPECTRUM_16K = 0;
const PLUS_3: SnapshotOrigin = { machine: "spectrum128", needs: "a Spectrum +2A or +3" };
const ORIGINS: ReadonlyMap<number, SnapshotOrigin> = new Map([
  [SPECTRUM_16K, { machine: "spectrum48" }],
  [MODEL.spectrum48, { machine: "spectrum48" }],
  [MODEL.spectrum128, { machine: "spectrum128" }],
  [3, { machine: "spectrum128", takenOn: "a Spectrum +2" }],
  [4, PLUS_3],
  [5, PLUS_3],
  [6, PLUS_3],
  [7, { machine: "spectrum128", takenOn: "a Pentagon" }],
  [8, { machine: "spectrum48", needs: "a Timex 2048" }],
  [9, { machine: "ts2068", takenOn: "a Timex Computer 2068" }],
  [10, { machine: "spectrum128", needs: "a Scorpion" }],
  [MODEL.ts2068, { machine: "ts2068" }],
  [15, { machine: "spectrum48" }],
]);
const SOUND_CHUNK = "AY\0\0";
const COMPRESSED = 1;
const INTERRUPT_CYCLES = 32;
/** Deflate adds only a few bytes to what it cannot pack. */
const LARGEST_PACKED_PAGE = PAGE_SIZE + 1024;

export function isSzx(bytes: Uint8Array): boolean {
  return hasSignature(bytes, SIGNATURE) && bytes[SIGNATURE.length] === VERSION[0];
}

/** Takes what `inflateSzx` gives. */
export function readSzx(bytes: Uint8Array): SpectrumSnapshot {
  const reader = new ByteReader(bytes, SUBJECT, SIGNATURE.length);
  const [, , model] = reader.bytes(4);
  const origin = ORIGINS.get(model) ?? { machine: "spectrum48", needs: `a machine that the format numbers ${model}` };
  const { machine } = origin;
  const banks = banksOf(machine);
  const ram = new Uint8Array(banks.length * PAGE_SIZE);
  const missing = new Set(model === SPECTRUM_16K ? banks.slice(0, 1) : banks);
  const paged = silentHardware(0);
  let processor: Pick<SpectrumSnapshot, "registers" | "frameCycle"> | undefined;
  let border = 7;
  while (reader.remaining > 0) {
    const name = reader.text(4);
    const chunk = reader.section(reader.unsigned(4));
    if (name === "Z80R") processor = readProcessor(chunk, FRAME_CYCLES[machine]);
    else if (name === "SPCR") {
      border = chunk.byte() & 7;
      if (machine === "spectrum128") paged.pages = chunk.byte();
    } else if (name === "SCLD" && machine === "ts2068") [paged.pages, paged.mode] = chunk.bytes(2);
    else if (name === SOUND_CHUNK) {
      [, paged.selectedRegister] = chunk.bytes(2);
      paged.soundRegisters.set(chunk.bytes(SOUND_REGISTERS));
    } else if (name === "RAMP") {
      const [flags, page] = [chunk.word(), chunk.byte()];
      if (flags & COMPRESSED) throw chunk.damage("a page of memory is still packed");
      if (missing.delete(page)) bankIn(ram, page).set(chunk.bytes(PAGE_SIZE));
    }
  }
  if (!processor) throw reader.damage("cut short, without the processor's registers");
  if (missing.size > 0) throw reader.damage(`cut short, without memory page ${[...missing].join(" or ")}`);
  return { ...origin, ...processor, border, ram, ...(machine !== "spectrum48" && { paged }) };
}

/** A halted processor is stored at its HALT, which it then simply runs again. */
function readProcessor(chunk: ByteReader, frameCycles: number): Pick<SpectrumSnapshot, "registers" | "frameCycle"> {
  const [af, bc, de, hl, af2, bc2, de2, hl2, ix, iy, sp, pc] = Array.from({ length: 12 }, () => chunk.word());
  const [i, r, iff1, iff2, im] = chunk.bytes(5);
  const interrupts = { iff1: iff1 !== 0, iff2: iff2 !== 0, im: Math.min(2, im) };
  const registers = { af, bc, de, hl, af2, bc2, de2, hl2, ix, iy, sp, pc, i, r, ...interrupts };
  return { registers, frameCycle: chunk.unsigned(4) % frameCycles };
}

/** The same snapshot with its pages unpacked. */
export async function inflateSzx(bytes: Uint8Array): Promise<Uint8Array> {
  const reader = new ByteReader(bytes, SUBJECT);
  const file = new ByteWriter().bytes(reader.bytes(HEADER_SIZE));
  for (let pages = 0; reader.remaining > 0; ) {
    const start = reader.offset;
    const name = reader.text(4);
    const chunk = reader.section(reader.unsigned(4));
    if (name !== "RAMP" || !(chunk.word() & COMPRESSED)) {
      file.bytes(bytes.subarray(start, reader.offset));
      continue;
    }
    if (++pages > MOST_PAGES) throw chunk.damage(`no Spectrum has more than ${MOST_PAGES} pages of memory`, start);
    const [number, page] = [chunk.byte(), await inflatedPage(chunk.rest())];
    if (!page) throw chunk.damage("a page of memory is damaged, and cannot be unpacked", start);
    addChunk(file, name, pageChunk(number, page));
  }
  return file.finish();
}

async function inflatedPage(packed: Uint8Array): Promise<Uint8Array | null> {
  if (packed.length > LARGEST_PACKED_PAGE) return null;
  const stream = new Blob([packed.slice()]).stream().pipeThrough(new DecompressionStream("deflate"));
  const page = await new Response(stream).arrayBuffer().catch(() => null);
  return page?.byteLength === PAGE_SIZE ? new Uint8Array(page) : null;
}

function pageChunk(number: number, page: Uint8Array): ByteWriter {
  return new ByteWriter().word(0).byte(number).bytes(page);
}

function addChunk(file: ByteWriter, name: string, body: ByteWriter): void {
  file.text(name).unsigned(4, body.length).bytes(body.finish());
}

export function writeSzx({ machine, registers, border, ram, paged, frameCycle = 0 }: SpectrumSnapshot): Uint8Array {
  const { af, bc, de, hl, af2, bc2, de2, hl2, ix, iy, sp, pc, i, r, iff1, iff2, im } = registers;
  const file = new ByteWriter().text(SIGNATURE).bytes([...VERSION, MODEL[machine], 0]);
  const processor = new ByteWriter();
  for (const pair of [af, bc, de, hl, af2, bc2, de2, hl2, ix, iy, sp, pc]) processor.word(pair);
  processor.bytes([i, r, Number(iff1), Number(iff2), im]).unsigned(4, frameCycle);
  addChunk(file, "Z80R", processor.byte(INTERRUPT_CYCLES).repeat(0, 3));
  const pagesOf128 = machine === "spectrum128" ? (paged?.pages ?? 0) : 0;
  addChunk(file, "SPCR", new ByteWriter().bytes([border, pagesOf128, 0, border]).repeat(0, 4));
  for (const bank of banksOf(machine)) addChunk(file, "RAMP", pageChunk(bank, bankIn(ram, bank)));
  if (paged)
    addChunk(file, SOUND_CHUNK, new ByteWriter().bytes([0, paged.selectedRegister]).bytes(paged.soundRegisters));
  if (paged && machine === "ts2068") addChunk(file, "SCLD", new ByteWriter().bytes([paged.pages, paged.mode]));
  return file.finish();
}
