/** The headers `name` and `auto-start`, and those that are repeated for as long as their contents last. */

import { hexOf } from "../bytes.ts";
import type { Program } from "../dialect.ts";
import { headerLine } from "../header.ts";
import { type Listing, NONE } from "./listing.ts";

type ProgramHeaders = Pick<Program, "name" | "autoStart">;

const LARGEST_AUTO_START = 0xffff;
const BYTES_IN_ROW = 32;

/** A name that trimming or tidying the text would change is written as a JSON string in ASCII. */
function quoteName(name: string): string {
  if (/^[!#-~]+( [!-~]+)*$/.test(name)) return name;
  const unicodeEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(name).replace(/[^ -~]/g, unicodeEscape);
}

function unquoteName(text: string): string {
  return /^"([ !#-[\]-\uffff]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"$/.test(text) ? JSON.parse(text) : text;
}

export function writeProgramHeaders({ name, autoStart }: ProgramHeaders): string[] {
  return [
    ...(name === "" ? [] : [headerLine("name", quoteName(name))]),
    ...(autoStart === undefined ? [] : [headerLine("auto-start", autoStart ?? NONE)]),
  ];
}

/** The name is empty where the listing gives none. */
export function readProgramHeaders(listing: Listing): ProgramHeaders {
  const name = unquoteName(listing.headers("name").at(-1)?.value ?? "");
  const entry = listing.headers("auto-start").at(-1);
  if (!entry) return { name };
  const { value } = entry;
  if (value.toLowerCase() === NONE) return { name, autoStart: null };
  if (/^\d+$/.test(value) && Number(value) <= LARGEST_AUTO_START) return { name, autoStart: Number(value) };
  listing.refuseHeader(entry, `auto-start must be a line number or "${NONE}", not "${value}"`);
  return { name };
}

export function repeatedHeaders(key: string, items: readonly string[], itemsInRow: number, separator = " "): string[] {
  return Array.from({ length: Math.ceil(items.length / itemsInRow) }, (_, row) =>
    headerLine(key, items.slice(row * itemsInRow, (row + 1) * itemsInRow).join(separator)),
  );
}

export function hexHeaders(key: string, bytes: Uint8Array, separator = ""): string[] {
  return repeatedHeaders(key, hexOf(bytes).match(/../g) ?? [NONE], BYTES_IN_ROW, separator);
}
