import { join } from "node:path";
import { TypeinError } from "../../errors.ts";
import { exportableRoms } from "../../firmware/manifest.ts";
import { writeAtomically } from "../../node/files.ts";
import { LOCAL_LIBRARY_FILE, type LocalLibrary } from "../../node/local-library.ts";
import { RomStore } from "../../node/roms/rom-store.ts";
import { appFiles, exportedRoms, type SiteFiles } from "../../node/site-files.ts";
import { print, reportFailure, say } from "../messages.ts";

/** The images that cannot be had are reported; the site still runs the other machines. */
async function romsForSite(store: RomStore): Promise<SiteFiles> {
  try {
    await store.require(exportableRoms().map(({ name }) => name));
  } catch (error) {
    if (!(error instanceof TypeinError)) throw error;
    reportFailure(error);
  }
  const { files, terms } = exportedRoms(store.images());
  if (terms) print(`The site holds these ROMs, under these terms:\n${terms}`);
  return files;
}

export async function site({ output, roms }: { output: string; roms?: string | false }): Promise<void> {
  const library: LocalLibrary = { articles: [] };
  const romFiles = roms === false ? [] : await romsForSite(new RomStore(roms, say));
  const files = new Map([...appFiles(), ...romFiles, [LOCAL_LIBRARY_FILE, JSON.stringify(library)]]);
  for (const [path, content] of files) writeAtomically(join(output, path), content);
  say(`wrote ${files.size} files to ${output}`);
}
