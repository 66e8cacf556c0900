/** An exhibit whose folder has come whole: in a zip, or from a browser's library. */
import { TypeinError } from "../../errors.ts";
import { type Article, EXHIBIT_FILES, type Exhibit } from "../../exhibits/exhibit.ts";
import type { TextFile } from "../../exhibits/exhibit-files.ts";
import { checkSize, MAX_UNPACKED_BYTES } from "../limits.ts";
import { isZip, membersOf } from "../unpack/zip.ts";
import { excerpt, wordList } from "../wording.ts";
import { isArticleOf } from "./find-article.ts";
import { programsNamedBy } from "./original.ts";

export interface PackedExhibit {
  /** With its `programs`. */
  exhibit: Exhibit;
  article?: Article;
  /** Which of `files` that is. */
  articlePath?: string;
  /** All that the folder holds, by path. */
  files: ReadonlyMap<string, Uint8Array>;
}

/** `folder` is what messages call it. */
export async function exhibitOfFiles(
  name: string,
  files: ReadonlyMap<string, Uint8Array>,
  folder = name,
): Promise<PackedExhibit> {
  const { parseExhibit } = await import("../../exhibits/exhibit-files.ts");
  const read = (path: string): TextFile | undefined =>
    files.has(path) ? { file: `${folder}/${path}`, text: new TextDecoder().decode(files.get(path)) } : undefined;
  const description = read(EXHIBIT_FILES.description);
  if (!description) throw new TypeinError("input", `${folder}: there is no ${EXHIBIT_FILES.description}`);
  const parsed = parseExhibit(name, {
    description,
    errata: read(EXHIBIT_FILES.errata),
    claims: read(EXHIBIT_FILES.claims),
    reconstruction: read(EXHIBIT_FILES.reconstruction),
  });
  const named = programsNamedBy(parsed);
  const exhibit = { ...parsed, folder, programs: Object.fromEntries([...files].filter(([it]) => named.includes(it))) };
  for (const [path, bytes] of files) {
    const article = { file: `${folder}/${path}`, bytes };
    if (await isArticleOf(exhibit, article)) return { exhibit, article, articlePath: path, files };
  }
  return { exhibit, files };
}

/** `undefined` for any file but a zip with an `exhibit.yaml`. The exhibit is named after its folder, or else the zip. */
export async function exhibitInZip(bytes: Uint8Array, file: string): Promise<PackedExhibit | undefined> {
  if (!isZip(bytes)) return undefined;
  // Windows writes either slash, and macOS takes accents apart.
  const members = (await membersOf(bytes, file)).map((member) => ({
    ...member,
    name: member.name.replaceAll("\\", "/").normalize(),
  }));
  const folders = members
    .filter(({ name }) => name.split("/").at(-1) === EXHIBIT_FILES.description)
    .map(({ name }) => name.slice(0, -EXHIBIT_FILES.description.length));
  if (folders.length === 0) return undefined;
  if (folders.length > 1) {
    const some = wordList(
      folders.slice(0, 2).map((it) => `"${excerpt(it || "/")}"`),
      "and",
    );
    throw new TypeinError(
      "input",
      `${file}: the zip holds ${folders.length} exhibits, such as ${some}: unzip it first`,
    );
  }
  const [folder] = folders;
  const inside = members.filter(({ name }) => name.startsWith(folder));
  const size = inside.reduce((sum, member) => sum + member.size, 0);
  checkSize(`${file}: the zip unpacks to`, size, MAX_UNPACKED_BYTES);
  const files = new Map<string, Uint8Array>();
  for (const { name, read } of inside) files.set(name.slice(folder.length), await read());
  const ownName = folder.split("/").findLast((part) => /[^.]/.test(part));
  const name = ownName ?? file.replace(/^.*[/\\]/, "").replace(/(?<=.)\.zip$/i, "");
  return exhibitOfFiles(name, files, `${file}/${folder}`.slice(0, -1));
}
