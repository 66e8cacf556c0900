import { type ProxyMarked, proxy } from "comlink";
import type { SideName } from "../../../src/compare/compare.ts";
import type { Article, Exhibit } from "../../../src/exhibits/exhibit.ts";
import { type CodesByNumber, codesByNumber, withCodes } from "../../../src/intake/checksums/by-number.ts";
import type { PackedExhibit } from "../../../src/intake/exhibit/packed.ts";
import { refuseDamaged } from "../../../src/intake/image/damage-notes.ts";
import { listSource } from "../../../src/intake/list-source.ts";
import { openSource } from "../../../src/intake/open-source.ts";
import type { Diagnostic, ListedRow, Source, SourceListing } from "../../../src/intake/source.ts";
import type { Picture } from "../../../src/machines/machine.ts";
import { machineNamed } from "../../../src/machines/registry.ts";
import type { BuiltImage } from "../../../src/session/build-image.ts";
import { drive, SECONDS_WITHOUT_STEPS, untilIdle } from "../../../src/session/headless.ts";
import { parseScript } from "../../../src/session/script/parse-script.ts";
import { ScriptRunner } from "../../../src/session/script/script-runner.ts";
import { type FirmwareSource, Session, type SessionOptions } from "../../../src/session/session.ts";
import { DIALECT_KEY, headerLine, namesDialect } from "../../../tokenizers/header.ts";
import type { InputFile, Inspection, Repair } from "../protocol.ts";
import type { Cabinet } from "./cabinet.ts";
import type { AmendedText, ComparedInput, SideBySide } from "./comparer.ts";
import { openFile, openInput } from "./open-listing.ts";
import type { Studio } from "./studio.ts";

const SOUND_PIECE_SIZE = 1 << 20;

function leftOutOf({ printed }: SourceListing, rows: readonly ListedRow[]): ListedRow[] {
  // A listing keeps its comments, and its lines that are in doubt.
  const kept = new Set(printed.map((text) => text.trim()));
  return rows.filter(({ role, text }) => role !== "line" && role !== "continuation" && !kept.has(text.trim()));
}

/** The editor's text is read apart from its disk, so it must name the BASIC that the disk implied. */
function dialectHeader({ machine, listing }: Source): string {
  const name = machine.isExtended && machineNamed(machine.name).extension?.name;
  return name && listing && !namesDialect(listing.corrected, name) ? `${headerLine(DIALECT_KEY, name)}\n` : "";
}

/** Work on listings. It has a worker of its own, so that neither typing nor sound waits for it. */
export class Desk {
  private readonly roms: FirmwareSource;

  constructor(roms: FirmwareSource) {
    this.roms = roms;
  }

  /** Reads a recording a piece at a time, and gives the transcript that stands for it. */
  async transcribe(sound: File, onProgress: (share: number) => void): Promise<Uint8Array> {
    const { transcribe } = await import("../../../src/media/recording/transcribe.ts");
    const pieceAt = async (start: number): Promise<Uint8Array> =>
      new Uint8Array(await sound.slice(start, start + SOUND_PIECE_SIZE).arrayBuffer());
    async function* pieces(): AsyncGenerator<Uint8Array> {
      for (let start = 0; start < sound.size; start += SOUND_PIECE_SIZE) {
        onProgress(start / sound.size);
        yield await pieceAt(start);
      }
    }
    return transcribe({ file: sound.name, head: await pieceAt(0), size: sound.size, pieces: pieces() });
  }

  async inspect(input: InputFile): Promise<Inspection> {
    const rowsByFile = new Map<string, readonly ListedRow[]>();
    const source = await openFile({ ...input, onRows: (file, rows) => rowsByFile.set(file, rows) });
    refuseDamaged(source);
    const { machine, catalogue, chosen, listing, program, exhibit, errata, diagnostics, notes } = source;
    const listed =
      !listing && program ? listSource(source) : { text: `${listing?.corrected.join("\n") ?? ""}\n`, notes: [] };
    return {
      machine: machine.name,
      catalogue,
      chosen,
      // The page keeps the machine beside the text, where the user can change it.
      text: dialectHeader(source) + listed.text.replace(/^# machine:.*\n/m, ""),
      printed: listing?.printed ?? [],
      codes: codesByNumber(source),
      leftOut: listing ? leftOutOf(listing, rowsByFile.get(listing.trace.file) ?? []) : [],
      notation: listing?.notation,
      exhibit: exhibit?.name,
      errata,
      diagnostics,
      notes: [...notes, ...listed.notes],
    };
  }

  async cabinet(): Promise<Cabinet & ProxyMarked> {
    return proxy(new (await import("./cabinet.ts")).Cabinet());
  }

  async studio(): Promise<Studio & ProxyMarked> {
    return proxy(new (await import("./studio.ts")).Studio(this.roms));
  }

  async check(input: InputFile, codes?: CodesByNumber): Promise<Diagnostic[]> {
    const { checkSource } = await import("../../../src/intake/check/check-source.ts");
    return checkSource(withCodes(await openSource(input.bytes, input), codes));
  }

  async repairs(input: InputFile, codes?: CodesByNumber): Promise<Repair[]> {
    const { placesOfRepair, repairSource } = await import("../../../src/intake/repair/repair-source.ts");
    const source = withCodes(await openSource(input.bytes, input), codes);
    const repair = repairSource(source);
    return [...placesOfRepair(source, repair)].flatMap(([erratum, place]) => {
      // A suggestion that changes nothing only marks a fault, which the diagnostics show already.
      if (!("replace" in erratum) || erratum.replace === erratum.with) return [];
      return [
        { ...place, insert: erratum.with, reason: erratum.reason, isConfident: repair.applied.includes(erratum) },
      ];
    });
  }

  async compare(a: ComparedInput, b: ComparedInput): Promise<SideBySide> {
    return (await import("./comparer.ts")).compare(a, b);
  }

  async takeLine(a: ComparedInput, b: ComparedInput, at: number, into: SideName): Promise<AmendedText> {
    return (await import("./comparer.ts")).take(a, b, at, into);
  }

  /** The names of the formats that `build` would refuse for what the input is. */
  async unfitFormats(input: InputFile): Promise<string[]> {
    const { staysAsItIs } = await import("../../../src/session/build-image.ts");
    const source = await openInput(input);
    if (!source.boot) return [];
    const others = source.machine.formats.filter(({ name }) => name !== source.medium?.image?.format);
    return others.filter((format) => staysAsItIs(source, format)).map(({ name }) => name);
  }

  async build(input: InputFile, format: string, options: SessionOptions): Promise<BuiltImage> {
    const { buildImage, formatNamed } = await import("../../../src/session/build-image.ts");
    const source = await openInput(input);
    return buildImage(source, formatNamed(source.machine, format), this.roms, options);
  }

  async exhibitOfFiles(name: string, files: ReadonlyMap<string, Uint8Array>): Promise<PackedExhibit> {
    return (await import("../../../src/intake/exhibit/packed.ts")).exhibitOfFiles(name, files);
  }

  async exhibitInZip(bytes: Uint8Array, file: string): Promise<PackedExhibit | undefined> {
    return (await import("../../../src/intake/exhibit/packed.ts")).exhibitInZip(bytes, file);
  }

  async isArticleOf(exhibit: Exhibit, article: Article): Promise<boolean> {
    return (await import("../../../src/intake/exhibit/find-article.ts")).isArticleOf(exhibit, article);
  }

  async poster(input: InputFile, script: Exhibit["poster"]): Promise<Picture> {
    const session = await Session.open(await openFile(input), this.roms);
    session.finishLoading();
    const steps = script && parseScript(script, session.source.machine);
    drive(session, steps ? new ScriptRunner(session).run(steps) : untilIdle(session, SECONDS_WITHOUT_STEPS));
    return session.picture();
  }
}
