import { dequal } from "dequal";
import type { RomImage } from "../../../src/firmware/firmware.ts";
import { Collection } from "./collection.ts";
import { newId } from "./hash.ts";
import { askToPersist } from "./persistence.ts";
import type { DeletedRecord, StoredArticle, StoredExhibit, StoredListing } from "./records.ts";

export const listings = new Collection<StoredListing>({
  store: "listings",
  key: "id",
  titleOf,
  copyOf: (listing, mark) => ({ ...listing, id: newId(), name: `${titleOf(listing)} (${mark})` }),
});
export const articles = new Collection<StoredArticle>({ store: "articles", key: "exhibit", titleOf: (it) => it.file });
export const userExhibits: Collection<StoredExhibit> = new Collection<StoredExhibit>({
  store: "exhibits",
  key: "name",
  titleOf: ({ name }) => name,
  copyOf(exhibit, mark) {
    const name = `${exhibit.name}-${mark.replaceAll(" ", "-")}`;
    return { ...exhibit, name: userExhibits.find(name) ? `${name}-${newId()}` : name };
  },
});
export const userRoms = new Collection<RomImage>({ store: "roms", key: "name", titleOf: ({ name }) => `${name}.rom` });
/** Copies of the site's own ROMs, for working offline. */
export const siteRoms = new Collection<RomImage>({ store: "site-roms", key: "name", titleOf: ({ name }) => name });
export const deleted = new Collection<DeletedRecord>({ store: "deleted", key: "id", titleOf: ({ title }) => title });

export const COLLECTIONS = [
  listings,
  articles,
  userExhibits,
  userRoms,
  siteRoms,
  deleted,
] as unknown as Collection<object>[];

/** What to call a listing, whose name may be blank. */
export function titleOf({ name }: Pick<StoredListing, "name">): string {
  return /[^\s\p{C}\u2800]/u.test(name) ? name : "Untitled";
}

/** As it would be read from an export, where a field that is `undefined` is absent. */
export function asExported<Item>(item: Item): Item {
  return JSON.parse(JSON.stringify(item));
}

/** Returns the listing's id. One that is there already, unchanged, is not added twice. */
export function addListing(
  listing: Omit<StoredListing, "id" | "changedAt" | "isEdited"> & { isEdited?: boolean },
): string {
  const added = asExported({ isEdited: false, ...listing });
  const same = listings.items.value.find(({ id, changedAt, ...other }) => dequal(asExported(other), added));
  const id = same?.id ?? newId();
  if (!same) void listings.put({ ...added, id, changedAt: Date.now() });
  void askToPersist();
  return id;
}

export function changeListing(id: string, changes: Partial<StoredListing>): void {
  const listing = listings.find(id);
  if (listing) void listings.put({ ...listing, ...changes, changedAt: Date.now() });
  void askToPersist();
}
