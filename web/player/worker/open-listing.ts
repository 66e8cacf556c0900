/** The editor's text, in its place on the tape or disk that it came from. */
import { dequal } from "dequal";
import { TypeinError } from "../../../src/errors.ts";
import { openSource } from "../../../src/intake/open-source.ts";
import type { Source } from "../../../src/intake/source.ts";
import type { MachineDefinition } from "../../../src/machines/definition.ts";
import { MACHINES } from "../../../src/machines/registry.ts";
import { type ImageEntry, isBasic } from "../../../src/media/format.ts";
import { entryOfProgram, type Medium, replaceProgram } from "../../../src/media/medium.ts";
import type { Program } from "../../../tokenizers/dialect.ts";
import type { Home, InputFile } from "../protocol.ts";
import { isPlaceForText, placeForText, unpackMedium } from "./packed-medium.ts";
import { readerFor } from "./reader-assets.ts";

export interface OpenedListing {
  /** The text by itself. */
  typed: Source;
  /** The medium before the text is put on it. */
  base: Medium;
  /** The image that it came from, while no file of that has been changed. */
  original?: Source;
  /** Why its own files are not with it. */
  problem?: string;
}

/** A stored program as the editor shows it. */
export function editorTextOf({ dialect }: MachineDefinition, { program, listingText }: ImageEntry): string | undefined {
  const lines = listingText
    ? dialect.decodeNativeText(listingText)
    : program?.bytes.length && dialect.list(program).lines;
  return lines ? `${lines.join("\n")}\n` : undefined;
}

let latest: { input: InputFile; opening: Promise<Source> } | undefined;

/** Every run and every change of a file needs the original, and a long document is slow to read. */
function openOriginal(input: InputFile): Promise<Source> {
  if (!latest || !dequal(latest.input, input)) latest = { input, opening: openSource(input.bytes, input) };
  return latest.opening;
}

async function baseOf({ medium, original }: Home, machine: MachineDefinition): Promise<Partial<OpenedListing>> {
  if (medium?.family === machine.family) return { base: unpackMedium(machine, medium) };
  const owner = MACHINES.find(({ family }) => family === medium?.family);
  const problem = owner && `Its files are for the ${owner.title}. They are kept for when you choose that model again.`;
  try {
    const source = original && (await openOriginal(original));
    if (!source?.medium) return { problem };
    const { files, chosen, image } = source.medium;
    const own = files.at(chosen);
    if (!own || image || own.isSalvaged || !source.listing)
      return { base: own && source.medium, original: source, problem };
    // A document's program is the editor's text, whatever has become of that.
    return { base: { files: files.with(chosen, placeForText(own.name)), chosen }, problem };
  } catch (error) {
    if (!(error instanceof TypeinError)) throw error;
    return { problem: problem ?? `The text runs by itself, since ${error.message}.` };
  }
}

export async function openListing(input: InputFile): Promise<OpenedListing> {
  const typed = await openSource(input.bytes, input);
  const { base, ...rest } = input.home ? await baseOf(input.home, typed.machine) : {};
  return { ...rest, typed, base: base ?? { files: [placeForText()], chosen: 0 } };
}

function withProgram(machine: MachineDefinition, base: Medium, program: Program): Medium {
  const { files, chosen } = base;
  const old = files[chosen];
  if (isPlaceForText(old))
    return { files: files.with(chosen, entryOfProgram({ ...program, name: old.name || program.name })), chosen };
  if (isBasic(old)) return replaceProgram(machine, base, program);
  // What was typed beside a file of code or data must not overwrite it.
  return { files: [...files, entryOfProgram(program)], chosen: files.length };
}

/** It has no medium while the text has errors. */
export function sourceOf({ typed, base, original }: OpenedListing, { bytes, home }: InputFile): Source {
  const { machine, program } = typed;
  const stored = base.files[base.chosen];
  // An edit that has been undone is none, so a snapshot resumes again.
  const isUnchanged = !home?.isEdited || (editorTextOf(machine, stored) ?? "\n") === new TextDecoder().decode(bytes);
  if (isUnchanged && original) return { ...original, isWhole: true };
  if (isUnchanged && !isPlaceForText(stored)) {
    const text = stored.listingText ? {} : { program: stored.program, listing: undefined, diagnostics: [] };
    return { ...typed, ...text, medium: base, isWhole: true };
  }
  return program ? { ...typed, medium: withProgram(machine, base, program), isWhole: true } : typed;
}

export function openFile(input: InputFile): Promise<Source> {
  return openSource(input.bytes, { ...input, reader: input.site ? readerFor(input.site, input) : undefined });
}

/** Opens whatever a page asks to have run or built. */
export async function openInput(input: InputFile): Promise<Source> {
  return input.home ? sourceOf(await openListing(input), input) : openFile(input);
}
