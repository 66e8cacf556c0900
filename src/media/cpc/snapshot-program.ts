import { wordAt } from "../../../tokenizers/bytes.ts";
import { storedLines } from "../../../tokenizers/locomotive/stored-lines.ts";
import { type CpcFile, fileOfProgram } from "./file.ts";
import type { CpcSnapshot } from "./sna.ts";

/** Where each BASIC keeps the address before the program's first byte; the address after its last comes next. */
const PROGRAM_POINTERS: Record<string, number> = { cpc6128: 0xae64, cpc464: 0xae81 };
const BASE_RAM = 0x10000;

/** The machines that a snapshot can be from. What BASIC 1.1 leaves in memory can pass for 1.0's pointers. */
export function machinesOf({ model, ram }: CpcSnapshot): string[] {
  if (model === "6128" || ram.subarray(BASE_RAM).some(Boolean)) return ["cpc6128"];
  return model === "464" ? ["cpc464", "cpc6128"] : ["cpc6128", "cpc464"];
}

/** The program that BASIC's own pointers agree with, and the machine whose BASIC that is. */
export function findSnapshotProgram(snapshot: CpcSnapshot): { machine: string; file: CpcFile } | null {
  const { ram } = snapshot;
  for (const machine of machinesOf(snapshot)) {
    const address = PROGRAM_POINTERS[machine];
    const bytes = ram.slice(wordAt(ram, address) + 1, wordAt(ram, address + 2));
    const { lines, closed } = storedLines(bytes);
    if (closed && lines.length > 0) return { machine, file: fileOfProgram({ name: "", bytes }) };
  }
  return null;
}
