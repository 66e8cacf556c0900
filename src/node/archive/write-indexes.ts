import { join } from "node:path";
import { GALLERY, GALLERY_ASSETS } from "../../archive/gallery.ts";
import { INTERNET_ARCHIVE_UPLOAD, JSON_INDEX, SPREADSHEET } from "../../archive/indexes.ts";
import { writeAtomically } from "../files.ts";
import { playerFiles, type SiteFiles } from "../site-files.ts";
import { readItem } from "./item-folder.ts";
import { writeInPieces } from "./piecewise-file.ts";

const INDEXES = [JSON_INDEX, SPREADSHEET, INTERNET_ARCHIVE_UPLOAD, GALLERY];

/** Writes the indexes, the gallery and what it needs to play, and returns their names. */
export function writeIndexes(archive: string, drafts: string, ids: readonly string[], romFiles: SiteFiles): string[] {
  const assets = new Map([...playerFiles(), ...romFiles, ...Object.entries(GALLERY_ASSETS)]);
  for (const [name, content] of assets) writeAtomically(join(archive, name), content, drafts);
  for (const index of INDEXES) {
    writeInPieces(join(archive, index.name), drafts, (append) => {
      append(index.head);
      for (const [position, id] of ids.entries()) append(index.rows(readItem(archive, id), position));
      append(index.tail);
    });
  }
  return [...assets.keys(), ...INDEXES.map(({ name }) => name)];
}
