import type { MachineDefinition } from "../machines/definition.ts";
import { MACHINES, machineNamed } from "../machines/registry.ts";

/** Each family's default model. */
export function familyDefaults(): MachineDefinition[] {
  return MACHINES.filter((machine) => modelsOf(machine)[0] === machine);
}

/** The models of a machine's family, the default first. */
export function modelsOf({ family }: MachineDefinition): MachineDefinition[] {
  return MACHINES.filter((machine) => machine.family === family);
}

/** The first of the caller's `candidates` that is of one of these families. */
export function preferredAmong(
  machines: readonly MachineDefinition[],
  candidates: readonly string[] = [],
): MachineDefinition | undefined {
  return candidates.map(machineNamed).find(({ family }) => machines.some((machine) => machine.family === family));
}
