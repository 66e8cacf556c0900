/** The folder of a new exhibit, whose original is the program that its maker has in hand. */
import { dequal } from "dequal";
import { headerEntries, headerLine } from "../../tokenizers/header.ts";
import { collate } from "../compare/compare.ts";
import { errataBetween } from "../compare/errata.ts";
import { TypeinError } from "../errors.ts";
import { formatErrata } from "../exhibits/errata-file.ts";
import { type Article, EXHIBIT_FILES } from "../exhibits/exhibit.ts";
import { LARGEST_ARTICLE } from "../intake/exhibit/find-article.ts";
import { originalFrom } from "../intake/exhibit/original.ts";
import { exhibitOfFiles } from "../intake/exhibit/packed.ts";
import { openSource } from "../intake/open-source.ts";
import type { ChosenInput, Source } from "../intake/source.ts";
import type { Part } from "../intake/unpack/part.ts";
import { unpack } from "../intake/unpack/unpack.ts";
import { buildImage, formatFor } from "../session/build-image.ts";
import { errorsIn, mediumOf } from "../session/runnable.ts";
import type { FirmwareSource } from "../session/session.ts";
import { fingerprintsOfArticle, isArticle } from "./article.ts";
import { described, type Folder, withText } from "./folder.ts";

const EDIT_REASON = "Changed in the editor.";
const LONGEST_NAME = 48;

export interface ProgramInHand {
  title: string;
  /** As it runs, edits and all. */
  source: Source;
  /** The editor's. */
  text: string;
  notation?: string;
  /** The file that it came from. */
  origin?: ChosenInput;
  /** The pictures or PDFs that it was read from. */
  pages?: readonly Article[];
}

export interface Draft {
  name: string;
  folder: Folder;
  article?: Article;
}

/** A file that the original may be taken from. Without a `path` in the folder, it is the article. */
interface Home {
  path?: string;
  bytes: Uint8Array;
  choice?: string;
}

/** Fit for a folder and an address on any system. */
export function nameFor(title: string): string {
  const words = title.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return (words.match(/[a-z\d]+/g) ?? ["exhibit"]).join("-").slice(0, LONGEST_NAME).replace(/-$/, "");
}

function pathFor(file: string): string {
  const [, stem, extension = ""] = /([^/\\]*?)(\.\w+)?$/.exec(file) ?? [];
  const path = nameFor(stem) + extension.toLowerCase();
  return Object.values<string>(EXHIBIT_FILES).includes(path) ? `original-${path}` : path;
}

function fileOf({ file, member = file, bytes }: Part): Article {
  return { file: member.replace(/^.*[/\\]/, ""), bytes };
}

/** A zip may hold the article, so it is never passed on whole. */
function homeAsItCame(origin: ChosenInput, parts: readonly Part[], { medium }: Source): Home | undefined {
  const [part, ...others] = parts.length > 1 && medium?.image ? parts.filter(({ kind }) => kind === "image") : parts;
  if (!part || others.length > 0 || part.kind === "recording") return undefined;
  const { file, bytes } = part.member === undefined ? origin : fileOf(part);
  return { path: pathFor(file), bytes, choice: parts.length > 1 && medium ? `${medium.chosen + 1}` : origin.choice };
}

/** The document that the listing is printed in, or the only one that came in a zip with it. */
async function articleAmong(
  origin: ChosenInput,
  parts: readonly Part[],
  machine: string,
): Promise<Article | undefined> {
  const documents = parts.filter(({ kind, bytes }) => kind === "document" && bytes.length <= LARGEST_ARTICLE);
  const found: Article[] = [];
  for (const part of documents) {
    const document = part.member === undefined ? { file: origin.file, bytes: origin.bytes } : fileOf(part);
    if (await isArticle(document, machine)) found.push(document);
    if (found.length > 1) return undefined;
  }
  return found.at(0);
}

function homeAsText({ title, source, text, notation }: ProgramInHand): Home {
  const headers = Object.entries({ machine: source.machine.name, notation }).flatMap(([key, value]) =>
    value && headerEntries(text.split("\n"), key).length === 0 ? headerLine(key, value) : [],
  );
  return { path: pathFor(`${nameFor(title)}.bas`), bytes: new TextEncoder().encode([...headers, text].join("\n")) };
}

async function homeAsImage({ title, source }: ProgramInHand, roms: FirmwareSource): Promise<Home> {
  const format = formatFor(source, undefined);
  const { bytes } = await buildImage(source, format, roms);
  const { files, chosen } = mediumOf(source);
  const path = `${nameFor(title)}.${format.name}`;
  const { catalogue } = await openSource(bytes, { file: path, machine: source.machine.name });
  // A disk may list its files in another order, or under shorter names.
  const named = catalogue.filter(({ name }) => name.trim().toLowerCase() === files[chosen].name.trim().toLowerCase());
  return { path, bytes, choice: `${named.length === 1 ? named[0].number : chosen + 1}` };
}

async function originalIn(folder: Folder, article?: Article): Promise<Source> {
  const { exhibit } = await exhibitOfFiles("exhibit", folder);
  const original = originalFrom(exhibit, article);
  if (!original) throw new TypeinError("input", "the exhibit has no original");
  return openSource(original.bytes, original);
}

function otherFilesOf({ medium }: Source): unknown[] {
  const others = medium?.files.filter((_, index) => index !== medium.chosen) ?? [];
  return others.map(({ content, program }) => program?.bytes ?? content);
}

function isSameProgram(found: Source, wanted: Source): boolean {
  if (errorsIn(found.diagnostics).length > errorsIn(wanted.diagnostics).length) return false;
  if (dequal(found.program?.bytes, wanted.program?.bytes)) return true;
  return collate(found, wanted).rows.every(({ a, b, difference }) => !difference && a?.number === b?.number);
}

/** Opens it as `verify` will. Edits become errata; `undefined` if that does not give the program and its files. */
async function folderAt(home: Home, start: Folder, wanted: Source, article?: Article): Promise<Folder | undefined> {
  const { path, bytes, choice } = home;
  const files = path === undefined ? start : new Map([...start, [path, bytes]]);
  let folder = described(files, { program: path, file: choice && /^\d+$/.test(choice) ? Number(choice) : choice });
  let found = await originalIn(folder, article);
  if (found.catalogue.length > 1) folder = described(folder, { file: found.chosen });
  if (!isSameProgram(found, wanted)) {
    const errata = errataBetween(collate(found, wanted)).map((erratum) => ({ ...erratum, reason: EDIT_REASON }));
    folder = withText(folder, EXHIBIT_FILES.errata, formatErrata(errata));
    found = await originalIn(folder, article);
  }
  const [has, needs] = [found, wanted].map(otherFilesOf);
  const hasFiles = needs.every((file) => has.some((other) => dequal(other, file)));
  return hasFiles && isSameProgram(found, wanted) ? folder : undefined;
}

/** For a listing whose own file turns out not to be its article. */
export function withProgram(folder: Folder, { file, bytes }: Article): Folder {
  const program = pathFor(file);
  return described(new Map([...folder, [program, bytes]]), { program });
}

export async function draftExhibit(program: ProgramInHand, roms: FirmwareSource): Promise<Draft> {
  const { title, source, origin, pages = [] } = program;
  const machine = source.machine.name;
  // It refuses a listing with errors.
  mediumOf(source);
  const parts = origin ? await unpack(origin.bytes, origin.file) : [];
  const document = origin && (await articleAmong(origin, parts, machine));
  const copies = document ? [document] : pages;
  const article = copies.at(0);
  const fingerprints = (await Promise.all(copies.map(fingerprintsOfArticle))).flat();
  const isPrinted = document !== undefined && parts.length === 1;
  const start = described(new Map(), { title, machine, fingerprints: article && fingerprints });
  // From the nearest to what was published. The reader's mistakes may change, so a scan is not read again.
  const homes = [
    () =>
      isPrinted ? { bytes: document.bytes, choice: origin?.choice } : origin && homeAsItCame(origin, parts, source),
    () => homeAsText(program),
    () => homeAsImage(program, roms),
  ];
  for (const homeOf of homes) {
    try {
      const home = await homeOf();
      const folder = home && (await folderAt(home, start, source, article));
      if (folder) return { name: nameFor(title), folder, article };
    } catch (error) {
      if (!(error instanceof TypeinError)) throw error;
    }
  }
  throw new TypeinError(
    "input",
    `${title}: no one tape or disk can hold this program with all its files. Download it as one, and open that.`,
  );
}
