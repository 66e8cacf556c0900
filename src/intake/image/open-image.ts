import type { Program } from "../../../tokenizers/dialect.ts";
import { TypeinError } from "../../errors.ts";
import type { MachineDefinition } from "../../machines/definition.ts";
import { machineNamed } from "../../machines/registry.ts";
import { type Format, type Image, isBasic } from "../../media/format.ts";
import { mediumOfImage, replaceProgram, salvageMedium } from "../../media/medium.ts";
import { DamageError } from "../../media/salvage.ts";
import { nativeHoldings } from "../document/open-document.ts";
import { AmbiguousMachineError, NoListingError } from "../errors.ts";
import { extended } from "../extension.ts";
import { familyDefaults, modelsOf, preferredAmong } from "../families.ts";
import { chooseModel, type Inference } from "../identify/choose-model.ts";
import { listedLines } from "../list-source.ts";
import { listedRows } from "../listed.ts";
import { readListing } from "../read-listing.ts";
import type { Holding, OpenedEntry, SourceOptions } from "../source.ts";
import { asSentence } from "../wording.ts";
import { damageNotes } from "./damage-notes.ts";

/** A format that takes the bytes for its own. */
export interface Claimant {
  machine: MachineDefinition;
  format: Format;
  isCertain: boolean;
}

interface Reading {
  machine: MachineDefinition;
  image: Image;
}

export function claimantsOf(bytes: Uint8Array): Claimant[] {
  return familyDefaults().flatMap((machine) =>
    machine.formats.flatMap((format) => {
      const verdict = format.recognise?.(bytes) ?? "no";
      return verdict === "no" ? [] : [{ machine, format, isCertain: verdict === "certain" }];
    }),
  );
}

export async function openImage(bytes: Uint8Array, options: SourceOptions): Promise<Holding[]> {
  const claimants = claimantsOf(bytes);
  const inflate = claimants.find(({ isCertain, format }) => isCertain && format.inflate)?.format.inflate;
  const inflated = await inflate?.(bytes).catch((error: unknown) => {
    throw error instanceof TypeinError ? inFile(options.file, error) : error;
  });
  return imageHoldings(inflated ?? bytes, claimants, options);
}

export function imageHoldings(bytes: Uint8Array, claimants: readonly Claimant[], options: SourceOptions): Holding[] {
  const { machine, image } = readImage(bytes, claimants, options);
  if (image.entries.length === 0) {
    throw new NoListingError(
      [`${options.file}: this ${image.format} image holds no files`, ...image.warnings].join("; "),
    );
  }
  const whole = options.salvage ? salvageMedium(machine, mediumOfImage(image)) : mediumOfImage(image);
  return whole.files.map((file, chosen) => ({
    name: file.name,
    description: file.description,
    isBasic: isBasic(file),
    isDamaged: file.damage?.remains !== undefined,
    isMounted: true,
    isSkipped: chosen < (image.firstPlayed ?? 0),
    async open() {
      const { program, listingText } = file;
      const named = options.machine ?? image.machine;
      const model = named ? machineNamed(named) : machine;
      const medium = { ...whole, chosen };
      const { extension } = model;
      const interpreterFor = listingText && extension?.isCarriedBy(whole.files) ? model.family : options.interpreterFor;
      const settled = extension?.runs(medium) ? extended(model, named !== undefined) : named && model;
      const opened = listingText
        ? await nativeHoldings(listingText, model, { ...options, machine: named, interpreterFor })[0].open()
        : openProgram(program, settled ? { machine: settled, notes: [] } : modelFor(program, model), options);
      const damage = whole.files.flatMap((each) => damageNotes(opened.machine, each));
      const notes = [...image.warnings.map(asSentence), ...damage, ...opened.notes];
      if (opened.errata.length === 0 && !options.laidOver?.length) return { ...opened, notes, medium, parts: [] };
      return { ...opened, notes, medium: opened.program && replaceProgram(machine, medium, opened.program), parts: [] };
    },
  }));
}

function inFile(file: string, error: TypeinError): TypeinError {
  if (error instanceof DamageError) return new DamageError(`${file}: ${error.problem}`);
  return new TypeinError("input", `${file}: ${error.message}`, { cause: error });
}

function readImage(bytes: Uint8Array, claimants: readonly Claimant[], options: SourceOptions): Reading {
  const asked = options.machine ? machineNamed(options.machine) : undefined;
  const ofFamily = claimants.filter(({ machine }) => machine.family === asked?.family);
  const pool = ofFamily.length > 0 ? ofFamily : claimants;
  const surest = pool.some(({ isCertain }) => isCertain) ? pool.filter(({ isCertain }) => isCertain) : pool;

  const readings: Reading[] = [];
  const failures: TypeinError[] = [];
  for (const { machine, format } of surest) {
    try {
      const image = readings.some((reading) => reading.machine === machine) ? undefined : format.read?.(bytes, options);
      if (image) readings.push({ machine, image });
    } catch (error) {
      if (!(error instanceof TypeinError)) throw error;
      failures.push(error);
    }
  }
  if (readings.length === 0)
    throw inFile(options.file, failures.find((it) => it instanceof DamageError) ?? failures[0]);

  const withBasic = readings.filter(({ image }) =>
    image.entries.some((entry) => isBasic(entry) || entry.damage?.remains),
  );
  // To a Spectrum, any block at all is data with no header.
  const withNames = readings.filter(({ image }) => image.entries.some(({ name }) => name !== ""));
  const best = [withBasic, withNames].find((some) => some.length > 0) ?? readings;
  const machines = best.map(({ machine }) => machine);
  if (asked && ofFamily.length === 0) {
    throw new TypeinError(
      "usage",
      `${options.file}: this image is for the ${machines[0].title}, not the ${asked.title}`,
    );
  }
  const family = preferredAmong(machines, options.candidates)?.family;
  const chosen = best.length === 1 ? best[0] : best.find(({ machine }) => machine.family === family);
  if (chosen) return chosen;
  const names = machines.map(({ name }) => name);
  throw new AmbiguousMachineError(`${options.file}: this image could be for several machines`, names);
}

function modelFor(program: Program | undefined, usual: MachineDefinition): Inference {
  if (!program || modelsOf(usual).length === 1) return { machine: usual, notes: [] };
  return chooseModel(usual, listedRows(usual.dialect, program), usual.dialect.notations[0].name);
}

function openProgram(program: Program | undefined, model: Inference, options: SourceOptions): OpenedEntry {
  if (!program || !(options.errata?.length || options.laidOver?.length))
    return { ...model, program, parts: [], errata: [], diagnostics: [] };
  return readListing({ ...listedLines(model.machine, program), isDecoded: true, chooseMachine: () => model }, options);
}
