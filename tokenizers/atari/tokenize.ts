import { enterLines, type Placed, readLines, reportLines } from "../common/lines.ts";
import type { Listing } from "../common/listing.ts";
import { hasError } from "../common/problems.ts";
import type { LineProblem, Program } from "../dialect.ts";
import { reportForeignFunctions } from "./foreign-functions.ts";
import { readLayout, readVariableHeaders } from "./layout-headers.ts";
import type { AtariNotation } from "./notations.ts";
import { type CompiledLine, compileLine, tooLong } from "./parse-line.ts";
import { joinSaveFile, LINE_HEADER_SIZE, SAVE_HEADER_SIZE } from "./save-file.ts";
import { MAX_LINE_SIZE } from "./tokens.ts";
import { TURBO_TITLE } from "./turbo-tokens.ts";
import { mostVariables, withVariables } from "./variables.ts";

/** The header that holds a whole file which has no structure to list. */
export const DAMAGED_FILE_KEY = "damaged-file";

const LAST_ADDRESS = 0xffff;

/** Lower case is noted once, but a lone l may always be a misread 1. */
function isSaidOnce({ code, start, end }: LineProblem, text: string): boolean {
  return code === "lower-case" && text.slice(start, end) !== "l";
}

/** Numbers variables in order of first appearance, as typing the listing would, and gives the names it added. */
function numberVariables(
  listing: Listing,
  lines: readonly Placed<CompiledLine>[],
  declared: string[],
  isTurbo: boolean,
): string[] {
  const indexes = new Map(declared.map((name, index) => [name, index]));
  const most = mostVariables(isTurbo);
  for (const line of lines) {
    const { variables, lineIndex } = line;
    for (const { name, piece } of variables) {
      if (!indexes.has(name) && indexes.size === most) {
        const message = `${piece.name} is one variable too many: ${isTurbo ? TURBO_TITLE : "Atari BASIC"} holds ${most} (error 4); reuse another`;
        listing.report(lineIndex, "error", "too-many-variables", message, piece);
      }
      indexes.set(name, indexes.get(name) ?? indexes.size);
    }
    line.bytes = withVariables(line, (name) => (indexes.get(name) ?? 0) % most);
    if (LINE_HEADER_SIZE + line.bytes.length > MAX_LINE_SIZE)
      listing.report(lineIndex, "error", "line-too-long", tooLong(line.bytes));
  }
  return [...indexes.keys()].slice(declared.length);
}

export function assemble(listing: Listing, notation: AtariNotation, isTurbo: boolean): Pick<Program, "bytes"> {
  const declared = readVariableHeaders(listing, isTurbo);
  const compiled = readLines(listing, (text) => compileLine(text, notation, isTurbo));
  reportLines(listing, compiled, isSaidOnce);
  if (!isTurbo) reportForeignFunctions(listing, compiled);
  const sound = compiled.filter((line) => !hasError(line));
  const added = numberVariables(listing, sound, declared, isTurbo);

  const damaged = listing.bytes(DAMAGED_FILE_KEY);
  if (damaged) {
    const message = `the ${DAMAGED_FILE_KEY} header is stored as it is; no lines can be added to it`;
    listing.report(null, sound.length > 0 ? "error" : "warning", "damaged-file", message);
    return { bytes: damaged };
  }

  const lines = enterLines(listing, sound).map(({ number, bytes }) => ({ number, body: Uint8Array.from(bytes) }));
  const layout = readLayout(listing, declared, added, isTurbo);
  const bytes = joinSaveFile({ ...layout, lines });
  const size = bytes.length - SAVE_HEADER_SIZE - layout.padding.length;
  if (layout.tableAddress + size > LAST_ADDRESS) {
    const message = `the program takes ${size} bytes, which is more than any Atari can address`;
    listing.report(null, "error", "too-big", message);
  }
  return { bytes };
}
