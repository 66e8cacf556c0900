import { wordAt } from "../../../tokenizers/bytes.ts";
import { storedLines } from "../../../tokenizers/locomotive/stored-lines.ts";
import { type CpcFile, fileOfProgram } from "./file.ts";
import type { CpcSnapshot } from "./sna.ts";

/** Where each BASIC keeps the address before the program's first byte; the address after its last comes next. */
const PROGRAM_POINTERS = [
  { machine: "cpc6128", address: 0xae64 },
  { machine: "cpc464", address: 0xae81 },
];

/** The program that BASIC's own pointers agree with, and the machine whose BASIC that is. */
export function findSnapshotProgram({ ram }: CpcSnapshot): { machine: string; file: CpcFile } | null {
  for (const { machine, address } of PROGRAM_POINTERS) {
    const bytes = ram.slice(wordAt(ram, address) + 1, wordAt(ram, address + 2));
    const { lines, closed } = storedLines(bytes);
    if (closed && lines.length > 0) return { machine, file: fileOfProgram({ name: "", bytes }) };
  }
  return null;
}
