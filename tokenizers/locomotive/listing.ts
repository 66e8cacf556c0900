/** A whole program to text and back. */

import { wordBytes } from "../bytes.ts";
import { hexHeaders } from "../common/headers.ts";
import { enterLines, orderHeaders, readLines, reportLines } from "../common/lines.ts";
import type { Listing, Switch } from "../common/listing.ts";
import type { Listed, Program } from "../dialect.ts";
import { headerLine } from "../header.ts";
import { sameBytes } from "../same-bytes.ts";
import { itemsOf } from "./items.ts";
import { type Version, WORDS, type Word } from "./keywords.ts";
import { listTokens } from "./list-line.ts";
import { tokenizeLine } from "./parse-line.ts";
import { removeRunMarks, restoreRunMarks } from "./run-marks.ts";
import { END_MARKER_SIZE, LINE_HEADER_SIZE, MAX_TOKENS, storedLines } from "./stored-lines.ts";
import type { ScanOptions } from "./text-scanner.ts";

const NO_LIMITS: Switch = ["limits", "off"];
/** Stands in for the end marker of a damaged program. */
const ENDING_KEY = "ending";

export function listProgram(program: Program, version: Version): Listed {
  const { end, closed } = storedLines(program.bytes);
  const size = closed ? end + END_MARKER_SIZE : program.bytes.length;
  const { typed, headers: runMarks } = removeRunMarks(program.bytes.subarray(0, size));
  const { lines } = storedLines(typed);
  const beyondLimits = lines.some(({ number, tokens }) => number === 0 || tokens.length > MAX_TOKENS);
  const extra = program.bytes.length - size;
  const unrunnable = (version === "1.0" ? lines : []).flatMap(({ number, tokens }) => {
    const items = itemsOf(tokens);
    const isAmong = ({ bytes }: Word): boolean => items.some((item) => sameBytes(item.bytes, Uint8Array.from(bytes)));
    const word = WORDS.find((it) => it.since === "1.1" && isAmong(it));
    return word ? [{ number, cause: `${word.name} needs BASIC 1.1 (the CPC 6128)` }] : [];
  });
  const notes = [
    ...(closed ? [] : [`the lines break off at byte ${end}; what follows is kept in "# ${ENDING_KEY}:" headers`]),
    ...(extra > 0 ? [`${extra} bytes after the program's end are not listed`] : []),
  ];
  return {
    lines: [
      ...orderHeaders(lines),
      ...(beyondLimits ? [headerLine(...NO_LIMITS)] : []),
      ...(closed ? [] : hexHeaders(ENDING_KEY, typed.subarray(end), " ")),
      ...lines.map(({ number, tokens }) => `${number} ${listTokens(tokens, version)}`),
      ...runMarks,
    ],
    notes,
    ...(unrunnable.length > 0 && { unrunnable }),
  };
}

export function assemble(listing: Listing, options: ScanOptions): Pick<Program, "bytes"> {
  const unchecked = listing.has(NO_LIMITS);
  const lines = readLines(listing, (text) => tokenizeLine(text, { ...options, unchecked }));
  reportLines(listing, lines);
  const stored = enterLines(listing, lines).flatMap(({ number, bytes }) =>
    wordBytes(LINE_HEADER_SIZE + bytes.length + 1).concat(wordBytes(number), bytes, 0),
  );
  const ending = listing.bytes(ENDING_KEY) ?? wordBytes(0);
  return { bytes: restoreRunMarks(Uint8Array.from([...stored, ...ending]), listing) };
}
