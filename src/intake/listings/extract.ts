import type { Grammar } from "../grammar.ts";
import { concat, indentOf, slice, type Traced, traceAt } from "../text/traced.ts";
import { withLanguagesMarked, withTablesMarked } from "./evidence.ts";
import { type FoundListing, findListings } from "./grouping.ts";
import { type RowRole, rolesOf } from "./roles.ts";
import { kindOf, numberOf, type Row } from "./row-kinds.ts";
import { splitRunTogether } from "./run-together.ts";
import { unwrap } from "./unwrap.ts";
import { isFull, widthOf } from "./wrapping.ts";

export interface Extraction {
  listings: FoundListing[];
  /** The rows above, below and between the listings. */
  outside: Row[];
  roles: RowRole[];
}

const PADDED_SHARE = 0.75;
const FILLED_SHARE = 0.85;

/** The fourth stage, rows to listings: parts the lines that run together, joins wrapped ones, and groups them. */
export function extractListings(document: readonly Traced[], grammar: Grammar): Extraction {
  const parted = blocksOf(classify(document, grammar)).flatMap(
    (block) => partParagraph(block, grammar) ?? partLines(block, grammar),
  );
  const rows = withTablesMarked(withoutPadding(unwrap(withLanguagesMarked(parted, grammar), grammar)), grammar);
  const listings = findListings(rows, grammar);
  const inside = new Set(listings.flatMap((listing) => [...listing.rows, ...listing.skipped]));
  return { listings, outside: rows.filter((row) => !inside.has(row)), roles: rolesOf(rows, listings, grammar) };
}

function classify(document: readonly Traced[], grammar: Grammar): Row[] {
  const rows: Row[] = [];
  let blanksBefore = 0;
  for (const row of document) {
    if (row.text.trim()) rows.push({ ...describe(row, grammar), blanksBefore, sources: [row], wasSplit: false });
    blanksBefore = row.text.trim() ? 0 : blanksBefore + 1;
  }
  return rows;
}

function describe(row: Traced, grammar: Grammar): Traced & Pick<Row, "kind" | "number"> {
  const kind = kindOf(row.text, grammar);
  return { ...row, kind, number: numberOf(row.text, kind) };
}

/** The runs of rows that have no blank row between them. */
function blocksOf(rows: readonly Row[]): Row[][] {
  const blocks: Row[][] = [];
  for (const row of rows) {
    if (row.blanksBefore > 0 || blocks.length === 0) blocks.push([row]);
    else blocks[blocks.length - 1].push(row);
  }
  return blocks;
}

function partLines(block: readonly Row[], grammar: Grammar): Row[] {
  return block.flatMap((row, index) => {
    const next = block.at(index + 1);
    const parts =
      row.kind === "comment" ? [row] : splitRunTogether(row, next?.kind === "sound" ? next.number : null, grammar);
    return parts.length === 1 ? [row] : rowsOfParts(parts, row, grammar);
  });
}

/** Lines that were filled as a paragraph are both run together and wrapped: most of them start inside a row. */
function partParagraph(block: readonly Row[], grammar: Grammar): Row[] | null {
  const width = widthOf(block.map(({ text }) => text));
  const fullRows = block.slice(1).filter((row, index) => isFull(block[index].text, row.text, width)).length;
  if (fullRows === 0 || fullRows < (block.length - 1) * FILLED_SHARE) return null;
  const trimmed = block.map((row) => slice(row, indentOf(row.text), row.text.trimEnd().length));
  const paragraph = concat(trimmed.flatMap((row, index) => (index > 0 ? [traceAt(" ", row.offsets[0]), row] : [row])));
  const parts = splitRunTogether(paragraph, null, grammar);
  const rowStarts = new Set(trimmed.map(({ offsets }) => offsets[0]));
  const startInside = parts.filter(({ offsets }) => !rowStarts.has(offsets[0])).length;
  return startInside >= 2 && startInside * 3 >= parts.length ? rowsOfParts(parts, block[0], grammar) : null;
}

function rowsOfParts(parts: readonly Traced[], first: Row, grammar: Grammar): Row[] {
  return parts.map((part, position) => ({
    ...describe(part, grammar),
    blanksBefore: position === 0 ? first.blanksBefore : 0,
    sources: [part],
    wasSplit: true,
  }));
}

/** Some ROMs store a space typed at the end of a line, but spaces that end nearly every line were added by the page. */
function withoutPadding(rows: readonly Row[]): Row[] {
  const lines = rows.filter(({ kind }) => kind === "sound");
  const padded = lines.filter(({ text }) => text.endsWith(" ")).length;
  if (padded < 2 || padded < lines.length * PADDED_SHARE) return [...rows];
  return rows.map((row) => ({ ...row, ...slice(row, 0, row.text.trimEnd().length) }));
}
