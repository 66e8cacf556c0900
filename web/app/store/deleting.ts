import { dequal } from "dequal";
import { tell } from "../notices.tsx";
import type { Collection } from "./collection.ts";
import { newId } from "./hash.ts";
import { COLLECTIONS, deleted } from "./library.ts";
import type { DeletedRecord } from "./records.ts";

export const DAYS_KEPT = 30;
const DAY_MS = 86_400_000;

/** Puts a copy among the deleted records, before it is removed or replaced. */
export function setAside<Item extends object>({ rules }: Collection<Item>, record: Item): DeletedRecord {
  const entry = { id: newId(), store: rules.store, title: rules.titleOf(record), record, deletedAt: Date.now() };
  void deleted.put(entry);
  return entry;
}

/** Deletes, and offers to undo it. */
export function discard<Item extends object>(collection: Collection<Item>, item: Item): void {
  const entry = setAside(collection, item);
  void collection.remove(collection.keyOf(item));
  tell(`${entry.title} is deleted.`, { label: "Undo", act: () => restore(entry) });
}

/** Whatever has taken its place meanwhile is not lost. */
export function restore({ id, store, record }: DeletedRecord): void {
  const collection = COLLECTIONS.find(({ rules }) => rules.store === store);
  if (!collection || !deleted.find(id)) return;
  const present = collection.find(collection.keyOf(record));
  const rival = dequal(present, record) ? undefined : present;
  const copy = rival && collection.rules.copyOf?.(record, "restored");
  if (rival && !copy) setAside(collection, rival);
  void collection.put(copy ?? record);
  void deleted.remove(id);
}

export function forgetOldDeletions(): void {
  for (const { id, deletedAt } of deleted.items.value) {
    if (Date.now() - deletedAt > DAYS_KEPT * DAY_MS) void deleted.remove(id);
  }
}
