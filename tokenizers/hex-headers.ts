/** Headers that hold bytes. One is repeated for as long as its bytes last. */

import { bytesOfHex, hexOf, isHex } from "./bytes.ts";
import type { ListingProblem } from "./dialect.ts";
import { headerEntries, headerLine } from "./header.ts";
import { headerProblem } from "./program-headers.ts";

const BYTES_IN_ROW = 32;
const EMPTY = "none";

export function hexHeaders(key: string, bytes: Uint8Array, separator = ""): string[] {
  if (bytes.length === 0) return [headerLine(key, EMPTY)];
  return Array.from({ length: Math.ceil(bytes.length / BYTES_IN_ROW) }, (_, row) =>
    headerLine(key, hexOf(bytes.subarray(row * BYTES_IN_ROW, (row + 1) * BYTES_IN_ROW), separator)),
  );
}

/** `null` when the listing has no such header. Faults are added to `problems`. */
export function readHexHeaders(key: string, lines: readonly string[], problems: ListingProblem[]): Uint8Array | null {
  const rows = headerEntries(lines, key).map((entry) => {
    if (isHex(entry.value)) return bytesOfHex(entry.value);
    const message = `${key} must be pairs of hexadecimal digits, or "${EMPTY}"`;
    if (entry.value !== EMPTY) problems.push(headerProblem(lines, entry, message));
    return [];
  });
  return rows.length === 0 ? null : Uint8Array.from(rows.flat());
}
