import type { Program, Severity } from "../../tokenizers/dialect.ts";
import type { Erratum } from "../exhibits/erratum.ts";
import type { Exhibit } from "../exhibits/exhibit.ts";
import type { MachineDefinition } from "../machines/definition.ts";
import type { ReadOptions } from "../media/format.ts";
import type { Medium } from "../media/medium.ts";
import type { PageFile, PageRange, ReadingOptions } from "../reader/page.ts";
import type { Role } from "./listings/roles.ts";
import type { PageReading } from "./picture/reading.ts";
import type { PrintedCode, Sighting } from "./rows/row.ts";
import type { Locator, Traced } from "./text/traced.ts";
import type { Part } from "./unpack/part.ts";

export interface Diagnostic {
  file: string;
  /** In the file as it came, from 1. */
  line: number;
  column: number;
  basicLine: number | null;
  severity: Severity;
  code: string;
  message: string;
}

/** A file for the program's tape or disk. */
export interface GivenFile {
  /** Its path, of which the last part names it there. */
  name: string;
  bytes: Uint8Array;
  /** It came with its folder, and is left out if it cannot be used and no program asks for it. */
  isOptional?: boolean;
}

/** One program of an input. */
export interface ChosenInput extends Pick<SourceOptions, "file" | "choice" | "pages"> {
  bytes: Uint8Array;
}

/** A listing that has been found, to be laid over another. */
export interface Overlay extends Pick<ListingTrace, "file" | "locate"> {
  /** Which listing it is, for a note. */
  name: string;
  lines: readonly Traced[];
  /** Absent if it only deletes. */
  notation?: string;
}

export interface SourceOptions extends ReadOptions {
  /** The input's name, for messages. */
  file: string;
  /** A model, a family, or several of either with commas between. Past `openSource` it is one model, or absent. */
  machine?: string;
  /** The models that `machine` named, where it named more than one. */
  among?: readonly string[];
  /** Take the likeliest machine where several fit, since there is nobody to ask. */
  settlesTies?: boolean;
  /** Of a text, where the guess is wrong. */
  encoding?: string;
  /** The input is what an editor holds, and no document: every row is a line or an error. */
  isEditorText?: boolean;
  /** Hears the role of every row of each document, even one that holds no listing. */
  onRows?(file: string, rows: readonly ListedRow[]): void;
  /** Decides only between families that fit equally, as an image's format or an editor's last choice can. */
  candidates?: readonly string[];
  ramKb?: number;
  notation?: string;
  /** What a host supplies so that pictures and PDFs can be read. */
  reader?: ReadingOptions;
  /** Where the input is a picture or a PDF: others, which hold the pages after its own. */
  morePages?: readonly PageFile[];
  /** Of a PDF, in place of the reader's own choice. */
  pages?: readonly PageRange[];
  /** Chooses among the input's programs, by name or by number from 1. */
  choice?: string;
  /** The exhibits whose articles are recognised. */
  exhibits?: readonly Exhibit[];
  /** The name of the exhibit that chose this input, and that `overlays` and `errata` come from. */
  originalOf?: string;
  /** Laid over the original, before the errata. Past `openSource` they are `laidOver`. */
  overlays?: readonly ChosenInput[];
  laidOver?: readonly Overlay[];
  /** Used in place of a recognised exhibit's; an empty list means none. */
  errata?: readonly Erratum[];
  fixBugs?: boolean;
  with?: readonly GivenFile[];
  /** Put all that the input holds on one tape or disk. */
  together?: boolean;
  /** Start a disk, tape or executable from power-on, even if it holds BASIC. */
  boot?: boolean;
  /** The family whose extended BASIC has its interpreter among the files that come with the listing. */
  interpreterFor?: string;
}

export interface ListedRow {
  /** In the file as it came, from 1. */
  line: number;
  role: Role;
  /** Which of the document's listings it is in, or may belong to, from 1. */
  listing?: number;
  text: string;
}

/** One of the things that an input holds: a listing in a document, a file on a tape or disk, a member of a zip. */
export interface CatalogueEntry {
  /** What `choice` takes, from 1. */
  number: number;
  name: string;
  description: string;
  isBasic: boolean;
  /** Set where salvaging gives, or has given, what is left of it. */
  isDamaged?: boolean;
}

/** A line of a listing with the errata applied. */
export interface CorrectedLine extends Traced {
  /** Which printed line it was; `null` for one that an erratum inserted. */
  printedIndex: number | null;
}

/** The way back from each character of a listing to its place in the file. */
export interface ListingTrace {
  /** The input's name, with the member's for a zip. */
  file: string;
  printed: readonly Traced[];
  corrected: readonly CorrectedLine[];
  locate: Locator;
  /** Where the listing was read from pictures: the cell of the character with this offset. */
  sightingAt?(offset: number): Sighting | undefined;
  /** Where a magazine printed checksums: each `printed` line's, if it has one. */
  codes?: readonly (PrintedCode | undefined)[];
}

/** A listing's lines, comments included: as printed, and with the errata applied. */
export interface SourceListing {
  printed: string[];
  corrected: string[];
  notation: string;
  trace: ListingTrace;
}

/** An input that has been recognised and read. */
export interface Source {
  file: string;
  machine: MachineDefinition;
  catalogue: CatalogueEntry[];
  /** The `number` of the entry that the rest describes. */
  chosen: number;
  /** Absent when a diagnostic is an error, or when the chosen entry of an image is not BASIC. */
  program?: Program;
  /** The chosen program among its files. Absent for a listing that has none. */
  medium?: Medium;
  /** The names of the files that were put on the medium for the program, from its document, its zip or `with`. */
  parts: string[];
  /** Whether an image built from it is to hold the whole medium, and not only the program and its parts. */
  isWhole?: boolean;
  /** Whether the whole medium is booted, whatever file is chosen. */
  boot?: boolean;
  /** Where the program came as text. */
  listing?: SourceListing;
  /** Where the program was read from pictures or a PDF. */
  reading?: PageReading;
  /** The exhibit whose article this is. */
  exhibit?: Exhibit;
  /** The other machines that the listing fits as well. */
  alsoFits?: string[];
  /** Those that were applied. */
  errata: Erratum[];
  /** What reading and tokenizing found. `check` adds what BASIC lets through. */
  diagnostics: Diagnostic[];
  /** Each choice made on the user's behalf, and each omission, as a sentence. */
  notes: string[];
}

/** What opening one entry of the catalogue gives. */
export type OpenedEntry = Omit<Source, "file" | "catalogue" | "chosen">;

/** An entry of the catalogue, not yet read. */
export interface Holding extends Omit<CatalogueEntry, "number"> {
  /** Whether it is on a tape or disk or in a snapshot, so that it can be run even if it is not BASIC. */
  isMounted?: boolean;
  /** Whether its tape jumps over it at the start. */
  isSkipped?: boolean;
  /** The member of a zip that it is in. */
  part?: Part;
  open(): OpenedEntry | Promise<OpenedEntry>;
}
