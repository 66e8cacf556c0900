/** When a listing is read in the extension of its machine's BASIC: Turbo-BASIC XL, on the Atari. */

import type { Dialect } from "../../tokenizers/dialect.ts";
import { namesDialect } from "../../tokenizers/header.ts";
import { sameBytes } from "../../tokenizers/same-bytes.ts";
import { TypeinError } from "../errors.ts";
import type { MachineDefinition } from "../machines/definition.ts";
import { MACHINES, machineNamed } from "../machines/registry.ts";
import type { Image } from "../media/format.ts";
import type { Inference } from "./identify/choose-model.ts";
import { isComment, isFault } from "./line-text.ts";
import type { SourceOptions } from "./source.ts";

/** The machine with the extension for its dialect, on the model that suits that unless one was named. */
export function extended(machine: MachineDefinition, isNamed: boolean): MachineDefinition {
  const { extension } = machine;
  return (extension && !isNamed ? machineNamed(extension.model) : machine).extension?.machine ?? machine;
}

/** The machine whose extension these rows name, or whose interpreter is at hand. */
export function extensionHost(
  rows: readonly string[],
  { interpreterFor }: SourceOptions,
): MachineDefinition | undefined {
  return MACHINES.find(
    ({ family, extension }) => extension && (family === interpreterFor || namesDialect(rows, extension.name)),
  );
}

export function faultyLines(dialect: Dialect, lines: readonly string[]): number {
  return lines.filter((text) => !isComment(text) && dialect.parseLine(text).problems.some(isFault)).length;
}

/** With no header to say so, a listing that means the same in both stays in the machine's own BASIC. */
export function withExtension(inference: Inference, lines: readonly string[], options: SourceOptions): Inference {
  const { machine, notes } = inference;
  const { extension } = machine;
  if (!extension || extensionHost(lines, options)?.family !== machine.family) return inference;
  const chosen = extended(machine, options.machine !== undefined);
  if (namesDialect(lines, extension.name)) return { machine: chosen, notes };
  const [own, other] = [machine.dialect, chosen.dialect];
  const isSame = sameBytes(own.tokenize(lines).program.bytes, other.tokenize(lines).program.bytes);
  if (isSame || faultyLines(other, lines) > faultyLines(own, lines)) return inference;
  return { machine: chosen, notes: [`The listing is read as ${other.title}, whose interpreter is with it.`] };
}

/** The file as an image that carries the interpreter of an extension, if it is one. */
export function interpreterIn(bytes: Uint8Array): { family: string; image: Image } | undefined {
  const { family, formats, extension } = MACHINES.find((machine) => machine.extension) ?? {};
  try {
    const image = formats?.find(({ recognise }) => (recognise?.(bytes) ?? "no") !== "no")?.read?.(bytes);
    return family && image && extension?.isCarriedBy(image.entries) ? { family, image } : undefined;
  } catch (error) {
    // Whoever opens it in earnest will say what is wrong with it.
    if (error instanceof TypeinError) return undefined;
    throw error;
  }
}
