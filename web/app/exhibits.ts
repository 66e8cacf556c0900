import { signal } from "@preact/signals";
import type { Exhibit } from "../../src/exhibits/exhibit.ts";
import { CATALOGUE } from "../../src/node/exhibits/catalogue.generated.ts";
import { LOCAL_LIBRARY_FILE, type LocalLibrary } from "../../src/node/local-library.ts";
import type { Article } from "../../src/verify/trial.ts";
import type { InputFile } from "../player/protocol.ts";
import { articles } from "./store/library.ts";
import type { StoredArticle } from "./store/records.ts";

export const SITE = new URL(".", document.baseURI);

export const exhibits = signal<readonly Exhibit[]>(CATALOGUE);
/** From the `--library` folders of `typein serve`. */
export const servedArticles = signal<StoredArticle[]>([]);
export const servedRoms = signal<string[] | undefined>(undefined);

/** Offline, or on a site without the file, there is simply nothing more to be had. */
async function fetchIfThere(path: string): Promise<Response | undefined> {
  const response = await fetch(new URL(path, SITE)).catch(() => undefined);
  return response?.status === 200 ? response : undefined;
}

export async function loadExhibits(): Promise<void> {
  const library: LocalLibrary | undefined = await (await fetchIfThere(LOCAL_LIBRARY_FILE))
    ?.json()
    .catch(() => undefined);
  if (!library) return;
  exhibits.value = library.exhibits ?? CATALOGUE;
  servedRoms.value = library.roms;
  const fetched = library.articles.map(async ({ exhibit, file, url }) => {
    const response = await fetchIfThere(url);
    return response ? [{ exhibit, file, bytes: new Uint8Array(await response.arrayBuffer()) }] : [];
  });
  servedArticles.value = (await Promise.all(fetched)).flat();
}

/** The user's copy of the article, if it prints a listing. */
export function originalOf({ name, printsListing }: Exhibit): Article | undefined {
  return printsListing
    ? (articles.find(name) ?? servedArticles.value.find(({ exhibit }) => exhibit === name))
    : undefined;
}

export function originalInput(exhibit: Exhibit, { file, bytes }: Article, fixBugs = false): InputFile {
  return { file, bytes, machine: exhibit.machine, exhibits: [exhibit], fixBugs };
}

export function reconstructionInput({ name, machine, reconstruction }: Exhibit): InputFile | undefined {
  return reconstruction === undefined
    ? undefined
    : { file: name, machine, bytes: new TextEncoder().encode(reconstruction) };
}
