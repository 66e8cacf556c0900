/** Finds Turbo-BASIC XL's interpreter among a medium's files. It is the user's own: none is shipped or fetched. */

import type { ImageEntry } from "../format.ts";
import { isExecutable } from "./xex.ts";

/** The interpreter runs this as it starts. */
export const FIRST_PROGRAM = "AUTORUN.BAS";
/** DOS runs this as it starts. */
export const FIRST_EXECUTABLE = "AUTORUN.SYS";

/** Two of its keywords, each with its last letter inverse, and a name that its compiler lacks. */
const SIGNS = ["DPOK\xc5", "ENDPRO\xc3", `D:${FIRST_PROGRAM}`];
/** Packed or not, it lies between these. */
const SIZE = { least: 0x2000, most: 0x10000 };

export function mayBeInterpreter(content: Uint8Array | undefined): content is Uint8Array {
  return isExecutable(content) && content.length >= SIZE.least && content.length <= SIZE.most;
}

export function isInterpreter({ content }: ImageEntry): boolean {
  const text = mayBeInterpreter(content) ? String.fromCharCode(...content) : "";
  return SIGNS.every((sign) => text.includes(sign));
}

/** The one that DOS starts, if the files are on a disk that boots. */
export function startingInterpreter(files: readonly ImageEntry[]): ImageEntry | undefined {
  return files.find((file) => file.name === FIRST_EXECUTABLE && isInterpreter(file));
}

/** The index of the program that such a disk then runs, or -1. */
export function startingProgram(files: readonly ImageEntry[]): number {
  return startingInterpreter(files) ? files.findIndex(({ name, program }) => name === FIRST_PROGRAM && program) : -1;
}
