import { download } from "../download.ts";
import { tell } from "../notices.tsx";
import { readBackup, writeBackup } from "./backup.ts";
import { articles, listings, newListingId, userRoms } from "./library.ts";

export function exportLibrary(): void {
  const { text, leftOut } = writeBackup({
    listings: listings.items.value,
    articles: articles.items.value,
    roms: userRoms.items.value,
  });
  download("typein-library.json", text);
  if (leftOut.length > 0) tell(`Not exported, since they are not free to copy: ${leftOut.join(", ")}.`);
}

/** Adds to the library and replaces no listing: where two versions of one differ, both are kept. */
export async function importLibrary(text: string, file: string): Promise<void> {
  const backup = readBackup(text, file);
  for (const listing of backup.listings) {
    const present = listings.find(listing.id);
    if (!present) await listings.put(listing);
    else if (present.text !== listing.text)
      await listings.put({ ...listing, id: newListingId(), name: `${listing.name} (imported)` });
  }
  for (const article of backup.articles) if (!articles.find(article.exhibit)) await articles.put(article);
  for (const rom of backup.roms) await userRoms.put(rom);
  tell(
    `Imported from ${file}. Listings: ${backup.listings.length}, articles: ${backup.articles.length}, ROMs: ${backup.roms.length}.`,
  );
}
