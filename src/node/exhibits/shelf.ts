import { TypeinError } from "../../errors.ts";
import type { Exhibit } from "../../exhibits/exhibit.ts";
import { recogniseArticle } from "../../exhibits/fingerprint.ts";
import { documentText } from "../../intake/document/article-text.ts";
import type { Article } from "../../verify/trial.ts";
import { foldersAndFilesBelow, isFolder, readBytes } from "../files.ts";
import { ORIGINALS_FOLDER } from "../locations.ts";
import { CATALOGUE, CATALOGUE_DIGEST } from "./catalogue.generated.ts";
import { isExhibitFolder, packagedExhibitsDigest, readExhibit, readPackagedExhibits } from "./exhibit-folder.ts";

/** A saved web page is far smaller; anything larger in a library is a scan or an image, and is not read. */
const LARGEST_ARTICLE = 4 << 20;

/** The exhibits and the articles at hand: the packaged ones, and whatever is in the user's library folders. */
export class Shelf {
  exhibits: Exhibit[];
  private readonly files: string[] = [];

  private constructor(exhibits: readonly Exhibit[]) {
    this.exhibits = [...exhibits];
  }

  static async open(libraries: readonly string[] = []): Promise<Shelf> {
    const missing = libraries.find((folder) => !isFolder(folder));
    if (missing !== undefined) throw new TypeinError("usage", `--library ${missing}: there is no such folder`);
    const isCurrent = packagedExhibitsDigest() === CATALOGUE_DIGEST;
    const shelf = new Shelf(isCurrent ? CATALOGUE : await readPackagedExhibits());
    for (const library of [...libraries, ORIGINALS_FOLDER].filter(isFolder)) {
      const { folders, files } = foldersAndFilesBelow(library, LARGEST_ARTICLE);
      shelf.files.push(...files);
      for (const folder of folders.filter(isExhibitFolder)) shelf.add(await readExhibit(folder));
    }
    return shelf;
  }

  /** By its folder, which may hold the article too, or else by its name. */
  async exhibit(nameOrFolder: string): Promise<Exhibit> {
    if (isExhibitFolder(nameOrFolder)) {
      this.files.unshift(...foldersAndFilesBelow(nameOrFolder, LARGEST_ARTICLE).files);
      return this.add(await readExhibit(nameOrFolder));
    }
    const exhibit = this.exhibits.find(({ name }) => name === nameOrFolder);
    if (exhibit) return exhibit;
    const names = this.exhibits.map(({ name }) => name).join(", ");
    throw new TypeinError("input", `${nameOrFolder}: there is no such file or exhibit; the exhibits are ${names}`);
  }

  /** The first file whose text has the exhibit's fingerprints. */
  async articleOf(exhibit: Exhibit): Promise<Article | undefined> {
    for (const file of this.files) {
      try {
        const bytes = readBytes(file);
        if (recogniseArticle(await documentText(bytes, file), [exhibit])) return { file, bytes };
      } catch (error) {
        // A library may hold anything: what cannot be read as a document is not the article.
        if (!(error instanceof TypeinError)) throw error;
      }
    }
    return undefined;
  }

  /** The user's exhibit takes the place of a packaged one of the same name. */
  private add(exhibit: Exhibit): Exhibit {
    this.exhibits = [...this.exhibits.filter(({ name }) => name !== exhibit.name), exhibit];
    return exhibit;
  }
}
