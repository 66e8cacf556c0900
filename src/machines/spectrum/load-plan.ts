import type { Program } from "../../../tokenizers/dialect.ts";
import type { Model } from "./models.ts";

export function whyTooBig({ reservedBytes }: Model, program: Program, ramKb: number): string | null {
  const size = program.bytes.length + (program.variables?.length ?? 0);
  const room = ramKb * 1024 - reservedBytes;
  return size > room ? `the program has ${size} bytes, and a ${ramKb}K Spectrum can load ${room}` : null;
}
