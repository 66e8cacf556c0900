import { TypeinError } from "../errors.ts";
import type { MachineDefinition } from "./definition.ts";

export const MACHINES: readonly MachineDefinition[] = [];

export function machineNamed(name: string): MachineDefinition {
  const definition = MACHINES.find((machine) => machine.name === name);
  if (definition) return definition;
  const known = MACHINES.map((machine) => machine.name).join(", ");
  throw new TypeinError("usage", `there is no machine "${name}": choose one of ${known}`);
}
