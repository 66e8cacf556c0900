import fc from "fast-check";
import { expect, it } from "vitest";
import { TypeinError } from "../../src/errors.ts";
import { checkSource } from "../../src/intake/check/check-source.ts";
import { listSource } from "../../src/intake/list-source.ts";
import { machineNamed } from "../../src/machines/registry.ts";
import { withoutSavedState } from "../../tokenizers/atari/layout-headers.ts";
import { joinSaveFile, saveFileFault, splitSaveFile } from "../../tokenizers/atari/save-file.ts";
import { programOf, startedMachine } from "../support/machines.ts";
import { RESAVINGS } from "./resaved.ts";
import { open, SAMPLES, utf8 } from "./samples.ts";

const RUNS = Number(process.env.FUZZ_RUNS ?? 12);
const SEED = Number(process.env.FUZZ_SEED ?? 6);
const mutations = fc.array(fc.tuple(fc.nat(), fc.nat(255), fc.constantFrom("set", "set", "early", "drop", "cut")), {
  minLength: 1,
  maxLength: 6,
});

function mutated(original: Uint8Array, changes: [number, number, string][]) {
  let bytes = Uint8Array.from(original);
  for (const [place, value, kind] of changes) {
    const at = place % (kind === "early" ? 300 : bytes.length + 1);
    if (kind === "cut") bytes = bytes.slice(0, at);
    else if (kind === "drop")
      bytes = Uint8Array.from(Buffer.concat([bytes.subarray(0, at), bytes.subarray(at + 1 + (value % 8))]));
    else bytes[at] = value;
  }
  return bytes;
}

/** An Atari image holds its variables' values, and the command that saved it, among the program's bytes. */
const withoutAtariValues = (bytes: Uint8Array) =>
  saveFileFault(bytes) ? bytes : joinSaveFile(withoutSavedState(splitSaveFile(bytes)));

async function survives(original: Uint8Array, machine: string) {
  await fc.assert(
    fc.asyncProperty(mutations, fc.boolean(), async (changes, salvage) => {
      try {
        const source = await open(mutated(original, changes), { candidates: [machine], salvage });
        for (const { line, column } of checkSource(source)) expect(Math.min(line, column)).toBeGreaterThanOrEqual(1);
        if (!source.program) return;
        const { bytes } = source.program;
        const listed = machine === "atari800" && !source.listing ? withoutAtariValues(bytes) : bytes;
        expect((await open(listSource(source).text)).program?.bytes).toEqual(listed);
      } catch (error) {
        if (!(error instanceof TypeinError)) throw error;
        expect(error.message).toMatch(/^in\.txt/);
      }
    }),
    { seed: SEED, numRuns: RUNS },
  );
}

const FORMS = [
  "UTF-16LE",
  "Markdown",
  "HTML highlighted",
  "wrapped at 32 columns",
  "run together amid prose",
  "zipped",
];

it.each(Object.entries(SAMPLES))(
  "damaged documents for the %s are read or refused",
  { timeout: 0 },
  async (machine, lines) => {
    for (const form of FORMS) {
      const saved = RESAVINGS[form](lines);
      await survives(typeof saved === "string" ? utf8(saved) : saved, machine);
    }
  },
);

it.each(Object.entries(SAMPLES))(
  "damaged images for the %s are read or refused",
  { timeout: 0 },
  async (name, lines) => {
    const machine = machineNamed(name);
    const listing = lines.join("\n");
    const running = await startedMachine(machine, listing);
    for (const { name: format, read, write, medium } of machine.formats) {
      if (read && (write || medium === "snapshot"))
        await survives(write ? write([programOf(machine, listing)]) : running.snapshot(format), name);
    }
  },
);
