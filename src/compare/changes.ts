/** The stretches in which two lines differ. */
import { diffArrays } from "diff";
import type { Span } from "../../tokenizers/dialect.ts";
import type { Pair } from "./align.ts";
import { type Atom, wordsIn } from "./atoms.ts";
import type { Change } from "./comparison.ts";
import type { Numbering } from "./numbering.ts";
import type { Line } from "./side.ts";

/** Past this many insertions and deletions the marks would say nothing, and the search grows with its square. */
const MOST_EDITS = 200;

/** Index ranges of two sequences, of which the first gave way to the second. */
export interface Hunk {
  a: Span;
  b: Span;
}

export function hunksOf<Item>(a: Item[], b: Item[], comparator?: (x: Item, y: Item) => boolean): Hunk[] {
  const parts = diffArrays(a, b, { comparator, maxEditLength: MOST_EDITS });
  if (!parts) return [{ a: { start: 0, end: a.length }, b: { start: 0, end: b.length } }];
  const hunks: Hunk[] = [];
  let [i, j] = [0, 0];
  for (const { added, removed, count } of parts) {
    const hunk = { a: { start: i, end: added ? i : i + count }, b: { start: j, end: removed ? j : j + count } };
    const last = hunks.at(-1);
    const goesOn = last?.a.end === i && last.b.end === j;
    [i, j] = [hunk.a.end, hunk.b.end];
    if (!added && !removed) continue;
    if (goesOn) [last.a.end, last.b.end] = [i, j];
    else hunks.push(hunk);
  }
  return hunks;
}

function numberSpan({ text, number }: Line): Span {
  return { start: 0, end: number === null ? 0 : (/^\d*/.exec(text)?.[0].length ?? 0) };
}

function spanOf({ atoms, text }: Line, { start, end }: Span): Span {
  if (end > start) return { start: atoms[start].start, end: Math.max(atoms[start].end, atoms[end - 1].end) };
  const place = atoms[start - 1]?.end ?? atoms[0]?.start ?? text.length;
  return { start: place, end: place };
}

export function atomsIn({ atoms }: Line, { start, end }: Span): Atom[] {
  return atoms.filter((atom) => start <= atom.start && atom.end <= end);
}

export function hiddenIn(atoms: readonly Atom[], side: "A" | "B"): string[] {
  return atoms.flatMap(({ hidden }) => (hidden ? [`${side} has ${hidden}`] : []));
}

function noteOn(gone: readonly Atom[], come: readonly Atom[], numbering: Numbering): string | undefined {
  const targets = come.flatMap(({ target }) => target ?? []);
  const stale = gone.flatMap(({ target }) => {
    if (target === undefined || targets.length === 0) return [];
    const now = numbering.inB(target);
    if (now !== undefined && now !== target) return [`line ${target} of A is line ${now} of B`];
    const isElsewhere = targets.includes(target) && !numbering.isSameJump(target, target);
    return isElsewhere ? [`the lines have moved, so ${target} leads to another place in B`] : [];
  });
  const isSolid = (these: readonly Atom[], those: readonly Atom[]): boolean =>
    these.some(({ key }) => key === '"█') && those.some(({ key }) => key === '" ');
  const solid = isSolid(gone, come) || isSolid(come, gone) ? ["a space in inverse prints as a solid block"] : [];
  return [...new Set([...hiddenIn(gone, "A"), ...hiddenIn(come, "B"), ...solid, ...stale])].join("; ") || undefined;
}

function quotesIn({ text }: Line): number {
  return text.split('"').length - 1;
}

/** With words and signs for atoms, whether they are in a string or not. */
function asWords(line: Line): Line {
  const words = wordsIn(line.text, { start: numberSpan(line).end, end: line.text.length });
  return { ...line, atoms: words };
}

/** With each character's inverse in its key, in place of the codes that turn inverse on and off. */
function withInverseInKeys(line: Line): Line {
  let state = "";
  const atoms = line.atoms.flatMap((atom) => {
    const code = /^\{INVERSE ([01])\}$/.exec(atom.key)?.[1];
    if (code !== undefined) state = code === "1" ? "inverse " : "";
    return code === undefined ? { ...atom, key: state + atom.key } : [];
  });
  return { ...line, atoms };
}

function markedLength(changes: readonly Change[]): number {
  return changes.flatMap(({ a, b }) => [a, b]).reduce((sum, span) => sum + (span ? span.end - span.start : 0), 0);
}

/** Two of an Atari's lines can list alike and run differently. A faulty row has no tokens to compare. */
function changedTokens([a, b]: Pair): Change[] {
  const areBothOdd = a.tokens !== undefined && b.tokens !== undefined;
  if (a.tokens === b.tokens || a.isFaulty || b.isFaulty || (areBothOdd && a.text !== b.text)) return [];
  const note = areBothOdd
    ? "the two list alike, but have different tokens"
    : `${a.tokens ? "A" : "B"} has tokens that typing this line would not give`;
  const [inA, inB] = [a, b].map((line) => spanOf(line, { start: 0, end: line.atoms.length }));
  return [{ a: inA, b: inB, note }];
}

export function changesIn(pair: Pair, numbering: Numbering): Change[] {
  const [a, b] = pair;
  const isSame = (x: Atom, y: Atom): boolean =>
    x.key === y.key && (x.target === undefined || numbering.isSameJump(x.target, y.target ?? 0));
  const number = numbering.agreesOn(pair) ? [] : [{ a: numberSpan(a), b: numberSpan(b) }];
  if (a.atoms.length === b.atoms.length && a.atoms.every((atom, at) => isSame(atom, b.atoms[at])))
    return [...number, ...changedTokens(pair)];
  const between = (x: Line, y: Line): Change[] =>
    hunksOf(x.atoms, y.atoms, isSame).map((hunk) => {
      const [inA, inB] = [spanOf(x, hunk.a), spanOf(y, hunk.b)];
      const note = noteOn(atomsIn(a, inA), atomsIn(b, inB), numbering);
      return { a: inA, b: inB, ...(note && { note }) };
    });
  const markings = [
    between(a, b),
    // One quote too few turns the rest of a line inside out, and it is the quote that should be marked.
    (quotesIn(a) + quotesIn(b)) % 2 === 1 ? between(asWords(a), asWords(b)) : [],
    // A block that stands for an inverse space moves the codes around it, and it is the block that should be marked.
    (a.text + b.text).includes("█") ? between(withInverseInKeys(a), withInverseInKeys(b)) : [],
  ];
  const [tersest = []] = markings
    .filter(({ length }) => length > 0)
    .sort((x, y) => markedLength(x) - markedLength(y) || x.length - y.length);
  return [...number, ...tersest];
}
