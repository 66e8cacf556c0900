import type { Program } from "../../../tokenizers/dialect.ts";
import { TypeinError } from "../../errors.ts";
import { isStored } from "../../media/format.ts";
import { canBeStored, storableOf } from "../../media/medium.ts";
import { excessOver, imageForRam, imageOfProgram, LARGEST_RAM_KB } from "../../media/zx81/memory-image.ts";
import { fileOfProgram, type TapeFile, tapeFileOf } from "../../media/zx81/tape.ts";
import type { LoadRequest } from "../machine.ts";
import { needsSavedVariables } from "./probe/variables.ts";

export interface LoadPlan {
  files: TapeFile[];
  first: number;
  /** What to type if the program does not start by itself. */
  command: string;
}

export function memoryShortage(image: Uint8Array, ramKb: number): string | null {
  const excess = excessOver(ramKb, image);
  if (excess === 0) return null;
  const remedy = ramKb < LARGEST_RAM_KB ? "choose more RAM" : "shorten it";
  return `the program is ${excess} bytes too big for a ZX81 with ${ramKb} KB: ${remedy}`;
}

export function planLoad(media: LoadRequest["media"], ramKb: number): LoadPlan {
  const entries = media.files.filter(canBeStored);
  const first = entries.indexOf(media.files[media.chosen]);
  const files = entries.map((entry) => {
    const file = storableOf(entry);
    return isStored(file)
      ? refitted(tapeFileOf(file), entry.program, ramKb)
      : fileOfProgram(file, imageForRam(file, ramKb));
  });
  if (!files[first]) throw new TypeinError("usage", "there is no program to load");
  const shortage = memoryShortage(files[first].image, ramKb);
  if (shortage) throw new TypeinError("listing", shortage);
  const { program } = entries[first];
  return { files, first, command: program && needsSavedVariables(program) ? "GOTO 0\n" : "RUN\n" };
}

/** A file that was built from a listing could not know the size of RAM, and so which display file RUN would make. */
function refitted(file: TapeFile, program: Program | undefined, ramKb: number): TapeFile {
  if (!program || excessOver(LARGEST_RAM_KB, file.image) > 0) return file;
  const built = imageOfProgram(program);
  const wasBuilt = built.length === file.image.length && built.every((byte, offset) => byte === file.image[offset]);
  return wasBuilt ? { ...file, image: imageForRam(program, ramKb) } : file;
}
