import { wordAt } from "../../../tokenizers/bytes.ts";
import type { Program } from "../../../tokenizers/dialect.ts";
import { TypeinError } from "../../errors.ts";
import type { Image } from "../format.ts";
import { readSna, writeSna } from "./sna.ts";
import { RAM_START, type SpectrumSnapshot } from "./snapshot-record.ts";
import { readSzx, writeSzx } from "./szx.ts";
import { readZ80Snapshot, writeZ80Snapshot } from "./z80-snapshot.ts";

const VARS = 23627;
const PROG = 23635;
const E_LINE = 23641;
const END_OF_SYSTEM_VARIABLES = 23734;
const END_OF_VARIABLES = 0x80;

export function snapshotOfImage({ format, bytes }: Pick<Image, "format" | "bytes">): SpectrumSnapshot {
  if (format === "szx") return readSzx(bytes);
  return format === "sna" ? readSna(bytes) : readZ80Snapshot(bytes);
}

export function writeSnapshot(format: string, snapshot: SpectrumSnapshot): Uint8Array {
  if (format === "sna") return writeSna(snapshot);
  if (format === "z80") return writeZ80Snapshot(snapshot);
  if (format === "szx") return writeSzx(snapshot);
  throw new TypeinError("usage", `"${format}" is not a Spectrum snapshot format: choose sna, z80 or szx`);
}

export function readSnapshotImage(format: string, bytes: Uint8Array): Image {
  const { ram, machine, takenOn, needs } = snapshotOfImage({ format, bytes });
  const program = programInRam(ram);
  const entry = program?.bytes.length
    ? { name: "", description: "BASIC in a snapshot", size: program.bytes.length, program }
    : { name: "", description: "snapshot with no BASIC program", size: ram.length };
  const warnings = takenOn ? [`the snapshot was taken on ${takenOn}, and may not run on the nearest model here`] : [];
  return { format, bytes, entries: [entry], machine, warnings, ...(needs && { needs }) };
}

/** What the system variables point at in the 48 KB from 16384, or `null` where they have been overwritten. */
export function programInRam(ram: Uint8Array): Program | null {
  const [start, end, editLine] = [PROG, VARS, E_LINE].map((address) => wordAt(ram, address - RAM_START) - RAM_START);
  if (start < END_OF_SYSTEM_VARIABLES - RAM_START || end < start || editLine <= end) return null;
  const hasVariables = editLine - 1 > end && ram[editLine - 1] === END_OF_VARIABLES;
  return { name: "", bytes: ram.slice(start, end), ...(hasVariables && { variables: ram.slice(end, editLine - 1) }) };
}
