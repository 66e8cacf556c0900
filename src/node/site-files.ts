import { readdirSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { TypeinError } from "../errors.ts";
import type { RomImage } from "../firmware/firmware.ts";
import { exportableRoms, termsOf } from "../firmware/manifest.ts";
import { isFolder, readBytes } from "./files.ts";
import { PACKAGE_ROOT } from "./locations.ts";

/** By path from the site's root. */
export type SiteFiles = Map<string, Uint8Array | string>;

export function builtFolder(name: "web" | "embed"): string {
  const folder = join(PACKAGE_ROOT, "dist", name);
  if (!isFolder(folder)) throw new TypeinError("usage", `${folder} is missing: run "npm run build"`);
  return folder;
}

export const TERMS_FILE = "roms/TERMS.txt";

function builtFiles(name: "web" | "embed"): SiteFiles {
  const folder = builtFolder(name);
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name)).sort();
  return new Map(paths.map((path) => [relative(folder, path).replaceAll(sep, "/"), readBytes(path)]));
}

/** The `<type-in>` element. */
export function playerFiles(): SiteFiles {
  return builtFiles("embed");
}

/** The app, which holds the element too. */
export function appFiles(): SiteFiles {
  return builtFiles("web");
}

export function romFilesOf(images: readonly RomImage[]): SiteFiles {
  return new Map(images.map(({ name, bytes }) => [`roms/${name}.rom`, bytes]));
}

/** Those of the images that may be handed on, with their terms. Atari's own and the user's custom ones stay behind. */
export function exportedRoms(images: readonly RomImage[]): { files: SiteFiles; terms: string } {
  const roms = exportableRoms().filter(({ name }) => images.some((image) => image.name === name));
  const terms = roms.map((rom) => `roms/${rom.name}.rom (${rom.title}): ${termsOf(rom)}`).join("\n");
  const files = romFilesOf(roms.flatMap(({ name }) => images.find((image) => image.name === name) ?? []));
  return { files: files.set(TERMS_FILE, `${terms}\n`), terms };
}
