import type { InputFile } from "../../player/protocol.ts";
import type { StoredListing } from "../store/records.ts";

export function textInput({ name, text, machine, notation }: StoredListing): InputFile {
  return { file: name, bytes: new TextEncoder().encode(text), machine, notation };
}

/** Until its text is edited a listing runs from its file, so that a tape's or a disk's other parts are there too. */
export function runnableInput(listing: StoredListing): InputFile {
  const { original, isEdited, machine } = listing;
  return original && !isEdited ? { ...original, machine } : textInput(listing);
}
