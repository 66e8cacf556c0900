import { type Signal, signal } from "@preact/signals";
import { type IDBPDatabase, openDB } from "idb";
import type { RomImage } from "../../../src/firmware/firmware.ts";
import { messageOf } from "../../player/failures.ts";
import { reportProblem } from "../notices.tsx";
import { LIBRARY_VERSION, type StoredArticle, type StoredListing } from "./records.ts";

const DATABASE_NAME = "typein";

let database: Promise<IDBPDatabase>;

function reportStoreFailure(error: unknown): void {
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

/** One object store, mirrored in memory, so that the app goes on working when the store does not. */
class Collection<Item> {
  readonly items: Signal<Item[]> = signal([]);
  readonly store: string;
  readonly key: keyof Item & string;

  constructor(store: string, key: keyof Item & string) {
    this.store = store;
    this.key = key;
  }

  find(key: string): Item | undefined {
    return this.items.value.find((item) => item[this.key] === key);
  }

  async load(): Promise<void> {
    this.items.value = await (await database).getAll(this.store);
  }

  async put(item: Item): Promise<void> {
    this.items.value = [...this.items.value.filter((other) => other[this.key] !== item[this.key]), item];
    await database.then((opened) => opened.put(this.store, item)).catch(reportStoreFailure);
  }

  async remove(key: string): Promise<void> {
    this.items.value = this.items.value.filter((item) => item[this.key] !== key);
    await database.then((opened) => opened.delete(this.store, key)).catch(reportStoreFailure);
  }
}

export const listings = new Collection<StoredListing>("listings", "id");
export const articles = new Collection<StoredArticle>("articles", "exhibit");
export const userRoms = new Collection<RomImage>("roms", "name");
/** Copies of the site's own ROMs, for working offline. */
export const siteRoms = new Collection<RomImage>("site-roms", "name");

export async function loadLibrary(): Promise<void> {
  const collections = [listings, articles, userRoms, siteRoms];
  const open = async (): Promise<IDBPDatabase> =>
    openDB(DATABASE_NAME, LIBRARY_VERSION, {
      upgrade(created) {
        for (const { store, key } of collections) created.createObjectStore(store, { keyPath: key });
      },
      // A later release in another tab cannot migrate the store while this one holds it open.
      blocking: () => void database.then((opened) => opened.close()),
    });
  database = open();
  await Promise.all(collections.map((collection) => collection.load())).catch(reportStoreFailure);
}

export function newListingId(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}

/** Returns the listing's id. One that is there already, unedited, is not added twice. */
export function addListing(listing: Omit<StoredListing, "id" | "changedAt" | "isEdited">): string {
  const isSame = ({ name, machine, text, original, isEdited }: StoredListing): boolean =>
    !isEdited &&
    name === listing.name &&
    machine === listing.machine &&
    text === listing.text &&
    original?.bytes.join() === listing.original?.bytes.join();
  const id = listings.items.value.find(isSame)?.id ?? newListingId();
  void listings.put({ ...listing, id, isEdited: false, changedAt: Date.now() });
  return id;
}
