import { TypeinError } from "../errors.ts";
import { isAnswered, requestsOf, requestsOfFile } from "../intake/medium/file-requests.ts";
import type { Source } from "../intake/source.ts";
import type { MachineDefinition } from "../machines/definition.ts";
import { MACHINES, machineNamed } from "../machines/registry.ts";
import type { Format, ImageEntry } from "../media/format.ts";
import { canBeStored, formatToKeep, type Medium, mediumOfPrograms, writeMedium } from "../media/medium.ts";
import { configFor } from "./machine-config.ts";
import { mediumOf, requireProgram } from "./runnable.ts";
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

/** The format that is named, or else the machine's usual one, unless that would leave files out. */
export function formatFor({ machine, medium, isWhole }: Source, name: string | undefined): Format {
  const usual = formatNamed(machine, name);
  return name === undefined && isWhole && medium && !usual.holdsMany
    ? formatToKeep(machine, { ...medium, image: undefined })
    : usual;
}

/** Asking for a format settles which machine a listing is for, where it fits several. */
export function machinesWithFormat(name: string | undefined): string[] | undefined {
  const fitting = MACHINES.filter(({ formats }) => formats.some((format) => format.name === name?.toLowerCase()));
  return fitting.length > 0 ? fitting.map((machine) => machine.name) : undefined;
}

/** Whether it starts from power-on, and has neither a program nor files to put in this format. */
export function staysAsItIs(source: Source, format: Format): boolean {
  const { image, files } = mediumOf(source);
  const movesFiles = source.isWhole && format.holdsMany && files.some(canBeStored);
  return Boolean(source.boot && !source.program && image && !movesFiles);
}

/** The files that the image is to hold: the whole medium, or else the program and the parts that were found for it. */
function mediumToBuild(source: Source, format: Format): Medium {
  const whole = mediumOf(source);
  if (whole.image && staysAsItIs(source, format)) {
    if (whole.image.format === format.name) return whole;
    const problem = `it starts from power-on and has no BASIC program, so it can only stay as ${whole.image.format}`;
    throw new TypeinError("input", `${source.file}: ${problem}`);
  }
  if (source.isWhole && format.holdsMany) return format.medium === "disk" ? whole : underAskedNames(source, whole);
  const alone = mediumOfPrograms([requireProgram(source)]);
  if (!format.holdsMany || source.parts.length === 0) return alone;
  const isPart = (file: ImageEntry, index: number): boolean =>
    index !== whole.chosen && source.parts.includes(file.name);
  return { files: [whole.files[whole.chosen], ...whole.files.filter(isPart)], chosen: 0 };
}

/** A disk may find a file by a shorter name than it has, and a tape does not. */
function underAskedNames({ machine }: Source, medium: Medium): Medium {
  if (!machine.formats.some(({ name, medium: kind }) => name === medium.image?.format && kind === "disk"))
    return medium;
  const asked = medium.files.flatMap((file) => requestsOfFile(machine, file)).flatMap(({ name }) => name || []);
  const files = medium.files.map((file) => {
    const name = asked.find((it) => medium.files.find((first) => machine.filing.answers(first.name, it)) === file);
    return name ? { ...file, name } : file;
  });
  return { files, chosen: medium.chosen };
}

function omissions({ medium, parts, isWhole }: Source, built: Medium, format: Format): string[] {
  if (!medium || built.image?.format === format.name) return [];
  return medium.files.flatMap((file, index) => {
    const isKept = format.holdsMany && canBeStored(file) && (isWhole || built.files.includes(file));
    if (index === medium.chosen || isKept) return [];
    if (parts.includes(file.name)) return `leaves out the part "${file.name}": ${format.name} holds one program`;
    const advice = format.holdsMany && canBeStored(file) ? "; --together keeps it" : "";
    return `leaves out file ${index + 1}, "${file.name}" (${file.description})${advice}`;
  });
}

function missingInterpreter({ machine }: Source, { files }: Medium, format: Format): string[] {
  const isThere = machineNamed(machine.name).extension?.isCarriedBy(files);
  return machine.isExtended && format.medium === "disk" && !isThere
    ? [
        `the disk does not carry ${machine.dialect.title}, which its program needs; --with puts the program on one that does`,
      ]
    : [];
}

/** The files that the program asks for by name, does not write itself, and would not find on the image. */
function missingFrom(bytes: Uint8Array, format: Format, source: Source): string[] {
  const requests = requestsOf(source);
  const written = requests.flatMap(({ kind, name }) => (kind === "output" && name ? { name } : []));
  const asked = requests.flatMap(({ name }) => (name && !isAnswered(source.machine, written, name) ? name : []));
  const files = asked.length > 0 && format.holdsMany ? format.read?.(bytes, { salvage: true }).entries : undefined;
  return [...new Set(asked)].flatMap((name) => {
    if (!files || isAnswered(source.machine, files, name)) return [];
    const isLost = isAnswered(source.machine, source.medium?.files ?? [], name) && source.isWhole;
    const advice = isLost
      ? `${format.name} cannot keep under that name`
      : "is not on the image: --with or --together adds files";
    return `the program asks for the file "${name}", which ${advice}`;
  });
}

/** Only a snapshot needs firmware: it is the machine at the moment when the program starts. */
export async function buildImage(
  source: Source,
  format: Format,
  roms: FirmwareSource,
  options: SessionOptions = {},
): Promise<BuiltImage> {
  const medium = mediumToBuild(source, format);
  const tooBig = source.program && source.machine.tooBig(source.program, configFor(source.machine, options));
  if (tooBig) throw new TypeinError("listing", `${source.file}: ${tooBig}`);
  const notes = [...omissions(source, medium, format), ...missingInterpreter(source, medium, format)];
  if (format.write) {
    const bytes = writeMedium(medium, format);
    return { bytes, notes: [...notes, ...missingFrom(bytes, format, source)] };
  }

  const session = await Session.open({ ...source, medium }, roms, options);
  session.finishLoading();
  return { bytes: session.machine.snapshot(format.name), notes };
}
