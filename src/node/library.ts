/** The public library. Whatever is exported here is a promise to every later release. */
import { TypeinError } from "../errors.ts";
import { checkSource } from "../intake/check/check-source.ts";
import { listSource } from "../intake/list-source.ts";
import { openSource } from "../intake/open-source.ts";
import type { Doubt, ReadLine } from "../intake/picture/reading.ts";
import { type Transcript, transcriptOf } from "../intake/picture/transcript.ts";
import type { CatalogueEntry, Diagnostic, Source } from "../intake/source.ts";
import { pictureFormat } from "../reader/formats.ts";
import { buildImage, formatNamed, machinesWithFormat } from "../session/build-image.ts";
import { drive, SECONDS_WITH_STEPS, SECONDS_WITHOUT_STEPS, untilIdle } from "../session/headless.ts";
import { LARGEST_SEED } from "../session/machine-config.ts";
import { formatDiagnostic, programsOf } from "../session/runnable.ts";
import { pictureAsPng } from "../session/screenshot.ts";
import { parseScript } from "../session/script/parse-script.ts";
import { ScriptRunner } from "../session/script/script-runner.ts";
import { type Observation, Session, type SessionOptions } from "../session/session.ts";
import { Shelf } from "./exhibits/shelf.ts";
import { writeAtomically } from "./files.ts";
import { checkedOptions, type OptionKinds, requireKind } from "./library-arguments.ts";
import { type PictureOptions, readingOptions } from "./reading-options.ts";
import { RomStore } from "./roms/rom-store.ts";

export type { CatalogueEntry, Diagnostic, Doubt, Observation, ReadLine, Transcript };
export { TypeinError };

/** A listing or an article as a string, the bytes of any file that the command line takes, or of several pictures. */
export type Input = string | Uint8Array | readonly Uint8Array[];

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
  seed?: number;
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
  seed: ["a number"],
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
}

function tell({ onNote }: Options, notes: readonly string[]): void {
  for (const note of notes) onNote?.(note);
}

function sessionOptions({ video, ram, seed = 0, realTape }: Options & { realTape?: boolean }): SessionOptions {
  if (!Number.isInteger(seed) || seed < 0 || seed > LARGEST_SEED) {
    throw new TypeinError("usage", `the seed must be a whole number from 0 to ${LARGEST_SEED}`);
  }
  return { video, ramKb: ram, seed, realTape };
}

function isPicture(input: unknown): boolean {
  return input instanceof Uint8Array && pictureFormat(input) !== undefined;
}

async function open(
  given: Input,
  options: Options & { settlesTies?: boolean },
  candidates?: readonly string[],
): Promise<Source> {
  const { name = "input", machine, ram, notation, encoding, file, errata, fixBugs } = options;
  const isPages = Array.isArray(given) && given.length > 0 && given.every(isPicture);
  const [input, ...more] = isPages ? given : [given];
  requireKind("the input", input, ["a string", "a Uint8Array"]);
  const parsed = errata ? (await import("../exhibits/errata-file.ts")).parseErrata(errata, "errata") : undefined;
  // A copy, since a Buffer's `slice` shares its memory, and the caller may go on to change it.
  const source = await openSource(typeof input === "string" ? new TextEncoder().encode(input) : new Uint8Array(input), {
    file: name,
    reader: readingOptions(options),
    morePages: more.map((bytes, index) => ({ file: `${name} ${index + 2}`, bytes: new Uint8Array(bytes) })),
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
  });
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

/** The listing on pictures or PDFs, with each line's place and doubts. `tokenize` finds its errors. */
export async function read(input: Input, options: Options = {}): Promise<Transcript> {
  return transcriptOf(await open(input, { ...checkedOptions(options, OPTION_KINDS), settlesTies: true }));
}

/** Text that `build` turns back into the same program bytes. */
export async function list(input: Input, given: Options = {}): Promise<string> {
  const options = checkedOptions(given, OPTION_KINDS);
  const source = await open(input, options);
  programsOf(source);
  const { text, notes } = listSource(source);
  tell(options, notes);
  return text;
}

/** An image in `format`, named by its extension, or in the machine's default one. */
export async function build(input: Input, given: Options & { format?: string } = {}): Promise<Uint8Array> {
  const options = checkedOptions(given, { ...OPTION_KINDS, format: ["a string"] });
  const source = await open(input, options, machinesWithFormat(options.format));
  const format = formatNamed(source.machine, options.format);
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
export async function openSession(input: Input, given: Options & { realTape?: boolean } = {}): Promise<ProgramSession> {
  const options = checkedOptions(given, { ...OPTION_KINDS, realTape: null });
  const session = await Session.open(await open(input, options), new RomStore(options.roms), sessionOptions(options));
  session.finishLoading();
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
      return session.observe();
    },
    observe: () => session.observe(),
    screenshot: () => pictureAsPng(session.picture()),
  };
}
