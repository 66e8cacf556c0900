import type { InputFile } from "../../player/protocol.ts";
import { readFile } from "../store/files.ts";
import { titleOf } from "../store/library.ts";
import type { StoredListing } from "../store/records.ts";

export function textInput(listing: StoredListing): InputFile {
  const { text, machine, notation } = listing;
  return { file: titleOf(listing), bytes: new TextEncoder().encode(text), machine, notation, isEditorText: true };
}

export async function originalInput({ original, machine }: StoredListing): Promise<InputFile | undefined> {
  return original && { ...(await readFile(original)), choice: original.choice, machine };
}

/** Until its text is edited a listing runs from its file, so that a tape's or a disk's other parts are there too. */
export async function runnableInput(listing: StoredListing): Promise<InputFile> {
  return (!listing.isEdited && (await originalInput(listing))) || textInput(listing);
}
