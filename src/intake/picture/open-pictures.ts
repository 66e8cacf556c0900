import type { Page, PageFile, ReadingOptions } from "../../reader/page.ts";
import { readPages } from "../../reader/read-pages.ts";
import { NoListingError } from "../errors.ts";
import type { Holding, SourceOptions } from "../source.ts";
import { counted } from "../wording.ts";
import { assemble, printGrammar } from "./assemble.ts";
import { openPaged, type Surroundings } from "./open-paged.ts";
import { numbersOf, pagesOf } from "./row-group.ts";
import { typesetHoldings } from "./typeset.ts";
import { pagesNamed } from "./wording.ts";

/** The listings on pictures and PDFs, which are taken in order as the pages of one document. */
export async function pictureHoldings(
  files: readonly PageFile[],
  options: SourceOptions & { reader: ReadingOptions },
): Promise<Holding[]> {
  return pageHoldings(findListings(await readPages(files, options.reader)), options);
}

/** What is on the pages, whichever machine it turns out to be for. */
export function findListings(pages: readonly Page[]): Surroundings {
  const grammar = printGrammar();
  return { pages, grammar, listings: assemble(pages, grammar) };
}

export function pageHoldings(found: Surroundings, options: SourceOptions): Holding[] {
  const { pages, listings } = found;
  const scanned = listings.map((listing, index): Holding => {
    const numbers = numbersOf(listing.lines);
    const range = numbers.length > 1 ? `, ${numbers[0]} to ${numbers.at(-1)}` : "";
    const kind = listing.isChanges ? "changes to a listing" : "BASIC listing";
    return {
      name: `listing ${index + 1}`,
      description: `${kind}, ${counted(listing.lines.length, "line")}${range}, on ${pagesNamed(pagesOf(listing.lines))}`,
      isBasic: !listing.isChanges,
      open: () => openPaged(listing, found, options),
    };
  });
  try {
    const typeset = pages.some((page) => page.typeset.length > 0) ? typesetHoldings(pages, options) : [];
    if (typeset.length + scanned.length > 0)
      return [...typeset, ...scanned.map((it, at) => renamed(it, typeset.length + at))];
  } catch (error) {
    if (!(error instanceof NoListingError) || scanned.length === 0) throw error;
    return scanned;
  }
  const problem = pages.some(({ rows }) => rows.length > 0)
    ? "no row of its print is a line number followed by a statement"
    : "it has no print that can be read as one";
  const advice = "if there is a listing, give a larger or sharper picture, or its place with --region";
  throw new NoListingError(`${options.file}: no BASIC listing was found: ${problem}; ${advice}`);
}

function renamed(holding: Holding, index: number): Holding {
  return { ...holding, name: `listing ${index + 1}` };
}
