import { gzipSync, Unzip, type UnzipFileInfo, UnzipInflate, unzipSync } from "fflate";
import { TypeinError } from "../../errors.ts";
import { checkSize, MAX_UNPACKED_BYTES, MAX_ZIP_MEMBERS } from "../limits.ts";
import { excerpt } from "../wording.ts";

export interface Member {
  name: string;
  bytes: Uint8Array;
}

const STORED = 0;
const DEFLATED = 8;
const DIRECTORY_HEADER = { signature: 0x504b0102, crcOffset: 16 };
/** Deflate grows at most about a thousandfold, so one step unpacks to 4 MB at most, whatever the zip declares. */
const STEP_BYTES = 4096;
/** Folders, and what macOS and Windows leave beside files. */
const CLUTTER = /\/$|(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$)/;

export function isZip(bytes: Uint8Array): boolean {
  return ["PK\x03\x04", "PK\x05\x06"].includes(String.fromCharCode(...bytes.subarray(0, 4)));
}

export function unpackZip(bytes: Uint8Array, file: string): Member[] {
  try {
    const directory = directoryOf(bytes, file);
    const unpacked = unpack(bytes, file);
    const checksums = declaredChecksums(bytes);
    return directory.map(({ name, originalSize }) => {
      const member = unpacked.get(name);
      if (member?.length !== originalSize) throw new Error(`"${excerpt(name)}" is not the size that the zip declares`);
      if (!checksums.has(crc32(member))) throw new Error(`"${excerpt(name)}" fails its checksum`);
      return { name, bytes: member };
    });
  } catch (error) {
    if (error instanceof TypeinError) throw error;
    const cause = error instanceof Error ? error.message : String(error);
    throw new TypeinError("input", `${file}: the zip is damaged or has a password (${cause})`, { cause: error });
  }
}

function directoryOf(bytes: Uint8Array, file: string): UnzipFileInfo[] {
  const directory: UnzipFileInfo[] = [];
  unzipSync(bytes, {
    filter(entry) {
      if (directory.push(entry) > MAX_ZIP_MEMBERS) throw tooManyMembers(file);
      if (entry.compression === STORED || entry.compression === DEFLATED) return false;
      const method = `"${excerpt(entry.name)}" is packed by method ${entry.compression}`;
      throw new TypeinError("input", `${file}: ${method}, which typein does not read: unzip it first`);
    },
  });
  const declared = directory.reduce((sum, { originalSize }) => sum + originalSize, 0);
  checkSize(`${file}: the zip unpacks to`, declared, MAX_UNPACKED_BYTES);
  return directory.filter(({ name }) => !CLUTTER.test(name));
}

function unpack(bytes: Uint8Array, file: string): Map<string, Uint8Array> {
  const members = new Map<string, Uint8Array>();
  let total = 0;
  let count = 0;
  let failure: Error | undefined;
  const unzip = new Unzip((member) => {
    if (++count > MAX_ZIP_MEMBERS) throw tooManyMembers(file);
    const chunks: Uint8Array[] = [];
    member.ondata = (error, chunk, isLast) => {
      failure ??= error ?? undefined;
      if (error) return;
      total += chunk.length;
      chunks.push(chunk);
      if (isLast) members.set(member.name, joined(chunks));
    };
    member.start();
  });
  unzip.register(UnzipInflate);
  for (let start = 0; start < bytes.length; start += STEP_BYTES) {
    unzip.push(bytes.subarray(start, start + STEP_BYTES), start + STEP_BYTES >= bytes.length);
    if (failure) throw failure;
    checkSize(`${file}: the zip unpacks to over`, total, MAX_UNPACKED_BYTES);
  }
  return members;
}

/** fflate neither checks a member's CRC-32 nor reports it, so they are read from the directory's headers. */
function declaredChecksums(bytes: Uint8Array): Set<number> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const checksums = new Set<number>();
  for (let at = 0; at + DIRECTORY_HEADER.crcOffset + 4 <= bytes.length; at++) {
    if (view.getUint32(at) === DIRECTORY_HEADER.signature)
      checksums.add(view.getUint32(at + DIRECTORY_HEADER.crcOffset, true));
  }
  return checksums;
}

/** A gzip file ends with the same CRC-32, and then the size. */
function crc32(bytes: Uint8Array): number {
  return new DataView(gzipSync(bytes, { level: 0, mtime: 0 }).slice(-8).buffer).getUint32(0, true);
}

function joined(chunks: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let filled = 0;
  for (const chunk of chunks) {
    whole.set(chunk, filled);
    filled += chunk.length;
  }
  return whole;
}

function tooManyMembers(file: string): TypeinError {
  return new TypeinError("input", `${file}: the zip holds more than ${MAX_ZIP_MEMBERS} files, which is the limit`);
}
