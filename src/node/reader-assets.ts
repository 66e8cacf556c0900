import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { READER_ASSETS } from "../reader/assets.ts";
import { PACKAGE_ROOT } from "./locations.ts";

export function loadReaderAsset(name: string): Promise<Uint8Array> {
  return readFile(createRequire(join(PACKAGE_ROOT, "package.json")).resolve(READER_ASSETS[name]));
}
