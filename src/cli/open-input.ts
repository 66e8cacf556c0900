import type { Erratum } from "../exhibits/erratum.ts";
import { machinesMeant } from "../intake/families.ts";
import { openSource } from "../intake/open-source.ts";
import type { Source, SourceOptions } from "../intake/source.ts";
import { Shelf } from "../node/exhibits/shelf.ts";
import { readGivenFiles } from "../node/given-files.ts";
import { type Input, resolveInput } from "../node/inputs.ts";
import { configFor } from "../session/machine-config.ts";
import { formatDiagnostic } from "../session/runnable.ts";
import type { SessionOptions } from "../session/session.ts";
import { say } from "./messages.ts";
import type { InputOptions } from "./options.ts";
import { STANDARD_STREAM } from "./outputs.ts";
import { endProgress, readerFor } from "./pages.ts";
import { readNamed, readNamedText, STANDARD_INPUT_NAME } from "./read-named.ts";
import { watchRecording } from "./recording-progress.ts";

export interface PreparedInput extends Input {
  sourceOptions: SourceOptions;
  /** Every file that was read for it. */
  paths: string[];
  /** Whether `--file` chose another program than the exhibit's own. */
  isOtherProgram: boolean;
}

export interface OpenedInput extends PreparedInput {
  source: Source;
}

/** `companions` are more inputs for the same tape or disk. */
export type InputOpener = (name: string, companions?: readonly string[]) => Promise<OpenedInput>;

type OpeningOptions = InputOptions & Pick<SourceOptions, "onRows" | "settlesTies">;

async function errataFrom(file: InputOptions["errata"]): Promise<Erratum[] | undefined> {
  if (file === undefined) return undefined;
  if (file === false) return [];
  const { parseErrata } = await import("../exhibits/errata-file.ts");
  return parseErrata(await readNamedText(file), file);
}

/** Reads what all the inputs of one call share. `candidates` settles which machine, where a listing fits several. */
export async function inputPreparer(
  options: OpeningOptions,
  candidates?: readonly string[],
): Promise<(name: string, companions?: readonly string[]) => Promise<PreparedInput>> {
  const meant = options.machine ? machinesMeant(options.machine) : [];
  if (meant.length === 1) configFor(meant[0], sessionOptions(options));
  const shelf = await Shelf.open(options.library);
  const errata = await errataFrom(options.errata);
  const given = await readGivenFiles(options.with ?? []);
  const read = async (name: string): Promise<Input> =>
    name === STANDARD_STREAM
      ? { file: STANDARD_INPUT_NAME, stem: STANDARD_INPUT_NAME, bytes: await readNamed(name) }
      : resolveInput(name, shelf, { ...options, watch: watchRecording });
  return async (name, companions) => {
    const [input, ...others] = await Promise.all([name, ...(companions ?? [])].map(read));
    const isOtherProgram = input.originalOf !== undefined && (options.file ?? input.choice) !== input.choice;
    const own = isOtherProgram ? undefined : input;
    const sourceOptions: SourceOptions = {
      file: input.file,
      machine: options.machine ?? input.machine,
      candidates,
      ramKb: options.ram,
      notation: options.notation,
      encoding: options.encoding,
      onRows: options.onRows,
      settlesTies: options.settlesTies,
      reader: readerFor(options),
      morePages: options.morePages?.get(name),
      pages: options.pages ? undefined : input.pages,
      choice: options.file ?? input.choice,
      originalOf: own?.originalOf,
      overlays: own?.overlays,
      exhibits: input.exhibits ?? shelf.exhibits,
      errata: errata ?? own?.errata,
      fixBugs: options.fixBugs,
      salvage: options.salvage,
      boot: options.boot,
      with: [...others.map(({ file, bytes }) => ({ name: file, bytes })), ...given],
      together: companions !== undefined || input.paths !== undefined,
    };
    const paths = [
      ...[input, ...others].flatMap(({ file, zip = file, paths = [zip] }) => paths),
      ...(input.overlays ?? []).map(({ file }) => file),
      ...given.map(({ name }) => name),
    ];
    return { ...input, sourceOptions, paths, isOtherProgram };
  };
}

export async function inputOpener(options: OpeningOptions, candidates?: readonly string[]): Promise<InputOpener> {
  const prepare = await inputPreparer(options, candidates);
  return async (name, companions) => {
    const input = await prepare(name, companions);
    const source = await openSource(input.bytes, input.sourceOptions).finally(endProgress);
    configFor(source.machine, sessionOptions(options));
    sayNotes(source, input.note ? [input.note, ...source.notes] : source.notes);
    if (input.isOtherProgram && (input.errata?.length || input.overlays?.length)) {
      sayNotes(source, ["With --file, the exhibit's errata and overlays are left out."]);
    }
    if (sessionOptions(options).artifacts && !source.machine.hasArtifacts) {
      sayNotes(source, [`--artifacts changes nothing on the ${source.machine.title}`]);
    }
    return { ...input, source };
  };
}

export function sayNotes(source: Source, notes: readonly string[]): void {
  for (const note of notes) say(`${source.file}: ${note}`);
}

/** Errors are left to whatever needs the program, which throws them. */
export function sayWarnings(source: Source): void {
  for (const diagnostic of source.diagnostics) if (diagnostic.severity !== "error") say(formatDiagnostic(diagnostic));
}

export function sessionOptions(options: InputOptions & SessionOptions): SessionOptions {
  const { video, ram, seed, realTape, artifacts, pace } = options;
  return { video, ramKb: ram, seed, realTape, artifacts, pace };
}
