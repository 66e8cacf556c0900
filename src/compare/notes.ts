/** What differs between two programs besides their lines. */
import { headerEntries } from "../../tokenizers/header.ts";
import { sameBytes } from "../../tokenizers/same-bytes.ts";
import { counted, wordList } from "../intake/wording.ts";
import { hasComputedJump } from "./atoms.ts";
import type { Collation, Row } from "./compare.ts";
import type { Line, Side } from "./side.ts";

const LINES_NAMED = 5;
const NO_BYTES = new Uint8Array();

function linesNamed(lines: readonly Line[]): string {
  const more = lines.length > LINES_NAMED ? [`${lines.length - LINES_NAMED} more`] : [];
  const numbers = lines.slice(0, LINES_NAMED).map(({ number }) => String(number));
  return `${lines.length === 1 ? "line" : "lines"} ${wordList([...numbers, ...more], "and")}`;
}

function isRespelled({ a, b, difference }: Row): boolean {
  if (!a || !b || difference || a.listed === b.listed) return false;
  return a.text.replace(/\d+/g, "") !== b.text.replace(/\d+/g, "");
}

function startOf({ source: { program } }: Side): string | undefined {
  if (program?.autoStart === undefined) return undefined;
  return program.autoStart === null ? "does not start by itself" : `starts by itself at line ${program.autoStart}`;
}

function startNote({ a, b, numbering }: Collation): string | false {
  const [inA, inB] = [a, b].map(({ source }) => source.program?.autoStart);
  if (typeof inA === "number" && typeof inB === "number" ? numbering.isSameJump(inA, inB) : inA === inB) return false;
  if (inA !== undefined && inB !== undefined) return `A ${startOf(a)}, and B ${startOf(b)}.`;
  // A listing that says nothing starts at its first line.
  const [name, side, line] = inA === undefined ? (["B", b, inB] as const) : (["A", a, inA] as const);
  return (line ?? 0) > (side.lines[0]?.number ?? 0) && `${name} ${startOf(side)}.`;
}

function savedNote({ a, b }: Collation): string | false {
  const [inA, inB] = [a, b].map(({ source }) => source.program?.variables ?? NO_BYTES);
  const sizes = `${counted(inA.length, "byte")} in A, and ${inB.length} in B`;
  return !sameBytes(inA, inB) && `The variables that were saved with the programs differ: ${sizes}.`;
}

function headersNote({ a, b }: Collation, keys: readonly string[], what: string): string | false {
  const [inA, inB] = [a, b].map(({ headers }) =>
    keys.flatMap((key) => headerEntries(headers, key).map(({ value }) => value)).join(),
  );
  return inA !== inB && `${what} differ; "list" shows them.`;
}

function filesNote({ source }: Side, name: string): string | false {
  const { medium, catalogue } = source;
  const others = Math.max(medium?.files.length ?? 0, catalogue.length) - 1;
  const noun = source.listing && !medium?.image ? "other listing" : "other file";
  return others > 0 && `${name} has ${counted(others, noun)}, which ${others === 1 ? "was" : "were"} not compared.`;
}

export function notesOn(collation: Collation): string[] {
  const { a, b, rows, numbering } = collation;
  const [inA, inB] = [a.source.machine, b.source.machine];
  const respelled = rows.filter(isRespelled).flatMap((row) => row.a ?? []);
  const computed = numbering.renumbered.length > 0 ? b.lines.filter(({ atoms }) => hasComputedJump(atoms)) : [];
  return [
    inA.family !== inB.family && `A is for the ${inA.title}, and B for the ${inB.title}.`,
    computed.length > 0 &&
      `B works out a line number in ${linesNamed(computed)}: check that the renumbering allows for it.`,
    inA.family === inB.family &&
      respelled.length > 0 &&
      `Spacing or spelling that changes nothing is not counted, in ${linesNamed(respelled)} of A.`,
    startNote(collation),
    savedNote(collation),
    headersNote(collation, ["tail", "ending"], "The bytes after the last line"),
    headersNote(collation, ["name-table", "value-table"], "The tables of variables, scrambled or damaged,"),
    filesNote(a, "A"),
    filesNote(b, "B"),
  ].filter((note) => note !== false);
}
