import { type Signal, signal } from "@preact/signals";
import { dequal } from "dequal";
import { warn } from "../notices.tsx";
import { database, reportStoreFailure } from "./database.ts";
import { storeFilesOf } from "./files.ts";
import { type Merged, merge, type Versions } from "./merge.ts";

export interface CollectionRules<Item> {
  store: string;
  key: keyof Item & string;
  titleOf(item: Item): string;
  /** A record that can stand beside `item`, under a marked name. Without this, the later write stands. */
  copyOf?(item: Item, mark: string): Item;
}

export type Unsaved<Item> = Omit<Versions<Item>, "theirs">;

let turn: Promise<void> = Promise.resolve();

/** A page's reads and writes go one at a time, and in order. */
export function inTurn(work: () => Promise<void>): Promise<void> {
  turn = turn.then(work).catch(reportStoreFailure);
  return turn;
}

/**
 * One object store, mirrored in memory, so that the app goes on working when the store does not. The mirror is never
 * trusted: a write is merged with what is stored, inside one transaction, and the other tabs are told of it.
 */
export class Collection<Item extends object> {
  readonly items: Signal<Item[]> = signal([]);
  readonly rules: CollectionRules<Item>;
  /** By key, the changes that are not stored yet. */
  readonly unsaved = new Map<string, Unsaved<Item>>();
  private readonly otherTabs: BroadcastChannel;

  constructor(rules: CollectionRules<Item>) {
    this.rules = rules;
    this.otherTabs = new BroadcastChannel(`typein-${rules.store}`);
    this.otherTabs.onmessage = ({ data }: MessageEvent<string>) => void this.reload(data);
  }

  keyOf(item: Item): string {
    return item[this.rules.key] as string;
  }

  find(key: string): Item | undefined {
    return this.items.value.find((item) => this.keyOf(item) === key);
  }

  put(item: Item): Promise<void> {
    return this.change(this.keyOf(item), item);
  }

  /** For good. What a user deletes goes through `discard`. */
  remove(key: string): Promise<void> {
    return this.change(key, undefined);
  }

  /** Takes up a change that a page left unsaved as it closed. */
  resume(key: string, unsaved: Unsaved<Item>): Promise<void> {
    this.unsaved.set(key, unsaved);
    return this.change(key, unsaved.mine);
  }

  /** Reads one record again, or all. */
  reload(key?: string): Promise<void> {
    return inTurn(async () => {
      const stored: Item[] = await (await database()).getAll(this.rules.store, key);
      const isKept = (item: Item): boolean =>
        this.unsaved.has(this.keyOf(item)) || (key !== undefined && this.keyOf(item) !== key);
      // A record that has not changed stays the same object, so that nothing that shows it starts again.
      const shown = new Map(this.items.value.map((item) => [this.keyOf(item), item]));
      const read = stored.flatMap((item) => {
        const old = shown.get(this.keyOf(item));
        return isKept(item) ? [] : [old && dequal(old, item) ? old : item];
      });
      this.items.value = [...this.items.value.filter(isKept), ...read];
    });
  }

  private change(key: string, mine: Item | undefined): Promise<void> {
    const { base } = this.unsaved.get(key) ?? { base: this.find(key) };
    this.unsaved.set(key, { base, mine });
    this.show(key, mine);
    return inTurn(async () => {
      // What an earlier failure left is tried again too.
      for (const waiting of new Set([key, ...this.unsaved.keys()])) await this.save(waiting);
    });
  }

  private show(key: string, item: Item | undefined): void {
    if (dequal(this.find(key), item)) return;
    this.items.value = [...this.items.value.filter((other) => this.keyOf(other) !== key), ...(item ? [item] : [])];
  }

  private async save(key: string): Promise<void> {
    const saving = this.unsaved.get(key);
    if (!saving) return;
    const { item, conflict, copy } = await this.write(key, saving);
    const latest = this.unsaved.get(key);
    if (latest === saving) {
      this.unsaved.delete(key);
      this.show(key, item);
    } else {
      // The user has typed on, from `saving.mine`, and the next write merges that.
      this.unsaved.set(key, { base: saving.mine, mine: latest?.mine });
    }
    this.otherTabs.postMessage(key);
    if (copy) {
      this.show(this.keyOf(copy), copy);
      this.otherTabs.postMessage(this.keyOf(copy));
      warn(`Another tab changed this at the same time. Its version is in the Library as ${this.rules.titleOf(copy)}.`);
    } else if (item && conflict === "kept" && this.rules.copyOf) {
      warn(`${this.rules.titleOf(item)} was changed in one tab and deleted in another, so it is kept.`);
    }
  }

  private async write(key: string, unsaved: Unsaved<Item>): Promise<Merged<Item> & { copy?: Item }> {
    const { store, copyOf } = this.rules;
    const transaction = (await database()).transaction([store, "files"], "readwrite");
    const records = transaction.objectStore(store);
    const work = async (): Promise<Merged<Item> & { copy?: Item }> => {
      const theirs: Item | undefined = await records.get(key);
      const { item, conflict } = merge({ ...unsaved, theirs });
      const copy = theirs && conflict === "both" ? copyOf?.(theirs, "other tab") : undefined;
      if (copy) await records.put(copy);
      if (item) await storeFilesOf(item, transaction.objectStore("files"));
      await (item ? records.put(item) : records.delete(key));
      return { item, conflict, copy };
    };
    return (await Promise.all([work(), transaction.done]))[0];
  }
}
