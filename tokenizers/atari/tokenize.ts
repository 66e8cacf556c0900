import type { LineProblem, ListingProblem, ReadingOptions, Tokenized } from "../dialect.ts";
import { isHeaderLine } from "../header.ts";
import { readHexHeaders } from "../hex-headers.ts";
import { type NumberedLine, orderLines } from "../line-order.ts";
import { chooseNotation, readProgramHeaders } from "../program-headers.ts";
import { foreignFunctions, type ListedVariable } from "./foreign-functions.ts";
import { readLayout, readVariableHeaders } from "./layout-headers.ts";
import { NOTATIONS } from "./notations.ts";
import { type CompiledLine, compileLine } from "./parse-line.ts";
import { joinSaveFile, SAVE_HEADER_SIZE, type StoredLine } from "./save-file.ts";
import { MAX_VARIABLES, TOKEN } from "./tokens.ts";

/** The header that holds a whole file which has no structure to list. */
export const DAMAGED_FILE_KEY = "damaged-file";

const LAST_ADDRESS = 0xffff;

/** Numbers variables in order of first appearance, as typing the listing would. */
function bodyOf(
  line: CompiledLine,
  lineIndex: number,
  indexes: Map<string, number>,
  problems: ListingProblem[],
): Uint8Array {
  const body = Uint8Array.from(line.bytes);
  for (const { name, byteIndex, piece } of line.variables) {
    if (!indexes.has(name) && indexes.size === MAX_VARIABLES) {
      const message = `${piece.name} is one variable too many: Atari BASIC holds ${MAX_VARIABLES} (error 4); reuse another`;
      problems.push({
        lineIndex,
        start: piece.start,
        end: piece.end,
        severity: "error",
        code: "too-many-variables",
        message,
      });
    }
    const index = indexes.get(name) ?? indexes.size;
    indexes.set(name, index);
    body[byteIndex] = TOKEN.firstVariable + index;
  }
  return body;
}

export function tokenize(listing: readonly string[], options?: ReadingOptions): Tokenized {
  const problems: ListingProblem[] = [];
  const report = (severity: "error" | "warning", code: string, message: string): void => {
    problems.push({ lineIndex: null, start: 0, end: 0, severity, code, message });
  };
  const headers = readProgramHeaders(listing, problems);
  const notation = chooseNotation(NOTATIONS, listing, options, problems);
  const declared = readVariableHeaders(listing, problems);
  const indexes = new Map(declared.map((name, index) => [name, index]));

  const entered: (StoredLine & NumberedLine)[] = [];
  const variables: ListedVariable[] = [];
  let hasLowerCase = false;
  for (const [lineIndex, text] of listing.entries()) {
    if (isHeaderLine(text) || text.trim() === "") continue;
    const line = compileLine(text, notation);
    // Lower case is noted once, but a lone l may always be a misread 1.
    const isNew = ({ code, start, end }: LineProblem): boolean =>
      code !== "lower-case" || !hasLowerCase || text.slice(start, end) === "l";
    problems.push(...line.problems.filter(isNew).map((problem) => ({ ...problem, lineIndex })));
    hasLowerCase ||= line.problems.some(({ code }) => code === "lower-case");
    variables.push(...line.variables.map(({ piece }) => ({ piece, lineIndex })));
    if (line.number === null || line.problems.some(({ severity }) => severity === "error")) continue;
    if (line.bytes.length === 0) {
      const message = `a number alone deletes line ${line.number}, as at the keyboard; add REM to keep it`;
      problems.push({ lineIndex, start: 0, end: text.length, severity: "warning", code: "empty-line", message });
    }
    entered.push({ number: line.number, lineIndex, body: bodyOf(line, lineIndex, indexes, problems) });
  }

  problems.push(...foreignFunctions(variables));

  const damaged = readHexHeaders(DAMAGED_FILE_KEY, listing, problems);
  if (damaged) {
    const severity = entered.length > 0 ? "error" : "warning";
    report(severity, "damaged-file", `the ${DAMAGED_FILE_KEY} header is stored as it is; no lines can be added to it`);
    return { program: { ...headers, bytes: damaged }, problems };
  }

  const lines = orderLines(entered, listing, problems).filter(({ body }) => body.length > 0);
  const layout = readLayout(listing, declared, [...indexes.keys()].slice(declared.length), problems);
  const bytes = joinSaveFile({ ...layout, lines });
  const size = bytes.length - SAVE_HEADER_SIZE - layout.padding.length;
  if (layout.tableAddress + size > LAST_ADDRESS) {
    report("error", "too-big", `the program takes ${size} bytes, which is more than any Atari can address`);
  }
  return { program: { ...headers, bytes }, problems };
}
