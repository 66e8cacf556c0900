import { computed, signal } from "@preact/signals";
import type { Exhibit } from "../../src/exhibits/exhibit.ts";
import { needsArticle, originalFrom } from "../../src/intake/exhibit/original.ts";
import { CATALOGUE_WITHOUT_CLAIMS } from "../../src/node/exhibits/unclaimed.generated.ts";
import { LOCAL_LIBRARY_FILE, type LocalLibrary } from "../../src/node/local-library.ts";
import type { Article } from "../../src/verify/trial.ts";
import type { InputFile } from "../player/protocol.ts";
import { articles } from "./store/library.ts";
import type { StoredArticle } from "./store/records.ts";

export const SITE = new URL(".", document.baseURI);

const siteExhibits = signal<readonly Exhibit[]>(CATALOGUE_WITHOUT_CLAIMS);
/** Those in the browser's library. */
export const ownExhibits = signal<readonly Exhibit[]>([]);
/** The user's exhibit takes the place of the site's of the same name. */
export const exhibits = computed<readonly Exhibit[]>(() => [
  ...siteExhibits.value.filter(({ name }) => !ownExhibits.value.some((own) => own.name === name)),
  ...ownExhibits.value,
]);
/** From the `--library` folders of `typein serve`. */
const servedArticles = signal<StoredArticle[]>([]);
export const servedRoms = signal<string[] | undefined>(undefined);

/** Offline, or on a site without the file, there is simply nothing more to be had. */
async function fetchIfThere(path: string): Promise<Response | undefined> {
  const response = await fetch(new URL(path, SITE)).catch(() => undefined);
  return response?.status === 200 ? response : undefined;
}

async function bytesIfThere(path: string): Promise<Uint8Array | undefined> {
  const response = await fetchIfThere(path);
  return response && new Uint8Array(await response.arrayBuffer());
}

async function withServedPrograms(exhibit: Exhibit, { programs = [] }: LocalLibrary): Promise<Exhibit> {
  const fetched: [string, Uint8Array][] = [];
  for (const { path, url } of programs.filter((program) => program.exhibit === exhibit.name)) {
    const bytes = await bytesIfThere(url);
    if (bytes) fetched.push([path, bytes]);
  }
  return fetched.length > 0 ? { ...exhibit, programs: Object.fromEntries(fetched) } : exhibit;
}

export async function loadExhibits(): Promise<void> {
  const library: LocalLibrary | undefined = await (await fetchIfThere(LOCAL_LIBRARY_FILE))
    ?.json()
    .catch(() => undefined);
  if (!library) return;
  servedRoms.value = library.roms;
  siteExhibits.value = await Promise.all(
    (library.exhibits ?? CATALOGUE_WITHOUT_CLAIMS).map((it) => withServedPrograms(it, library)),
  );
  const fetched = library.articles.map(async ({ exhibit, file, url }) => {
    const bytes = await bytesIfThere(url);
    return bytes ? [{ exhibit, file, bytes }] : [];
  });
  servedArticles.value = (await Promise.all(fetched)).flat();
}

/** The user's copy of the article. */
export function articleOf({ name }: Exhibit): Article | undefined {
  return articles.find(name) ?? servedArticles.value.find(({ exhibit }) => exhibit === name);
}

/** The exhibit's original, if it has one and all that it is made of is at hand. */
export function originalOf(exhibit: Exhibit, article = articleOf(exhibit)): InputFile | undefined {
  const original = originalFrom(exhibit, needsArticle(exhibit) ? article : undefined);
  return original && { ...original, site: SITE.href };
}

export function reconstructionInput({ name, machine, reconstruction }: Exhibit): InputFile | undefined {
  return reconstruction === undefined
    ? undefined
    : { file: name, machine, bytes: new TextEncoder().encode(reconstruction) };
}
