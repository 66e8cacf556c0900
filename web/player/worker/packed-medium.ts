/** A medium to and from the form in which it is stored. */
import { TypeinError } from "../../../src/errors.ts";
import type { MachineDefinition } from "../../../src/machines/definition.ts";
import type { ImageEntry } from "../../../src/media/format.ts";
import { canBeStored, contentOf, entryOfProgram, type Medium, mediumOfImage } from "../../../src/media/medium.ts";
import type { PackedMedium } from "../protocol.ts";

/** Holds the place of a program that is only the editor's text, which may not even tokenize yet. */
export function placeForText(name = ""): ImageEntry {
  return entryOfProgram({ name, bytes: new Uint8Array() });
}

export function isPlaceForText({ content, program }: ImageEntry): boolean {
  return !content && program?.bytes.length === 0;
}

export function packMedium(machine: MachineDefinition, medium: Medium, saved: string[] = []): PackedMedium {
  const { family } = machine;
  const { image, chosen } = medium;
  if (image) return { family, image: { format: image.format, bytes: image.bytes }, files: [], chosen, saved };
  const kept = medium.files.filter((file, index) => index === chosen || canBeStored(file));
  const files = kept.map((file) => ({
    name: file.name,
    content: isPlaceForText(file) || !canBeStored(file) ? undefined : contentOf(machine, file),
  }));
  return { family, files, chosen: kept.indexOf(medium.files[chosen]), saved };
}

export function unpackMedium({ formats, filing }: MachineDefinition, { image, files, chosen }: PackedMedium): Medium {
  const read = image && formats.find(({ name }) => name === image.format)?.read?.(image.bytes, { salvage: true });
  const entries = files.map(({ name, content }) => (content ? filing.entryOf({ name, content }) : placeForText(name)));
  const medium = read ? mediumOfImage(read, chosen) : { files: entries, chosen };
  if (!medium.files[chosen]) throw new TypeinError("input", "The listing's tape or disk is damaged.");
  return medium;
}
