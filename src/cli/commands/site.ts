import { readdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { TypeinError } from "../../errors.ts";
import { exportableRoms } from "../../firmware/manifest.ts";
import { readText, unwritable, writeAtomically } from "../../node/files.ts";
import { LOCAL_LIBRARY_FILE, type LocalLibrary } from "../../node/local-library.ts";
import { bearsMark, filesThatDiffer, refuseToOverwrite } from "../../node/own-files.ts";
import { RomStore } from "../../node/roms/rom-store.ts";
import { appFiles, exportedRoms, type SiteFiles, TERMS_FILE } from "../../node/site-files.ts";
import { counted, print, reportFailure, say } from "../messages.ts";

const FRONT_PAGE_MARK = /<meta name="description" content="1980s magazine BASIC[^>]*>\s*<title>typein<\/title>/;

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

/** An earlier export's terms list the images that it wrote. Any others are the user's own. */
function removeExportedRoms(output: string): void {
  const terms = join(output, TERMS_FILE);
  if (!bearsMark(terms, /^roms\/[\w.-]+\.rom \(/)) return;
  const names = readText(terms).match(/^roms\/[\w.-]+\.rom(?= \()/gm) ?? [];
  try {
    for (const name of [...names, TERMS_FILE]) rmSync(join(output, name), { force: true });
    const left = readdirSync(dirname(terms));
    if (left.length === 0) rmdirSync(dirname(terms));
    const others = left.length > 0 ? `; ${dirname(terms)} still holds ${left.join(", ")}, which it did not write` : "";
    say(`removed ${counted(names.length, "ROM")} that an earlier export wrote${others}`);
  } catch (error) {
    throw unwritable(dirname(terms), error);
  }
}

export async function site({ output, roms }: { output: string; roms?: string | false }): Promise<void> {
  const library: LocalLibrary = { articles: [] };
  const romFiles = roms === false ? [] : await romsForSite(new RomStore(roms, say));
  const files = new Map([...appFiles(), ...romFiles, [LOCAL_LIBRARY_FILE, JSON.stringify(library)]]);
  const isExport = bearsMark(join(output, "index.html"), FRONT_PAGE_MARK);
  refuseToOverwrite(output, isExport ? [] : filesThatDiffer(output, files), "site");
  if (roms === false) removeExportedRoms(output);
  for (const [path, content] of files) writeAtomically(join(output, path), content);
  say(`wrote ${files.size} files to ${output}`);
}
