/** What the browser's library holds. These are stored formats: see docs/formats.md before changing one. */
import type { RomImage } from "../../../src/firmware/firmware.ts";

export const LIBRARY_VERSION = 1;

export interface StoredListing {
  id: string;
  name: string;
  machine: string;
  text: string;
  notation?: string;
  /** The file that it came from, never changed. It is what runs until the text is edited. */
  original?: { file: string; bytes: Uint8Array; choice?: string };
  isEdited: boolean;
  /** Milliseconds since 1970. */
  changedAt: number;
}

export interface StoredArticle {
  exhibit: string;
  file: string;
  bytes: Uint8Array;
}

export interface LibraryContents {
  listings: StoredListing[];
  articles: StoredArticle[];
  roms: RomImage[];
}
