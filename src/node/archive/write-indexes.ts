import { existsSync } from "node:fs";
import { join } from "node:path";
import { GALLERY, GALLERY_ASSETS } from "../../archive/gallery.ts";
import { INTERNET_ARCHIVE_UPLOAD, type IndexFile, JSON_INDEX, SPREADSHEET } from "../../archive/indexes.ts";
import { writeAtomically } from "../files.ts";
import { bearsMark, filesThatDiffer } from "../own-files.ts";
import { playerFiles, type SiteFiles, TERMS_FILE } from "../site-files.ts";
import { readItem } from "./item-folder.ts";
import { writeInPieces } from "./piecewise-file.ts";

const INDEXES = [JSON_INDEX, SPREADSHEET, INTERNET_ARCHIVE_UPLOAD, GALLERY];

function assetsOf(romFiles: SiteFiles): SiteFiles {
  return new Map([...playerFiles(), ...romFiles, ...Object.entries(GALLERY_ASSETS)]);
}

/** The files that `writeIndexes` would write over, and that no earlier run wrote. */
export function foreignIndexes(archive: string, romFiles: SiteFiles): string[] {
  const isOurs = ({ name, mark }: IndexFile): boolean => bearsMark(join(archive, name), mark);
  const indexes = INDEXES.filter((index) => existsSync(join(archive, index.name)) && !isOurs(index));
  // The terms change as firmware is fetched.
  const assets = INDEXES.some(isOurs)
    ? []
    : filesThatDiffer(archive, assetsOf(romFiles)).filter((name) => name !== TERMS_FILE);
  return [...indexes.map(({ name }) => name), ...assets];
}

/** Writes the indexes, the gallery and what it needs to play, and returns their names. */
export function writeIndexes(archive: string, drafts: string, ids: readonly string[], romFiles: SiteFiles): string[] {
  const assets = assetsOf(romFiles);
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
