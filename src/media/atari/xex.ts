/** A file of machine code as DOS loads it: FF FF, then segments, each a first and a last address and the bytes between. */

import { wordAt } from "../../../tokenizers/bytes.ts";
import { TypeinError } from "../../errors.ts";
import type { Format } from "../format.ts";

const MARK = 0xffff;
const RANGE_SIZE = 4;
const LONGEST_PADDING = 1024;

export interface Segment {
  address: number;
  bytes: Uint8Array;
  /** Where the next one starts in the file. It lies past the file's end if this one is cut short. */
  end: number;
}

/** `null` where what is left of the file is no segment, such as the padding of a disk or a modem. */
export function segmentAt(file: Uint8Array, offset: number): Segment | null {
  let start = offset;
  while (wordAt(file, start) === MARK) start += 2;
  const [address, last] = [wordAt(file, start), wordAt(file, start + 2)];
  start += RANGE_SIZE;
  if (start >= file.length || last < address) return null;
  const rest = file.subarray(offset);
  if (rest.length <= LONGEST_PADDING && rest.every((byte) => byte === rest[0])) return null;
  const end = start + last - address + 1;
  return { address, bytes: file.subarray(start, end), end };
}

export function isExecutable(file: Uint8Array | undefined): file is Uint8Array {
  return file !== undefined && wordAt(file, 0) === MARK && segmentAt(file, 0) !== null;
}

function endOfSegments(file: Uint8Array): number {
  let end = 0;
  for (let segment = segmentAt(file, 0); segment; segment = segmentAt(file, end)) end = segment.end;
  return end;
}

export const xex: Format = {
  name: "xex",
  title: "Atari executable",
  medium: "file",
  holdsMany: false,
  recognise: (bytes) => (!isExecutable(bytes) ? "no" : endOfSegments(bytes) === bytes.length ? "certain" : "likely"),
  read(bytes) {
    const [size, end] = [bytes.length, endOfSegments(bytes)];
    const cut = `byte ${size}: the executable is cut short, ${end - size} bytes before its segment's end`;
    if ((segmentAt(bytes, 0)?.end ?? 0) > size) throw new TypeinError("input", cut);
    const warnings =
      end > size ? [cut] : end < size ? [`byte ${end}: ${size - end} bytes follow the last segment`] : [];
    return {
      format: "xex",
      bytes,
      entries: [{ name: "", size, description: "machine code", content: bytes }],
      warnings,
    };
  },
};
