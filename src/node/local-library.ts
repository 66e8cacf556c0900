import type { Exhibit } from "../exhibits/exhibit.ts";

export const LOCAL_LIBRARY_FILE = "library.json";

/** What `serve` tells the page about the user's own folders. An exported site has an empty one. */
export interface LocalLibrary {
  /** In place of the page's own catalogue. */
  exhibits?: Exhibit[];
  articles: { exhibit: string; file: string; url: string }[];
  /** The files that exhibits name with `program`. */
  programs?: { exhibit: string; path: string; url: string }[];
  /** The images in `roms/`. Without the list, the page tries the published ones. */
  roms?: string[];
}
