import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { ARCHIVE_VERSION, type FileRole, ITEMS_FOLDER, type Item, type ItemFile } from "../../archive/item.ts";
import { TypeinError } from "../../errors.ts";
import { checksumsOfFile } from "./checksums.ts";

const RECORD = "item.json";

export function readItem(archive: string, id: string): Item {
  const path = join(archive, ITEMS_FOLDER, id, RECORD);
  const item: Item = JSON.parse(readFileSync(path, "utf8"));
  if (item.version > ARCHIVE_VERSION) {
    throw new TypeinError(
      "usage",
      `${path}: has format version ${item.version}, from a later typein: upgrade to go on`,
    );
  }
  return item;
}

/** The item, if it is there with every file whole. A copy cut short, as in a merge of shards, does not count. */
export function wholeItem(archive: string, id: string): Item | undefined {
  try {
    const item = readItem(archive, id);
    const isWhole = ({ path, sha256 }: ItemFile): boolean =>
      checksumsOfFile(join(archive, ITEMS_FOLDER, id, path)).sha256 === sha256;
    return item.files.every(isWhole) ? item : undefined;
  } catch (error) {
    if (error instanceof TypeinError) throw error;
    return undefined;
  }
}

/** An item in the making. It appears in the archive by one rename, whole or not at all. */
export class ItemDraft {
  readonly files: ItemFile[] = [];
  private readonly folder: string;
  private readonly destination: string;

  constructor(archive: string, drafts: string, id: string) {
    this.folder = join(drafts, id);
    this.destination = join(archive, ITEMS_FOLDER, id);
    rmSync(this.folder, { recursive: true, force: true });
    mkdirSync(this.folder, { recursive: true });
  }

  copySource(from: Buffer, path: string): void {
    mkdirSync(dirname(join(this.folder, path)), { recursive: true });
    copyFileSync(from, join(this.folder, path), constants.COPYFILE_FICLONE);
    this.record(path, "source");
  }

  keep(path: string, role: FileRole, content: Uint8Array | string): void {
    writeFileSync(join(this.folder, path), content);
    this.record(path, role);
  }

  publish(item: Item): void {
    writeFileSync(join(this.folder, RECORD), `${JSON.stringify(item, null, 2)}\n`);
    mkdirSync(dirname(this.destination), { recursive: true });
    const replaced = `${this.folder}.replaced`;
    if (existsSync(this.destination)) renameSync(this.destination, replaced);
    renameSync(this.folder, this.destination);
    rmSync(replaced, { recursive: true, force: true });
  }

  private record(path: string, role: FileRole): void {
    const rebuilt = role === "image" || role === "listing";
    this.files.push({ path, role, rebuilt, ...checksumsOfFile(join(this.folder, path)) });
  }
}
