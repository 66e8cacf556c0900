import { isUtf8 } from "node:buffer";
import { readdirSync, statSync } from "node:fs";
import { sep } from "node:path";
import { causeOf, realPath } from "../files.ts";

export interface CollectionFile {
  /** Bytes, since old collections have names that are not UTF-8. */
  path: Uint8Array;
  /** Below the collection's folder, with `/` between its parts. */
  origin: string;
  /** Why it cannot be read at all. */
  obstacle?: string;
}

const VERSION_CONTROL = /^\.(git|hg|svn)$/;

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
  const walk = (path: Buffer, prefix: string): CollectionFile[] =>
    readdirSync(path, { encoding: "buffer", withFileTypes: true })
      .sort((left, right) => Buffer.compare(left.name, right.name))
      .flatMap((entry) => {
        const child = Buffer.concat([path, Buffer.from(sep), entry.name]);
        const name = entry.name.toString(isUtf8(entry.name) ? "utf8" : "latin1");
        const file = { path: new Uint8Array(child), origin: prefix + name };
        if (!entry.isDirectory()) return [{ ...file, obstacle: obstacleTo(child) }];
        if (VERSION_CONTROL.test(name) || child.toString() === skippedPath) return [];
        try {
          return walk(child, `${file.origin}/`);
        } catch (error) {
          return [{ ...file, obstacle: `cannot be read: ${causeOf(error)}` }];
        }
      });
  return walk(Buffer.from(realPath(folder)), "");
}
