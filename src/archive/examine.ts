import { TypeinError } from "../errors.ts";
import { formatErrata } from "../exhibits/errata-file.ts";
import type { Exhibit } from "../exhibits/exhibit.ts";
import { NoListingError } from "../intake/errors.ts";
import { leadingNumber } from "../intake/line-text.ts";
import { listSource } from "../intake/list-source.ts";
import { bootOf } from "../intake/medium/booting.ts";
import { openSource } from "../intake/open-source.ts";
import { transcriptOf } from "../intake/picture/transcript.ts";
import type { Source, SourceOptions } from "../intake/source.ts";
import { MACHINES } from "../machines/registry.ts";
import { filesFromChosen, formatToKeep, writeMedium } from "../media/medium.ts";
import { DamageError } from "../media/salvage.ts";
import type { ReadingOptions } from "../reader/page.ts";
import { buildImage, canBeBuilt } from "../session/build-image.ts";
import { drive, untilIdle } from "../session/headless.ts";
import { describeMissingFile, missingFile } from "../session/missing-file.ts";
import { errorsIn, formatDiagnostic } from "../session/runnable.ts";
import { pictureAsPng } from "../session/screenshot.ts";
import { type FirmwareSource, Session, type SessionOptions } from "../session/session.ts";
import type { FileRole, ProgramRecord, Result, Settings } from "./item.ts";
import { safeName } from "./names.ts";

export interface Examination {
  bytes: Uint8Array;
  origin: string;
  /** Where the item keeps the source. */
  sourcePath: string;
  settings: Settings;
  exhibits: readonly Exhibit[];
  roms: FirmwareSource;
  reader?: ReadingOptions;
  hashOf(bytes: Uint8Array): string;
  /** Stores a file in the item's folder. */
  keep(path: string, role: FileRole, content: Uint8Array | string): void;
}

export interface Findings extends Result {
  programs: ProgramRecord[];
  exhibit?: Exhibit;
}

/** What is the file's fault becomes its result. Missing firmware is not, and neither is a failure to write. */
function resultOf(error: unknown, machine: string | null): Result {
  if (!(error instanceof TypeinError) || error.fault === "firmware") throw error;
  const unreadable = error instanceof NoListingError ? "not-basic" : "unreadable";
  return { machine, outcome: error.fault === "listing" ? "error" : unreadable, line: null, message: error.message };
}

/** Nobody is there to ask which machine a listing is for, but collections are mostly filed by machine. */
function machinesNamedIn(origin: string): string[] | undefined {
  const named = MACHINES.filter(({ family }) => origin.toLowerCase().includes(family));
  return named.length > 0 ? named.map(({ name }) => name) : undefined;
}

function sourceOptions({ origin, settings, exhibits, reader }: Examination): SourceOptions {
  const { machine, ramKb, notation, encoding, fixBugs } = settings;
  const errata = settings.errata ? undefined : [];
  return {
    file: origin,
    candidates: machinesNamedIn(origin),
    exhibits,
    errata,
    settlesTies: true,
    reader,
    machine,
    ramKb,
    notation,
    encoding,
    fixBugs,
  };
}

class ProgramExaminer {
  readonly record: ProgramRecord;
  private readonly task: Examination;
  private readonly options: SessionOptions;

  constructor(task: Examination, number: number, name: string) {
    const { seed, video, ramKb, pace } = task.settings;
    this.task = task;
    this.options = { seed, video, ramKb, pace };
    this.record = {
      number,
      name,
      machine: null,
      outcome: "unreadable",
      line: null,
      message: null,
      seconds: 0,
      firmware: [],
      errata: [],
      notes: [],
      screenshot: null,
      plays: null,
      files: [],
    };
  }

  async examine(open: () => Promise<Source>): Promise<ProgramRecord> {
    const { record } = this;
    try {
      const source = await open();
      Object.assign(record, { machine: source.machine.name, errata: source.errata, notes: [...source.notes] });
      if (source.alsoFits?.length) record.alsoFits = source.alsoFits;
      if (source.medium?.files[source.medium.chosen].isSalvaged) record.salvaged = true;
      if (source.errata.length > 0) this.keep("errata.yaml", "errata", formatErrata(source.errata));
      this.recordReading(source);
      const errors = errorsIn(source.diagnostics);
      if (errors.length > 0) {
        record.notes.push(...errors.slice(1).map(formatDiagnostic));
        return { ...record, outcome: "syntax", line: errors[0].basicLine, message: formatDiagnostic(errors[0]) };
      }
      if (!source.program && bootOf(source)) {
        await this.run(source);
        return { ...record, plays: { path: this.task.sourcePath } };
      }
      const { text, notes } = listSource(source);
      record.notes.push(...notes);
      const listing = this.keep("txt", "listing", text);
      await this.rebuild(source);
      await this.run(source);
      record.plays = this.playable(source, listing);
      return record;
    } catch (error) {
      return { ...record, ...resultOf(error, record.machine) };
    }
  }

  /** The text is kept as it was read, since a listing with an error gives no other. */
  private recordReading(source: Source): void {
    if (!source.reading) return;
    this.record.pages = source.reading.pages.map(({ number }) => number);
    this.record.doubts = source.reading.lines.flatMap(({ text, doubts }) =>
      doubts.map((doubt) => ({ line: leadingNumber(text), text, ...doubt })),
    );
    this.keep("read.txt", "listing", transcriptOf(source).listing);
  }

  /** The gallery's player does not salvage, so it is given a sound image of all that was saved. */
  private playable({ machine, medium }: Source, listing: string): ProgramRecord["plays"] {
    if (!medium) return { path: listing };
    if (!this.record.salvaged) return { path: this.task.sourcePath, file: this.record.number };
    const sound = { files: filesFromChosen(medium).map((file) => ({ ...file, offset: undefined })), chosen: 0 };
    const format = formatToKeep(machine, sound);
    try {
      return { path: this.keep(`salvaged.${format.name}`, "image", writeMedium(sound, format)) };
    } catch (error) {
      this.record.notes.push(`its other files were not kept with it: ${resultOf(error, null).message}`);
      return { path: listing };
    }
  }

  private async rebuild(source: Source): Promise<void> {
    for (const format of source.machine.formats.filter(canBeBuilt).filter(({ medium }) => medium !== "sound")) {
      try {
        const { bytes } = await buildImage(source, format, this.task.roms, this.options);
        this.keep(`rebuilt.${format.name}`, "image", bytes);
      } catch (error) {
        this.record.notes.push(`no ${format.name} was built: ${resultOf(error, null).message}`);
      }
    }
  }

  private async run(source: Source): Promise<void> {
    const { roms, settings, hashOf } = this.task;
    const firmware = Object.values(await roms.firmwareFor(source.machine.firmware));
    const session = await Session.open(source, roms, this.options);
    this.record.firmware = firmware.map(({ name, bytes }) => ({ name, sha256: hashOf(bytes) }));
    if (session.boot) this.record.notes.push(session.boot.note);
    session.finishLoading();
    drive(session, untilIdle(session, settings.seconds));
    const { state, line, report, hang, seconds } = session.observe();
    Object.assign(this.record, { outcome: state, line, message: report ?? hang?.message ?? null, seconds });
    const missing = missingFile(session);
    if (missing) this.record.notes.push(describeMissingFile(missing));
    this.record.screenshot = this.keep("png", "screenshot", pictureAsPng(session.picture()));
  }

  private keep(ending: string, role: FileRole, content: Uint8Array | string): string {
    const { number, name, files } = this.record;
    const path = `${String(number).padStart(2, "0")}-${safeName(name)}.${ending}`;
    this.task.keep(path, role, content);
    files.push(path);
    return path;
  }
}

/** The input as it stands, unless it is ruined; and salvaged, if it is damaged at all. */
async function readings(bytes: Uint8Array, options: SourceOptions): Promise<{ plain?: Source; first: Source }> {
  const plain = await openSource(bytes, options).catch((error: unknown) => {
    if (!(error instanceof DamageError)) throw error;
    return undefined;
  });
  if (plain && !plain.catalogue.some(({ isDamaged }) => isDamaged)) return { plain, first: plain };
  return { plain, first: await openSource(bytes, { ...options, salvage: true }) };
}

/** Identifies a file, then lists, rebuilds, runs and photographs each BASIC program in it, or else boots it. */
export async function examine(task: Examination): Promise<Findings> {
  const options = sourceOptions(task);
  let first: Source;
  let plain: Source | undefined;
  try {
    ({ first, plain } = await readings(task.bytes, options));
  } catch (error) {
    return {
      ...resultOf(error, null),
      programs: [],
      exhibit: error instanceof NoListingError ? error.exhibit : undefined,
    };
  }
  const programs: ProgramRecord[] = [];
  for (const { number, name, isDamaged } of first.catalogue.filter(({ isBasic }) => isBasic)) {
    // A whole program is run from its own image, whose loader may need what passes for damage.
    const salvage = isDamaged || plain?.catalogue.length !== first.catalogue.length;
    const ready = salvage ? first : plain;
    const open = async (): Promise<Source> =>
      number === ready?.chosen ? ready : await openSource(task.bytes, { ...options, salvage, choice: `${number}` });
    programs.push(await new ProgramExaminer(task, number, name).examine(open));
  }
  // Salvaging lets go of the image, and only the image can boot.
  if (programs.length === 0 && plain && bootOf(plain)) {
    const name = plain.boot ? "boot" : plain.catalogue[plain.chosen - 1].name;
    programs.push(await new ProgramExaminer(task, plain.chosen, name).examine(async () => plain));
  }
  const noBasic: Result = {
    machine: first.machine.name,
    outcome: "not-basic",
    line: null,
    message: "holds no BASIC program",
  };
  const { machine, outcome, line, message } =
    programs.find(({ number }) => number === first.chosen) ?? programs[0] ?? noBasic;
  const salvaged = programs.some((program) => program.salvaged) && { salvaged: true as const };
  return { machine, outcome, line, message, ...salvaged, programs, exhibit: first.exhibit };
}
