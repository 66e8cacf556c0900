/** The library's part in the life of a page: opening, coming back into view, and closing. */
import { ownExhibits } from "../exhibits.ts";
import { reportProblem } from "../notices.tsx";
import { inTurn, type Unsaved } from "./collection.ts";
import { forgetOldDeletions } from "./deleting.ts";
import { dropUnusedFiles } from "./files.ts";
import { newId } from "./hash.ts";
import { COLLECTIONS, listings, userExhibits } from "./library.ts";
import type { StoredListing } from "./records.ts";

const UNSAVED_PREFIX = "typein-unsaved-2-";
const ownNote = UNSAVED_PREFIX + newId();

/** Resolves when this page's writes are done and it has read the others'. */
export async function reloadLibrary(): Promise<void> {
  await Promise.all(COLLECTIONS.map((collection) => collection.reload()));
}

/** Where it is refused or full, the store's own failure has been reported. */
function withLocalStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {}
}

/** A closing page's transactions are abandoned, and only `localStorage` can be written in time. */
function noteUnsaved(storage: Storage): void {
  if (listings.unsaved.size > 0) storage.setItem(ownNote, JSON.stringify([...listings.unsaved]));
}

function resumeUnsaved(storage: Storage): void {
  for (const note of Object.keys(storage).filter((key) => key.startsWith(UNSAVED_PREFIX))) {
    const changes: [string, Unsaved<StoredListing>][] = JSON.parse(storage.getItem(note) ?? "[]");
    storage.removeItem(note);
    for (const [id, unsaved] of changes) void listings.resume(id, unsaved);
  }
}

export async function loadLibrary(): Promise<void> {
  await reloadLibrary();
  withLocalStorage(resumeUnsaved);
  forgetOldDeletions();
  void inTurn(dropUnusedFiles);
  addEventListener("pagehide", () => withLocalStorage(noteUnsaved));
  addEventListener("pageshow", () => withLocalStorage((storage) => storage.removeItem(ownNote)));
  // A tab that was frozen has missed what the others told it.
  document.addEventListener("visibilitychange", () => document.hidden || reloadLibrary());
}

/** Keeps `ownExhibits` as the library has them. Resolves once those that are there now have been read. */
export function followOwnExhibits(): Promise<void> {
  return new Promise((resolve) => {
    userExhibits.items.subscribe(async (stored) => {
      if (stored.length === 0) ownExhibits.value = [];
      else await import("./user-exhibits.ts").then((it) => it.readOwnExhibits()).catch(reportProblem);
      resolve();
    });
  });
}
