/** The public library. Whatever is exported here is a promise to every later release. */
import type { Comparison, Difference } from "../compare/comparison.ts";
import type { Unopened } from "../compare/open-pair.ts";
import { TypeinError } from "../errors.ts";
import { checkSource } from "../intake/check/check-source.ts";
import { listSource } from "../intake/list-source.ts";
import { openSource } from "../intake/open-source.ts";
import type { Doubt, ReadLine } from "../intake/picture/reading.ts";
import { type Transcript, transcriptOf } from "../intake/picture/transcript.ts";
import type { Repair } from "../intake/repair/repair-source.ts";
import type { CatalogueEntry, Diagnostic, GivenFile, Source, SourceOptions } from "../intake/source.ts";
import { pictureFormat } from "../reader/formats.ts";
import { buildImage, formatFor, machinesWithFormat } from "../session/build-image.ts";
import { drive, SECONDS_WITH_STEPS, SECONDS_WITHOUT_STEPS, untilIdle } from "../session/headless.ts";
import { LARGEST_SEED } from "../session/machine-config.ts";
import { describeMissingFile, missingFile } from "../session/missing-file.ts";
import { formatDiagnostic, mediumOf, requireProgram } from "../session/runnable.ts";
import { hostFilesOf } from "../session/saved-files.ts";
import { pictureAsPng } from "../session/screenshot.ts";
import { parseScript } from "../session/script/parse-script.ts";
import { ScriptRunner } from "../session/script/script-runner.ts";
import { type Observation, Session, type SessionOptions } from "../session/session.ts";
import { Shelf } from "./exhibits/shelf.ts";
import { writeAtomically } from "./files.ts";
import { readGivenFiles } from "./given-files.ts";
import { checkedOptions, type OptionKinds, requireKind } from "./library-arguments.ts";
import { type PictureOptions, readingOptions } from "./reading-options.ts";
import { RomStore } from "./roms/rom-store.ts";

export type { CatalogueEntry, Comparison, Diagnostic, Difference, Doubt, Observation, ReadLine, Repair, Transcript };
export { TypeinError };

/** A listing or an article as a string, the bytes of any file that the command line takes, or of several pictures. */
export type Input = string | Uint8Array | readonly Uint8Array[];

export interface NamedFile {
  name: string;
  bytes: string | Uint8Array;
}

/** As the command line's options of the same names. */
export interface Options extends PictureOptions {
  /** What messages call the input. */
  name?: string;
  machine?: string;
  video?: "pal" | "ntsc";
  ram?: number;
  notation?: string;
  encoding?: string;
  file?: string | number;
  /** The text of an errata file, or `false` for none. */
  errata?: string | false;
  fixBugs?: boolean;
  /** More files for the program's tape or disk: the paths of files and folders, or files by name. */
  with?: string | readonly (string | NamedFile)[];
  salvage?: boolean;
  boot?: boolean;
  seed?: number;
  pace?: "period" | "firmware";
  roms?: string;
  /** Hears of warnings and of what was inferred, applied or left out, which the command line says on standard error. */
  onNote?(note: string): void;
}

const OPTION_KINDS: OptionKinds<Options> = {
  name: ["a string"],
  machine: ["a string"],
  video: ["a string"],
  ram: ["a number"],
  notation: ["a string"],
  encoding: ["a string"],
  file: ["a string", "a number"],
  errata: ["a string", "false"],
  fixBugs: null,
  with: ["a string", "an array"],
  salvage: null,
  boot: null,
  seed: ["a number"],
  pace: ["a string"],
  roms: ["a string"],
  onNote: ["a function"],
  pages: ["a string", "a number", "an array"],
  region: ["a string", "an array", "an object"],
  onProgress: ["a function"],
};

export interface ProgramSession {
  /** Does a script's steps; with none, runs until the program stops or waits for input. Throws if a step fails. */
  run(steps?: string, options?: { seconds?: number }): Observation;
  observe(): Observation;
  /** As PNG. */
  screenshot(): Uint8Array;
  /** All that has run so far, as a GIF. The session must have been opened with `record`. */
  recording(): Uint8Array;
  /** What the program has saved, as `--save-dir` writes it and `with` takes it. */
  savedFiles(): { name: string; bytes: Uint8Array }[];
}

function tell({ onNote }: Options, notes: readonly string[]): void {
  for (const note of notes) onNote?.(note);
}

function sessionOptions({ video, ram, seed = 0, pace, realTape }: Options & { realTape?: boolean }): SessionOptions {
  if (!Number.isInteger(seed) || seed < 0 || seed > LARGEST_SEED) {
    throw new TypeinError("usage", `the seed must be a whole number from 0 to ${LARGEST_SEED}`);
  }
  return { video, ramKb: ram, seed, pace, realTape };
}

function isPicture(input: unknown): boolean {
  return input instanceof Uint8Array && pictureFormat(input) !== undefined;
}

function bytesOf(what: string, input: string | Uint8Array): Uint8Array {
  requireKind(what, input, ["a string", "a Uint8Array"]);
  if (typeof input === "string") return new TextEncoder().encode(input);
  // A Buffer's `slice` shares its memory, and a run outlasts the call. Pictures are only read, and may be a magazine.
  return isPicture(input) ? new Uint8Array(input.buffer, input.byteOffset, input.length) : new Uint8Array(input);
}

async function givenFiles(files: Options["with"] = []): Promise<GivenFile[]> {
  const read = [files].flat().map((file) => {
    if (typeof file === "string") return readGivenFiles([file]);
    requireKind("the name of a file in the option with", file?.name, ["a string"]);
    return [{ name: file.name, bytes: bytesOf(`the bytes of "${file.name}"`, file.bytes) }];
  });
  return (await Promise.all(read)).flat();
}

type OpeningOptions = Options & { settlesTies?: boolean; together?: boolean };

async function prepare(given: Input, options: OpeningOptions, candidates?: readonly string[]): Promise<Unopened> {
  const { name = "input", machine, ram, notation, encoding, file, errata, fixBugs } = options;
  const isPages = Array.isArray(given) && given.length > 0 && given.every(isPicture);
  const [input, ...more] = isPages ? given : [given];
  const bytes = bytesOf("the input", input);
  const parsed = errata ? (await import("../exhibits/errata-file.ts")).parseErrata(errata, "errata") : undefined;
  const sourceOptions: SourceOptions = {
    file: name,
    reader: readingOptions(options),
    morePages: more.map((bytes, index) => ({ file: `${name} ${index + 2}`, bytes: bytesOf("a page", bytes) })),
    settlesTies: options.settlesTies,
    machine,
    candidates,
    ramKb: ram,
    notation,
    encoding,
    choice: file?.toString(),
    exhibits: (await Shelf.open()).exhibits,
    errata: errata === false ? [] : parsed,
    fixBugs,
    with: await givenFiles(options.with),
    salvage: options.salvage,
    boot: options.boot,
    together: options.together,
  };
  return { bytes, options: sourceOptions };
}

async function open(given: Input, options: OpeningOptions, candidates?: readonly string[]): Promise<Source> {
  const prepared = await prepare(given, options, candidates);
  const source = await openSource(prepared.bytes, prepared.options);
  const warnings = source.diagnostics.filter(({ severity }) => severity !== "error");
  tell(options, [...source.notes, ...warnings.map(formatDiagnostic)]);
  return source;
}

/** The program's bytes as its machine stores them, or `null` if one of the diagnostics is an error that prevents that. */
export async function tokenize(
  input: Input,
  options: Options = {},
): Promise<{ machine: string; bytes: Uint8Array | null; diagnostics: Diagnostic[] }> {
  const source = await open(input, checkedOptions(options, OPTION_KINDS));
  return { machine: source.machine.name, bytes: source.program?.bytes ?? null, diagnostics: checkSource(source) };
}

/** What `typein check` finds. */
export async function check(
  input: Input,
  options: Options = {},
): Promise<{ machine: string; diagnostics: Diagnostic[] }> {
  const source = await open(input, checkedOptions(options, OPTION_KINDS));
  return { machine: source.machine.name, diagnostics: checkSource(source) };
}

/** What `typein repair --json` prints: the mended listing, the errata that make it, and those only suggested. */
export async function repair(input: Input, options: Options = {}): Promise<Repair> {
  const source = await open(input, checkedOptions(options, OPTION_KINDS));
  return (await import("../intake/repair/repair-source.ts")).repairSource(source);
}

/**
 * What `typein diff --json` prints. `a` and `b` hold options for one input alone; `errata` is for A.
 * With `writeErrata`, the result's `errata` is the text of a file that turns A into B.
 */
export async function diff(
  a: Input,
  b: Input,
  given: Options & { a?: Options; b?: Options; writeErrata?: boolean } = {},
): Promise<Comparison & { errata?: string }> {
  const options = checkedOptions(given, { ...OPTION_KINDS, a: ["an object"], b: ["an object"], writeErrata: null });
  const { name, file, errata, ...shared } = options;
  const [ofA, ofB] = [options.a, options.b].map((own = {}) => checkedOptions(own, OPTION_KINDS));
  const { openPair } = await import("../compare/open-pair.ts");
  const { collate, comparisonOf } = await import("../compare/compare.ts");
  const sources = await openPair(
    await prepare(a, { ...shared, name: "A", errata, ...ofA }),
    await prepare(b, { ...shared, name: "B", errata: errata === false ? false : undefined, ...ofB }),
    file?.toString(),
  );
  for (const { file, notes, diagnostics } of sources)
    tell(options, [...notes.map((note) => `${file}: ${note}`), ...diagnostics.map(formatDiagnostic)]);
  const collation = collate(...sources);
  if (!options.writeErrata) return comparisonOf(collation);
  const { errataBetween } = await import("../compare/errata.ts");
  const { formatErrata } = await import("../exhibits/errata-file.ts");
  return { ...comparisonOf(collation), errata: formatErrata(errataBetween(collation)) };
}

/** The listing on pictures or PDFs, with each line's place and doubts. `tokenize` finds its errors. */
export async function read(input: Input, options: Options = {}): Promise<Transcript> {
  return transcriptOf(await open(input, { ...checkedOptions(options, OPTION_KINDS), settlesTies: true }));
}

/** Text that `build` turns back into the same program bytes. */
export async function list(input: Input, given: Options = {}): Promise<string> {
  const options = checkedOptions(given, OPTION_KINDS);
  const source = await open(input, options);
  requireProgram(source);
  const { text, notes } = listSource(source);
  tell(options, notes);
  return text;
}

/** An image in `format`, named by its extension, or in the machine's default one. */
export async function build(
  input: Input,
  given: Options & { format?: string; together?: boolean } = {},
): Promise<Uint8Array> {
  const options = checkedOptions(given, { ...OPTION_KINDS, format: ["a string"], together: null });
  const source = await open(input, options, machinesWithFormat(options.format));
  const format = formatFor(source, options.format);
  const { bytes, notes } = await buildImage(source, format, new RomStore(options.roms), sessionOptions(options));
  tell(options, notes);
  return bytes;
}

/** What a tape, disk, snapshot or zip holds. */
export async function readImage(
  bytes: Uint8Array,
  options: Options = {},
): Promise<{ machine: string; files: CatalogueEntry[] }> {
  const { machine, catalogue } = await open(bytes, checkedOptions(options, OPTION_KINDS));
  return { machine: machine.name, files: catalogue };
}

/** Loads a program, and leaves it about to run its first line. */
export async function openSession(
  input: Input,
  given: Options & { realTape?: boolean; record?: boolean } = {},
): Promise<ProgramSession> {
  const options = checkedOptions(given, { ...OPTION_KINDS, realTape: null, record: ["true", "false"] });
  const session = await Session.open(await open(input, options), new RomStore(options.roms), sessionOptions(options));
  if (session.boot) tell(options, [session.boot.note]);
  session.finishLoading();
  const gif = options.record ? await import("../session/gif/moving-picture.ts") : undefined;
  const recording = gif && new gif.MovingPicture(session, (note) => tell(options, [note]));
  const runner = new ScriptRunner(session, {
    saveScreenshot: (file, picture) => writeAtomically(file, pictureAsPng(picture)),
  });
  return {
    run(steps, limits = {}) {
      if (steps !== undefined) requireKind("the steps", steps, ["a string"]);
      const usual = steps === undefined ? SECONDS_WITHOUT_STEPS : SECONDS_WITH_STEPS;
      const { seconds = usual } = checkedOptions(limits, { seconds: ["a number"] });
      if (!(seconds >= 0)) throw new TypeinError("usage", "seconds must be a number, and not negative");
      const script =
        steps === undefined ? undefined : parseScript({ text: steps, file: "script", line: 1 }, session.source.machine);
      drive(session, script ? runner.run(script, seconds) : untilIdle(session, seconds));
      const missing = missingFile(session);
      if (missing) tell(options, [describeMissingFile(missing)]);
      return session.observe();
    },
    savedFiles: () => hostFilesOf(session.source.machine, session.machine.savedFiles(), mediumOf(session.source)),
    observe: () => session.observe(),
    screenshot: () => pictureAsPng(session.picture()),
    recording() {
      if (!recording) throw new TypeinError("usage", "nothing was recorded: open the session with { record: true }");
      return recording.gif();
    },
  };
}
