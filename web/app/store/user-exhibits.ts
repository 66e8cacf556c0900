/** The exhibits in the library: each is kept as the files of its folder, and read as `typein verify` would read them. */
import { dequal } from "dequal";
import { type Article, EXHIBIT_FILES, type Exhibit } from "../../../src/exhibits/exhibit.ts";
import { programsNamedBy } from "../../../src/intake/exhibit/original.ts";
import { messageOf } from "../../player/failures.ts";
import { atDesk } from "../desk.ts";
import { articleOf, exhibits, ownExhibits } from "../exhibits.ts";
import { tell, warn } from "../notices.tsx";
import { goTo } from "../route.ts";
import { keepArticle } from "./articles.ts";
import { keepFile, readFile } from "./files.ts";
import { articles, userExhibits } from "./library.ts";
import { askToPersist } from "./persistence.ts";
import type { StoredExhibit } from "./records.ts";

type Files = ReadonlyMap<string, Uint8Array>;

const TEXT_FILES: readonly string[] = Object.values(EXHIBIT_FILES);

/** An unchanged record gives the same exhibit, so that nothing that shows it starts again. */
const readings = new WeakMap<StoredExhibit, Promise<Exhibit | undefined>>();

function folderOf(files: Files): Pick<StoredExhibit, "files" | "attachments"> {
  const texts = [...files].filter(([path]) => TEXT_FILES.includes(path));
  const others = [...files].filter(([path]) => !TEXT_FILES.includes(path));
  return {
    files: Object.fromEntries(texts.map(([path, bytes]) => [path, new TextDecoder().decode(bytes)])),
    attachments: others.map(([file, bytes]) => keepFile({ file, bytes })),
  };
}

async function filesIn({ files, attachments = [] }: StoredExhibit): Promise<Map<string, Uint8Array>> {
  const texts = Object.entries(files).map(([file, text]) => ({ file, bytes: new TextEncoder().encode(text) }));
  const others = await Promise.all(attachments.map(readFile));
  return new Map([...texts, ...others].map(({ file, bytes }) => [file, bytes]));
}

async function parse(name: string, files: Files): Promise<Exhibit> {
  return (await atDesk((desk) => desk.exhibitOfFiles(name, files))).exhibit;
}

function readingOf(stored: StoredExhibit): Promise<Exhibit | undefined> {
  const reading =
    readings.get(stored) ??
    filesIn(stored)
      .then((files) => parse(stored.name, files))
      .catch((error) => void warn(`Your exhibit ${stored.name} does not open. ${messageOf(error)}`));
  readings.set(stored, reading);
  return reading;
}

/** Brings `ownExhibits` up to date with the library. */
export async function readOwnExhibits(): Promise<void> {
  const stored = userExhibits.items.value;
  const read = await Promise.all(stored.toSorted((left, right) => left.name.localeCompare(right.name)).map(readingOf));
  if (stored !== userExhibits.items.value) return readOwnExhibits();
  ownExhibits.value = read.filter((exhibit) => exhibit !== undefined);
}

export async function filesOfExhibit(name: string): Promise<Map<string, Uint8Array>> {
  const stored = userExhibits.find(name);
  return stored ? filesIn(stored) : new Map();
}

/** An article is kept under its exhibit's name, so a name that has one is taken, unless that is `ownArticle`. */
export function freeExhibitName(wish: string, ownArticle?: Article): string {
  const isTaken = (name: string): boolean =>
    exhibits.value.some((exhibit) => exhibit.name === name) ||
    userExhibits.find(name) !== undefined ||
    ![undefined, ownArticle].includes(articles.find(name));
  let name = wish;
  for (let number = 2; isTaken(name); number++) name = `${wish}-${number}`;
  return name;
}

/** Takes the place of the user's exhibit of that name. Files with a mistake are refused, and change nothing. */
export async function keepExhibit(name: string, files: Files): Promise<Exhibit> {
  const exhibit = await parse(name, files);
  const stored = { name, ...folderOf(files), changedAt: Date.now() };
  readings.set(stored, Promise.resolve(exhibit));
  await userExhibits.put(stored);
  await readOwnExhibits();
  void askToPersist();
  return exhibit;
}

async function articleAtHand(exhibit: Exhibit): Promise<Article | undefined> {
  const candidates = [articles.find(exhibit.name), ...articles.items.value, ...exhibits.value.map(articleOf)];
  for (const article of new Set(candidates)) {
    if (article && (await atDesk((desk) => desk.isArticleOf(exhibit, article)))) return article;
  }
  return undefined;
}

/** Keeps and shows the exhibit in a zip, beside any other of its name. Returns false if the zip holds none. */
export async function openZippedExhibit(file: string, zip: Uint8Array): Promise<boolean> {
  const packed = await atDesk((desk) => desk.exhibitInZip(zip, file));
  if (!packed) return false;
  const { exhibit, articlePath } = packed;
  const files = new Map(packed.files);
  // The article is kept apart from the folder, which can then be passed on.
  if (articlePath && !programsNamedBy(exhibit).includes(articlePath)) files.delete(articlePath);
  const folder = folderOf(files);
  const same = userExhibits.items.value.find(({ files, attachments = [] }) => dequal({ files, attachments }, folder));
  const atHand = await articleAtHand(exhibit);
  const name = same?.name ?? freeExhibitName(exhibit.name, atHand);
  if (!same) await keepExhibit(name, files);
  const article = packed.article ?? atHand;
  if (article) await keepArticle({ exhibit: name, file: articlePath ?? article.file, bytes: article.bytes });
  if (!same && name !== exhibit.name) tell(`The name ${exhibit.name} is taken, so this exhibit is kept as ${name}.`);
  goTo("exhibit", name);
  return true;
}
