import type { InputFile } from "../../player/protocol.ts";
import { reportProblem } from "../notices.tsx";
import { readFile } from "../store/files.ts";
import { titleOf } from "../store/library.ts";
import type { StoredListing } from "../store/records.ts";
import { readMedium } from "../store/stored-medium.ts";

export function textInput(listing: StoredListing): InputFile {
  const { text, machine, notation } = listing;
  return { file: titleOf(listing), bytes: new TextEncoder().encode(text), machine, notation, isEditorText: true };
}

export async function originalInput({ original, machine }: StoredListing): Promise<InputFile | undefined> {
  if (!original) return undefined;
  const { choice, salvage, encoding } = original;
  return { ...(await readFile(original)), choice, salvage, encoding, machine };
}

/** The text with its tape or disk. If the browser has lost those, it says so and the text goes alone. */
export async function runnableInput(listing: StoredListing): Promise<InputFile> {
  const { id, isEdited } = listing;
  const [original, medium] = await Promise.all([
    originalInput(listing).catch((error) => void reportProblem(error)),
    listing.medium && readMedium(listing.medium).catch((error) => void reportProblem(error)),
  ]);
  return { ...textInput(listing), home: { id, isEdited, original, medium } };
}
