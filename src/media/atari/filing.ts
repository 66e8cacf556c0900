/** An Atari's stored file is its bytes alone. */

import { type Filing, isStored, type Storable } from "../format.ts";
import { stemOf, withLineEnds } from "../host-files.ts";
import { STEM_SIZE } from "./dos2.ts";
import { entryOf } from "./entries.ts";
import { listedText } from "./lst.ts";

export function bytesOf(file: Storable): Uint8Array {
  return isStored(file) ? file.content : file.bytes;
}

/** The nearest stem that DOS accepts. */
export function dosStem(name: string): string {
  const letters = name.toUpperCase().replace(/[^A-Z0-9]/g, "");
  return (letters === "" ? "PROGRAM" : letters.replace(/^\d/, "P$&")).slice(0, STEM_SIZE);
}

export function dosName(name: string): string {
  const stem = stemOf(name);
  const extension = name.slice(stem.length).toUpperCase().replace(/_/g, "").slice(0, 4);
  return dosStem(stem) + extension;
}

export const ATARI_FILING: Filing = {
  nameOf: (hostName, isProgram) => dosName(isProgram ? `${stemOf(hostName)}.BAS` : hostName),
  answers: (name, asked) =>
    [name, name.replace(/.*\//, "")].includes(asked.replace(/[>:\\]/g, "/").replace(/^\/|\.$/g, "")),
  contentOf: ({ bytes }) => bytes,
  textOf: ({ bytes }) => listedText(bytes),
  contentOfData: (bytes) => withLineEnds(bytes, "\x9b"),
  entryOf: ({ name, content }) => entryOf(name, content, []),
  hostFileOf: (file) => file,
};
