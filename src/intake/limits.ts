import { TypeinError } from "../errors.ts";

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

export function checkSize(subject: string, bytes: number, limit: number): void {
  if (bytes <= limit) return;
  const size = (Math.ceil((bytes / MEGABYTE) * 10) / 10).toFixed(1);
  throw new TypeinError("input", `${subject} ${size} MB, and the limit is ${limit / MEGABYTE} MB`);
}
