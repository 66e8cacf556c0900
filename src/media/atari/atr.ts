import type { Program } from "../../../tokenizers/dialect.ts";
import type { Format, Image, ImageEntry } from "../format.ts";
import { writeBootLoader } from "./boot-loader.ts";
import { AtrDisk, type Density, hasDiskSignature } from "./disk.ts";
import { Dos2, DosError, type DosFile, formattedDisk, hasDos2, STEM_SIZE } from "./dos2.ts";
import { entryOf } from "./entries.ts";

const DOS_NAME = /^[A-Z][A-Z0-9]{0,7}(\.[A-Z0-9]{0,3})?$/;

function readEntry(dos: Dos2, file: DosFile, warnings: string[]): ImageEntry {
  const { name } = file;
  if (file.isFolder) {
    warnings.push(`${name} is a MyDOS subdirectory, whose files are not read`);
    return { name, size: 0, description: "subdirectory" };
  }
  try {
    return entryOf(name, dos.contentsOf(file), warnings);
  } catch (error) {
    if (!(error instanceof DosError)) throw error;
    warnings.push(error.message);
    return { name, size: 0, description: "damaged" };
  }
}

function read(bytes: Uint8Array): Image {
  const disk = new AtrDisk(bytes);
  const image: Image = { format: "atr", bytes, entries: [], warnings: [] };
  if (disk.missingBytes > 0) {
    image.warnings.push(`byte ${bytes.length}: the disk is cut short by ${disk.missingBytes} bytes`);
  }
  if (!hasDos2(disk)) {
    image.warnings.push("sector 360 holds no DOS 2 directory: this is a boot disk, or another DOS's");
    return image;
  }
  const dos = new Dos2(disk);
  image.entries = dos.list().map((file) => readEntry(dos, file, image.warnings));
  return image;
}

/** A name that DOS accepts and that is not yet on the disk. */
function fileNameFor(program: Program, dos: Dos2): string {
  const letters = program.name
    .toUpperCase()
    .replace(/\.(BAS|LST)$/, "")
    .replace(/[^A-Z0-9]/g, "");
  const stem = letters === "" ? "PROGRAM" : letters.replace(/^\d/, "P$&");
  for (let copy = 1; ; copy++) {
    const suffix = copy === 1 ? "" : String(copy);
    const name = `${stem.slice(0, STEM_SIZE - suffix.length)}${suffix}.BAS`;
    if (dos.list(name).length === 0) return name;
  }
}

/** A part must have the very name that its loader asks for. */
function partNameFor(program: Program, dos: Dos2): string {
  return DOS_NAME.test(program.name) && dos.list(program.name).length === 0 ? program.name : fileNameFor(program, dos);
}

function diskOf(programs: readonly Program[], density: Density): Uint8Array {
  const dos = formattedDisk(density);
  for (const [index, program] of programs.entries()) {
    dos.write((index === 0 ? fileNameFor : partNameFor)(program, dos), program.bytes);
  }
  if (programs.length > 0) writeBootLoader(dos.disk, dos.list()[0].name);
  return dos.disk.bytes;
}

/** Uses the lowest density that holds the programs, since every drive reads single density. */
function write(programs: readonly Program[]): Uint8Array {
  for (const density of ["single", "enhanced"] as const) {
    const dos = formattedDisk(density);
    const needed = programs.reduce((sum, { bytes }) => sum + dos.sectorsFor(bytes.length), 0);
    if (needed <= dos.freeSectors) return diskOf(programs, density);
  }
  return diskOf(programs, "double");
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
  read,
  write,
};
