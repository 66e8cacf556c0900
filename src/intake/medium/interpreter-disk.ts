/** Brings a program in an extended BASIC together with the file that carries its interpreter. */

import { TypeinError, unlessRefused } from "../../errors.ts";
import { machineNamed } from "../../machines/registry.ts";
import { addFile, mediumOfImage } from "../../media/medium.ts";
import { interpreterIn } from "../extension.ts";
import type { GivenFile, Source, SourceOptions } from "../source.ts";
import type { Part } from "../unpack/part.ts";
import { unpack } from "../unpack/unpack.ts";
import { baseName } from "./given-files.ts";

/** A zip or gzip that holds the interpreter gives way to its members. */
async function unpackedIfCarrier(file: GivenFile): Promise<GivenFile[]> {
  if (!/\.(zip|gz|atz)$/i.test(file.name)) return [file];
  const parts = (await unpack(file.bytes, file.name).catch(unlessRefused)) ?? [];
  const members = parts.map(({ file: name, bytes }) => ({
    name,
    bytes,
    isOptional: file.isOptional || !interpreterIn(bytes),
  }));
  return members.some(({ bytes }) => interpreterIn(bytes)) ? members : [file];
}

/** Looks for an interpreter among what comes with the input, since that decides how its listings are read. */
export async function withInterpreterKnown(parts: readonly Part[], options: SourceOptions): Promise<SourceOptions> {
  const given = (await Promise.all((options.with ?? []).map(unpackedIfCarrier))).flat();
  const carrier = [...given, ...(parts.length > 1 ? parts : [])].find(({ bytes }) => interpreterIn(bytes));
  return carrier ? { ...options, with: given, interpreterFor: interpreterIn(carrier.bytes)?.family } : options;
}

interface Joined {
  source: Source;
  /** The file with the interpreter, where the program's own medium has none. */
  carrier?: GivenFile;
  /** Whether the program has been put on that, so that its files need not be gathered. */
  isOnIt?: boolean;
}

/** A program that is alone goes on a copy of a disk that would start it, so that what is built from them boots. */
export function withInterpreter(source: Source, candidates: readonly GivenFile[]): Joined {
  const { machine, program, medium } = source;
  const { extension } = machineNamed(machine.name);
  if (!machine.isExtended || !extension || !program || extension.isCarriedBy(medium?.files ?? [])) return { source };
  const carrier = candidates.find(({ bytes }) => interpreterIn(bytes));
  const image = carrier && interpreterIn(carrier.bytes)?.image;
  const name = image && extension.startingName(image);
  if (!name || (medium && medium.files.length > 1)) return { source, carrier };
  try {
    const disk = addFile(machine, mediumOfImage(image), machine.filing.entryOf({ name, content: program.bytes }));
    const chosen = disk.files.findIndex((file) => file.name === name);
    const replacing = image.entries.some((file) => file.name === name) ? ", in place of its own" : "";
    const notes = [...source.notes, `The program is "${name}" on a copy of ${baseName(carrier.name)}${replacing}.`];
    return { source: { ...source, medium: { ...disk, chosen }, notes }, carrier, isOnIt: true };
  } catch (error) {
    // The disk is full.
    if (error instanceof TypeinError) return { source, carrier };
    throw error;
  }
}
