import { closeSync, existsSync, openSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { TypeinError } from "../errors.ts";
import { readBytes } from "./files.ts";
import type { SiteFiles } from "./site-files.ts";

const HEAD_SIZE = 1024;

/** Whether the file is there, and its start shows that typein wrote it. */
export function bearsMark(path: string, mark: RegExp): boolean {
  if (!existsSync(path) || !statSync(path).isFile()) return false;
  const head = Buffer.alloc(HEAD_SIZE);
  const descriptor = openSync(path, "r");
  try {
    return mark.test(head.toString("utf8", 0, readSync(descriptor, head)));
  } finally {
    closeSync(descriptor);
  }
}

/** Those of the files that are in the folder with other content. */
export function filesThatDiffer(folder: string, files: SiteFiles): string[] {
  const differs = (path: string, content: Uint8Array | string): boolean =>
    existsSync(path) && !(statSync(path).isFile() && Buffer.from(content).equals(readBytes(path)));
  return [...files].flatMap(([name, content]) => (differs(join(folder, name), content) ? name : []));
}

/** To be called before anything is written. */
export function refuseToOverwrite(folder: string, names: readonly string[], command: string): void {
  if (names.length === 0) return;
  const others = names.length > 1 ? ` (nor ${names.slice(1).join(", ")})` : "";
  throw new TypeinError(
    "usage",
    `${join(folder, names[0])} was not written by "typein ${command}"${others}, and is never written over: move it, or name another folder`,
  );
}
