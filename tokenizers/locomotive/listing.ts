/** A whole program to text and back. */

import { wordBytes } from "../bytes.ts";
import type { Listed, ListingProblem, Program, Tokenized } from "../dialect.ts";
import { headerEntries, headerLine, isHeaderLine } from "../header.ts";
import { hexHeaders, readHexHeaders } from "../hex-headers.ts";
import { type NumberedLine, orderHeaders, orderLines } from "../line-order.ts";
import { readProgramHeaders, writeProgramHeaders } from "../program-headers.ts";
import type { Version } from "./keywords.ts";
import { listTokens } from "./list-line.ts";
import { tokenizeLine } from "./parse-line.ts";
import { removeRunMarks, restoreRunMarks } from "./run-marks.ts";
import { END_MARKER_SIZE, LINE_HEADER_SIZE, MAX_TOKENS, storedLines } from "./stored-lines.ts";
import type { ScanOptions } from "./text-scanner.ts";

const LIMITS_KEY = "limits";
const NO_LIMITS = "off";
/** Stands in for the end marker of a damaged program. */
const ENDING_KEY = "ending";
/** Files are padded with zeros and ^Z. */
const isPadding = (text: string): boolean => text.replaceAll("\0", "").replaceAll("\x1a", "").trim() === "";

interface EnteredLine extends NumberedLine {
  tokens: number[];
  blank: boolean;
}

export function listProgram(program: Program, version: Version): Listed {
  const { end, closed } = storedLines(program.bytes);
  const size = closed ? end + END_MARKER_SIZE : program.bytes.length;
  const { typed, headers: runMarks } = removeRunMarks(program.bytes.subarray(0, size));
  const { lines } = storedLines(typed);
  const beyondLimits = lines.some(({ number, tokens }) => number === 0 || tokens.length > MAX_TOKENS);
  const extra = program.bytes.length - size;
  const notes = [
    ...(closed ? [] : [`the lines break off at byte ${end}; what follows is kept in "# ${ENDING_KEY}:" headers`]),
    ...(extra > 0 ? [`${extra} bytes after the program's end are not listed`] : []),
  ];
  return {
    lines: [
      ...writeProgramHeaders(program),
      ...orderHeaders(lines.map(({ number }) => number)),
      ...(beyondLimits ? [headerLine(LIMITS_KEY, NO_LIMITS)] : []),
      ...(closed ? [] : hexHeaders(ENDING_KEY, typed.subarray(end), " ")),
      ...lines.map(({ number, tokens }) => `${number} ${listTokens(tokens, version)}`),
      ...runMarks,
    ],
    notes,
  };
}

export function tokenizeListing(
  listing: readonly string[],
  options: ScanOptions,
  problems: ListingProblem[],
): Tokenized {
  const unchecked = headerEntries(listing, LIMITS_KEY).some(({ value }) => value === NO_LIMITS);
  const entered: EnteredLine[] = [];
  for (const [lineIndex, text] of listing.entries()) {
    if (isHeaderLine(text) || isPadding(text)) continue;
    const { number, tokens, blank, problems: found } = tokenizeLine(text, { ...options, unchecked });
    for (const problem of found) problems.push({ ...problem, lineIndex });
    if (number !== null) entered.push({ number, tokens, blank, lineIndex });
    if (number !== null && blank) {
      const message = `a number alone deletes that line, so there is no line ${number}`;
      problems.push({ lineIndex, start: 0, end: text.length, severity: "warning", code: "empty-line", message });
    }
  }
  const stored = orderLines(entered, listing, problems).flatMap(({ number, tokens, blank }) =>
    blank ? [] : [...wordBytes(LINE_HEADER_SIZE + tokens.length + 1), ...wordBytes(number), ...tokens, 0],
  );
  const typed = Uint8Array.from(
    stored.concat(Array.from(readHexHeaders(ENDING_KEY, listing, problems) ?? wordBytes(0))),
  );
  const bytes = restoreRunMarks(typed, listing, problems);
  return { program: { ...readProgramHeaders(listing, problems), bytes }, problems };
}
