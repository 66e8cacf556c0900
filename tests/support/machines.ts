import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { MachineConfig, MachineDefinition } from "../../src/machines/definition.ts";
import type { LoadRequest, Machine, Procedure } from "../../src/machines/machine.ts";
import { mediumOfPrograms } from "../../src/media/medium.ts";
import { projectRoot } from "./requirements.ts";

export const romPath = (name: string) => join(projectRoot, "roms", `${name}.rom`);

/** The freely obtainable image of each slot, which is the last, so that a developer's own ROMs change no result. */
export function firmwareFor(definition: Pick<MachineDefinition, "firmware">) {
  const slots = Object.entries(definition.firmware).map(([slot, names]) => {
    const name = names[names.length - 1];
    if (!existsSync(romPath(name))) throw new Error(`${name}.rom is missing: run "npx typein roms fetch"`);
    return [slot, { name, bytes: new Uint8Array(readFileSync(romPath(name))) }];
  });
  return Object.fromEntries(slots);
}

export function drive(machine: Machine, procedure: Procedure) {
  for (const _ of procedure) machine.runFrame();
}

/** `prompt`, the state of another that has booted, saves the time. */
export async function bootedMachine(
  definition: MachineDefinition,
  config: Partial<MachineConfig> = {},
  prompt?: object,
) {
  const defaults = { video: definition.videos[0], ramKb: definition.ramSizesKb[0] };
  const machine = await definition.create(firmwareFor(definition), { ...defaults, ...config });
  if (prompt) machine.restoreState(prompt);
  else drive(machine, machine.boot());
  return machine;
}

export function programOf(definition: MachineDefinition, listing: string) {
  const { program, problems } = definition.dialect.tokenize(listing.split("\n").filter((line) => line.trim()));
  const error = problems.find((problem) => problem.severity === "error");
  if (error) throw new Error(`line index ${error.lineIndex}: ${error.message}`);
  return program;
}

/** A machine that is about to run the listing's first line. */
export async function startedMachine(
  definition: MachineDefinition,
  listing: string,
  { config, ...request }: Partial<LoadRequest> & { config?: Partial<MachineConfig> } = {},
) {
  const machine = await bootedMachine(definition, config);
  const media = mediumOfPrograms([programOf(definition, listing)]);
  drive(machine, machine.start({ media, realTape: false, seed: 0, ...request }));
  return machine;
}

export function runFrames(machine: Machine, frames: number) {
  for (let done = 0; done < frames; ) if (machine.runFrame()) done++;
}

export function runUntil(machine: Machine, condition: () => boolean, seconds = 120) {
  const limit = machine.cycles + seconds * machine.cyclesPerSecond;
  while (!condition()) {
    if (machine.cycles > limit)
      throw new Error(`gave up after ${seconds} s:\n${machine.probe.screenText().join("\n")}`);
    machine.runFrame();
  }
}

/** Runs until the program stops or waits for input, and returns its status. */
export function runUntilIdle(machine: Machine, seconds = 120) {
  runUntil(machine, () => !machine.typing && machine.probe.status().state !== "running", seconds);
  return machine.probe.status();
}
