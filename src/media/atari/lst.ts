import { END_OF_LINE } from "../../../tokenizers/atari/atascii.ts";
import { textOfLine, UNREADABLE } from "../../../tokenizers/atari/list-line.ts";
import { encodeNativeLine } from "../../../tokenizers/atari/native-text.ts";
import { needsTurbo } from "../../../tokenizers/atari/read-back.ts";
import { type StoredLine, saveFileFault, splitSaveFile } from "../../../tokenizers/atari/save-file.ts";
import { usableNames } from "../../../tokenizers/atari/variables.ts";
import { TypeinError } from "../../errors.ts";
import { ByteWriter } from "../byte-writer.ts";
import { type Format, isStored } from "../format.ts";
import { isListing, listingEntry } from "./entries.ts";

function listedLine(line: StoredLine, names: readonly string[], isTurbo: boolean): Uint8Array {
  const { text } = textOfLine(line, names, isTurbo);
  const bytes = encodeNativeLine(text.replace(/\{(-[\d.E+-]+)\}/g, "$1"));
  if (text.includes(UNREADABLE) || text.includes("{$22}") || bytes.indexOf(END_OF_LINE) < bytes.length - 1) {
    const cause = "holds a damaged token, or a quote or line end within a string, which ENTER could not read back";
    throw new TypeinError("usage", `line ${line.number} ${cause}; write it as bas, cas or atr`);
  }
  return bytes;
}

/** A SAVE file as LIST writes it. */
export function listedText(saved: Uint8Array): Uint8Array {
  const fault = saveFileFault(saved);
  if (fault) throw new TypeinError("input", `byte ${fault.offset}: ${fault.cause}`);
  const file = splitSaveFile(saved);
  const isTurbo = needsTurbo(saved);
  const names = usableNames(file, isTurbo);
  const writer = new ByteWriter();
  for (const line of file.lines) writer.bytes(listedLine(line, names, isTurbo));
  return writer.finish();
}

export const lst: Format = {
  name: "lst",
  title: "Atari BASIC listing in ATASCII",
  medium: "file",
  holdsMany: false,
  recognise(bytes) {
    if (!isListing(bytes)) return "no";
    return bytes.at(-1) === END_OF_LINE ? "certain" : "likely";
  },
  read: (bytes) => ({ format: "lst", bytes, entries: [listingEntry("", bytes)], warnings: [] }),
  write([file]) {
    if (!isStored(file)) return listedText(file.bytes);
    return isListing(file.content) ? file.content : listedText(file.content);
  },
};
