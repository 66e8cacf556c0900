/** Puts files from elsewhere on a medium. A disk has one file of a name, so some must give way or take another. */

import type { ImageEntry } from "./format.ts";
import { stemOf } from "./host-files.ts";
import { addFile, contentOf, isDisk, type MediaFamily, type Medium, replaceFile } from "./medium.ts";

/** On the disks of both families. */
const STEM_SIZE = 8;

export interface Merger {
  medium: Medium;
  /** What the files are now called. */
  names: string[];
  notes: string[];
}

/** With `mayReplace`, a file takes the place of the disk's own of its name, unless that is the program to start. */
export function mergeFiles(
  family: MediaFamily,
  start: Medium,
  files: readonly ImageEntry[],
  mayReplace: boolean,
): Merger {
  let medium = start;
  const [names, notes]: string[][] = [[], []];
  for (const file of files) {
    const index = isDisk(family, start) ? medium.files.findIndex((it) => areNamesakes(family, it, file)) : -1;
    const taken = medium.files[index]?.name;
    const named = (name: string): ImageEntry => family.filing.entryOf({ name, content: contentOf(family, file) });
    if (index < 0) {
      const before = medium.files.map(({ name }) => name);
      medium = addFile(family, medium, file);
      names.push(medium.files.find(({ name }) => !before.includes(name))?.name ?? file.name);
    } else if (mayReplace && index !== medium.chosen && !names.includes(taken)) {
      medium = replaceFile(family, medium, index, named(taken));
      names.push(taken);
      notes.push(`The disk's own "${taken}" gives way to the one that was given.`);
    } else {
      const name = freeName(medium, taken);
      medium = addFile(family, medium, named(name));
      names.push(name);
      notes.push(`The disk has a "${taken}" already, so another of that name is called "${name}".`);
    }
  }
  return { medium, names, notes };
}

/** A CPC's program has no extension until it is on the disk. */
function areNamesakes({ filing }: MediaFamily, stored: ImageEntry, file: ImageEntry): boolean {
  if (stored.name.toUpperCase() === file.name.toUpperCase()) return true;
  return !!stored.program && !!file.program && !stored.name.includes("/") && filing.answers(stored.name, file.name);
}

function freeName({ files }: Medium, taken: string): string {
  const stem = stemOf(taken);
  for (let copy = 2; ; copy++) {
    const name = `${stem.slice(0, STEM_SIZE - `${copy}`.length)}${copy}${taken.slice(stem.length)}`;
    if (!files.some((file) => file.name === name)) return name;
  }
}
