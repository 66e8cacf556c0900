import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ITEMS_FOLDER } from "../../archive/item.ts";
import { VERSION } from "../../version.ts";
import { writeAtomically } from "../files.ts";
import { bearsMark } from "../own-files.ts";
import { checksumsOfFile } from "./checksums.ts";
import { collectionFiles } from "./collection.ts";
import { writeInPieces } from "./piecewise-file.ts";

const DECLARATION = "bagit.txt";
const PAYLOAD_MANIFEST = "manifest-sha256.txt";
const METADATA = "bag-info.txt";
const TAG_MANIFEST = "tagmanifest-sha256.txt";

export function isBag(archive: string): boolean {
  return existsSync(join(archive, DECLARATION));
}

/** What a bag that another tool made says of itself would be lost. */
export function foreignTags(archive: string): string[] {
  const path = join(archive, METADATA);
  return existsSync(path) && !bearsMark(path, /^Bag-Software-Agent: typein /m) ? [METADATA] : [];
}

/** RFC 8493, section 2.1.3: only these three characters are encoded in a path. */
function manifestLine(sha256: string, path: string): string {
  return `${sha256}  ${path.replace(/[%\r\n]/g, encodeURIComponent)}\n`;
}

/** Makes the archive a BagIt 1.0 bag in place. It has no Bagging-Date, so that two runs give the same bytes. */
export function writeBag(archive: string, drafts: string, tagFiles: readonly string[]): void {
  const payload = join(archive, ITEMS_FOLDER);
  mkdirSync(payload, { recursive: true });
  rmSync(join(archive, TAG_MANIFEST), { force: true });
  const oxum = { bytes: 0, files: 0 };
  writeInPieces(join(archive, PAYLOAD_MANIFEST), drafts, (append) => {
    for (const { path, spelling } of collectionFiles(payload)) {
      const { sha256, size } = checksumsOfFile(Buffer.from(path));
      append(manifestLine(sha256, `${ITEMS_FOLDER}/${spelling}`));
      oxum.bytes += size;
      oxum.files++;
    }
  });
  const write = (name: string, text: string): void => writeAtomically(join(archive, name), text, drafts);
  write(METADATA, `Bag-Software-Agent: typein ${VERSION}\nPayload-Oxum: ${oxum.bytes}.${oxum.files}\n`);
  write(DECLARATION, "BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n");
  const tags = [DECLARATION, METADATA, PAYLOAD_MANIFEST, ...tagFiles];
  write(TAG_MANIFEST, tags.map((name) => manifestLine(checksumsOfFile(join(archive, name)).sha256, name)).join(""));
}
