/** Whether an input is started from power-on, and on which model. */

import { TypeinError } from "../../errors.ts";
import type { Boot } from "../../machines/definition.ts";
import { machineNamed } from "../../machines/registry.ts";
import { isBasic } from "../../media/format.ts";
import { mediumOfPrograms } from "../../media/medium.ts";
import type { Source, SourceOptions } from "../source.ts";

/** Throws a `TypeinError` if the source must boot and cannot. */
export function bootOf({ file, machine, medium, program, boot = false }: Source): Boot | undefined {
  if (boot && !machine.bootOf) {
    throw new TypeinError("usage", `${file}: --boot is for the Atari, and this is for the ${machine.title}`);
  }
  const whole = medium ?? (program && mediumOfPrograms([program]));
  try {
    return whole && machine.bootOf?.(whole, boot);
  } catch (error) {
    throw error instanceof TypeinError ? new TypeinError(error.fault, `${file}: ${error.message}`) : error;
  }
}

/** What cannot boot may still be listed, so its refusal waits until it is run. */
function bootIfAble(source: Source): Boot | undefined {
  try {
    return bootOf(source);
  } catch (error) {
    if (error instanceof TypeinError) return undefined;
    throw error;
  }
}

export function withBoot(source: Source, options: SourceOptions): Source {
  const files = source.medium?.files ?? [];
  const holdsBasic = files.some((file) => isBasic(file) || file.damage?.isBasic);
  const whole = { ...source, boot: true };
  const isWhole = options.boot || (options.choice === undefined && !holdsBasic && bootIfAble(whole));
  const started = isWhole ? whole : source;
  const model = options.machine === undefined && bootIfAble(started)?.model;
  const machine = model && model !== source.machine.name ? machineNamed(model) : source.machine;
  return machine.ramSizesKb.includes(options.ramKb ?? machine.ramSizesKb[0]) ? { ...started, machine } : started;
}
