/** Which line of one program is which of the other's. */
import type { Line } from "./side.ts";

export type Pair = readonly [a: Line, b: Line];

/** A line with numbers that stand for its content. */
interface Entry {
  line: Line;
  /** The same for lines that differ only in their own numbers and those that they jump to. */
  shape: number;
  /** The same for lines that differ in nothing. */
  whole: number;
}

type Match = readonly [a: number, b: number];
type Score = (a: Entry, b: Entry) => number;

/** Two edited lines that keep their numbers outweigh one that has moved, and anything outweighs a coincidence. */
const WORTH = { number: 30, shape: 50, tieBreak: 1, untouched: 101, likeness: 60 };
/** The share of their atoms that two lines of different numbers must have in common to be one line. */
const LEAST_LIKENESS = 0.5;
/** Pairs of lines that are weighed at once: with no search for landmarks, for their shapes, and for their likeness. */
const MOST_CELLS = { uncut: 100_000, shapes: 5_000_000, likeness: 20_000 };

/** The pairs, in order, whose scores have the highest sum. */
function bestMatches(as: readonly Entry[], bs: readonly Entry[], score: Score): Match[] {
  const [PAIR, SKIP_A, SKIP_B] = [0, 1, 2];
  const width = bs.length;
  const moves = new Uint8Array(as.length * width);
  let [below, row] = [new Int32Array(width + 1), new Int32Array(width + 1)];
  for (let i = as.length - 1; i >= 0; i--) {
    for (let j = width - 1; j >= 0; j--) {
      const worth = score(as[i], bs[j]);
      const paired = worth > 0 ? worth + below[j + 1] : -1;
      row[j] = Math.max(paired, below[j], row[j + 1]);
      moves[i * width + j] = row[j] === paired ? PAIR : row[j] === below[j] ? SKIP_A : SKIP_B;
    }
    [below, row] = [row, below];
  }
  const matches: Match[] = [];
  for (let i = 0, j = 0; i < as.length && j < width; ) {
    const move = moves[i * width + j];
    if (move === PAIR) matches.push([i, j]);
    if (move !== SKIP_B) i++;
    if (move !== SKIP_A) j++;
  }
  return matches;
}

/** The longest chain of these matches, which rise in A, that rises in B too. */
function longestChain(matches: readonly Match[]): Match[] {
  type Link = { match: Match; before?: Link };
  const ends: Link[] = [];
  for (const match of matches) {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ends[middle].match[1] < match[1]) low = middle + 1;
      else high = middle;
    }
    ends[low] = { match, before: ends[low - 1] };
  }
  const chain: Match[] = [];
  for (let link = ends.at(-1); link; link = link.before) chain.push(link.match);
  return chain.reverse();
}

/** Where two long programs can be cut: between two lines that follow each other just once in each. */
function landmarks(as: readonly Entry[], bs: readonly Entry[], content: "shape" | "whole"): Match[] {
  const [inA, inB] = [as, bs].map((entries) => {
    const places = new Map<string, number>();
    for (let at = 1; at < entries.length; at++) {
      const key = `${entries[at - 1][content]} ${entries[at][content]}`;
      places.set(key, places.has(key) ? -1 : at);
    }
    return places;
  });
  const shared = Array.from(inA, ([key, i]): Match => [i, inB.get(key) ?? -1]);
  return longestChain(shared.filter(([i, j]) => i > 0 && j > 0));
}

function matchesBetween(
  cuts: readonly Match[],
  as: readonly Entry[],
  bs: readonly Entry[],
  matchesOf: (as: readonly Entry[], bs: readonly Entry[]) => Match[],
): Match[] {
  return [[0, 0], ...cuts].flatMap(([i, j], at) =>
    matchesOf(as.slice(i, cuts[at]?.[0]), bs.slice(j, cuts[at]?.[1])).map(([a, b]): Match => [a + i, b + j]),
  );
}

/** With no landmark, a stretch that is too long to weigh at once is halved at one line number. */
function matchesInParts(as: readonly Entry[], bs: readonly Entry[], score: Score, most: number): Match[] {
  if (as.length * bs.length <= most || as.length < 2) return bestMatches(as, bs, score);
  const middle = as.length >> 1;
  const from = as[middle].line.number ?? 0;
  const cut: Match = [middle, bs.findLastIndex(({ line }) => (line.number ?? 0) < from) + 1];
  return matchesBetween([cut], as, bs, (xs, ys) => matchesInParts(xs, ys, score, most));
}

/** Dice's coefficient of two lines' atoms. */
function likeness(a: Line, b: Line, sorted: Map<Line, string[]>): number {
  const [x, y] = [a, b].map((line) => {
    const keys = sorted.get(line) ?? line.atoms.flatMap(({ key }) => (key === '" ' ? [] : key)).sort();
    sorted.set(line, keys);
    return keys;
  });
  let shared = 0;
  for (let i = 0, j = 0; i < x.length && j < y.length; ) {
    const [p, q] = [x[i], y[j]];
    if (p === q) shared++;
    if (p <= q) i++;
    if (q <= p) j++;
  }
  return (2 * shared) / Math.max(1, x.length + y.length);
}

function entriesOf(lines: readonly Line[], ids: Map<string, number>): Entry[] {
  const idOf = (text: string): number => ids.get(text) ?? ids.set(text, ids.size).size - 1;
  return lines.map((line) => {
    const shape = idOf(line.atoms.map(({ key }) => key).join("\n"));
    return {
      line,
      shape,
      whole: idOf(`\r${shape} ${line.number} ${line.atoms.flatMap(({ target }) => target ?? [])}`),
    };
  });
}

/** Lines of one shape are paired first. Those left between them are paired by their numbers and their likeness. */
export function align(a: readonly Line[], b: readonly Line[]): Pair[] {
  const ids = new Map<string, number>();
  const [as, bs] = [entriesOf(a, ids), entriesOf(b, ids)];
  const wholes = new Set(as.map(({ whole }) => whole));
  const keepsNumbers = bs.filter(({ whole }) => wholes.has(whole)).length * 2 >= Math.min(a.length, b.length);
  const byShape: Score = (x, y) => {
    if (x.line.number !== y.line.number) return x.shape === y.shape ? WORTH.shape : 0;
    if (x.shape !== y.shape) return WORTH.number;
    return keepsNumbers && x.whole === y.whole ? WORTH.untouched : WORTH.shape + WORTH.tieBreak;
  };
  const cuts = a.length * b.length > MOST_CELLS.uncut ? landmarks(as, bs, keepsNumbers ? "whole" : "shape") : [];
  const matches = matchesBetween(cuts, as, bs, (xs, ys) => matchesInParts(xs, ys, byShape, MOST_CELLS.shapes));
  const anchors = matches.filter(([i, j]) => as[i].shape === bs[j].shape);

  const sorted = new Map<Line, string[]>();
  const isMoved = (match?: Match): boolean => match !== undefined && a[match[0]].number !== b[match[1]].number;
  const pairs: Pair[] = [];
  for (let at = 0; at <= anchors.length; at++) {
    const [before, after] = [anchors[at - 1], anchors[at]];
    const [i, j] = before ? [before[0] + 1, before[1] + 1] : [0, 0];
    const [xs, ys] = [as.slice(i, after?.[0]), bs.slice(j, after?.[1])];
    // Among renumbered lines, two that share a number do so by chance.
    const numberWorth = isMoved(before ?? after) && isMoved(after ?? before) ? 0 : WORTH.number;
    const weighsLikeness = xs.length * ys.length <= MOST_CELLS.likeness || numberWorth === 0;
    const byLikeness: Score = ({ line: x }, { line: y }) => {
      if (x.number === y.number && numberWorth > 0)
        return numberWorth + Math.round(WORTH.likeness * likeness(x, y, sorted));
      const share = weighsLikeness ? likeness(x, y, sorted) : 0;
      return share >= LEAST_LIKENESS ? Math.round(WORTH.likeness * share * share) : 0;
    };
    const most = weighsLikeness ? MOST_CELLS.likeness : MOST_CELLS.shapes;
    if (xs.length > 0 && ys.length > 0)
      for (const [x, y] of matchesInParts(xs, ys, byLikeness, most)) pairs.push([xs[x].line, ys[y].line]);
    if (after) pairs.push([a[after[0]], b[after[1]]]);
  }
  return pairs;
}
