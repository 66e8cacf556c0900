import { createHash } from "node:crypto";
import { closeSync, openSync, type PathLike, readSync } from "node:fs";
import { crc32 } from "node:zlib";
import type { Checksums } from "../../archive/item.ts";

const chunk = Buffer.alloc(1 << 20);

/** Reads a piece at a time: a collection may hold files of any size. */
export function checksumsOfFile(path: PathLike): Checksums {
  const hashes = ["sha256", "sha1", "md5"].map((algorithm) => createHash(algorithm));
  const descriptor = openSync(path, "r");
  let size = 0;
  let crc = 0;
  try {
    for (let count = readSync(descriptor, chunk); count > 0; count = readSync(descriptor, chunk)) {
      const piece = chunk.subarray(0, count);
      for (const hash of hashes) hash.update(piece);
      crc = crc32(piece, crc);
      size += count;
    }
  } finally {
    closeSync(descriptor);
  }
  const [sha256, sha1, md5] = hashes.map((hash) => hash.digest("hex"));
  return { size, sha256, sha1, md5, crc32: crc.toString(16).padStart(8, "0") };
}
