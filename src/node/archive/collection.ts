import { isUtf8 } from "node:buffer";
import { type Dirent, readdirSync, statSync } from "node:fs";
import { sep } from "node:path";
import { causeOf, realPath } from "../files.ts";

export interface CollectionFile {
  /** Bytes, since old collections have names that are not UTF-8. */
  path: Uint8Array;
  /** Below the collection's folder, with `/` between its parts and its accents composed, as macOS may not have them. */
  origin: string;
  /** The same, as this file system spells it. */
  spelling: string;
  /** Why it cannot be read at all. */
  obstacle?: string;
}

const VERSION_CONTROL = /^\.(git|hg|svn)$/;

const LITTER =
  /(^|\/)((\.DS_Store|\._[^/]*|Icon\r|\.localized|Thumbs\.db|ehthumbs\.db|desktop\.ini|\.directory)$|(__MACOSX|\.AppleDouble|\.Spotlight-V100|\.Trashes|\.Trash-\d+|\.fseventsd|\.TemporaryItems|\$RECYCLE\.BIN|System Volume Information)(\/|$))/i;

/** Whether macOS, Windows or a Linux desktop left the file for its own use. */
export function isLitter(origin: string): boolean {
  return LITTER.test(origin);
}

/** In the order of their names' bytes. Linux can hold two that differ only in spelling, and these keep theirs. */
function namedEntries(folder: Buffer): { entry: Dirent<Buffer>; name: string; spelling: string }[] {
  const entries = readdirSync(folder, { encoding: "buffer", withFileTypes: true });
  const spellings = entries.map(({ name }) => name.toString(isUtf8(name) ? "utf8" : "latin1"));
  const taken = new Set(spellings);
  return entries
    .map((entry, index) => {
      const [spelling, composed] = [spellings[index], spellings[index].normalize()];
      const name = taken.has(composed) ? spelling : composed;
      taken.add(name);
      return { entry, name, spelling, key: name === spelling ? entry.name : Buffer.from(name) };
    })
    .sort((left, right) => Buffer.compare(left.key, right.key));
}

function obstacleTo(path: Buffer): string | undefined {
  try {
    const stats = statSync(path);
    if (stats.isFile()) return undefined;
    return stats.isDirectory() ? "is a link to a folder, which is not followed" : "is not a regular file";
  } catch (error) {
    return `cannot be read: ${causeOf(error)}`;
  }
}

/** Every file below a folder, in an order that is the same on every system. `skipped` is the archive's own folder. */
export function collectionFiles(folder: string, skipped?: string): CollectionFile[] {
  const skippedPath = skipped === undefined ? undefined : realPath(skipped);
  const walk = (path: Buffer, prefix: string, spelt: string): CollectionFile[] =>
    namedEntries(path).flatMap(({ entry, name, spelling }) => {
      const child = Buffer.concat([path, Buffer.from(sep), entry.name]);
      const file = { path: new Uint8Array(child), origin: prefix + name, spelling: spelt + spelling };
      if (!entry.isDirectory()) return [{ ...file, obstacle: obstacleTo(child) }];
      if (VERSION_CONTROL.test(name) || child.toString() === skippedPath) return [];
      try {
        return walk(child, `${file.origin}/`, `${file.spelling}/`);
      } catch (error) {
        return [{ ...file, obstacle: `cannot be read: ${causeOf(error)}` }];
      }
    });
  return walk(Buffer.from(realPath(folder)), "", "");
}
