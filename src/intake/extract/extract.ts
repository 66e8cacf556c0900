import { leadingNumber } from "../line-text.ts";
import { slice, type Traced } from "../text/traced.ts";
import type { Grammar } from "./grammar.ts";
import { type FoundListing, findListings } from "./listings.ts";
import { kindOf, type Row } from "./rows.ts";
import { splitRunTogether } from "./run-together.ts";
import { unwrap } from "./unwrap.ts";

export interface Extraction {
  listings: FoundListing[];
  /** The rows above, below and between the listings. */
  outside: Row[];
}

const PADDED_SHARE = 0.75;

/** Finds the listings among a document's rows: parts the lines that run together, joins wrapped ones, and groups them. */
export function extractListings(document: readonly Traced[], grammar: Grammar): Extraction {
  const parted = partLines(classify(document, grammar), grammar);
  // Text that was filled as a paragraph is both run together and wrapped.
  const rows = withoutPadding(partLines(unwrap(parted, grammar), grammar, (row) => row.joins > 0));
  const listings = findListings(rows, grammar);
  const inside = new Set(listings.flatMap((listing) => [...listing.rows, ...listing.skipped]));
  return { listings, outside: rows.filter((row) => !inside.has(row)) };
}

function classify(document: readonly Traced[], grammar: Grammar): Row[] {
  const rows: Row[] = [];
  let blanksBefore = 0;
  for (const row of document) {
    if (row.text.trim()) rows.push({ ...describe(row, grammar), blanksBefore, joins: 0, wasSplit: false });
    blanksBefore = row.text.trim() ? 0 : blanksBefore + 1;
  }
  return rows;
}

function describe(row: Traced, grammar: Grammar): Traced & Pick<Row, "kind" | "number"> {
  return { ...row, kind: kindOf(row.text, grammar), number: leadingNumber(row.text) };
}

function partLines(rows: readonly Row[], grammar: Grammar, applies: (row: Row) => boolean = () => true): Row[] {
  return rows.flatMap((row, index) => {
    if (row.kind === "comment" || !applies(row)) return [row];
    const next = rows[index + 1];
    const parts = splitRunTogether(row, next?.kind === "sound" ? next.number : null, grammar);
    if (parts.length === 1) return [row];
    return parts.map((part, position) => ({
      ...(position === 0 ? row : { blanksBefore: 0, joins: 0 }),
      ...describe(part, grammar),
      wasSplit: true,
    }));
  });
}

/** Some ROMs store a space typed at the end of a line, but spaces that end nearly every line were added by the page. */
function withoutPadding(rows: readonly Row[]): Row[] {
  const lines = rows.filter(({ kind }) => kind === "sound");
  const padded = lines.filter(({ text }) => text.endsWith(" ")).length;
  if (padded < 2 || padded < lines.length * PADDED_SHARE) return [...rows];
  return rows.map((row) => ({ ...row, ...slice(row, 0, row.text.trimEnd().length) }));
}
