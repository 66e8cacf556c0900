import type { Erratum } from "../exhibits/erratum.ts";
import type { Doubt } from "../intake/picture/reading.ts";
import type { BasicState } from "../machines/machine.ts";

/** Of `item.json` and of the entries of `index.json`. */
export const ARCHIVE_VERSION = 1;

export type Outcome = BasicState | "syntax" | "not-basic" | "unreadable";

export interface Checksums {
  size: number;
  sha256: string;
  sha1: string;
  md5: string;
  crc32: string;
}

export type FileRole = "source" | "listing" | "errata" | "screenshot" | "image";

export interface ItemFile extends Checksums {
  /** From the item's folder. */
  path: string;
  role: FileRole;
  /** Made here from the source, and so never to be taken for an original dump. */
  rebuilt: boolean;
}

/** How a file, or one program in it, turned out. */
export interface Result {
  machine: string | null;
  outcome: Outcome;
  /** The BASIC line reached, or the first one at fault. */
  line: number | null;
  /** BASIC's report, or why the program could not be run. */
  message: string | null;
  /** Set where it was damaged, and what was left of it was taken. The notes say what is lost or in doubt. */
  salvaged?: true;
}

export interface ProgramRecord extends Result {
  /** What `--file` takes. */
  number: number;
  name: string;
  /** Where the listing fits other machines as well as the one that was taken. */
  alsoFits?: string[];
  /** Where it was read from pictures or a PDF: its pages, from 1, and each place that may say something else. */
  pages?: number[];
  doubts?: (Doubt & { line: number | null; text: string })[];
  seconds: number;
  firmware: { name: string; sha256: string }[];
  errata: Erratum[];
  notes: string[];
  screenshot: string | null;
  /** The file that the gallery's player loads, and which of its programs. */
  plays: { path: string; file?: number } | null;
  files: string[];
}

/** Whatever besides the source decides an item's bytes. An item made under other settings is made again. */
export interface Settings {
  seconds: number;
  seed: number;
  errata: boolean;
  fixBugs: boolean;
  machine?: string;
  video?: "pal" | "ntsc";
  ramKb?: number;
  notation?: string;
  encoding?: string;
  /** Absent for the firmware's own. */
  pace?: "period";
}

export interface Description {
  title: string;
  creator: string | null;
  date: string | null;
}

/** `item.json`. Its own result is its first program's, and its checksums are the source's. */
export interface Item extends Result, Description, Partial<Checksums> {
  version: number;
  id: string;
  /** The source's path below the collection's folder. */
  origin: string;
  firmware: ProgramRecord["firmware"];
  tool: { name: string; version: string };
  settings: Settings;
  programs: ProgramRecord[];
  files: ItemFile[];
}

/** A bag's payload must lie in `data/`; keeping items there always lets any archive become a bag in place. */
export const ITEMS_FOLDER = "data";

export function itemPath(id: string, path: string): string {
  return `${ITEMS_FOLDER}/${id}/${path}`;
}
