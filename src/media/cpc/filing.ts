/** A CPC's stored file is as it lies on a disk: under an AMSDOS header, unless it is text. */

import { wordAt } from "../../../tokenizers/bytes.ts";
import { END_MARKER_SIZE, LINE_HEADER_SIZE, MAX_TOKENS } from "../../../tokenizers/locomotive/stored-lines.ts";
import { ByteWriter } from "../byte-writer.ts";
import { type Damage, type Filing, type ImageEntry, isStored, type Storable } from "../format.ts";
import { stemOf, withLineEnds } from "../host-files.ts";
import { damageOf, type LineLayout, type Remains, salvageBytes, salvageLines, salvageText } from "../salvage.ts";
import { diskName, packFile, RECORD_SIZE, unpackFile } from "./amsdos-header.ts";
import { type CpcFile, describeFile, END_OF_TEXT, FILE_TYPE, fileOfProgram, isListing, kindOfFile } from "./file.ts";

const LINE_FEED = 0x0a;

const LINES: LineLayout = {
  headSize: LINE_HEADER_SIZE,
  numberAt: (bytes, offset) => wordAt(bytes, offset + 2),
  sizeAt(bytes, offset) {
    const size = wordAt(bytes, offset);
    const fits = size > LINE_HEADER_SIZE && size <= LINE_HEADER_SIZE + MAX_TOKENS + 1;
    return fits && bytes[offset + size - 1] === 0 && wordAt(bytes, offset + 2) > 0 ? size : 0;
  },
  // Zeros that damage has left among the lines are not their end.
  endsAt: (bytes, offset) => offset + END_MARKER_SIZE === bytes.length,
};

export function cpcFileOf(file: Storable): CpcFile {
  return isStored(file) ? unpackFile(file.content, file.name) : fileOfProgram(file);
}

/** Text on a disk runs on to the end of its last record, and only AMSDOS knows to stop at the mark. */
export function withoutPadding(file: CpcFile): CpcFile {
  const isPadded = kindOfFile(file) === "ascii" && file.data.length % RECORD_SIZE === 0;
  const end = isPadded ? file.data.indexOf(END_OF_TEXT) : -1;
  return end < 0 ? file : { ...file, data: file.data.subarray(0, end) };
}

function contentOfFile(file: CpcFile): Uint8Array {
  return kindOfFile(file) === "ascii" ? file.data : packFile(file);
}

/** What the file holds that its program lacks is added to `warnings`. */
export function entryOfFile(file: CpcFile, warnings: string[] = []): ImageEntry {
  return { ...describeFile(file, warnings), content: contentOfFile(file) };
}

export function damageToFile(file: Omit<CpcFile, "data">, remains: Remains, cause: string): Damage {
  const kind = kindOfFile(file);
  const isText = kind === "ascii" && isListing(remains.bytes);
  const salvaged =
    kind === "basic"
      ? salvageLines(remains, { start: 0, end: remains.bytes.length }, LINES)
      : isText
        ? salvageText(remains, LINE_FEED)
        : salvageBytes(remains);
  if (!salvaged) return damageOf(cause, null);
  const data = new ByteWriter().bytes(salvaged.remains).repeat(0, kind === "basic" ? END_MARKER_SIZE : 0);
  return { ...salvaged, cause, remains: contentOfFile({ ...file, data: data.finish() }) };
}

/** A file that the firmware would not load. */
export function damagedEntry(file: Omit<CpcFile, "data">, remains: Remains, cause: string): ImageEntry {
  const { name, size, description } = describeFile({ ...file, data: remains.bytes }, []);
  return { name, size, description: `${description} (damaged)`, damage: damageToFile(file, remains, cause) };
}

export const CPC_FILING: Filing = {
  nameOf: (hostName, isProgram) => diskName({ name: isProgram ? stemOf(hostName) : hostName, type: FILE_TYPE.ascii }),
  answers: (name, asked) =>
    ["", ".BAS", ".BIN"].some((end) => name.toUpperCase() === asked.toUpperCase().replace(/\.$/, "") + end),
  contentOf: (program) => packFile(fileOfProgram(program)),
  contentOfData: (bytes) => withLineEnds(bytes, "\r\n"),
  entryOf: (file) => entryOfFile(cpcFileOf(file)),
  hostFileOf(stored) {
    const file = withoutPadding(cpcFileOf(stored));
    return { name: diskName(file), content: contentOfFile(file) };
  },
};
