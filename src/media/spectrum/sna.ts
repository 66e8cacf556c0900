import { wordAt } from "../../../tokenizers/bytes.ts";
import { ByteReader } from "../byte-reader.ts";
import { ByteWriter, setWordAt } from "../byte-writer.ts";
import {
  BANKS_IN_ORDER,
  bankIn,
  PAGE_SIZE,
  PAGING_OF_128,
  RAM_SIZE,
  RAM_START,
  type SpectrumSnapshot,
  silentHardware,
} from "./snapshot-record.ts";

const HEADER_SIZE = 27;
const SIZE_48K = HEADER_SIZE + RAM_SIZE;
const PAGING_FIELDS_SIZE = 4;
/** The paged bank is stored twice when it is 2 or 5. */
const SIZES_128K = [5, 6].map((banks) => SIZE_48K + PAGING_FIELDS_SIZE + banks * PAGE_SIZE);
const STACK_POINTER_OFFSET = 23;
const INTERRUPT_MODE_OFFSET = 25;
const IFF2_BIT = 0x04;

export function isSna(bytes: Uint8Array): boolean {
  return [SIZE_48K, ...SIZES_128K].includes(bytes.length) && bytes[INTERRUPT_MODE_OFFSET] <= 2;
}

/** The 128K form has the three banks that are paged in, then its paging, and then the other banks. */
function banksInFile(pages: number): { seen: number[]; others: number[] } {
  const seen = [5, 2, pages & PAGING_OF_128.bank];
  return { seen, others: BANKS_IN_ORDER.filter((bank) => !seen.includes(bank)).sort() };
}

export function readSna(bytes: Uint8Array): SpectrumSnapshot {
  const reader = new ByteReader(bytes, "SNA snapshot");
  const i = reader.byte();
  const [hl2, de2, bc2, af2, hl, de, bc, iy, ix] = Array.from({ length: 9 }, () => reader.word());
  const iff2 = (reader.byte() & IFF2_BIT) !== 0;
  const [r, af, sp] = [reader.byte(), reader.word(), reader.word()];
  const im = Math.min(2, reader.byte() & 3);
  const border = reader.byte() & 7;
  const ram = reader.bytes(RAM_SIZE).slice();
  const registers = { af, bc, de, hl, af2, bc2, de2, hl2, ix, iy, sp, i, r, iff1: iff2, iff2, im };

  if (reader.remaining > 0) {
    const pc = reader.word();
    const [pages, isInTrDos] = reader.bytes(2);
    const { seen, others } = banksInFile(pages);
    const banks = new Uint8Array(BANKS_IN_ORDER.length * PAGE_SIZE);
    for (const [index, bank] of seen.entries())
      bankIn(banks, bank).set(ram.subarray(index * PAGE_SIZE, (index + 1) * PAGE_SIZE));
    for (const bank of others) bankIn(banks, bank).set(reader.bytes(PAGE_SIZE));
    const needs = isInTrDos === 1 ? { needs: "a Beta disk interface" } : {};
    return {
      machine: "spectrum128",
      registers: { ...registers, pc },
      border,
      ram: banks,
      paged: silentHardware(pages),
      ...needs,
    };
  }
  // The 48K form keeps the program counter on the stack, as the NMI that took the snapshot left it.
  if (sp < RAM_START || sp === 0xffff) {
    throw reader.damage(`the stack is at ${sp}, in ROM, so the address to resume at is lost`, STACK_POINTER_OFFSET);
  }
  return {
    machine: "spectrum48",
    registers: { ...registers, pc: wordAt(ram, sp - RAM_START), sp: (sp + 2) & 0xffff },
    border,
    ram,
  };
}

export function writeSna({ registers, border, ram, paged }: SpectrumSnapshot): Uint8Array {
  const { hl2, de2, bc2, af2, hl, de, bc, iy, ix } = registers;
  const sp = paged ? registers.sp : (registers.sp - 2) & 0xffff;
  const file = new ByteWriter().byte(registers.i);
  for (const pair of [hl2, de2, bc2, af2, hl, de, bc, iy, ix]) file.word(pair);
  file.byte(registers.iff2 ? IFF2_BIT : 0).byte(registers.r);
  file.word(registers.af).word(sp).byte(registers.im).byte(border);
  if (!paged) {
    const memory = ram.slice();
    setWordAt(memory, sp - RAM_START, registers.pc);
    return file.bytes(memory).finish();
  }
  const { seen, others } = banksInFile(paged.pages);
  for (const bank of seen) file.bytes(bankIn(ram, bank));
  file.word(registers.pc).bytes([paged.pages, 0]);
  for (const bank of others) file.bytes(bankIn(ram, bank));
  return file.finish();
}
