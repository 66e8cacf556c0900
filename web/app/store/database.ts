import { type IDBPDatabase, openDB } from "idb";
import { messageOf } from "../../player/failures.ts";
import { reportProblem, tell } from "../notices.tsx";
import { migrateListing } from "./migrate.ts";
import { type FileContents, LIBRARY_VERSION } from "./records.ts";

const DATABASE_NAME = "typein";

/** The field that is each store's key. `files` holds bare bytes, under their hash. */
const KEY_PATHS: Readonly<Record<string, string | undefined>> = {
  listings: "id",
  articles: "exhibit",
  exhibits: "name",
  roms: "name",
  "site-roms": "name",
  deleted: "id",
  files: undefined,
};

export const STORES = Object.keys(KEY_PATHS);

let opening: Promise<IDBPDatabase> | undefined;

async function open(): Promise<IDBPDatabase> {
  const opened = await openDB(DATABASE_NAME, LIBRARY_VERSION, {
    async upgrade(upgraded, oldVersion, _, transaction) {
      for (const [store, keyPath] of Object.entries(KEY_PATHS)) {
        if (!upgraded.objectStoreNames.contains(store)) upgraded.createObjectStore(store, { keyPath });
      }
      if (oldVersion !== 1) return;
      const files: FileContents = new Map();
      for (
        let cursor = await transaction.objectStore("listings").openCursor();
        cursor;
        cursor = await cursor.continue()
      )
        await cursor.update(migrateListing(cursor.value, files));
      for (const [hash, bytes] of files) await transaction.objectStore("files").put(bytes, hash);
    },
    blocked: () => tell("Close the other tabs of typein, so that the library can be brought up to date."),
    // A later release in another tab cannot migrate the store while this one holds it open.
    blocking() {
      opened.close();
      opening = undefined;
    },
    terminated() {
      opening = undefined;
    },
  });
  return opened;
}

export function database(): Promise<IDBPDatabase> {
  opening ??= open();
  return opening;
}

export function reportStoreFailure(error: unknown): void {
  const name = error instanceof DOMException ? error.name : "";
  const causes: Record<string, string> = {
    QuotaExceededError: "This browser's storage is full",
    VersionError: "The library in this browser was written by a later typein, and is left as it is",
  };
  const cause = causes[name] ?? `This browser refuses storage (${messageOf(error)})`;
  reportProblem(
    `${cause}, so your work is not being saved. It stays until you close the page: export it from the Library.`,
  );
}
