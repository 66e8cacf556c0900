import { hashOf } from "./hash.ts";
import type { FileContents, StoredListing } from "./records.ts";

export interface Version1Listing extends Omit<StoredListing, "original"> {
  original?: { file: string; bytes: Uint8Array; choice?: string };
}

/** Version 1 kept a copy of the original in each listing. The bytes move to `files`. */
export function migrateListing({ original, ...listing }: Version1Listing, files: FileContents): StoredListing {
  if (!original) return listing;
  const { bytes, ...rest } = original;
  const sha256 = hashOf(bytes);
  files.set(sha256, bytes);
  return { ...listing, original: { ...rest, sha256 } };
}
