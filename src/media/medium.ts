/** A program among its files, as plain data, and the ways to change it. No operation alters the medium it is given. */

import type { Program } from "../../tokenizers/dialect.ts";
import { TypeinError } from "../errors.ts";
import { type Filing, type Format, type Image, type ImageEntry, isBasic, type Storable } from "./format.ts";

export interface Medium {
  files: readonly ImageEntry[];
  /** The index of the file to start. */
  chosen: number;
  /** The image whose entries these files are, which is mounted whole. Loose files have none. */
  image?: Image;
}

/** The part of a machine's definition that knows its media. */
export interface MediaFamily {
  formats: readonly Format[];
  filing: Filing;
}

export function mediumOfImage(image: Image, chosen = 0): Medium {
  return { files: image.entries, chosen, image };
}

export function mediumOfPrograms(programs: readonly Program[]): Medium {
  return { files: programs.map(entryOfProgram), chosen: 0 };
}

export function entryOfProgram(program: Program): ImageEntry {
  return { name: program.name, description: "BASIC", size: program.bytes.length, program };
}

/** The files that can be stored, in the order for a tape: the chosen one, those after it, then those before. */
export function filesFromChosen(medium: Medium): ImageEntry[] {
  const files = inTapeOrder(medium.files);
  const start = files.indexOf(medium.files[medium.chosen]);
  if (start < 0) throw new TypeinError("usage", "there is no program to start");
  return [files[start], ...[...files.slice(start + 1), ...files.slice(0, start)].filter(canBeStored)];
}

export function canBeStored({ content, program }: ImageEntry): boolean {
  return content !== undefined || program !== undefined;
}

export function storableOf({ name, description, content, program }: ImageEntry): Storable {
  if (content) return { name, content };
  if (program) return { ...program, name };
  throw new TypeinError("input", `"${name}" cannot be read (${description})`);
}

/** The whole medium in `format`: its own image if it has one in that format, and otherwise a new one. */
export function writeMedium(medium: Medium, format: Format): Uint8Array {
  if (medium.image?.format === format.name) return medium.image.bytes;
  if (!format.write) throw new TypeinError("usage", `a ${format.title} cannot be written from files`);
  if (!format.holdsMany) return format.write([storableOf(medium.files[medium.chosen])]);
  const isTapeToTape = format.medium !== "disk" && medium.files.some(({ offset }) => offset !== undefined);
  return format.write(
    (isTapeToTape ? inTapeOrder(medium.files).filter(canBeStored) : filesFromChosen(medium)).map(storableOf),
  );
}

/** The format that keeps every file: the image's own, or else the family's disk, or its tape. */
export function formatToKeep({ formats }: MediaFamily, { image, files }: Medium): Format {
  const roomy = formats.filter(({ holdsMany, write, read }) => (holdsMany || files.length === 1) && write && read);
  const own = formats.find(({ name }) => name === image?.format);
  return own ?? (files.length > 1 ? roomy.find(({ medium }) => medium === "disk") : undefined) ?? roomy[0];
}

/** The new program keeps the old one's name, and its saved variables and starting line unless it has its own. */
export function replaceProgram(family: MediaFamily, medium: Medium, program: Program, index = medium.chosen): Medium {
  const { name, program: old, listingText } = medium.files[index];
  const { variables = old?.variables, autoStart = old?.autoStart } = program;
  const merged = { ...program, name, ...(variables && { variables }), ...(autoStart !== undefined && { autoStart }) };
  if (!medium.image && !medium.files[index].content) return withFile(family, medium, index, entryOfProgram(merged));
  // Another program may ENTER it, which takes only text.
  const content = (listingText && family.filing.textOf?.(merged)) ?? family.filing.contentOf(merged);
  return withFile(family, medium, index, family.filing.entryOf({ name, content }));
}

export function replaceFile(family: MediaFamily, medium: Medium, index: number, file: ImageEntry): Medium {
  return withFile(family, medium, index, file);
}

/** On a disk a file takes the place of one of the same name. A tape can hold both. */
export function addFile(family: MediaFamily, medium: Medium, file: ImageEntry): Medium {
  const index = isDisk(family, medium) ? medium.files.findIndex(({ name }) => name === file.name) : -1;
  return withFile(family, medium, index < 0 ? medium.files.length : index, file);
}

export function renameFile(family: MediaFamily, medium: Medium, index: number, name: string): Medium {
  if (isDisk(family, medium) && medium.files.some((other, at) => at !== index && other.name === name)) {
    throw new TypeinError("usage", `the disk already has a file called "${name}"`);
  }
  const content = contentOf(family, medium.files[index]);
  return withFile(family, medium, index, family.filing.entryOf({ name, content }));
}

/** If the chosen file goes, the first BASIC program is chosen. */
export function removeFile(family: MediaFamily, medium: Medium, index: number): Medium {
  if (medium.files.length === 1) throw new TypeinError("usage", "the only file cannot be removed");
  return withFile(family, medium, index, null);
}

/** Each damaged file gives way to what is left of it. A damaged image cannot be mounted in its place, so it is let go. */
export function salvageMedium({ filing }: MediaFamily, medium: Medium): Medium {
  if (!medium.files.some(({ damage }) => damage?.remains)) return medium;
  const files = medium.files.map((file) => {
    const { name, offset, damage } = file;
    if (!damage?.remains) return file;
    const entry = filing.entryOf({ name, content: damage.remains });
    return { ...entry, description: `${entry.description} (salvaged)`, offset, damage, isSalvaged: true };
  });
  return { files, chosen: medium.chosen };
}

export function contentOf({ filing }: MediaFamily, file: ImageEntry): Uint8Array {
  const storable = storableOf(file);
  return "content" in storable ? storable.content : filing.contentOf(storable);
}

export function isDisk({ formats }: MediaFamily, { image }: Medium): boolean {
  return formats.some(({ name, medium }) => name === image?.format && medium === "disk");
}

/** A reader may list damaged files last. */
function inTapeOrder(files: readonly ImageEntry[]): ImageEntry[] {
  const placeOf = ({ offset }: ImageEntry): number => offset ?? Number.MAX_SAFE_INTEGER;
  return files.toSorted((a, b) => placeOf(a) - placeOf(b));
}

/** Changes the image itself where its format can; otherwise the files come loose from it. */
function withFile(family: MediaFamily, medium: Medium, index: number, file: ImageEntry | null): Medium {
  const placed = file && { ...file, offset: medium.files.at(index)?.offset };
  const files = medium.files.toSpliced(index, 1, ...(placed ? [placed] : []));
  const kept = medium.chosen === index ? placed : medium.files[medium.chosen];
  const chosen = kept ? files.indexOf(kept) : Math.max(0, files.findIndex(isBasic));
  const image = editedImage(family, medium, index, file);
  if (!image) return { files, chosen };
  // A disk gives a new file the first free place in its directory.
  const named = image.entries.findIndex(({ name }) => name === files[chosen].name);
  return mediumOfImage(image, image.entries[chosen]?.name === files[chosen].name || named < 0 ? chosen : named);
}

function editedImage(
  family: MediaFamily,
  { image }: Medium,
  index: number,
  file: ImageEntry | null,
): Image | undefined {
  const format = family.formats.find(({ name }) => name === image?.format);
  if (!image || !format?.edit) return undefined;
  const bytes = format.edit(image, index, file && { name: file.name, content: contentOf(family, file) });
  return bytes ? format.read?.(bytes, { salvage: true }) : undefined;
}
