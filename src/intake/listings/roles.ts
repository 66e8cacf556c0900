import type { Grammar } from "../grammar.ts";
import { indentOf, type Traced } from "../text/traced.ts";
import { buriedLineIn, evidenceOf, FAIR } from "./evidence.ts";
import type { FoundListing } from "./grouping.ts";
import type { Row } from "./row-kinds.ts";

export type Role = "line" | "continuation" | "prose" | "other code" | "doubt";

export interface RowRole extends Traced {
  role: Role;
  /** Of the listing that it is in, or that it may belong to, from 0. */
  listing?: number;
}

/** A sentence may quote a line, but after mere marks it is the row's whole point. */
const MARKED = /^\s*[^\s\p{L}\d]\P{L}{0,20}\d/u;

/** Gives one role to each row that is not blank. */
export function rolesOf(rows: readonly Row[], listings: readonly FoundListing[], grammar: Grammar): RowRole[] {
  const owners = new Map(listings.flatMap(({ rows: lines }, index) => lines.map((row) => [row, index] as const)));
  const doubted = new Map(listings.flatMap(({ doubts }, index) => doubts.map((row) => [row, index] as const)));
  const squeezed = ({ text }: Row): string => text.replaceAll(" ", "");
  const printed = new Set([...owners.keys()].map(squeezed));
  const roleOf = (row: Row): Role => {
    if (row.kind === "comment") return "prose";
    if (owners.has(row)) return row.kind === "fragment" || row.kind === "other" ? "doubt" : "line";
    if (doubted.has(row)) return "doubt";
    if (evidenceOf(row, grammar) >= FAIR) return printed.has(squeezed(row)) ? "prose" : "doubt";
    if (MARKED.test(row.text) && buriedLineIn(row, grammar) !== undefined) return "doubt";
    return row.kind === "prose" || row.kind === "numbered" ? "prose" : "other code";
  };
  return rows.flatMap((row) => {
    const role = roleOf(row);
    const listing = owners.get(row) ?? doubted.get(row);
    return row.sources.map(({ text, offsets }, index) => ({
      text,
      offsets,
      role: index > 0 && owners.has(row) ? "continuation" : role,
      listing,
    }));
  });
}

export function startOf({ text, offsets }: Traced): number {
  return offsets[indentOf(text)];
}
