/** The public library. Whatever is exported here is a promise to every later release. */
import { TypeinError } from "../errors.ts";
import { checkSource } from "../intake/check/check-source.ts";
import { listSource } from "../intake/list-source.ts";
import { openSource } from "../intake/open-source.ts";
import type { CatalogueEntry, Diagnostic, Source } from "../intake/source.ts";
import { buildImage, formatNamed } from "../session/build-image.ts";
import { drive, SECONDS_WITH_STEPS, SECONDS_WITHOUT_STEPS, untilIdle } from "../session/headless.ts";
import { programsOf } from "../session/runnable.ts";
import { pictureAsPng } from "../session/screenshot.ts";
import { parseScript } from "../session/script/parse-script.ts";
import { ScriptRunner } from "../session/script/script-runner.ts";
import { type Observation, Session } from "../session/session.ts";
import { Shelf } from "./exhibits/shelf.ts";
import { writeAtomically } from "./files.ts";
import { RomStore } from "./roms/rom-store.ts";

export type { CatalogueEntry, Diagnostic, Observation };
export { TypeinError };

/** A listing or an article as a string, or the bytes of any file that the command line takes. */
export type Input = string | Uint8Array;

/** As the command line's options of the same names. */
export interface Options {
  /** What messages call the input. */
  name?: string;
  machine?: string;
  video?: "pal" | "ntsc";
  ram?: number;
  notation?: string;
  file?: string | number;
  /** The text of an errata file, or `false` for none. */
  errata?: string | false;
  fixBugs?: boolean;
  seed?: number;
  roms?: string;
}

export interface ProgramSession {
  /** Does a script's steps; with none, runs until the program stops or waits for input. Throws if a step fails. */
  run(steps?: string, options?: { seconds?: number }): Observation;
  observe(): Observation;
  /** As PNG. */
  screenshot(): Uint8Array;
}

async function open(input: Input, options: Options): Promise<Source> {
  const { name = "input", machine, ram, notation, file, errata, fixBugs } = options;
  const parsed = errata ? (await import("../exhibits/errata-file.ts")).parseErrata(errata, "errata") : undefined;
  return openSource(typeof input === "string" ? new TextEncoder().encode(input) : input, {
    file: name,
    machine,
    ramKb: ram,
    notation,
    choice: file?.toString(),
    exhibits: (await Shelf.open()).exhibits,
    errata: errata === false ? [] : parsed,
    fixBugs,
  });
}

/** The program's bytes as its machine stores them, or `null` if one of the diagnostics is an error that prevents that. */
export async function tokenize(
  input: Input,
  options: Options = {},
): Promise<{ machine: string; bytes: Uint8Array | null; diagnostics: Diagnostic[] }> {
  const source = await open(input, options);
  return { machine: source.machine.name, bytes: source.program?.bytes ?? null, diagnostics: checkSource(source) };
}

/** Text that `build` turns back into the same program bytes. */
export async function list(input: Input, options: Options = {}): Promise<string> {
  const source = await open(input, options);
  programsOf(source);
  return listSource(source).text;
}

/** An image in `format`, named by its extension, or in the machine's default one. */
export async function build(input: Input, options: Options & { format?: string } = {}): Promise<Uint8Array> {
  const { format, roms, video, ram, seed } = options;
  const source = await open(input, options);
  const built = await buildImage(source, formatNamed(source.machine, format), new RomStore(roms), {
    video,
    ramKb: ram,
    seed,
  });
  return built.bytes;
}

/** What a tape, disk, snapshot or zip holds. */
export async function readImage(
  bytes: Uint8Array,
  options: Options = {},
): Promise<{ machine: string; files: CatalogueEntry[] }> {
  const { machine, catalogue } = await open(bytes, options);
  return { machine: machine.name, files: catalogue };
}

/** Loads a program, and leaves it about to run its first line. */
export async function openSession(
  input: Input,
  options: Options & { realTape?: boolean } = {},
): Promise<ProgramSession> {
  const { roms, video, ram, seed, realTape } = options;
  const session = await Session.open(await open(input, options), new RomStore(roms), {
    video,
    ramKb: ram,
    seed,
    realTape,
  });
  session.finishLoading();
  const runner = new ScriptRunner(session, {
    saveScreenshot: (file, picture) => writeAtomically(file, pictureAsPng(picture)),
  });
  return {
    run(steps, { seconds = steps === undefined ? SECONDS_WITHOUT_STEPS : SECONDS_WITH_STEPS } = {}) {
      const script =
        steps === undefined ? undefined : parseScript({ text: steps, file: "script", line: 1 }, session.source.machine);
      drive(session, script ? runner.run(script, seconds) : untilIdle(session, seconds));
      return session.observe();
    },
    observe: () => session.observe(),
    screenshot: () => pictureAsPng(session.picture()),
  };
}
