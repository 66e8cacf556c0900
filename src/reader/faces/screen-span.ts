/** Which columns of a grid are the screen, and not its border. */
import { median } from "../layout/statistics.ts";
import type { StripCell } from "../recogniser/cells.ts";

export interface Span {
  first: number;
  count: number;
}

/** How wide LIST's rows can be. The Atari has a margin of two columns, unless a program removes it. */
const WIDTHS: Record<string, number[]> = { sinclair: [32], atari: [38, 40], cpc: [20, 40, 80] };
/** A Sinclair's line numbers end in this column. */
const NUMBER_END = 3;
/** Fewer breaks than this may all be prompts and commands. */
const TELLING_BREAKS = 4;

/** A border is read as blocks, bars and unknown cells, but not as these. */
export function isText({ readings: [{ text, probability, isInverse }] }: StripCell): boolean {
  return probability > 0.8 && !isInverse && /[\da-z"$(),:;=]/i.test(text);
}

/** Enough to show how high the row stands. */
export function hasLetters(cells: readonly StripCell[]): boolean {
  return cells.filter(isText).length >= 3;
}

/** Undefined unless the rows are laid out as the machine lists them: a publisher may use its face in other ways. */
export function screenSpan(rows: readonly StripCell[][], face: string): Span | undefined {
  const written = rows.filter((cells) => cells.some(isText));
  if (written.length === 0) return undefined;
  const leftmost = Math.min(...written.map((cells) => cells.findIndex(isText)));
  const rightmost = Math.max(...written.map((cells) => cells.findLastIndex(isText)));
  const textsFrom = (column: number): string[] =>
    written.map((cells) => cells.slice(column).reduce((text, { readings }) => text + readings[0].text[0], ""));
  const numberEnds = textsFrom(leftmost).flatMap(
    (text) => /^[ \d]{0,3}\d(?=[ >][A-Z]{2})/.exec(text)?.[0].length ?? [],
  );
  const isSinclair = face === "sinclair";
  if (
    isSinclair &&
    numberEnds.length > 2 &&
    numberEnds.filter((end) => end === median(numberEnds)).length < numberEnds.length * 0.8
  )
    return undefined;
  const unused = isSinclair && numberEnds.length > 0 ? NUMBER_END + 1 - median(numberEnds) : 0;
  const first = Math.max(0, leftmost - unused);
  const count = WIDTHS[face].find((width) => first + width > rightmost);
  if (count === undefined) return undefined;
  return breaksAtEdge(textsFrom(first).map((text) => text.slice(0, count).padEnd(count)))
    ? { first, count }
    : undefined;
}

/** Whether rows with no number mostly start at the first column, after a row that reached the last. */
function breaksAtEdge(texts: readonly string[]): boolean {
  const breaks: boolean[] = [];
  let quotes = 0;
  for (const [index, text] of texts.entries()) {
    if (/^ {0,3}\d+[ >]/.test(text)) quotes = 0;
    else if (index > 0 && quotes % 2 === 0) breaks.push(/\S$/.test(texts[index - 1]) && /^ ?\S/.test(text));
    quotes += text.split('"').length - 1;
  }
  return breaks.length < TELLING_BREAKS || breaks.filter(Boolean).length > breaks.length * 0.3;
}
