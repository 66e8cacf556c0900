/** Reading the files that DOS 2 could not reach: those in subdirectories, and those on a disk of SpartaDOS. */
import type { AtrDisk } from "../../../media/atari/disk.ts";
import { filesOfDisk } from "../../../media/atari/disk-files.ts";
import { DosError, directoryRows, hasDos2, matchesPattern } from "../../../media/atari/dos2.ts";
import { IO_STATUS } from "../locations.ts";

/** MyDOS ends a subdirectory's name with either of the first two, and SpartaDOS with the first or the last. */
const PATH = /^([>:\\]?)((?:[A-Z0-9_.]+[>:\\])*)/;

export function hasPath(name: string): boolean {
  return PATH.exec(name)?.[0] !== "";
}

/**
 * The file, or the directory's text, that `name` means to a program that was started in `folder`. `null` leaves it to
 * DOS 2 and the main directory.
 */
export function readInFolders(disk: AtrDisk, folder: string, name: string, isDirectory: boolean): Uint8Array | null {
  const isPlain = !hasPath(name) && hasDos2(disk);
  const files = isPlain && folder === "" ? null : filesOfDisk(disk);
  if (!files) return null;
  const [path = "", fromRoot, folders = ""] = PATH.exec(name) ?? [];
  const within = (prefix: string): typeof files =>
    files.flatMap((file) => {
      const rest = file.path.slice(prefix.length);
      const isThere =
        file.path.startsWith(prefix) && !rest.includes("/") && matchesPattern(rest, name.slice(path.length));
      return isThere ? { ...file, path: rest } : [];
    });
  const below = folders.replace(/[>:\\]/g, "/");
  const near = within((fromRoot ? "" : folder) + below);
  const found = near.length > 0 || isPlain || (isDirectory && below === "") ? near : within(below);
  if (isDirectory) {
    const rows = found.map(({ path, bytes }) => ({
      name: path,
      sectorCount: Math.ceil(bytes.length / disk.sectorSize),
    }));
    return directoryRows(rows, 0);
  }
  const file = found.find(({ isFolder }) => !isFolder);
  if (file?.fault) throw new DosError(IO_STATUS.wrongFile, file.fault);
  if (file || isPlain) return file?.bytes ?? null;
  throw new DosError(IO_STATUS.notFound, `the disk has no file named ${name}`);
}
