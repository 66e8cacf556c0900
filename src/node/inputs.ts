import { existsSync } from "node:fs";
import { basename, parse, resolve } from "node:path";
import { TypeinError } from "../errors.ts";
import type { Exhibit } from "../exhibits/exhibit.ts";
import { needsArticle, type Original, originalFrom, requirePrograms } from "../intake/exhibit/original.ts";
import { isExhibitFolder } from "./exhibits/exhibit-folder.ts";
import type { Shelf } from "./exhibits/shelf.ts";
import { isFolder, readInput } from "./files.ts";
import { packFolder } from "./given-files.ts";
import type { ReadingWatcher } from "./recordings.ts";

/** The fields of `Original` are set where an exhibit was named. */
export interface Input extends Original {
  /** What its outputs are named after. */
  stem: string;
  /** Of a folder, its files. */
  paths?: string[];
  /** The file that it is in, where an exhibit came zipped. */
  zip?: string;
  note?: string;
}

export const HOW_TO_SUPPLY = "put it in basic-listings/originals/, or name its folder with --library";

async function exhibitInput(shelved: Exhibit, shelf: Shelf, wantsReconstruction: boolean): Promise<Input> {
  const { name, title, machine, reconstruction } = shelved;
  const wantsOriginal = !wantsReconstruction && (shelved.printsListing || shelved.program !== undefined);
  if (wantsOriginal) {
    const exhibit = await shelf.withPrograms(shelved);
    requirePrograms(exhibit);
    const original = originalFrom(exhibit, needsArticle(exhibit) ? await shelf.articleOf(exhibit) : undefined);
    if (original) return { ...original, stem: name };
  }
  if (reconstruction === undefined) {
    throw new TypeinError("input", `${name}: has no reconstruction, and its article is not at hand: ${HOW_TO_SUPPLY}`);
  }
  const advice = wantsOriginal ? `; to run the original article, ${HOW_TO_SUPPLY}` : "";
  return {
    file: `${name}/reconstruction.bas`,
    stem: name,
    bytes: new TextEncoder().encode(reconstruction),
    machine,
    exhibits: [],
    note: `this is a reconstruction of ${title}, written from the article's prose${advice}`,
  };
}

/** A file comes before an exhibit of the same name. An exhibit gives its original if that is on the shelf. */
export async function resolveInput(
  name: string,
  shelf: Shelf,
  { reconstruction = false, file, watch }: { reconstruction?: boolean; file?: string; watch?: ReadingWatcher } = {},
): Promise<Input> {
  if (existsSync(name) && !isFolder(name)) {
    const bytes = await readInput(name, undefined, watch);
    // `file` chooses among a zip's members, whatever they are.
    const zipped = file === undefined ? await shelf.exhibitInZip(bytes, name) : undefined;
    if (zipped) return { ...(await exhibitInput(zipped, shelf, reconstruction)), zip: name };
    return { file: name, stem: parse(name).name, bytes };
  }
  if (isFolder(name) && !isExhibitFolder(name) && !shelf.exhibits.some((exhibit) => exhibit.name === name)) {
    return { file: name.replace(/(?<=.)[/\\]+$/, ""), stem: basename(resolve(name)), ...(await packFolder(name)) };
  }
  return exhibitInput(await shelf.exhibit(name), shelf, reconstruction);
}
