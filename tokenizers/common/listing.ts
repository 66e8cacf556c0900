import { bytesOfHex, isHex } from "../bytes.ts";
import type { ListingProblem, Severity, Span } from "../dialect.ts";
import { type HeaderEntry, headerEntries } from "../header.ts";
import { problemAt } from "./problems.ts";

/** A header that has one value, and turns something off. */
export type Switch = readonly [key: string, value: string];

export const NONE = "none";

/** The rows that are being tokenized, and the problems found in them so far. */
export class Listing {
  readonly rows: readonly string[];
  readonly problems: ListingProblem[] = [];

  constructor(rows: readonly string[]) {
    this.rows = rows;
  }

  /** With no span, about the whole row; with no row, about the whole listing. */
  report(lineIndex: number | null, severity: Severity, code: string, message: string, span?: Span): void {
    const wholeRow = { start: 0, end: lineIndex === null ? 0 : this.rows[lineIndex].length };
    this.problems.push({ ...problemAt(span ?? wholeRow, severity, code, message), lineIndex });
  }

  headers(key: string): HeaderEntry[] {
    return headerEntries(this.rows, key);
  }

  has([key, value]: Switch): boolean {
    return this.headers(key).some((entry) => entry.value === value);
  }

  refuseHeader({ lineIndex }: HeaderEntry, message: string): void {
    this.report(lineIndex, "error", "bad-header", message);
  }

  /** What `hexHeaders` wrote; `null` when there is no such header. */
  bytes(key: string): Uint8Array | null {
    const rows = this.headers(key).map((entry) => {
      if (isHex(entry.value)) return bytesOfHex(entry.value);
      if (entry.value !== NONE) this.refuseHeader(entry, `${key} must be pairs of hexadecimal digits, or "${NONE}"`);
      return [];
    });
    return rows.length === 0 ? null : Uint8Array.from(rows.flat());
  }
}
