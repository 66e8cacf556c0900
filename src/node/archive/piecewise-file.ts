import { appendFileSync, closeSync, openSync, renameSync } from "node:fs";
import { basename, join } from "node:path";

/** Writes a file too large to hold in memory, whole or not at all: it grows in `drafts` and is then renamed. */
export function writeInPieces(path: string, drafts: string, write: (append: (text: string) => void) => void): void {
  const draft = join(drafts, basename(path));
  const descriptor = openSync(draft, "w");
  try {
    write((text) => appendFileSync(descriptor, text));
  } finally {
    closeSync(descriptor);
  }
  renameSync(draft, path);
}
