/** Files and folders of the host's, for a program's tape or disk. */

import { relative } from "node:path";
import { TypeinError } from "../errors.ts";
import { checkSize, MAX_INPUT_BYTES, MAX_ZIP_MEMBERS } from "../intake/limits.ts";
import type { GivenFile } from "../intake/source.ts";
import { foldersAndFilesBelow, isFolder, readInput } from "./files.ts";

/** Each file that is named, and those in each folder, which are left out if they cannot be used. */
export async function readGivenFiles(paths: readonly string[]): Promise<GivenFile[]> {
  const files: GivenFile[] = [];
  let size = 0;
  for (const path of paths) {
    const isOptional = isFolder(path);
    const names = isOptional ? foldersAndFilesBelow(path, Number.POSITIVE_INFINITY).files : [path];
    if (files.length + names.length > MAX_ZIP_MEMBERS) {
      const advice = '"typein archive" takes whole collections';
      throw new TypeinError("input", `${path}: there are over ${MAX_ZIP_MEMBERS} files, which is the limit; ${advice}`);
    }
    for (const name of names) {
      const bytes = await readInput(name);
      size += bytes.length;
      checkSize(`${path}: the files come to over`, size, MAX_INPUT_BYTES);
      files.push({ name, bytes, isOptional });
    }
  }
  return files;
}

/** A folder as a zip, the form in which every layer below takes several files as one input. */
export async function packFolder(folder: string): Promise<{ bytes: Uint8Array; paths: string[] }> {
  const files = await readGivenFiles([folder]);
  if (files.length === 0) throw new TypeinError("input", `${folder}: the folder is empty`);
  const { zipSync } = await import("fflate");
  const members = files.map(({ name, bytes }) => [relative(folder, name).replaceAll("\\", "/"), bytes]);
  return { bytes: zipSync(Object.fromEntries(members), { level: 0 }), paths: files.map(({ name }) => name) };
}
