/** Finds the lines, doubts and cells of a reading in a text that has been edited since, wherever that was done. */
import { diffArrays, diffChars } from "diff";
import type { Proof, Span, StoredCell, StoredDoubt, StoredLine } from "./proof.ts";

/** Offsets into the whole text. */
export interface Range {
  from: number;
  to: number;
}

export type OpenDoubt = StoredDoubt & Range & { id: string; line: StoredLine };
export type StandingCell = StoredCell & Range & { line: StoredLine };

export interface FollowedProof {
  /** Each line that is still there, with the offset of its row. */
  lines: { line: StoredLine; from: number }[];
  /** Those that have been neither confirmed nor typed over. */
  doubts: OpenDoubt[];
  /** Those that still have the text that they were read as. */
  cells: StandingCell[];
}

const numberOf = (text: string): string => /^\s*(\d+|\S*)/.exec(text)?.[1] ?? "";

/** For each row, the index of the line that it was read as. One whose number was corrected is known by its place. */
function pairRows(lines: readonly StoredLine[], rows: readonly string[]): (number | undefined)[] {
  const pairs: (number | undefined)[] = [];
  let next = 0;
  let removed: number[] = [];
  for (const { added, removed: isRemoved, count } of diffArrays(
    lines.map(({ text }) => numberOf(text)),
    rows.map(numberOf),
  )) {
    const indexes = Array.from({ length: count }, () => (added ? removed.shift() : next++));
    removed = isRemoved ? (indexes as number[]) : [];
    if (!isRemoved) pairs.push(...indexes);
  }
  return pairs;
}

/** Where a span of the line as it was read now starts, if nothing within it has changed. */
function spanFollower(read: string, now: string): (span: Span) => number | undefined {
  if (read === now) return ({ start }) => start;
  const kept: (Span & { shift: number })[] = [];
  let [before, after] = [0, 0];
  for (const { added, removed, value } of diffChars(read, now)) {
    if (!added && !removed) kept.push({ start: before, end: before + value.length, shift: after - before });
    if (!added) before += value.length;
    if (!removed) after += value.length;
  }
  return ({ start, end }) => {
    const run = kept.find((it) => it.start <= start && end <= it.end);
    // A doubt may lie between two characters, and is settled by typing there.
    const isTypedInto = start === end && kept.filter((it) => it.start === start || it.end === start).length > 1;
    return run && !isTypedInto ? start + run.shift : undefined;
  };
}

export function followEdits(proof: Proof, text: string): FollowedProof {
  const followed: FollowedProof = { lines: [], doubts: [], cells: [] };
  const rows = text.split("\n");
  let rowStart = 0;
  for (const [at, index] of pairRows(proof.lines, rows).entries()) {
    const from = rowStart;
    rowStart += rows[at].length + 1;
    if (index === undefined) continue;
    const line = proof.lines[index];
    const startOf = spanFollower(line.text, rows[at]);
    const standing = <Part extends Span>(part: Part): (Part & Range & { line: StoredLine })[] => {
      const start = startOf(part);
      return start === undefined
        ? []
        : [{ ...part, line, from: from + start, to: from + start + part.end - part.start }];
    };
    const doubts = line.doubts.map((doubt, number) => ({ ...doubt, id: `${index}:${number}` }));
    followed.lines.push({ line, from });
    followed.doubts.push(...doubts.filter(({ id }) => !proof.confirmed.includes(id)).flatMap(standing));
    followed.cells.push(...line.cells.flatMap(standing));
  }
  return followed;
}

export function textAsRead({ line, start, end }: Span & { line: StoredLine }): string {
  return line.text.slice(start, end);
}

/** The uncorrected cells of this one's shape. One that the grammar is sure is another character, as O and 0 can be, is not. */
export function twinsOf(cell: StandingCell, { cells, doubts }: FollowedProof): StandingCell[] {
  const sameShape = cells.filter(
    ({ page, glyph }) => page === cell.page && glyph !== undefined && glyph === cell.glyph,
  );
  return sameShape.filter(
    (other) => textAsRead(other) === textAsRead(cell) || doubts.some(({ from }) => from === other.from),
  );
}
