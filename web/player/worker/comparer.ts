/** Compares two listings of the library, and takes a line from one into the other. */
import { type Collation, collate, comparisonOf, type SideName } from "../../../src/compare/compare.ts";
import type { Difference } from "../../../src/compare/comparison.ts";
import type { ComparedSource, Line, Side } from "../../../src/compare/side.ts";
import { takeLine } from "../../../src/compare/take-line.ts";
import { describeRenumbering, summaryOf } from "../../../src/compare/wording.ts";
import type { Doubt } from "../../../src/intake/picture/reading.ts";
import type { InputFile } from "../protocol.ts";
import { openListing, sourceOf } from "./open-listing.ts";

export interface ComparedInput {
  input: InputFile;
  /** Those that are still open, by the text of their row. */
  doubts: ReadonlyMap<string, Doubt[]>;
}

export interface ShownLine {
  text: string;
  /** Of the editor's text, from 0. */
  row: number;
  isFaulty: boolean;
}

export interface ShownRow {
  a?: ShownLine;
  b?: ShownLine;
  difference?: Difference;
}

export interface SideBySide {
  rows: ShownRow[];
  summary: string;
  notes: string[];
}

export interface AmendedText {
  text: string;
  notation: string;
  /** Whether the notation had to change. */
  isRelisted: boolean;
}

/** The lines are the editor's. The tape or disk adds what only it knows, such as saved variables. */
async function open({ input, doubts }: ComparedInput): Promise<ComparedSource> {
  const opened = await openListing(input);
  const { medium, program } = sourceOf(opened, input);
  const { typed } = opened;
  const { variables, autoStart } = medium?.files[medium.chosen]?.program ?? program ?? {};
  const lines = (typed.listing?.printed ?? []).map((text) => ({ text, doubts: doubts.get(text) ?? [] }));
  return { ...typed, medium, program: typed.program && { ...typed.program, variables, autoStart }, reading: { lines } };
}

async function collated(a: ComparedInput, b: ComparedInput): Promise<Collation> {
  return collate(await open(a), await open(b));
}

function editorRow({ source: { listing } }: Side, row: number): number | undefined {
  const traced = listing?.trace.corrected[row];
  return traced && listing.trace.locate(traced.offsets[0]).line - 1;
}

export async function compare(a: ComparedInput, b: ComparedInput): Promise<SideBySide> {
  const collation = await collated(a, b);
  const comparison = comparisonOf(collation);
  const shown = (side: Side, line?: Line): ShownLine | undefined =>
    line && { text: line.text, row: editorRow(side, line.row) ?? -1, isFaulty: line.isFaulty === true };
  return {
    rows: collation.rows.map((row) => ({ ...row, a: shown(collation.a, row.a), b: shown(collation.b, row.b) })),
    summary: summaryOf(comparison),
    notes: [...comparison.renumbered.map(describeRenumbering), ...comparison.notes],
  };
}

export async function take(a: ComparedInput, b: ComparedInput, at: number, into: SideName): Promise<AmendedText> {
  const collation = await collated(a, b);
  const side = collation[into];
  const { rows, notation } = takeLine(collation, at, into);
  const texts: (string | null)[] = new TextDecoder().decode({ a, b }[into].input.bytes).split("\n");
  for (const [row, text] of rows) {
    const place = editorRow(side, row);
    if (place === undefined) texts.splice(texts.at(-1) === "" ? -1 : texts.length, 0, text);
    else texts[place] = text;
  }
  const text = texts.filter((row) => row !== null).join("\n");
  return { text, notation: notation ?? side.notation, isRelisted: notation !== undefined };
}
