import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import { TypeinError } from "../../errors.ts";
import { EXHIBIT_FILES, type Exhibit } from "../../exhibits/exhibit.ts";
import type { ExhibitFiles, TextFile } from "../../exhibits/exhibit-files.ts";
import { programsNamedBy } from "../../intake/exhibit/original.ts";
import { readInput, readText, realPath, sha256 } from "../files.ts";
import { EXHIBITS_FOLDER } from "../locations.ts";

export function isExhibitFolder(folder: string): boolean {
  return existsSync(join(folder, EXHIBIT_FILES.description));
}

/** `label` is what messages call the folder. */
function filesOf(folder: string, label: string): ExhibitFiles {
  const read = (name: string): TextFile => ({ file: join(label, name), text: readText(join(folder, name)) });
  const readIfThere = (name: string): TextFile | undefined => (existsSync(join(folder, name)) ? read(name) : undefined);
  return {
    description: read(EXHIBIT_FILES.description),
    errata: readIfThere(EXHIBIT_FILES.errata),
    claims: readIfThere(EXHIBIT_FILES.claims),
    reconstruction: readIfThere(EXHIBIT_FILES.reconstruction),
  };
}

export async function readExhibit(folder: string, label = folder): Promise<Exhibit> {
  // The YAML parser and the schemas take longer to load than a short listing takes to run.
  const { parseExhibit } = await import("../../exhibits/exhibit-files.ts");
  return parseExhibit(basename(resolve(folder)), filesOf(folder, label));
}

/** The exhibit with those of the files that it names that are there. No link may lead out of its folder. */
export async function withPrograms(exhibit: Exhibit, folder: string): Promise<Exhibit> {
  const programs: [string, Uint8Array][] = [];
  for (const name of programsNamedBy(exhibit)) {
    const path = join(folder, name);
    if (!existsSync(path) || !statSync(path).isFile()) continue;
    if (!realPath(path).startsWith(join(realPath(folder), sep))) {
      const problem = `"${name}" is a link that leads out of the exhibit's folder: copy the file there`;
      throw new TypeinError("input", `${join(folder, EXHIBIT_FILES.description)}: program: ${problem}`);
    }
    programs.push([name, await readInput(path)]);
  }
  return { ...exhibit, folder: folder.replace(/[/\\]+$/, ""), programs: Object.fromEntries(programs) };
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
