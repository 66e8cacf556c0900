/** The last step in opening an input: everything else that belongs on the chosen program's tape or disk. */

import { TypeinError } from "../../errors.ts";
import { machineNamed } from "../../machines/registry.ts";
import { addFile, entryOfProgram, mediumOfPrograms } from "../../media/medium.ts";
import { isError } from "../diagnostics.ts";
import type { AmbiguousMachineError } from "../errors.ts";
import type { GivenFile, Holding, Source, SourceOptions } from "../source.ts";
import type { Part } from "../unpack/part.ts";
import { neighboursWanted, withFiles } from "./gather.ts";
import { withInterpreter } from "./interpreter-disk.ts";

export interface OpenedParts {
  parts: readonly Part[];
  holdings: readonly Holding[];
}

/** Opens one file by itself. */
type Opener = (bytes: Uint8Array, options: SourceOptions) => Promise<Source>;

const MOST_CLUES = 16;

const folderOf = ({ member = "" }: Part): string => member.replace(/[^/]*$/, "");

function givenFileOf({ file, bytes }: Part, isOptional = true): GivenFile {
  return { name: file, bytes, isOptional };
}

/** What carries over from the input to each file that goes with it. */
function optionsFor({ name }: GivenFile, machine: string | undefined, options: SourceOptions): SourceOptions {
  const { ramKb, notation, encoding, exhibits, fixBugs, salvage, interpreterFor } = options;
  const errata = options.errata?.length === 0 ? [] : undefined;
  return {
    file: name,
    machine,
    ramKb,
    notation,
    encoding,
    exhibits,
    fixBugs,
    salvage,
    errata,
    interpreterFor,
    together: true,
  };
}

export async function withWholeMedium(
  opened: Source,
  { parts, holdings }: OpenedParts,
  options: SourceOptions,
  openFile: Opener,
): Promise<Source> {
  const { together } = options;
  const chosen = holdings[opened.chosen - 1];
  const part = chosen.part ?? parts[0];
  const listings = together ? await withOtherListings(opened, holdings, chosen) : opened;
  const candidates = [
    ...(options.with ?? []),
    ...parts.filter((other) => other !== part).map((other) => givenFileOf(other)),
  ];
  const { source, carrier, isOnIt } = withInterpreter(listings, candidates);
  const isOther = ({ bytes }: { bytes: Uint8Array }): boolean => bytes !== carrier?.bytes;
  const given = [
    ...(options.with ?? []).filter(isOther),
    ...(carrier && !isOnIt ? [{ ...carrier, isOptional: false }] : []),
  ];
  const wanted = together ? "all" : parts.length > 1 ? neighboursWanted(source) : "none";
  const isNeighbour = (other: Part): boolean =>
    other !== part && isOther(other) && (together || folderOf(other).startsWith(folderOf(part)));
  const neighbours = wanted === "none" ? [] : parts.filter(isNeighbour).map((other) => givenFileOf(other));
  const isWhole = together || given.length > 0 || isOnIt || source.isWhole;
  if (neighbours.length + given.length === 0) return { ...source, isWhole };
  const gathered = await withFiles(source, {
    own: givenFileOf(part),
    files: [...neighbours, ...given],
    onlyAsked: wanted === "asked" && given.length === 0,
    keepsAll: together,
    open: (file) => openFile(file.bytes, optionsFor(file, source.machine.name, options)),
  });
  return { ...gathered, isWhole };
}

/** The rest of the document's listings. An image's other files are on its medium already. */
async function withOtherListings(source: Source, holdings: readonly Holding[], chosen: Holding): Promise<Source> {
  const others = holdings.filter((other) => other !== chosen && other.part === chosen.part && !other.isMounted);
  if (others.length === 0 || !source.program) return source;
  const { machine } = source;
  const result = { ...source, medium: source.medium ?? mediumOfPrograms([source.program]), notes: [...source.notes] };
  for (const holding of others) {
    const { program, diagnostics, machine: its } = await holding.open();
    if (its.family !== machine.family) {
      result.notes.push(`"${holding.name}" is left out, as it is for the ${its.title}; --machine makes all for one.`);
      continue;
    }
    if (!program)
      return { ...source, program: undefined, diagnostics: [...source.diagnostics, ...diagnostics.filter(isError)] };
    const isThere = source.medium?.files.some(
      ({ size, program: part }) => size > 0 && `${part?.bytes}` === `${program.bytes}`,
    );
    if (!isThere) result.medium = addFile(machine, result.medium, entryOfProgram(program));
  }
  return result;
}

/** A loader is often too short to tell its machine by, and the files that go with it then settle that. */
export async function machineOfCompanions(
  ambiguity: AmbiguousMachineError,
  parts: readonly Part[],
  options: SourceOptions,
  openFile: Opener,
): Promise<string | undefined> {
  const neighbours = parts.length > 1 ? parts.filter(({ kind }) => kind === "document" || kind === "image") : [];
  const families = ambiguity.machines.map((name) => machineNamed(name).family);
  for (const file of [...(options.with ?? []), ...neighbours.map((part) => givenFileOf(part))].slice(0, MOST_CLUES)) {
    try {
      const { machine } = await openFile(file.bytes, { ...optionsFor(file, undefined, options), together: false });
      if (families.includes(machine.family)) return machine.name;
    } catch (error) {
      if (!(error instanceof TypeinError)) throw error;
    }
  }
  return undefined;
}
