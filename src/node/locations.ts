import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

/** Found by looking upwards, since this code runs both from `src/` and from a bundle in `dist/`. */
function findPackageRoot(folder: string): string {
  if (existsSync(join(folder, "roms", "manifest.json")) || dirname(folder) === folder) return folder;
  return findPackageRoot(dirname(folder));
}

export const PACKAGE_ROOT = findPackageRoot(import.meta.dirname);
export const EXHIBITS_FOLDER = join(PACKAGE_ROOT, "basic-listings");
export const ORIGINALS_FOLDER = join(EXHIBITS_FOLDER, "originals");

function userCacheFolder(): string {
  if (process.env.XDG_CACHE_HOME) return process.env.XDG_CACHE_HOME;
  if (process.platform === "win32") return process.env.LOCALAPPDATA ?? join(homedir(), "AppData", "Local");
  return process.platform === "darwin" ? join(homedir(), "Library", "Caches") : join(homedir(), ".cache");
}

/** A checkout keeps its ROMs in `roms/`. An installed package may be read-only or replaced, so it uses the cache. */
export function defaultRomFolder(): string {
  if (process.env.TYPEIN_ROMS) return process.env.TYPEIN_ROMS;
  const isCheckout = existsSync(join(PACKAGE_ROOT, "tokenizers"));
  return isCheckout ? join(PACKAGE_ROOT, "roms") : join(userCacheFolder(), "typein", "roms");
}
