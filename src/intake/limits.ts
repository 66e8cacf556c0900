import { TypeinError } from "../errors.ts";
import { pictureFormat } from "../reader/formats.ts";
import { excerpt } from "./wording.ts";

const MEGABYTE = 1024 * 1024;

/** Each is far above any real file: the largest disk is 16 MB, and no program fills 64 KB. */
export const MAX_INPUT_BYTES = 32 * MEGABYTE;
export const MAX_UNPACKED_BYTES = 32 * MEGABYTE;
export const MAX_ZIP_MEMBERS = 1000;
/** After a web page's markup has been taken away. */
export const MAX_TEXT_LENGTH = 2 * MEGABYTE;
export const MAX_TEXT_ROWS = 100_000;
/** Longer text is not parsed in the search for a listing, and no line is joined up beyond it. */
export const MAX_LINE_LENGTH = 4000;

/** A scanned magazine of 300 pages. */
const MAX_PICTURE_BYTES = 256 * MEGABYTE;

/** The most bytes that a file which starts like this may have. */
export function sizeLimitOf(start: Uint8Array): number {
  return pictureFormat(start) ? MAX_PICTURE_BYTES : MAX_INPUT_BYTES;
}

export function checkSize(subject: string, bytes: number, limit: number): void {
  if (bytes <= limit) return;
  const size = (Math.ceil((bytes / MEGABYTE) * 10) / 10).toFixed(1);
  throw new TypeinError("input", `${subject} ${size} MB, and the limit is ${limit / MEGABYTE} MB`);
}

/** A line's length is stored in two bytes at most, and no machine here has room for more. */
const MAX_STORED_LINE_LENGTH = 0x10000;
/** The longest line, were every byte of it written as an escape. */
export const MAX_WRITTEN_LINE_LENGTH = 8 * MAX_STORED_LINE_LENGTH;

/** `stored` is false for a row that may yet be parted into many lines. */
export function checkLineLength(text: string, file: string, stored = false): void {
  const limit = stored ? MAX_STORED_LINE_LENGTH : MAX_WRITTEN_LINE_LENGTH;
  if (text.length <= limit) return;
  if (stored && text.replace(/\{[^{}]{1,30}\}|\\../g, "x").length <= limit) return;
  const line = `the line that starts "${excerpt(text)}" has ${text.length} characters`;
  throw new TypeinError("input", `${file}: ${line}, and the limit is ${MAX_STORED_LINE_LENGTH}`);
}
