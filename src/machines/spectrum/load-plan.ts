import type { Program } from "../../../tokenizers/dialect.ts";
import type { Model } from "./models.ts";

/** A 128's other banks are its RAM disk. */
const BASIC_KB = 48;

export function whyTooBig({ reservedBytes, title, ramSizesKb }: Model, program: Program, ramKb: number): string | null {
  const size = program.bytes.length + (program.variables?.length ?? 0);
  const room = Math.min(ramKb, BASIC_KB) * 1024 - reservedBytes;
  const machine = ramSizesKb.length > 1 ? `${ramKb}K Spectrum` : title;
  return size > room ? `the program has ${size} bytes, and a ${machine} can load ${room}` : null;
}
