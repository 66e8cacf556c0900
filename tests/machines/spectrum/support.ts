import { spectrum48 } from "../../../src/machines/spectrum/definition.ts";
import { mediumOfImage } from "../../../src/media/medium.ts";
import { bootedMachine, drive, programOf, runUntilIdle, startedMachine } from "../../support/machines.ts";

export const format = (name: string) => spectrum48.formats.find((candidate) => candidate.name === name);
export const started = (listing: string, options = {}) => startedMachine(spectrum48, listing, options);
export const program = (listing: string) => programOf(spectrum48, listing);
export const screenOf = (machine) => machine.probe.screenText().join("\n");

export async function finished(listing: string, options = {}) {
  const machine = await started(listing, options);
  runUntilIdle(machine);
  return machine;
}

export async function startedImage(name: string, bytes: Uint8Array, { entry = 0, config = {}, ...request } = {}) {
  const machine = await bootedMachine(spectrum48, config);
  const media = mediumOfImage(format(name).read(bytes), entry);
  drive(machine, machine.start({ media, realTape: false, seed: 0, ...request }));
  return machine;
}
