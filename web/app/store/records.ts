/** What the browser's library holds. These are stored formats: see docs/formats.md before changing one. */
import type { RomImage } from "../../../src/firmware/firmware.ts";
import type { PackedMedium } from "../../player/protocol.ts";
import type { Proof } from "../proof/proof.ts";

export const LIBRARY_VERSION = 2;

/** A file whose bytes are stored once, under their hash, however many listings have it. */
export interface FileRef {
  file: string;
  sha256: string;
}

/** Bytes by their SHA-256. */
export type FileContents = Map<string, Uint8Array>;

export interface StoredListing {
  id: string;
  name: string;
  machine: string;
  text: string;
  notation?: string;
  /** The file that it came from, never changed, and how it was opened. */
  original?: FileRef & { choice?: string; salvage?: boolean; encoding?: string };
  /** Its tape or disk, once that differs from the original's in more than this program. Bytes are given by their hash. */
  medium?: PackedMedium<string>;
  /** The pictures and PDFs that it was read from, in order. */
  pages?: FileRef[];
  proof?: Proof;
  /** Whether the text takes the place of the program on the medium. */
  isEdited: boolean;
  /** Milliseconds since 1970. */
  changedAt: number;
}

export interface StoredArticle {
  exhibit: string;
  file: string;
  bytes: Uint8Array;
}

/** An exhibit that the user made. */
export interface StoredExhibit {
  name: string;
  /** The text of each file of its folder, by name. */
  files: Record<string, string>;
  /** The files of its folder that are not text, such as a tape. */
  attachments?: FileRef[];
  changedAt: number;
}

/** Something deleted or replaced, which can still be put back. */
export interface DeletedRecord {
  id: string;
  store: string;
  title: string;
  record: object;
  deletedAt: number;
}

export interface LibraryContents {
  listings: StoredListing[];
  articles: StoredArticle[];
  exhibits: StoredExhibit[];
  roms: RomImage[];
  files: FileContents;
}

/** The hashes of the files that a record of any kind needs. */
export function hashesIn(record: object): string[] {
  const { original, medium, pages = [], attachments = [] } = record as Partial<StoredListing & StoredExhibit>;
  const refs = [...pages, ...attachments, ...(original ? [original] : [])];
  const onMedium = [medium?.image?.bytes, ...(medium?.files ?? []).map(({ content }) => content)];
  return [...refs.map(({ sha256 }) => sha256), ...onMedium.filter((hash) => hash !== undefined)];
}
