import { TypeinError } from "../errors.ts";
import { atari800, atari800xl } from "./atari/definition.ts";
import { cpc464, cpc6128 } from "./cpc/definition.ts";
import type { MachineDefinition } from "./definition.ts";
import { spectrum48, spectrum128, ts2068 } from "./spectrum/definition.ts";
import { zx81 } from "./zx81/definition.ts";

export const MACHINES: readonly MachineDefinition[] = [
  spectrum48,
  zx81,
  atari800,
  atari800xl,
  cpc6128,
  cpc464,
  spectrum128,
  ts2068,
];

export function machineNamed(name: string): MachineDefinition {
  const definition = MACHINES.find((machine) => machine.name === name);
  if (definition) return definition;
  const known = MACHINES.map((machine) => machine.name).join(", ");
  throw new TypeinError("usage", `there is no machine "${name}": choose one of ${known}`);
}
