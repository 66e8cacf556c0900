/** The lines in which other tools keep a program's start and its saved variables. */

import type { Listing } from "../common/listing.ts";
import type { Program, SourceRewrite } from "../dialect.ts";
import { MAX_LINE_NUMBER } from "./language.ts";
import { encodeVariable } from "./saved-variables.ts";
import type { Reading } from "./scanner.ts";

const BASIN_VARIABLE = /Var (\w{1,255}\$?): (?:Num|NumFOR|NumArray|Str|StrArray)(?:\(([\d, ]+)\))? = /.source;
const BASIN_CHECKSUM = /Check [\dA-F]{8}\s*$/.source;
const BASIN_START = /Auto (\d+)\s*$/.source;
/** With the `#` that `markBasinHeaders` gives it. */
export const BASIN_HEADER = new RegExp(`^#(?:${BASIN_CHECKSUM}|${BASIN_START}|${BASIN_VARIABLE})`);
/** What BASin writes for a program with no start: the two spaces of a blank tape header. */
const BASIN_NO_START = 0x2020;

const STARTS = [new RegExp(`^#${BASIN_START}`), /^#(?:! *basic-start *[=:] *|autostart[= ])(\d+)\s*$/i];
const VARIABLES = [new RegExp(`^#${BASIN_VARIABLE}(.*)`), /^#VARS (\w{1,255}\$?)(?:\(([\d,]+)\))?=(.*)/];
const VARIABLE_BYTES = /^#! *basic-vars:/;
const ZX81_HEADER = /^#((SYSVARS|D_FILE|AUTOSTART)=|! *(basic-start *=|basic-vars:|dfile))/;
const SAVED_SCREEN = /^#(D_FILE=|! *dfile:)/;

/** BASin's headers start with no mark, and would be taken for prose. */
export function markBasinHeaders(rows: readonly string[]): SourceRewrite | undefined {
  const edits = rows.flatMap((text, row) =>
    BASIN_HEADER.test(`#${text}`) ? { row, start: 0, end: 0, text: "#" } : [],
  );
  const opensFile = edits[0]?.row === rows.findIndex((text) => text.trim() !== "");
  return opensFile || edits.length > 1 ? { edits } : undefined;
}

/** These need no edit, but they settle the machine. */
export function recogniseZx81Headers(rows: readonly string[]): SourceRewrite | undefined {
  return rows.some((text) => ZX81_HEADER.test(text)) ? { edits: [] } : undefined;
}

function matchOf(patterns: readonly RegExp[], text: string): RegExpExecArray | null {
  return patterns.find((pattern) => pattern.test(text))?.exec(text) ?? null;
}

/** `null` where the line gives no variable, and undefined where it gives an impossible one. */
function variableIn(text: string, reading: Reading): readonly number[] | null | undefined {
  if (VARIABLE_BYTES.test(text)) {
    const values = (text.match(/\d+/g) ?? []).map(Number);
    return values.every((value) => value <= 0xff) ? values : undefined;
  }
  const match = matchOf(VARIABLES, text.trimEnd());
  return match && encodeVariable({ name: match[1], dimensions: match[2], values: match[3] }, reading);
}

export function readToolHeaders(listing: Listing, reading: Reading): Pick<Program, "autoStart" | "variables"> {
  const { rows } = listing;
  const variables = rows.flatMap((text, lineIndex) => {
    const bytes = variableIn(text, reading);
    if (bytes === undefined) {
      listing.report(lineIndex, "warning", "bad-header", "these values do not fit the variable, so it is not saved");
    }
    return bytes ?? [];
  });
  const screen = rows.findIndex((text) => SAVED_SCREEN.test(text));
  if (screen >= 0)
    listing.report(screen, "note", "ignored-text", "a saved screen is not used: the program starts on a clear one");
  const start = Number(rows.map((text) => matchOf(STARTS, text)?.[1]).findLast(Boolean));
  const starts = start > 0 && start <= MAX_LINE_NUMBER && start !== BASIN_NO_START;
  return {
    ...(starts && { autoStart: start }),
    ...(variables.length > 0 && { variables: Uint8Array.from(variables) }),
  };
}
