import { dequal } from "dequal";
import { download } from "../download.ts";
import { tell } from "../notices.tsx";
import { keepArticle } from "./articles.ts";
import { readBackup, writeBackup } from "./backup.ts";
import type { Collection } from "./collection.ts";
import { findBytes, keepBytes } from "./files.ts";
import { articles, asExported, listings, userExhibits, userRoms } from "./library.ts";
import { reloadLibrary } from "./load.ts";
import { askToPersist } from "./persistence.ts";
import { type FileContents, hashesIn, type StoredExhibit, type StoredListing } from "./records.ts";

const MARK = "imported";
/** What `copyOf` adds to the name of a listing or an exhibit. */
const MARKS = /( \(imported\))+$|-imported(-\w+)?$/;

export async function exportLibrary(): Promise<void> {
  await reloadLibrary();
  const records = { listings: listings.items.value, exhibits: userExhibits.items.value };
  const files: FileContents = new Map();
  for (const hash of new Set([...records.listings, ...records.exhibits].flatMap(hashesIn))) {
    const bytes = await findBytes(hash).catch(() => undefined);
    if (bytes) files.set(hash, bytes);
  }
  const { text, leftOut } = writeBackup({
    ...records,
    articles: articles.items.value,
    roms: userRoms.items.value,
    files,
  });
  download("typein-library.json", text);
  if (leftOut.length > 0) tell(`Not exported, since they are not free to copy: ${leftOut.join(", ")}.`);
}

/** All that makes a version what it is: not its place in a library, its date, or the mark of an earlier import. */
function versionOf(item: StoredListing | StoredExhibit): object {
  const name = item.name.replace(MARKS, "").trim() || "Untitled";
  return asExported({ ...item, name, id: undefined, changedAt: undefined, isEdited: undefined });
}

/** Adds the versions that the collection lacks, and gives their number. */
async function addVersions<Item extends StoredListing | StoredExhibit>(
  collection: Collection<Item>,
  offered: readonly Item[],
): Promise<number> {
  const present = collection.items.value.map(versionOf);
  const lacking = offered.filter((item) => {
    const version = versionOf(item);
    return !present.some((other) => dequal(other, version));
  });
  for (const item of lacking) {
    const copy = collection.find(collection.keyOf(item)) && collection.rules.copyOf?.(item, MARK);
    await collection.put(copy ?? item);
  }
  return lacking.length;
}

/** Adds to the library and replaces no listing: where two versions of one differ, both are kept. */
export async function importLibrary(text: string, file: string): Promise<void> {
  const backup = readBackup(text, file);
  await reloadLibrary();
  for (const bytes of backup.files.values()) keepBytes(bytes);
  const added = await addVersions(listings, backup.listings);
  const exhibits = await addVersions(userExhibits, backup.exhibits);
  const newArticles = backup.articles.filter(({ exhibit, bytes }) => !dequal(articles.find(exhibit)?.bytes, bytes));
  const newRoms = backup.roms.filter(({ name, bytes }) => !dequal(userRoms.find(name)?.bytes, bytes));
  for (const article of newArticles) await keepArticle(article);
  for (const rom of newRoms) await userRoms.put(rom);
  void askToPersist();
  const known = backup.listings.length - added;
  const counts = [
    `Listings: ${added}${known > 0 ? ` (and ${known} that you have already)` : ""}`,
    `articles: ${newArticles.length}`,
    `exhibits: ${exhibits}`,
    `ROMs: ${newRoms.length}`,
  ];
  tell(`Imported from ${file}. ${counts.join(", ")}.`);
}
