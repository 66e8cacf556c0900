import { cpc464, cpc6128 } from "../../../src/machines/cpc/definition.ts";
import type { MachineDefinition } from "../../../src/machines/definition.ts";
import type { LoadRequest, Machine } from "../../../src/machines/machine.ts";
import { mediumOfImage } from "../../../src/media/medium.ts";
import { bootedMachine, drive, programOf, runUntilIdle, startedMachine } from "../../support/machines.ts";

/** With the name by which the golden files know each. */
export const MODELS = [
  ["464", cpc464],
  ["6128", cpc6128],
] as const;

export const hex = (bytes: Uint8Array) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(" ");

export const peekBytes = (machine: Machine, address: number, length: number) =>
  Uint8Array.from({ length }, (_, index) => machine.peek(address + index));

export const screenOf = (machine: Machine) => machine.probe.screenText().join("\n").trimEnd();

export const hardwareValue = (machine: Machine, label: string) =>
  machine.probe
    .hardware()
    .flatMap(({ rows }) => rows)
    .find((row) => row.label === label)?.value;

export const named = (definition: MachineDefinition, name: string, listing: string) => ({
  ...programOf(definition, listing),
  name,
});

export function formatOf(name: string) {
  const format = cpc6128.formats.find((candidate) => candidate.name === name);
  if (!format) throw new Error(`no format ${name}`);
  return format;
}

export const mediaOf = (format: string, bytes: Uint8Array, entry = 0) =>
  mediumOfImage(formatOf(format).read(bytes), entry);

export async function loaded(definition: MachineDefinition, media: LoadRequest["media"], realTape = false) {
  const machine = await bootedMachine(definition);
  drive(machine, machine.start({ media, realTape, seed: 0 }));
  return machine;
}

/** A machine whose program has stopped or waits for input. */
export async function finished(definition: MachineDefinition, listing: string) {
  const machine = await startedMachine(definition, listing);
  runUntilIdle(machine);
  return machine;
}

export function enter(machine: Machine, text: string) {
  machine.type(`${text}\n`);
  return runUntilIdle(machine);
}
