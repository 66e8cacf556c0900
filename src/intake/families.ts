import { TypeinError } from "../errors.ts";
import type { MachineDefinition } from "../machines/definition.ts";
import { MACHINES, machineNamed } from "../machines/registry.ts";

/** The families that share a maker, and with it most of their BASIC. */
export const MAKERS: Readonly<Record<string, readonly string[]>> = { sinclair: ["spectrum", "zx81"] };

/** Each family's default model, or the first of each family among these names. */
export function familyDefaults(among?: readonly string[]): MachineDefinition[] {
  const machines = among?.map(machineNamed) ?? MACHINES;
  return machines.filter((machine) => machines.find(({ family }) => family === machine.family) === machine);
}

export function machineChoices(): string {
  const families = [...MACHINES.map(({ family }) => family), ...Object.keys(MAKERS)];
  return [...new Set([...MACHINES.map(({ name }) => name), ...families])].join(", ");
}

/** The models that `--machine` names, in its order. */
export function machinesMeant(names: string): MachineDefinition[] {
  const meant = names.split(",").flatMap((written) => {
    const name = written.trim();
    const families = Object.hasOwn(MAKERS, name) ? MAKERS[name] : [name];
    const models = MACHINES.filter(({ family }) => families.includes(family));
    if (models.length > 0) return models;
    if (MACHINES.some((machine) => machine.name === name)) return [machineNamed(name)];
    throw new TypeinError("usage", `there is no machine "${name}": choose one of ${machineChoices()}`);
  });
  return [...new Set(meant)];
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
