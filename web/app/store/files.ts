/** The bytes behind the library's records. They are read only when they are needed, since scans are large. */
import type { IDBPObjectStore } from "idb";
import { TypeinError } from "../../../src/errors.ts";
import { database, STORES } from "./database.ts";
import { hashOf } from "./hash.ts";
import { type FileContents, type FileRef, hashesIn } from "./records.ts";

/** What this page has added or read. Another tab may drop a file that a listing open here still needs. */
const held: FileContents = new Map();

/** Gives the hash. The bytes are stored with the first record that names it. */
export function keepBytes(bytes: Uint8Array): string {
  const hash = hashOf(bytes);
  held.set(hash, bytes);
  return hash;
}

export function keepFile({ file, bytes }: { file: string; bytes: Uint8Array }): FileRef {
  return { file, sha256: keepBytes(bytes) };
}

export async function findBytes(hash: string): Promise<Uint8Array | undefined> {
  const bytes: Uint8Array | undefined = held.get(hash) ?? (await (await database()).get("files", hash));
  if (bytes) held.set(hash, bytes);
  return bytes;
}

export async function readBytes(hash: string, file: string): Promise<Uint8Array> {
  const bytes = await findBytes(hash);
  if (bytes) return bytes;
  throw new TypeinError("input", `${file} is no longer in this browser's storage. Open the file again.`);
}

export async function readFile({ file, sha256 }: FileRef): Promise<{ file: string; bytes: Uint8Array }> {
  return { file, bytes: await readBytes(sha256, file) };
}

export async function storeFilesOf(
  record: object,
  files: IDBPObjectStore<unknown, string[], "files", "readwrite">,
): Promise<void> {
  for (const hash of hashesIn(record)) {
    if (held.has(hash) && (await files.getKey(hash)) === undefined) await files.put(held.get(hash), hash);
  }
}

/** In one transaction, so that no tab can begin to use a file between the count and its removal. */
export async function dropUnusedFiles(): Promise<void> {
  const transaction = (await database()).transaction(STORES, "readwrite");
  const all = (store: string): Promise<{ record?: object }[]> => transaction.objectStore(store).getAll();
  const records = (await Promise.all(["listings", "exhibits", "deleted"].map(all))).flat();
  const used = new Set<unknown>(records.flatMap((it) => hashesIn(it.record ?? it)));
  const files = transaction.objectStore("files");
  const unused = (await files.getAllKeys()).filter((hash) => !used.has(hash));
  await Promise.all([...unused.map((hash) => files.delete(hash)), transaction.done]);
}
