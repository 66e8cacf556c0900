/** Where the reader of a picture was unsure, as places in the text that is compared. */
import type { Span } from "../../tokenizers/dialect.ts";
import { describeDoubt } from "../intake/picture/wording.ts";
import { isPrintedText } from "./atoms.ts";
import { atomsIn, hunksOf } from "./changes.ts";
import type { Line, Side } from "./side.ts";

export interface PlacedDoubt extends Span {
  description: string;
}

export function doubtsIn({ source }: Side, { row, text }: Line): PlacedDoubt[] {
  const read = source.reading?.lines[source.listing?.trace.corrected[row]?.printedIndex ?? -1];
  if (!read?.doubts.length) return [];
  const hunks = hunksOf(read.text.split(""), text.split(""));
  const moved = (offset: number, edge: keyof Span): number => {
    const hunk = hunks.findLast(({ a }) => (edge === "start" ? a.start <= offset : a.start < offset));
    if (!hunk) return offset;
    return offset < hunk.a.end ? hunk.b[edge] : hunk.b.end + offset - hunk.a.end;
  };
  return read.doubts.map((doubt) => ({
    start: moved(doubt.start, "start"),
    end: moved(doubt.end, "end"),
    description: describeDoubt(doubt, read.text),
  }));
}

/** A character that was dropped or added has no width on one side, so there a doubt beside it counts. */
export function doubtsAt(doubts: readonly PlacedDoubt[], span: Span | null): string[] {
  if (!span) return [];
  const reach = ({ start, end }: Span): number => (start === end || span.start === span.end ? 1 : 0);
  return doubts
    .filter((doubt) => doubt.start < span.end + reach(doubt) && span.start < doubt.end + reach(doubt))
    .map(({ description }) => description);
}

/**
 * One misread letter can spoil a whole keyword or name, so there any doubt explains the change. In a string each
 * character stands for itself, and needs a doubt of its own.
 */
export function isExplained(doubts: readonly PlacedDoubt[], line?: Line, span?: Span | null): boolean {
  if (!line || !span) return false;
  const atoms = atomsIn(line, span);
  const isDoubted = (part: Span): boolean => doubtsAt(doubts, part).length > 0;
  return isDoubted(span) && atoms.filter(isPrintedText).every(isDoubted);
}
