/** The 128-byte header that AMSDOS puts before every file but ASCII, and its cipher for protected files. */

import { wordAt } from "../../../tokenizers/bytes.ts";
import { latin1Text } from "../byte-reader.ts";
import { ByteWriter, setWordAt } from "../byte-writer.ts";
import { type CpcFile, END_OF_TEXT, FILE_TYPE, kindOfFile, PROTECTED } from "./file.ts";

/** CP/M's unit of file length, and the size of the header. */
export const RECORD_SIZE = 128;
export const LAST_USER = 15;
const STEM_SIZE = 8;
const EXTENSION_SIZE = 3;
export const NAME_SIZE = STEM_SIZE + EXTENSION_SIZE;
const FIELD = { name: 1, type: 18, loadAddress: 21, length: 24, entryAddress: 26, fileLength: 64 };
export const CHECKSUM_OFFSET = 67;

/** Both keys start again with every record. */
const LONG_KEY = [0xe2, 0x9d, 0xdb, 0x1a, 0x42, 0x29, 0x39, 0xc6, 0xb3, 0xc6, 0x90, 0x45, 0x8a];
const SHORT_KEY = [0x49, 0xb1, 0x36, 0xf0, 0x2e, 0x1e, 0x06, 0x2a, 0x28, 0x19, 0xea];

function cipher(data: Uint8Array, type: number): Uint8Array {
  if (!(type & PROTECTED)) return data;
  return data.map((byte, offset) => {
    const index = offset % RECORD_SIZE;
    return byte ^ LONG_KEY[index % LONG_KEY.length] ^ SHORT_KEY[index % SHORT_KEY.length];
  });
}

function checksum(header: Uint8Array): number {
  return header.subarray(0, CHECKSUM_OFFSET).reduce((sum, byte) => sum + byte, 0);
}

/** A record of zeros has a right checksum, but is no header. */
export function hasAmsdosHeader(bytes: Uint8Array): boolean {
  return bytes.length >= RECORD_SIZE && checksum(bytes) > 0 && checksum(bytes) === wordAt(bytes, CHECKSUM_OFFSET);
}

/** "NAME.EXT" from eleven padded characters, whose top bits are attributes. */
export function decodeName(field: Uint8Array): string {
  const text = latin1Text(field.map((code) => Math.max(code & 0x7f, 0x20)));
  const extension = text.slice(STEM_SIZE).trimEnd();
  return text.slice(0, STEM_SIZE).trimEnd() + (extension && `.${extension}`);
}

export function encodeName(name: string): Uint8Array {
  const [stem, extension = ""] = name.split(".");
  return new ByteWriter().text(stem.padEnd(STEM_SIZE)).text(extension.padEnd(EXTENSION_SIZE)).finish();
}

/** The nearest name that AMSDOS accepts and that is not among those `taken`. */
export function diskName(file: Pick<CpcFile, "name" | "type">, taken: readonly string[] = []): string {
  const legal = (text: string): string => text.toUpperCase().replace(/[^A-Z0-9!#$&'+@^{}-]/g, "");
  const match = /^(.*)\.([\w!#$&+@^{}-]{1,3})$/s.exec(file.name);
  const stem = legal(match?.[1] ?? file.name) || "PROGRAM";
  const extension = legal(match?.[2] ?? { basic: "BAS", binary: "BIN", ascii: "" }[kindOfFile(file)]);
  for (let copy = 1; ; copy++) {
    const suffix = copy > 1 ? String(copy) : "";
    const name = stem.slice(0, STEM_SIZE - suffix.length) + suffix + (extension && `.${extension}`);
    if (!taken.includes(name)) return name;
  }
}

/** AMSDOS goes by the file's length, and not by the tape's field that mostly repeats it. Some tools set only that one. */
export function lengthOfData(header: Uint8Array): number {
  return wordAt(header, FIELD.fileLength) || wordAt(header, FIELD.length);
}

/** Reads as much of a file as there is, as it lies on a disk. Without a `name`, the header's is taken. */
export function unpackFile(bytes: Uint8Array, name?: string): CpcFile {
  if (!hasAmsdosHeader(bytes)) {
    return { name: name ?? "", type: FILE_TYPE.ascii, loadAddress: 0, entryAddress: 0, data: bytes };
  }
  const type = bytes[FIELD.type];
  return {
    name: name ?? decodeName(bytes.subarray(FIELD.name, FIELD.name + NAME_SIZE)),
    type,
    loadAddress: wordAt(bytes, FIELD.loadAddress),
    entryAddress: wordAt(bytes, FIELD.entryAddress),
    data: cipher(bytes.subarray(RECORD_SIZE, RECORD_SIZE + lengthOfData(bytes)), type),
  };
}

export function packFile(file: CpcFile): Uint8Array {
  if (kindOfFile(file) === "ascii") {
    return file.data.includes(END_OF_TEXT) ? file.data : new ByteWriter().bytes(file.data).byte(END_OF_TEXT).finish();
  }
  const header = new Uint8Array(RECORD_SIZE);
  header.set(encodeName(diskName(file)), FIELD.name);
  header[FIELD.type] = file.type;
  setWordAt(header, FIELD.loadAddress, file.loadAddress);
  setWordAt(header, FIELD.length, file.data.length);
  setWordAt(header, FIELD.entryAddress, file.entryAddress);
  setWordAt(header, FIELD.fileLength, file.data.length);
  setWordAt(header, CHECKSUM_OFFSET, checksum(header));
  return new ByteWriter().bytes(header).bytes(cipher(file.data, file.type)).finish();
}
