import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { TypeinError, unlessRefused } from "../../errors.ts";
import { type Article, EXHIBIT_FILES, type Exhibit } from "../../exhibits/exhibit.ts";
import { fileSizesOf } from "../../exhibits/fingerprint.ts";
import { isArticleOf, LARGEST_ARTICLE } from "../../intake/exhibit/find-article.ts";
import { programsNamedBy } from "../../intake/exhibit/original.ts";
import { MAX_INPUT_BYTES } from "../../intake/limits.ts";
import { isZip, type Member, membersOf } from "../../intake/unpack/zip.ts";
import { foldersAndFilesBelow, isFolder, readBytes, readInput } from "../files.ts";
import { EXHIBITS_FOLDER, ORIGINALS_FOLDER } from "../locations.ts";
import { CATALOGUE, CATALOGUE_DIGEST } from "./catalogue.generated.ts";
import {
  isExhibitFolder,
  packagedExhibitsDigest,
  readExhibit,
  readPackagedExhibits,
  withPrograms,
} from "./exhibit-folder.ts";

const ANY_SIZE = Number.POSITIVE_INFINITY;

function isZipFile(file: string): boolean {
  return /\.zip$/i.test(file) && statSync(file).size <= MAX_INPUT_BYTES;
}

/** The file, or the members of a zip, each of which may be an article. */
async function candidatesIn(file: string): Promise<Member[]> {
  if (!isZipFile(file)) return [{ name: file, size: statSync(file).size, read: async () => readBytes(file) }];
  const members = await membersOf(readBytes(file), file);
  return members.map((member) => ({ ...member, name: `${file}/${member.name}` }));
}

/** The exhibits and the articles at hand: the packaged ones, and whatever is in the user's library folders. */
export class Shelf {
  exhibits: Exhibit[];
  /** What is wrong with each zipped exhibit that was left out. A library may hold any zip, so none stops a command. */
  readonly faults: string[] = [];
  private readonly files: string[] = [];
  private readonly folders = new Map<Exhibit, string>();
  private readonly zippedArticles = new Map<string, Article | undefined>();

  private constructor(exhibits: readonly Exhibit[]) {
    this.exhibits = [...exhibits];
  }

  static async open(libraries: readonly string[] = []): Promise<Shelf> {
    const missing = libraries.find((folder) => !isFolder(folder));
    if (missing !== undefined) throw new TypeinError("usage", `--library ${missing}: there is no such folder`);
    const isCurrent = packagedExhibitsDigest() === CATALOGUE_DIGEST;
    const shelf = new Shelf(isCurrent ? CATALOGUE : await readPackagedExhibits());
    for (const library of [...libraries, ORIGINALS_FOLDER].filter(isFolder)) {
      const { folders, files } = foldersAndFilesBelow(library, ANY_SIZE);
      shelf.files.push(...files);
      for (const file of files.filter(isZipFile)) await shelf.addZip(file);
      for (const folder of folders.filter(isExhibitFolder)) await shelf.addFolder(folder);
    }
    return shelf;
  }

  /** By its folder or its zip, which may hold the article too, or else by its name. */
  async exhibit(nameOrFolder: string): Promise<Exhibit> {
    if (isExhibitFolder(nameOrFolder)) {
      this.files.unshift(...foldersAndFilesBelow(nameOrFolder, ANY_SIZE).files);
      return this.addFolder(nameOrFolder);
    }
    const exhibit = this.exhibits.find(({ name }) => name === nameOrFolder);
    if (exhibit) return exhibit;
    if (existsSync(nameOrFolder)) {
      const zipped = !isFolder(nameOrFolder) && (await this.exhibitInZip(await readInput(nameOrFolder), nameOrFolder));
      if (zipped) return zipped;
      throw new TypeinError(
        "input",
        `${nameOrFolder}: is no exhibit, which is a folder with an exhibit.yaml, or a zip of one`,
      );
    }
    const names = this.exhibits.map(({ name }) => name).join(", ");
    const missing = `${nameOrFolder}: there is no such file or exhibit; the exhibits are ${names}`;
    throw new TypeinError("input", [missing, ...this.faults].join("\n"));
  }

  /** The exhibit that a file is, if it is one in a zip. */
  async exhibitInZip(bytes: Uint8Array, file: string): Promise<Exhibit | undefined> {
    if (!isZip(bytes)) return undefined;
    const packed = await (await import("../../intake/exhibit/packed.ts")).exhibitInZip(bytes, file);
    return packed && this.add(packed.exhibit, packed.article);
  }

  /** With the files that it names, which are not read until an exhibit is used. */
  async withPrograms(exhibit: Exhibit): Promise<Exhibit> {
    if (exhibit.programs || programsNamedBy(exhibit).length === 0) return exhibit;
    return withPrograms(exhibit, this.folders.get(exhibit) ?? join(EXHIBITS_FOLDER, exhibit.name));
  }

  /** The first file that has the exhibit's fingerprints. */
  async articleOf(exhibit: Exhibit): Promise<Article | undefined> {
    const zipped = this.zippedArticles.get(exhibit.name);
    if (zipped || exhibit.fingerprints.length === 0) return zipped;
    for (const file of this.files) {
      // A file that cannot be read is not the article.
      for (const { name, size, read } of (await candidatesIn(file).catch(unlessRefused)) ?? []) {
        if (size > LARGEST_ARTICLE && !fileSizesOf(exhibit).includes(size)) continue;
        const bytes = await read().catch(unlessRefused);
        if (bytes && (await isArticleOf(exhibit, { file: name, bytes }))) return { file: name, bytes };
      }
    }
    return undefined;
  }

  private async addZip(file: string): Promise<void> {
    try {
      const bytes = readBytes(file);
      // A zip's names are stored as plain text, so most zips need not be opened.
      if (Buffer.from(bytes.buffer).includes(EXHIBIT_FILES.description)) await this.exhibitInZip(bytes, file);
    } catch (error) {
      if (!(error instanceof TypeinError)) throw error;
      this.faults.push(error.message);
    }
  }

  private async addFolder(folder: string): Promise<Exhibit> {
    const exhibit = await readExhibit(folder);
    this.folders.set(exhibit, folder);
    return this.add(exhibit);
  }

  /** The user's exhibit takes the place of a packaged one of the same name. */
  private add(exhibit: Exhibit, zippedArticle?: Article): Exhibit {
    this.zippedArticles.set(exhibit.name, zippedArticle);
    this.exhibits = [...this.exhibits.filter(({ name }) => name !== exhibit.name), exhibit];
    return exhibit;
  }
}
