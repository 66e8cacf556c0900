import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { READER_ASSETS, READER_FOLDER } from "../reader/assets.ts";
import { PACKAGE_ROOT } from "./locations.ts";

/** A checkout has each file at its source. An installed package has the app's copies. */
export function loadReaderAsset(name: string): Promise<Uint8Array> {
  if (!existsSync(join(PACKAGE_ROOT, "src"))) return readFile(join(PACKAGE_ROOT, "dist", "web", READER_FOLDER, name));
  return readFile(createRequire(join(PACKAGE_ROOT, "package.json")).resolve(READER_ASSETS[name]));
}
