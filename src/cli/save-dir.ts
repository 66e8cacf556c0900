import { join, parse } from "node:path";
import { safeName } from "../archive/names.ts";
import { mediumOf } from "../session/runnable.ts";
import { hostFilesOf } from "../session/saved-files.ts";
import type { Session } from "../session/session.ts";
import { say } from "./messages.ts";
import { identityOf, writeOutput } from "./outputs.ts";

/** Writes what the program saved. A file that would land on one of the `kept`, or on another, gets a number. */
export function writeSavedFiles({ source, machine }: Session, folder: string, kept: readonly string[]): void {
  const files = hostFilesOf(source.machine, machine.savedFiles(), mediumOf(source));
  if (files.length === 0) say(`${source.file}: the program saved nothing, so nothing is written to ${folder}`);
  const taken = new Set(kept.map(identityOf));
  for (const file of files) {
    const { name, ext } = parse(file.name.replace(/[/\\]/g, "-"));
    const pathOf = (copy: number): string =>
      join(folder, safeName(name) + (copy > 1 ? `-${copy}` : "") + ext.replace(/[^.\w]/g, "_"));
    let copy = 1;
    while (taken.has(identityOf(pathOf(copy)))) copy++;
    writeOutput(pathOf(copy), file.bytes);
    taken.add(identityOf(pathOf(copy)));
  }
}
