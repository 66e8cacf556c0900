/** Spectaculator's ZX-State snapshots, which Fuse writes too: a header, then chunks, each with a name and a size. */

import { ByteReader, hasSignature } from "../byte-reader.ts";
import { ByteWriter } from "../byte-writer.ts";
import { PAGE_SIZE, RAM_SIZE, type SpectrumSnapshot } from "./snapshot-record.ts";

const SIGNATURE = "ZXST";
const SUBJECT = "SZX snapshot";
const HEADER_SIZE = 8;
const MOST_PAGES = 64;
const VERSION = [1, 4];
const MODEL = { spectrum16: 0, spectrum48: 1, ntsc48: 15 };
/** By machine number; any other that is not in `MODEL` has the 128K's memory. */
const OTHER_MODELS = new Map([
  [8, "a Timex 2048"],
  [9, "a Timex 2068"],
  [12, "a Timex 2068"],
]);
/** From address 16384 up, on every model. */
const PAGES = [5, 2, 0];
const COMPRESSED = 1;
const INTERRUPT_CYCLES = 32;
const FRAME_CYCLES = 69_888;
/** Deflate adds only a few bytes to what it cannot pack. */
const LARGEST_PACKED_PAGE = PAGE_SIZE + 1024;

export function isSzx(bytes: Uint8Array): boolean {
  return hasSignature(bytes, SIGNATURE) && bytes[SIGNATURE.length] === VERSION[0];
}

/** Takes what `inflateSzx` gives. */
export function readSzx(bytes: Uint8Array): SpectrumSnapshot {
  const reader = new ByteReader(bytes, SUBJECT, SIGNATURE.length);
  const [, , model] = reader.bytes(4);
  const ram = new Uint8Array(RAM_SIZE);
  const missing = new Set(model === MODEL.spectrum16 ? PAGES.slice(0, 1) : PAGES);
  let processor: Pick<SpectrumSnapshot, "registers" | "frameCycle"> | undefined;
  let border = 7;
  while (reader.remaining > 0) {
    const name = reader.text(4);
    const chunk = reader.section(reader.unsigned(4));
    if (name === "Z80R") processor = readProcessor(chunk);
    else if (name === "SPCR") border = chunk.byte() & 7;
    else if (name === "RAMP") {
      const [flags, page] = [chunk.word(), chunk.byte()];
      if (flags & COMPRESSED) throw chunk.damage("a page of memory is still packed");
      if (missing.delete(page)) ram.set(chunk.bytes(PAGE_SIZE), PAGES.indexOf(page) * PAGE_SIZE);
    }
  }
  if (!processor) throw reader.damage("cut short, without the processor's registers");
  if (missing.size > 0) throw reader.damage(`cut short, without memory page ${[...missing].join(" or ")}`);
  if (Object.values(MODEL).includes(model)) return { ...processor, border, ram };
  return { registers: processor.registers, border, ram, needs: OTHER_MODELS.get(model) ?? "a 128K Spectrum" };
}

/** A halted processor is stored at its HALT, which it then simply runs again. */
function readProcessor(chunk: ByteReader): Pick<SpectrumSnapshot, "registers" | "frameCycle"> {
  const [af, bc, de, hl, af2, bc2, de2, hl2, ix, iy, sp, pc] = Array.from({ length: 12 }, () => chunk.word());
  const [i, r, iff1, iff2, im] = chunk.bytes(5);
  const interrupts = { iff1: iff1 !== 0, iff2: iff2 !== 0, im: Math.min(2, im) };
  const registers = { af, bc, de, hl, af2, bc2, de2, hl2, ix, iy, sp, pc, i, r, ...interrupts };
  return { registers, frameCycle: chunk.unsigned(4) % FRAME_CYCLES };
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

export function writeSzx({ registers, border, ram, frameCycle = 0 }: SpectrumSnapshot): Uint8Array {
  const { af, bc, de, hl, af2, bc2, de2, hl2, ix, iy, sp, pc, i, r, iff1, iff2, im } = registers;
  const file = new ByteWriter().text(SIGNATURE).bytes([...VERSION, MODEL.spectrum48, 0]);
  const processor = new ByteWriter();
  for (const pair of [af, bc, de, hl, af2, bc2, de2, hl2, ix, iy, sp, pc]) processor.word(pair);
  processor.bytes([i, r, Number(iff1), Number(iff2), im]).unsigned(4, frameCycle);
  addChunk(file, "Z80R", processor.byte(INTERRUPT_CYCLES).repeat(0, 3));
  addChunk(file, "SPCR", new ByteWriter().bytes([border, 0, 0, border]).repeat(0, 4));
  for (const [index, page] of PAGES.entries()) {
    addChunk(file, "RAMP", pageChunk(page, ram.subarray(index * PAGE_SIZE, (index + 1) * PAGE_SIZE)));
  }
  return file.finish();
}
