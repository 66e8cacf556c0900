import { existsSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Exhibit } from "../../exhibits/exhibit.ts";
import type { ExhibitFiles, TextFile } from "../../exhibits/exhibit-files.ts";
import { readText, sha256 } from "../files.ts";
import { EXHIBITS_FOLDER } from "../locations.ts";

const FILE_NAMES = {
  description: "exhibit.yaml",
  errata: "errata.yaml",
  claims: "claims.yaml",
  reconstruction: "reconstruction.bas",
} as const;

export function isExhibitFolder(folder: string): boolean {
  return existsSync(join(folder, FILE_NAMES.description));
}

/** `label` is what messages call the folder. */
function filesOf(folder: string, label: string): ExhibitFiles {
  const read = (name: string): TextFile => ({ file: join(label, name), text: readText(join(folder, name)) });
  const readIfThere = (name: string): TextFile | undefined => (existsSync(join(folder, name)) ? read(name) : undefined);
  return {
    description: read(FILE_NAMES.description),
    errata: readIfThere(FILE_NAMES.errata),
    claims: readIfThere(FILE_NAMES.claims),
    reconstruction: readIfThere(FILE_NAMES.reconstruction),
  };
}

export async function readExhibit(folder: string, label = folder): Promise<Exhibit> {
  // The YAML parser and the schemas take longer to load than a short listing takes to run.
  const { parseExhibit } = await import("../../exhibits/exhibit-files.ts");
  return parseExhibit(basename(resolve(folder)), filesOf(folder, label));
}

function packagedNames(): string[] {
  return readdirSync(EXHIBITS_FOLDER)
    .sort()
    .filter((name) => isExhibitFolder(join(EXHIBITS_FOLDER, name)));
}

export function readPackagedExhibits(): Promise<Exhibit[]> {
  return Promise.all(
    packagedNames().map((name) => readExhibit(join(EXHIBITS_FOLDER, name), join("basic-listings", name))),
  );
}

/** Changes whenever a file of `basic-listings/` does. */
export function packagedExhibitsDigest(): string {
  return sha256(JSON.stringify(packagedNames().map((name) => filesOf(join(EXHIBITS_FOLDER, name), name))));
}
