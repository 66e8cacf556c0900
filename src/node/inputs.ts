import { existsSync } from "node:fs";
import { basename, parse, resolve } from "node:path";
import { TypeinError } from "../errors.ts";
import type { Exhibit } from "../exhibits/exhibit.ts";
import { isExhibitFolder } from "./exhibits/exhibit-folder.ts";
import type { Shelf } from "./exhibits/shelf.ts";
import { isFolder, readInput } from "./files.ts";
import { packFolder } from "./given-files.ts";
import type { ReadingWatcher } from "./recordings.ts";

export interface Input {
  file: string;
  /** What its outputs are named after. */
  stem: string;
  bytes: Uint8Array;
  /** Of a folder, its files. */
  paths?: string[];
  /** The rest is set where an exhibit was named. */
  machine?: string;
  exhibits?: Exhibit[];
  note?: string;
}

export const HOW_TO_SUPPLY = "put it in basic-listings/originals/, or name its folder with --library";

async function exhibitInput(exhibit: Exhibit, shelf: Shelf, wantsReconstruction: boolean): Promise<Input> {
  const { name, title, machine, reconstruction, printsListing } = exhibit;
  const original = printsListing && !wantsReconstruction ? await shelf.articleOf(exhibit) : undefined;
  if (original) return { ...original, stem: name, machine, exhibits: [exhibit] };
  if (reconstruction === undefined) {
    throw new TypeinError("input", `${name}: has no reconstruction, and its article is not at hand: ${HOW_TO_SUPPLY}`);
  }
  const advice = printsListing && !wantsReconstruction ? `; to run the original article, ${HOW_TO_SUPPLY}` : "";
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
  { reconstruction = false, watch }: { reconstruction?: boolean; watch?: ReadingWatcher } = {},
): Promise<Input> {
  if (existsSync(name) && !isFolder(name))
    return { file: name, stem: parse(name).name, bytes: await readInput(name, undefined, watch) };
  if (isFolder(name) && !isExhibitFolder(name) && !shelf.exhibits.some((exhibit) => exhibit.name === name)) {
    return { file: name.replace(/(?<=.)[/\\]+$/, ""), stem: basename(resolve(name)), ...(await packFolder(name)) };
  }
  return exhibitInput(await shelf.exhibit(name), shelf, reconstruction);
}
