/** The errata that turn one program into another. */
import { headerEntries, headerLine, isHeaderLine } from "../../tokenizers/header.ts";
import { TypeinError } from "../errors.ts";
import type { Erratum } from "../exhibits/erratum.ts";
import { applyErrata, HEADER_MARK, indexesByNumber } from "../intake/errata/apply-errata.ts";
import { isComment, leadingNumber, printedNumber } from "../intake/line-text.ts";
import { errataOf } from "../intake/repair/errata-of.ts";
import type { CorrectedLine } from "../intake/source.ts";
import { indentOf, type Traced, traceWhole } from "../intake/text/traced.ts";
import { WORD } from "./atoms.ts";
import { hunksOf } from "./changes.ts";
import type { Collation, Row } from "./compare.ts";
import { type Line, type Side, sideOfRows } from "./side.ts";

type Cause = Pick<Erratum, "kind" | "reason">;

/** The headers that say whose the program is and how it starts, and have no bearing on its lines. */
const OWN_HEADERS = ["name", "auto-start"];

/** Gathers errata for A's rows, after those that were applied to it already. */
class Amendments {
  readonly printed: readonly Traced[];
  readonly errata: Erratum[];
  private readonly corrected: readonly CorrectedLine[];
  private readonly indexes: Map<string, number[]>;

  constructor({ source, rows }: Side) {
    this.printed = source.listing?.trace.printed ?? rows.map(traceWhole);
    this.errata = [...source.errata];
    this.corrected = applyErrata(this.printed, source.errata).lines;
    this.indexes = indexesByNumber(this.printed);
  }

  insert(text: string, cause: Cause): void {
    const number = isHeaderLine(text) ? HEADER_MARK : leadingNumber(text);
    if (number !== null) this.errata.push({ line: number, insert: text.replace(/^\s*(#|\d+) ?/, ""), ...cause });
  }

  delete(row: number, cause: Cause): void {
    const { text, printedIndex } = this.corrected[row];
    if (printedIndex !== null) this.errata.push({ ...this.nameOf(printedIndex), delete: true, ...cause });
    // A line that an erratum made has no name, and goes with that erratum.
    else
      this.errata.splice(
        this.errata.findIndex((it) => "insert" in it && `${it.line} ${it.insert}` === text),
        1,
      );
  }

  rewrite(row: number, line: string, cause: Cause): void {
    const { text, printedIndex } = this.corrected[row];
    const wanted = text.slice(0, indentOf(text)) + line;
    if (text === wanted) return;
    if (printedIndex === null) {
      this.delete(row, cause);
      this.insert(wanted, cause);
      return;
    }
    const [old, fresh] = [text, wanted].map((it): string[] => it.match(WORD) ?? []);
    const edits = hunksOf(old, fresh).map(({ a, b }) => ({
      start: old.slice(0, a.start).join("").length,
      end: old.slice(0, a.end).join("").length,
      text: fresh.slice(b.start, b.end).join(""),
    }));
    const proposal = { start: 0, end: text.length, edits, reason: cause.reason, isSure: true };
    for (const erratum of errataOf(text, [proposal], this.nameOf(printedIndex)))
      this.errata.push({ ...erratum, ...cause });
  }

  private nameOf(index: number): Pick<Erratum, "line" | "occurrence"> {
    const line = printedNumber(this.printed[index].text);
    const alike = this.indexes.get(String(line)) ?? [];
    return { line, ...(alike.length > 1 && { occurrence: alike.indexOf(index) + 1 }) };
  }
}

function causeOf({ a, b, difference }: Row, { b: { source } }: Collation): Cause {
  const kind = difference?.isDoubtful ? "scan" : "conjecture";
  const { file } = source;
  if (difference) return { kind, reason: b ? `As in ${file}.` : `Not in ${file}.` };
  const digitsOf = (line?: Line): string => String(line?.text.replace(/\{[^{}]*\}/g, "").match(/\d+/g));
  return { kind, reason: `${digitsOf(a) === digitsOf(b) ? "Spelt" : "Numbered"} as in ${file}.` };
}

/** Changes only the lines that differ, each to the text that `spell` gives for B's. */
function leastErrata(collation: Collation, spell: (line: Line) => string): Amendments {
  const { a, rows } = collation;
  const amendments = new Amendments(a);
  const touched = new Set<number | null>();
  for (const row of rows) {
    if (row.a?.listed === row.b?.listed && !row.difference) continue;
    const cause = causeOf(row, collation);
    for (const line of [row.a, row.b]) if (line) touched.add(line.number);
    if (row.a && row.b) amendments.rewrite(row.a.row, spell(row.b), cause);
    else if (row.a) amendments.delete(row.a.row, cause);
    else if (row.b) amendments.insert(spell(row.b), cause);
  }
  const inUse = new Set(a.lines.map(({ row }) => row));
  for (const [row, text] of a.rows.entries()) {
    if (inUse.has(row) || isComment(text) || !touched.has(leadingNumber(text))) continue;
    amendments.delete(row, { kind: "conjecture", reason: "Another row has this number." });
  }
  return amendments;
}

/** Makes A's rows into what `list` writes for B, headers and all. */
function relistingErrata(collation: Collation, keepsPlaces: boolean): Amendments {
  const { a, b } = collation;
  const amendments = new Amendments(a);
  const cause: Cause = { kind: "conjecture", reason: `As in ${b.source.file}.` };
  const isOwn = (text: string): boolean =>
    [...OWN_HEADERS, ...(a.source.listing && !a.source.medium?.image ? [] : ["machine"])].some(
      (key) => headerEntries([text], key).length > 0,
    );
  const code = a.rows.flatMap((text, row) => (isComment(text) || text.trim() === "" ? [] : [row]));
  const rows: Row[] = keepsPlaces
    ? b.lines.map((line, at) => ({ a: at < code.length ? { ...line, row: code[at] } : undefined, b: line }))
    : collation.rows;
  const kept = new Set(rows.flatMap((row) => (row.a && row.b ? [row.a.row] : [])));
  for (const [row, text] of a.rows.entries()) {
    const isHeader = /^\s*#\s*[a-z-]+:/i.test(text);
    if (isHeader ? !isOwn(text) : code.includes(row) && !kept.has(row)) amendments.delete(row, cause);
  }
  const machine = a.source.machine.family === b.source.machine.family ? a.source.machine : b.source.machine;
  const stated = [headerLine("machine", machine.name), headerLine("notation", b.dialect.notations[0].name)];
  for (const header of [...stated.filter((text) => !b.headers.includes(text)), ...b.headers])
    if (!isOwn(header)) amendments.insert(header, cause);
  for (const row of rows) {
    if (row.a && row.b) amendments.rewrite(row.a.row, row.b.listed, cause);
    else if (row.b) amendments.insert(row.b.listed, cause);
  }
  return amendments;
}

function givesB({ printed, errata }: Amendments, { a, b }: Collation): boolean {
  const { lines, misfits } = applyErrata(printed, errata);
  const rows = lines.map(({ text }) => text);
  const isAskedFor = a.dialect.detectNotation(a.rows).notation !== a.notation;
  const keepsNotation = isAskedFor && headerEntries(rows, "notation").length === 0;
  const { notation } = keepsNotation ? a : b.dialect.detectNotation(rows);
  const isDecoded = !a.source.listing || a.source.medium?.image !== undefined;
  const made = sideOfRows(a.source, b.dialect, rows, isDecoded ? b.dialect.notations[0].name : notation).lines;
  // A line that the notation cannot read stands as it came, and so looks right.
  const isAsInB = ({ text, tokens, isFaulty }: Line, at: number): boolean =>
    text === b.lines[at].text && tokens === b.lines[at].tokens && isFaulty === b.lines[at].isFaulty;
  return misfits.length === 0 && made.length === b.lines.length && made.every(isAsInB);
}

/** With those that A has already, since a file of errata takes their place. */
export function errataBetween(collation: Collation): Erratum[] {
  const { a, b } = collation;
  const isOneFamily = a.source.machine.family === b.source.machine.family;
  const asWritten = (line: Line): string => b.rows[line.row]?.trim() ?? line.listed;
  const canChangeMachine = a.source.listing && !a.source.medium?.image && !a.source.reading;
  // From the fewest errata to the surest. Each is tried, since a notation may be unable to write B's lines.
  const ways = [
    isOneFamily && a.notation === b.notation && (() => leastErrata(collation, asWritten)),
    isOneFamily && (() => leastErrata(collation, ({ listed }) => listed)),
    (isOneFamily || canChangeMachine) && (() => relistingErrata(collation, false)),
    (isOneFamily || canChangeMachine) && (() => relistingErrata(collation, true)),
  ];
  for (const way of ways) {
    const amendments = way ? way() : undefined;
    if (amendments && givesB(amendments, collation)) return amendments.errata;
  }
  const cause = !isOneFamily
    ? "they are for different machines"
    : b.lines.some(({ number }) => number === null)
      ? "a row of the second has no line number"
      : "the second has lines with errors, or out of order";
  throw new TypeinError("input", `no errata can turn ${a.source.file} into ${b.source.file}: ${cause}`);
}
