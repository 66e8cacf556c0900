import { TypeinError } from "../errors.ts";
import type { Source } from "../intake/source.ts";
import type { MachineDefinition } from "../machines/definition.ts";
import { MACHINES } from "../machines/registry.ts";
import type { Format } from "../media/format.ts";
import { configFor } from "./machine-config.ts";
import { programsOf } from "./runnable.ts";
import { type FirmwareSource, Session, type SessionOptions } from "./session.ts";

export interface BuiltImage {
  bytes: Uint8Array;
  /** What the input holds and the image does not. */
  notes: string[];
}

export function canBeBuilt({ write, medium }: Format): boolean {
  return write !== undefined || medium === "snapshot";
}

export function formatNamed(machine: MachineDefinition, name: string | undefined): Format {
  const format = machine.formats.find((candidate) => name === undefined || candidate.name === name.toLowerCase());
  if (format && canBeBuilt(format)) return format;
  const known = machine.formats.filter(canBeBuilt).map((candidate) => candidate.name);
  const problem = format
    ? `typein reads ${format.name} but does not write it`
    : `${machine.name} has no format "${name}"`;
  throw new TypeinError("usage", `${problem}: choose one of ${known.join(", ")}`);
}

/** Asking for a format settles which machine a listing is for, where it fits several. */
export function machinesWithFormat(name: string | undefined): string[] | undefined {
  const fitting = MACHINES.filter(({ formats }) => formats.some((format) => format.name === name?.toLowerCase()));
  return fitting.length > 0 ? fitting.map((machine) => machine.name) : undefined;
}

function omissions(source: Source, partsFit: boolean, format: Format): string[] {
  const others = source.mounted ? source.catalogue.filter((entry) => entry.number !== source.chosen) : [];
  return [
    ...others.map(({ number, name, description }) => `leaves out file ${number}, "${name}" (${description})`),
    ...(partsFit ? [] : source.parts).map(
      ({ name }) => `leaves out the part "${name}": ${format.name} holds one program`,
    ),
  ];
}

/** Only a snapshot needs firmware: it is the machine at the moment when the program starts. */
export async function buildImage(
  source: Source,
  format: Format,
  roms: FirmwareSource,
  options: SessionOptions = {},
): Promise<BuiltImage> {
  const [program, ...parts] = programsOf(source);
  const tooBig = source.machine.tooBig(program, configFor(source.machine, options));
  if (tooBig) throw new TypeinError("listing", `${source.file}: ${tooBig}`);
  const notes = omissions(source, format.holdsMany, format);
  if (format.write) return { bytes: format.write(format.holdsMany ? [program, ...parts] : [program]), notes };

  const session = await Session.open({ ...source, mounted: undefined, parts: [] }, roms, options);
  session.finishLoading();
  return { bytes: session.machine.snapshot(format.name), notes };
}
