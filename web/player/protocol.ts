/** What passes between a page and its workers. All of it is plain data. */
import type { Erratum } from "../../src/exhibits/erratum.ts";
import type { Claim, Exhibit, Verdict } from "../../src/exhibits/exhibit.ts";
import type { CodesByNumber } from "../../src/intake/checksums/by-number.ts";
import type { RepairPlace } from "../../src/intake/repair/repair-source.ts";
import type { CatalogueEntry, Diagnostic, GivenFile, ListedRow, SourceOptions } from "../../src/intake/source.ts";
import type { BasicStatus, BasicValue, HardwareTable, Picture } from "../../src/machines/machine.ts";
import type { StoredFile } from "../../src/media/format.ts";
import type { LineTime } from "../../src/session/debugger.ts";
import type { SessionOptions } from "../../src/session/session.ts";
import type { Article, TrialOutcome } from "../../src/verify/trial.ts";

export interface InputFile extends SourceOptions {
  bytes: Uint8Array;
  /** Where `bytes` are a listing of the library: its tape or disk. */
  home?: Home;
  /** The address of the site, from which the reader is loaded if the input is a picture or a PDF. */
  site?: string;
}

export interface Home {
  id: string;
  original?: InputFile;
  /** Used in place of the original's. */
  medium?: PackedMedium;
  isEdited: boolean;
}

export interface FileView {
  name: string;
  description: string;
  size: number;
  isBasic: boolean;
  isReadable: boolean;
  isSaved: boolean;
}

export interface FilesView {
  files: FileView[];
  chosen: number;
  /** The chosen program as it is on the medium, unless it has only ever been text. */
  storedText?: string;
  isSnapshot: boolean;
  /** Why the listing's own files are not with it. */
  problem?: string;
}

/** A file as the user saw it. Another tab, or the running program, may since have put another in its place. */
export interface FileInView {
  index: number;
  name: string;
}

export type FileChange =
  | { kind: "add"; file: GivenFile }
  | { kind: "save"; files: StoredFile[]; erased: string[] }
  | { kind: "rename"; file: FileInView; name: string }
  | { kind: "remove"; file: FileInView };

/** What the program of one listing has saved. */
export interface Saves {
  listing: string;
  machine: string;
  files: StoredFile[];
  /** The names that have left its disk. */
  erased: string[];
}

/** A medium as it is stored and shared: see docs/formats.md before changing it. */
export interface PackedMedium<Content = Uint8Array> {
  family: string;
  /** With an image, `files` is empty. */
  image?: { format: string; bytes: Content };
  /** The chosen file has no content if it has only ever been text. */
  files: { name: string; content?: Content }[];
  chosen: number;
  /** The names of the files that a program saved. */
  saved: string[];
}

export interface RunOptions extends SessionOptions {
  breakpoints?: number[];
  /** Write a script of the play, for `Engine.markMoment`. */
  isRecorded?: boolean;
}

export interface Replay {
  exhibit: Exhibit;
  claim: Claim;
  article?: Article;
  /** One of the claim's machines; the first by default. */
  machine?: string;
  /** As in `InputFile`. */
  site?: string;
}

export interface ReplayResult extends Omit<TrialOutcome, "result"> {
  verdict: Verdict;
  machine: string;
}

export interface Started {
  machine: string;
  firmware: string[];
  errata: number;
  /** How it was started, if from power-on. */
  boot?: string;
}

export interface Status extends BasicStatus {
  isLoading: boolean;
  isPaused: boolean;
  /** The program is reading a joystick, and not the keys. */
  isSteering: boolean;
  seconds: number;
  screen: string[];
  rewind: { from: number; to: number };
}

export interface Internals {
  variables: Record<string, BasicValue>;
  timeByLine: LineTime[];
  hardware: HardwareTable[];
  printer: string;
}

export type EngineEvent =
  | { kind: "started"; started: Started }
  | { kind: "frame"; picture: Picture }
  | { kind: "status"; status: Status }
  /** Answers each request to stop. Nothing after it is of an earlier run. */
  | { kind: "stopped" }
  | { kind: "failure"; message: string };

/** What an input turned out to be. */
export interface Inspection {
  machine: string;
  catalogue: CatalogueEntry[];
  chosen: number;
  /** For the editor: the listing with its errata applied, or the program listed. */
  text: string;
  printed: string[];
  /** The rows of its document that are in no listing. */
  leftOut: ListedRow[];
  /** The checksums that were printed with it. */
  codes: CodesByNumber;
  notation?: string;
  exhibit?: string;
  errata: Erratum[];
  diagnostics: Diagnostic[];
  notes: string[];
}

/** One change to the editor's text. */
export interface Repair extends RepairPlace {
  insert: string;
  reason: string;
  isConfident: boolean;
}
