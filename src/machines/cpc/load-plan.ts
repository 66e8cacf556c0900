import { listTokens } from "../../../tokenizers/locomotive/list-line.ts";
import { storedLines } from "../../../tokenizers/locomotive/stored-lines.ts";
import { TypeinError } from "../../errors.ts";
import { diskOfFiles, filesOfDisk } from "../../media/cpc/amsdos-disk.ts";
import { diskName } from "../../media/cpc/amsdos-header.ts";
import { type Disk, readDsk } from "../../media/cpc/dsk.ts";
import { type CpcFile, kindOfFile } from "../../media/cpc/file.ts";
import { cpcFileOf, withoutPadding } from "../../media/cpc/filing.ts";
import { readCdt, tapeOfFiles } from "../../media/cpc/tape-files.ts";
import { filesFromChosen, storableOf } from "../../media/medium.ts";
import type { TapeBlock } from "../../media/tape/blocks.ts";
import type { LoadRequest } from "../machine.ts";
import type { Model } from "./models.ts";

const LOADS_NEXT_FILE = /\b(RUN|LOAD|CHAIN|MERGE) *"!?("|$)/;

/** What to mount, and how the first file gets into memory. */
export interface LoadPlan {
  file: CpcFile;
  /** `memory` puts a BASIC program straight in place; the others have the firmware load the file. */
  from: "memory" | "tape" | "disk";
  disk?: Disk;
  tape?: { blocks: readonly TapeBlock[]; startBlock: number; hasOtherFiles: boolean };
}

/** For every kind of media but a snapshot. */
export function planLoad(model: Model, { media, realTape }: LoadRequest): LoadPlan {
  const { image, chosen } = media;
  if (image?.format === "cdt") {
    const { blocks, files } = readCdt(image.bytes);
    const file = startable(files[chosen]);
    return { file, from: "tape", tape: { blocks, startBlock: file.block, hasOtherFiles: media.files.length > 1 } };
  }
  if (image?.format === "dsk") {
    const disk = readDsk(image.bytes);
    const file = startable(filesOfDisk(disk)[chosen]);
    if (model.hasDisk) return { file, from: "disk", disk };
  } else if (image && image.format !== "bas") {
    throw new TypeinError("usage", `the ${model.title} cannot load a ${image.format} image`);
  }
  return planForFiles(model, filesFromChosen(media).map(storableOf).map(cpcFileOf).map(withoutPadding), realTape);
}

function planForFiles(model: Model, files: readonly CpcFile[], realTape: boolean): LoadPlan {
  const file = startable(files.at(0));
  const inPlace = kindOfFile(file) === "basic" && !realTape;
  if (inPlace && files.length === 1) return { file, from: "memory" };
  if (inPlace && model.hasDisk && !files.some(needsTape)) return { file, from: "memory", disk: diskOfFiles(files) };
  // The firmware puts the name that it is asked for in capitals, and so finds no other.
  const named = [...files, ...underShortNames(files.length > 1 ? files : [])].map((each) => ({
    ...each,
    name: each.name.toUpperCase(),
  }));
  const blocks = tapeOfFiles(named);
  const startBlock = inPlace ? tapeOfFiles(named.slice(0, 1)).length : 0;
  return { file, from: inPlace ? "memory" : "tape", tape: { blocks, startBlock, hasOtherFiles: files.length > 1 } };
}

/** AMSDOS finds NAME.BAS, or else NAME.BIN, when it is asked for NAME. A tape needs a copy under that name. */
function underShortNames(files: readonly CpcFile[]): CpcFile[] {
  const copies = [".BAS", ".BIN"].flatMap((extension) =>
    files
      .filter(({ name }) => name.endsWith(extension))
      .map((file) => ({ ...file, name: file.name.slice(0, -extension.length) })),
  );
  return copies.filter((copy) => [...files, ...copies].find(({ name }) => name === copy.name) === copy);
}

/** AMSDOS has no "next file", and takes only some of the names that a tape does. */
function needsTape(file: CpcFile, index: number): boolean {
  const nameFits = [file.name, `${file.name}.BAS`].some((name) => name.toUpperCase() === diskName(file));
  const lines = (kindOfFile(file) === "basic" ? storedLines(file.data).lines : []).map(({ tokens }) =>
    listTokens(tokens, "1.1"),
  );
  return (index > 0 && !nameFits) || lines.some((line) => LOADS_NEXT_FILE.test(line));
}

function startable<File extends CpcFile>(file: File | undefined): File {
  if (!file) throw new TypeinError("input", "there is no such file to start");
  if (kindOfFile(file) === "binary" && file.entryAddress === 0) {
    throw new TypeinError(
      "input",
      `"${file.name}" is code or data with no start address: choose the file that loads it`,
    );
  }
  return file;
}
