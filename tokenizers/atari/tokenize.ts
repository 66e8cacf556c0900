import { enterLines, type Placed, readLines, reportLines } from "../common/lines.ts";
import type { Listing } from "../common/listing.ts";
import { hasError } from "../common/problems.ts";
import type { LineProblem, Program } from "../dialect.ts";
import { reportForeignFunctions } from "./foreign-functions.ts";
import { readLayout, readVariableHeaders } from "./layout-headers.ts";
import type { AtariNotation } from "./notations.ts";
import { type CompiledLine, compileLine } from "./parse-line.ts";
import { joinSaveFile, SAVE_HEADER_SIZE } from "./save-file.ts";
import { MAX_VARIABLES, TOKEN } from "./tokens.ts";

/** The header that holds a whole file which has no structure to list. */
export const DAMAGED_FILE_KEY = "damaged-file";

const LAST_ADDRESS = 0xffff;

/** Lower case is noted once, but a lone l may always be a misread 1. */
function isSaidOnce({ code, start, end }: LineProblem, text: string): boolean {
  return code === "lower-case" && text.slice(start, end) !== "l";
}

/** Numbers variables in order of first appearance, as typing the listing would, and gives the names it added. */
function numberVariables(listing: Listing, lines: readonly Placed<CompiledLine>[], declared: string[]): string[] {
  const indexes = new Map(declared.map((name, index) => [name, index]));
  for (const { variables, bytes, lineIndex } of lines) {
    for (const { name, byteIndex, piece } of variables) {
      if (!indexes.has(name) && indexes.size === MAX_VARIABLES) {
        const message = `${piece.name} is one variable too many: Atari BASIC holds ${MAX_VARIABLES} (error 4); reuse another`;
        listing.report(lineIndex, "error", "too-many-variables", message, piece);
      }
      const index = indexes.get(name) ?? indexes.size;
      indexes.set(name, index);
      bytes[byteIndex] = TOKEN.firstVariable + index;
    }
  }
  return [...indexes.keys()].slice(declared.length);
}

export function assemble(listing: Listing, notation: AtariNotation): Pick<Program, "bytes"> {
  const declared = readVariableHeaders(listing);
  const compiled = readLines(listing, (text) => compileLine(text, notation));
  reportLines(listing, compiled, isSaidOnce);
  reportForeignFunctions(listing, compiled);
  const sound = compiled.filter((line) => !hasError(line));
  const added = numberVariables(listing, sound, declared);

  const damaged = listing.bytes(DAMAGED_FILE_KEY);
  if (damaged) {
    const message = `the ${DAMAGED_FILE_KEY} header is stored as it is; no lines can be added to it`;
    listing.report(null, sound.length > 0 ? "error" : "warning", "damaged-file", message);
    return { bytes: damaged };
  }

  const lines = enterLines(listing, sound).map(({ number, bytes }) => ({ number, body: Uint8Array.from(bytes) }));
  const layout = readLayout(listing, declared, added);
  const bytes = joinSaveFile({ ...layout, lines });
  const size = bytes.length - SAVE_HEADER_SIZE - layout.padding.length;
  if (layout.tableAddress + size > LAST_ADDRESS) {
    const message = `the program takes ${size} bytes, which is more than any Atari can address`;
    listing.report(null, "error", "too-big", message);
  }
  return { bytes };
}
