/** A file as the firmware sees it, whether from tape or disk. */

import type { Program } from "../../../tokenizers/dialect.ts";
import { END_MARKER_SIZE, PROGRAM_ADDRESS, storedLines } from "../../../tokenizers/locomotive/stored-lines.ts";
import { TypeinError } from "../../errors.ts";
import { latin1Text } from "../byte-reader.ts";
import type { ImageEntry } from "../format.ts";

export const FILE_TYPE = { basic: 0x00, binary: 0x02, ascii: 0x16 } as const;
export const PROTECTED = 0x01;
const KIND_MASK = 0x0e;
export const END_OF_TEXT = 0x1a;
const MAX_FILE_SIZE = 0xffff;

export interface CpcFile {
  /** As RUN" takes it. */
  name: string;
  /** One of `FILE_TYPE`, perhaps with `PROTECTED`. */
  type: number;
  loadAddress: number;
  entryAddress: number;
  /** Deciphered, and without any header. */
  data: Uint8Array;
}

export function kindOfFile({ type }: Pick<CpcFile, "type">): keyof typeof FILE_TYPE {
  if ((type & KIND_MASK) === FILE_TYPE.basic) return "basic";
  return (type & KIND_MASK) === (FILE_TYPE.ascii & KIND_MASK) ? "ascii" : "binary";
}

export const BASIC_FILE = { type: FILE_TYPE.basic, loadAddress: PROGRAM_ADDRESS, entryAddress: 0 };

export function fileOfProgram({ name, bytes }: Program): CpcFile {
  if (bytes.length > MAX_FILE_SIZE) {
    throw new TypeinError("listing", `the program takes ${bytes.length} bytes; a CPC file holds ${MAX_FILE_SIZE}`);
  }
  return { name, ...BASIC_FILE, data: bytes };
}

/** What the file holds that its program lacks is added to `warnings`. */
export function describeFile(file: CpcFile, warnings: string[]): ImageEntry {
  const { name, data } = file;
  const entry = (description: string): ImageEntry => ({
    name,
    description: file.type & PROTECTED ? `${description}, protected` : description,
    size: data.length,
  });
  switch (kindOfFile(file)) {
    case "basic":
      return { ...entry("BASIC"), program: programOfFile(file, warnings) };
    case "binary":
      return entry(
        `code at ${hex(file.loadAddress)}${file.entryAddress ? `, starts at ${hex(file.entryAddress)}` : ""}`,
      );
    case "ascii":
      return isListing(data) ? { ...entry("BASIC as text"), listingText: data } : entry("text or data");
  }
}

function programOfFile({ name, data }: CpcFile, warnings: string[]): Program {
  const { end, closed } = storedLines(data);
  const size = closed ? end + END_MARKER_SIZE : data.length;
  const label = name || "the program";
  if (!closed) warnings.push(`${label}, at its byte ${end}: the chain of BASIC lines breaks off`);
  if (size < data.length) warnings.push(`${label}: ${data.length - size} bytes after its last line are not BASIC`);
  return { name: name.replace(/\.BAS$/, ""), bytes: data.slice(0, size) };
}

/** Tells SAVE ,A text from a file of numbers by a word after the first line's number. */
export function isListing(data: Uint8Array): boolean {
  return /^\s*\d{1,5}[ :]*[A-Za-z'?|]/.test(latin1Text(data.subarray(0, 80)));
}

function hex(address: number): string {
  return `&${address.toString(16).toUpperCase().padStart(4, "0")}`;
}
