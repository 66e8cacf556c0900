import type { FileEntry } from "@zip.js/zip.js/lib/zip-core-custom.js";
import { TypeinError } from "../../errors.ts";
import { MAX_ZIP_MEMBERS } from "../limits.ts";
import { excerpt } from "../wording.ts";

export interface Member {
  name: string;
  /** As the zip declares it. `read` fails as soon as there is more. */
  size: number;
  read(): Promise<Uint8Array>;
}

type ZipLibrary = typeof import("@zip.js/zip.js/lib/zip-core-custom.js");

/** What macOS and Windows leave beside files. */
const CLUTTER = /(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$)/;

export function isZip(bytes: Uint8Array): boolean {
  return ["PK\x03\x04", "PK\x05\x06"].includes(String.fromCharCode(...bytes.subarray(0, 4)));
}

export async function membersOf(bytes: Uint8Array, file: string): Promise<Member[]> {
  const zip = await import("@zip.js/zip.js/lib/zip-core-custom.js");
  const reader = new zip.ZipReader(new zip.Uint8ArrayReader(bytes), { useWebWorkers: false, checkCrc32: true });
  const members: Member[] = [];
  let count = 0;
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      if (++count > MAX_ZIP_MEMBERS) break;
      if (entry.directory || CLUTTER.test(entry.filename)) continue;
      members.push({ name: entry.filename, size: entry.uncompressedSize, read: () => read(zip, entry, file) });
    }
  } catch (error) {
    throw new TypeinError("input", `${file}: the zip is damaged (${(error as Error).message})`, { cause: error });
  }
  if (count <= MAX_ZIP_MEMBERS) return members;
  throw new TypeinError("input", `${file}: the zip holds more than ${MAX_ZIP_MEMBERS} files, which is the limit`);
}

async function read(zip: ZipLibrary, entry: FileEntry, file: string): Promise<Uint8Array> {
  try {
    return await entry.getData(new zip.Uint8ArrayWriter());
  } catch (error) {
    const { message } = error as Error;
    const causes: Record<string, string> = {
      [zip.ERR_ENCRYPTED]: "has a password: unzip it first",
      [zip.ERR_UNSUPPORTED_COMPRESSION]: `is packed by method ${entry.compressionMethod}, which typein does not read: unzip it first`,
      [zip.ERR_INVALID_CRC32]: "fails its checksum: the zip is damaged",
      [zip.ERR_INVALID_UNCOMPRESSED_SIZE]: "unpacks to over or under the size declared: the zip is damaged",
    };
    const cause = causes[message] ?? `cannot be unpacked: the zip is damaged (${message})`;
    throw new TypeinError("input", `${file}: "${excerpt(entry.filename)}" ${cause}`, { cause: error });
  }
}
