import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { TypeinError } from "../../errors.ts";
import { exportableRoms } from "../../firmware/manifest.ts";
import { CATALOGUE } from "../../node/exhibits/catalogue.generated.ts";
import { Shelf } from "../../node/exhibits/shelf.ts";
import { LOCAL_LIBRARY_FILE, type LocalLibrary } from "../../node/local-library.ts";
import { RomStore } from "../../node/roms/rom-store.ts";
import { serveFiles } from "../../node/server.ts";
import { builtFolder, romFilesOf, type SiteFiles } from "../../node/site-files.ts";
import { eachReporting, print, say } from "../messages.ts";
import type { LibraryOptions, RomOptions } from "../options.ts";

interface ServeOptions extends LibraryOptions, RomOptions {
  port?: number;
  open?: boolean;
}

async function libraryFiles(shelf: Shelf, roms: RomStore): Promise<SiteFiles> {
  const files = romFilesOf(roms.images());
  // The page holds the catalogue already.
  const exhibits = isDeepStrictEqual(shelf.exhibits, CATALOGUE)
    ? undefined
    : shelf.exhibits.map(({ programs: _servedApart, ...exhibit }) => exhibit);
  const library: LocalLibrary = { exhibits, articles: [], roms: roms.images().map(({ name }) => name) };
  for (const { name, programs = {} } of await eachReporting(shelf.exhibits, (it) => shelf.withPrograms(it))) {
    for (const [path, bytes] of Object.entries(programs)) {
      const url = `library/${encodeURIComponent(`${name}/${path}`)}`;
      library.programs = [...(library.programs ?? []), { exhibit: name, path, url }];
      files.set(url, bytes);
    }
  }
  for (const exhibit of shelf.exhibits) {
    const article = await shelf.articleOf(exhibit);
    if (!article) continue;
    const url = `library/${encodeURIComponent(exhibit.name)}`;
    library.articles.push({ exhibit: exhibit.name, file: basename(article.file), url });
    files.set(url, article.bytes);
  }
  return files.set(LOCAL_LIBRARY_FILE, JSON.stringify(library));
}

export async function serve(options: ServeOptions): Promise<void> {
  const shelf = await Shelf.open(options.library);
  const roms = new RomStore(options.roms, say);
  try {
    await roms.require(exportableRoms().map(({ name }) => name));
  } catch (error) {
    if (!(error instanceof TypeinError)) throw error;
    say(`typein: ${error.message}\nThe other machines work, and the page asks for what is missing.`);
  }
  const { url } = await serveFiles(builtFolder("web"), await libraryFiles(shelf, roms), options.port);
  print(`typein is at ${url} (Ctrl+C stops it)`);
  if (options.open) {
    const { default: open } = await import("open");
    await open(url).catch(() => say("no browser could be started: open that address yourself"));
  }
}
