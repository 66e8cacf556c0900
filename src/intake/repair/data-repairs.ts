import type { Proposal } from "./proposals.ts";
import { type Lattice, spellingsAt } from "./search/lattice.ts";
import { SYMBOL, type Token } from "./search/token.ts";

/** Each fits every beginning of an item. */
const PATTERNS = { numbers: /^-?(0|[1-9]\d*)?(\.\d*)?$/, hexadecimal: /^&?[\dA-F]{0,2}$/i };
const LIKE_A_DIGIT = 5;
const SHARE_OF_ITS_KIND = 0.7;
const READINGS_KEPT = 4;

/** Letters among the digits of DATA that is otherwise all decimal, or all hexadecimal. */
export function dataRepairs(tokens: readonly Token[], lattice: Lattice): Proposal[] {
  const items = tokens
    .filter(({ symbol }) => symbol === SYMBOL.data)
    .flatMap(({ start, text }) =>
      Array.from(text.matchAll(/[^,\s]+(?: +[^,\s]+)*/g), (match) => ({ seen: match[0], start: start + match.index })),
    );
  const share = (pattern: RegExp): number => items.filter(({ seen }) => pattern.test(seen)).length / items.length;
  const isHexadecimal = share(/^&?[\dA-FO@]{2}$/i) >= SHARE_OF_ITS_KIND && share(/^&?(\d[A-F]|[A-F][\dA-F])$/i) > 0.15;
  if (!isHexadecimal && !(share(/^-?([\d.@]+|\d+[Ol]\d*|[Ol]\d+)$/) >= SHARE_OF_ITS_KIND)) return [];
  const kind = isHexadecimal ? "hexadecimal" : "numbers";
  return items.flatMap(({ seen, start }): Proposal[] => {
    if (/^&?[\dA-F]+$/i.test(seen) || /^[-+]?[\d.]+(E[-+]?\d+)?$/.test(seen) || seen.includes(" ")) return [];
    const most = LIKE_A_DIGIT * Math.max(1, seen.replace(/\d/g, "").length);
    const best = spellingsAt(lattice, start, PATTERNS[kind], READINGS_KEPT, most).find(
      ({ end, text }) => end === start + seen.length && /[\dA-F]$/i.test(text),
    );
    // A word of letters alone may well be the mark that ends the data.
    if (!best || (!isHexadecimal && /^[A-Z]{2,}$/i.test(seen))) return [];
    return [{ start, end: best.end, edits: best.changes, reason: `The line's other items are ${kind}.`, isSure: true }];
  });
}
