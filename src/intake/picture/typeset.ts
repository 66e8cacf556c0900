import { median } from "../../reader/layout/statistics.ts";
import { union } from "../../reader/layout/transform.ts";
import type { Page } from "../../reader/page.ts";
import { textHoldings } from "../document/open-document.ts";
import { isComment } from "../line-text.ts";
import { textOfPageRows } from "../rows/page-rows.ts";
import type { PageRow, Sighting } from "../rows/row.ts";
import type { Holding, ListingTrace, SourceOptions } from "../source.ts";
import { blanks } from "./print-row.ts";
import type { PageReading, ProofLine } from "./reading.ts";

/** In cells. A row further in than this from the last one to start at the margin is in another column. */
const DEEPEST_INDENT = 12;

/** The listings in a PDF's own text, which is a document like any other. */
export function typesetHoldings(pages: readonly Page[], options: SourceOptions): Holding[] {
  return textHoldings(textOfPageRows(pages.flatMap(rowsOf)), options).map((holding) => ({
    ...holding,
    async open() {
      const opened = await holding.open();
      return { ...opened, reading: opened.listing && readingOf(linesOf(opened.listing.trace), pages) };
    },
  }));
}

export function readingOf(lines: ProofLine[], pages: readonly Page[]): PageReading {
  const used = new Set(lines.flatMap(({ rows }) => rows.map(({ page }) => page)));
  return { lines, pages: pages.filter(({ number }) => used.has(number)).map(({ rows, typeset, ...page }) => page) };
}

function rowsOf({ typeset, number: page }: Page): PageRow[] {
  const steps = typeset.map((row, index) => row.baseline - (typeset[index - 1] ?? row).baseline);
  const spacing = median(steps.filter((step) => step > 0));
  return typeset.flatMap((row, index) => {
    const indents = typeset.slice(Math.max(0, index - 8), index + 8).map(({ left }) => (row.left - left) / row.pitch);
    const indent = Math.round(Math.max(...indents.filter((cells) => cells < DEEPEST_INDENT)));
    const cells = [...blanks(indent, row.cells[0]), ...row.cells].map(({ box, readings }) => ({
      box,
      alternatives: readings,
    }));
    const gap = steps[index] > spacing * 1.7 ? [{ page, box: row.box, cells: [] }] : [];
    return [...gap, { page, box: row.box, cells }];
  });
}

function linesOf({ printed, sightingAt }: ListingTrace): ProofLine[] {
  return printed.flatMap(({ text, offsets }) => {
    const sightings = Array.from({ length: text.length }, (_, at): Sighting | undefined => sightingAt?.(offsets[at]));
    const rows = [...new Set(sightings.flatMap((seen) => seen?.row ?? []))].map(({ page, box }) => ({ page, box }));
    if (rows.length === 0 || isComment(text)) return [];
    const { page } = rows[0];
    const box = union(rows.flatMap((row) => (row.page === page ? [row.box] : [])));
    const cells = sightings.flatMap((seen, start) =>
      seen ? [{ start, end: start + 1, page: seen.row.page, box: seen.cell.box }] : [],
    );
    return [{ text, page, box, doubts: [], rows, cells }];
  });
}
