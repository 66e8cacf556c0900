import { TypeinError } from "../errors.ts";
import { align, type Pair } from "./align.ts";
import { changesIn, hiddenIn } from "./changes.ts";
import type { Change, ComparedLine, ComparedProgram, Comparison, Difference } from "./comparison.ts";
import { doubtsAt, doubtsIn, isExplained } from "./doubts.ts";
import { notesOn } from "./notes.ts";
import { Numbering } from "./numbering.ts";
import { type ComparedSource, type Line, type Side, sideOf } from "./side.ts";

export type SideName = "a" | "b";

/** A line of either program or of both. */
export interface Row {
  a?: Line;
  b?: Line;
  difference?: Difference;
}

/** Two programs, line against line. */
export interface Collation {
  a: Side;
  b: Side;
  rows: Row[];
  numbering: Numbering;
}

function rowsOf(pairs: readonly Pair[], a: Side, b: Side): (Row & { pair?: Pair })[] {
  const rows: (Row & { pair?: Pair })[] = [];
  let [i, j] = [0, 0];
  for (const pair of [...pairs, undefined]) {
    const alone: Row[] = [];
    while (i < a.lines.length && a.lines[i] !== pair?.[0]) alone.push({ a: a.lines[i++] });
    while (j < b.lines.length && b.lines[j] !== pair?.[1]) alone.push({ b: b.lines[j++] });
    const isInStep = !pair || pair[0].number === pair[1].number;
    const numberOf = (row: Row): number => (row.a ?? row.b)?.number ?? 0;
    if (isInStep && alone.every((row) => numberOf(row) > 0)) alone.sort((x, y) => numberOf(x) - numberOf(y));
    for (const row of alone) rows.push(row);
    if (pair) rows.push({ a: a.lines[i++], b: b.lines[j++], pair });
  }
  return rows;
}

function wholeLine({ a, b }: Row): Change {
  const [inA, inB] = [a, b].map((line) => (line ? { start: 0, end: line.text.length } : null));
  const note = [...new Set([...hiddenIn(a?.atoms ?? [], "A"), ...hiddenIn(b?.atoms ?? [], "B")])].join("; ");
  return { a: inA, b: inB, ...(note && { note }) };
}

function differenceOf(row: Row, found: readonly Change[], a: Side, b: Side): Difference {
  const [inA, inB] = [row.a ? doubtsIn(a, row.a) : [], row.b ? doubtsIn(b, row.b) : []];
  const changes = found.map((change) => {
    const doubts = [...doubtsAt(inA, change.a), ...doubtsAt(inB, change.b)];
    return doubts.length > 0 ? { ...change, doubts } : change;
  });
  const shown = (line?: Line): ComparedLine | null => (line ? { number: line.number, text: line.text } : null);
  const kind = row.a && row.b ? "changed" : row.a ? "removed" : "added";
  const isDoubtful = changes.every((change) => isExplained(inA, row.a, change.a) || isExplained(inB, row.b, change.b));
  return { kind, a: shown(row.a), b: shown(row.b), changes, isDoubtful };
}

function requireLines(side: Side): Side {
  if (side.lines.length > 0 || !side.headers.some((header) => header.startsWith("# damaged-file:"))) return side;
  throw new TypeinError("input", `${side.source.file}: the program is too damaged to have lines to compare`);
}

function collateSides(a: Side, b: Side): Collation {
  const pairs = align(a.lines, b.lines);
  const numbering = new Numbering(pairs, a, b);
  const rows = rowsOf(pairs, a, b).map(({ pair, ...row }): Row => {
    const changes = pair ? changesIn(pair, numbering) : [wholeLine(row)];
    return changes.length > 0 ? { ...row, difference: differenceOf(row, changes, a, b) } : row;
  });
  return { a, b, rows, numbering };
}

export function collate(a: ComparedSource, b: ComparedSource): Collation {
  const shared = a.machine.family === b.machine.family ? a.machine.dialect : undefined;
  return collateSides(requireLines(sideOf(a)), requireLines(sideOf(b, shared)));
}

export function comparisonOf(collation: Collation): Comparison {
  const { a, b, rows, numbering } = collation;
  const described = ({ source, lines }: Side): ComparedProgram => ({
    file: source.file,
    machine: source.machine.name,
    lines: lines.length,
  });
  return {
    a: described(a),
    b: described(b),
    differences: rows.flatMap(({ difference }) => difference ?? []),
    renumbered: numbering.renumbered,
    notes: notesOn(collation),
  };
}
