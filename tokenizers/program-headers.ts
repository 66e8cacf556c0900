/** The headers that every dialect reads and writes: `name`, `auto-start` and `notation`. */

import type { ListingProblem, Notation, Program, ReadingOptions } from "./dialect.ts";
import { type HeaderEntry, headerEntries, headerLine } from "./header.ts";

type ProgramHeaders = Pick<Program, "name" | "autoStart">;

const LARGEST_AUTO_START = 0xffff;

export function headerProblem(lines: readonly string[], { lineIndex }: HeaderEntry, message: string): ListingProblem {
  return { lineIndex, start: 0, end: lines[lineIndex].length, severity: "error", code: "bad-header", message };
}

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
    ...(autoStart === undefined ? [] : [headerLine("auto-start", autoStart ?? "none")]),
  ];
}

/** The name is empty where the listing gives none. Faults are added to `problems`. */
export function readProgramHeaders(lines: readonly string[], problems: ListingProblem[]): ProgramHeaders {
  const name = unquoteName(headerEntries(lines, "name").at(-1)?.value ?? "");
  const entry = headerEntries(lines, "auto-start").at(-1);
  if (!entry) return { name };
  if (entry.value.toLowerCase() === "none") return { name, autoStart: null };
  if (/^\d+$/.test(entry.value) && Number(entry.value) <= LARGEST_AUTO_START) {
    return { name, autoStart: Number(entry.value) };
  }
  problems.push(headerProblem(lines, entry, `auto-start must be a line number or "none", not "${entry.value}"`));
  return { name };
}

/** The notation that the listing's own header names, known or not. */
export function declaredNotation(lines: readonly string[]): string | undefined {
  return headerEntries(lines, "notation").at(-1)?.value.toLowerCase();
}

/** The caller's notation, else the header's, else the first. An unknown one is added to `problems`. */
export function chooseNotation<Known extends Notation>(
  notations: readonly Known[],
  lines: readonly string[],
  options: ReadingOptions | undefined,
  problems: ListingProblem[],
): Known {
  const name = options?.notation ?? declaredNotation(lines) ?? notations[0].name;
  const notation = notations.find((known) => known.name === name);
  if (notation) return notation;
  const message = `there is no notation "${name}"; use one of ${notations.map((known) => known.name).join(", ")}`;
  problems.push({ lineIndex: null, start: 0, end: 0, severity: "error", code: "unknown-notation", message });
  return notations[0];
}
