import { saveFileFault } from "../../../tokenizers/atari/save-file.ts";
import { type Format, type Image, type ImageEntry, isStored, type Storable, type StoredFile } from "../format.ts";
import { writeBootLoader } from "./boot-loader.ts";
import { isBootDisk } from "./boot-record.ts";
import { AtrDisk, type Density, hasDiskSignature } from "./disk.ts";
import { type DiskFile, filesOfDisk } from "./disk-files.ts";
import { Dos2, DosError, formattedDisk, hasDos2, STEM_SIZE } from "./dos2.ts";
import { damageTo, entryOf } from "./entries.ts";
import { bytesOf, dosName, dosStem } from "./filing.ts";
import { startingProgram } from "./turbo-basic.ts";

const DOS_NAME = /^[A-Z][A-Z0-9]{0,7}(\.[A-Z0-9]{0,3})?$/;

function readEntry(file: DiskFile, warnings: string[]): ImageEntry {
  const { path: name, fault } = file;
  if (fault) warnings.push(fault);
  if (file.isFolder) return { name, size: 0, description: "subdirectory" };
  return fault
    ? { name, size: 0, description: "damaged", damage: damageTo(file, fault) }
    : entryOf(name, file.bytes, warnings);
}

export function readAtr(bytes: Uint8Array): Image {
  const disk = new AtrDisk(bytes);
  const warnings: string[] = [];
  if (disk.missingBytes > 0) warnings.push(`byte ${bytes.length}: the disk is cut short by ${disk.missingBytes} bytes`);
  const files = filesOfDisk(disk);
  if (!files?.length && isBootDisk(disk)) {
    return { format: "atr", bytes, entries: [{ name: "", size: bytes.length, description: "boot disk" }], warnings };
  }
  if (!files) warnings.push("sector 1 does not boot, and sector 360 holds no DOS 2 directory");
  const entries = files?.map((file) => readEntry(file, warnings)) ?? [];
  const firstPlayed = startingProgram(entries);
  return { format: "atr", bytes, entries, warnings, ...(firstPlayed > 0 && { firstPlayed }) };
}

/** A name that DOS accepts and that is not yet on the disk. Any file but the first keeps the very name that is asked for. */
function nameFor(file: Storable, dos: Dos2, isFirst: boolean): string {
  const isFree = (name: string): boolean => dos.list(name).length === 0;
  if ((isStored(file) || !isFirst) && DOS_NAME.test(file.name) && isFree(file.name)) return file.name;
  const [stem, extension = ""] = isStored(file)
    ? dosName(file.name.replace(/.*\//, "")).split(/(?=\.)/)
    : [dosStem(file.name.replace(/\.(BAS|LST)$/i, "")), ".BAS"];
  for (let copy = 1; ; copy++) {
    const suffix = copy === 1 ? "" : String(copy);
    const name = stem.slice(0, STEM_SIZE - suffix.length) + suffix + extension;
    if (isFree(name)) return name;
  }
}

function diskOf(files: readonly Storable[], density: Density): Uint8Array {
  const dos = formattedDisk(density);
  for (const [index, file] of files.entries()) dos.write(nameFor(file, dos, index === 0), bytesOf(file));
  if (files.length > 0 && !saveFileFault(bytesOf(files[0]))) writeBootLoader(dos.disk, dos.list()[0].name);
  return dos.disk.bytes;
}

/** Uses the lowest density that holds the files, since every drive reads single density. */
function write(files: readonly Storable[]): Uint8Array {
  for (const density of ["single", "enhanced"] as const) {
    const dos = formattedDisk(density);
    const needed = files.reduce((sum, file) => sum + dos.sectorsFor(bytesOf(file).length), 0);
    if (needed <= dos.freeSectors) return diskOf(files, density);
  }
  return diskOf(files, "double");
}

/** Only the main directory of a disk of DOS 2 can be changed. A lock, which is there against programs, is kept. */
function edit({ bytes, entries }: Image, index: number, file: StoredFile | null): Uint8Array | null {
  const disk = new AtrDisk(bytes.slice());
  const oldName = entries.at(index)?.name;
  if (!hasDos2(disk) || (oldName !== undefined && !DOS_NAME.test(oldName))) return null;
  const dos = new Dos2(disk);
  const old = oldName === undefined ? undefined : dos.list(oldName).at(0);
  if (!dos.isWritable || old?.isFolder || entries[index]?.damage) return null;
  if (file && !DOS_NAME.test(file.name)) {
    throw new DosError(165, `"${file.name}" is no name for a disk: ${dosName(file.name)} would do`);
  }
  if (old) dos.setLocked(old.name, false);
  if (old && !file) dos.delete(old.name);
  if (old && file) dos.rename(old.name, file.name);
  if (file) dos.write(file.name, file.content);
  if (file && old?.locked) dos.setLocked(file.name, true);
  return disk.bytes;
}

export const atr: Format = {
  name: "atr",
  title: "Atari disk",
  medium: "disk",
  holdsMany: true,
  recognise(bytes) {
    if (!hasDiskSignature(bytes)) return "no";
    return [128, 256, 512].includes(bytes[4] | (bytes[5] << 8)) ? "certain" : "likely";
  },
  read: readAtr,
  write,
  edit,
};
