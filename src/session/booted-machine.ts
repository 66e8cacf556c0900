import type { Firmware } from "../firmware/firmware.ts";
import type { MachineConfig, MachineDefinition } from "../machines/definition.ts";
import type { Machine, MachineState } from "../machines/machine.ts";

const bootedStates = new Map<string, MachineState>();

export function firmwareNames(firmware: Firmware): string[] {
  return Object.values(firmware).map((image) => image.name);
}

/** A machine at BASIC's prompt. Each model boots once, and later ones start from its saved state. */
export async function bootedMachine(
  definition: MachineDefinition,
  firmware: Firmware,
  config: MachineConfig,
): Promise<Machine> {
  const machine = await definition.create(firmware, config);
  const key = JSON.stringify([definition.name, firmwareNames(firmware), config]);
  const state = bootedStates.get(key);
  if (state) {
    machine.restoreState(state);
  } else {
    for (const _ of machine.boot()) machine.runFrame();
    bootedStates.set(key, machine.saveState());
  }
  return machine;
}
