import { sameBytes } from "../../../tokenizers/same-bytes.ts";
import { TypeinError } from "../../errors.ts";
import { filesOfDisk } from "../../media/cpc/amsdos-disk.ts";
import { diskName, packFile } from "../../media/cpc/amsdos-header.ts";
import { type Disk, writeDsk } from "../../media/cpc/dsk.ts";
import { type CpcFile, kindOfFile } from "../../media/cpc/file.ts";
import { readCdt, tapeOfFiles } from "../../media/cpc/tape-files.ts";
import { type TapeRecord, tapeOfRecords } from "../../media/cpc/tape-records.ts";
import { writeTzx } from "../../media/tape/tzx-writer.ts";
import type { SavedFile } from "../machine.ts";

/** A tape for each file; and the whole recording, unless it is just one file. */
export function filesSavedToTape(records: readonly TapeRecord[]): SavedFile[] {
  if (records.length === 0) return [];
  const recording = writeTzx(tapeOfRecords(records));
  const files = wholeFilesOn(recording);
  const tapes = named(files, "cdt", (file) => writeTzx(tapeOfFiles([file])));
  return files.length === 1 ? tapes : [...tapes, { name: "tape.cdt", bytes: recording }];
}

function wholeFilesOn(tape: Uint8Array): CpcFile[] {
  try {
    return readCdt(tape).files;
  } catch (error) {
    // The only file is still being written.
    if (error instanceof TypeinError) return [];
    throw error;
  }
}

/** Each BASIC program that is new or has changed, and then the whole disk, which holds every other kind of file. */
export function filesSavedToDisk(mounted: Disk, now: Disk): SavedFile[] {
  if (now === mounted) return [];
  const before = filesOfDisk(mounted);
  const programs = filesOfDisk(now).filter(
    (file) =>
      kindOfFile(file) === "basic" &&
      !file.name.endsWith(".BAK") &&
      !before.some((old) => old.name === file.name && sameBytes(old.data, file.data)),
  );
  return [...named(programs, "bas", packFile), { name: "disk.dsk", bytes: writeDsk(now) }];
}

/** Under AMSDOS's names, which are safe on any host. */
function named(files: readonly CpcFile[], extension: string, bytesOf: (file: CpcFile) => Uint8Array): SavedFile[] {
  const taken: string[] = [];
  return files.map((file) => {
    const name = diskName({ ...file, name: file.name.replace(/(\.\w*)?$/, `.${extension}`) }, taken);
    taken.push(name);
    return { name: name.slice(0, -extension.length) + extension, bytes: bytesOf(file) };
  });
}
