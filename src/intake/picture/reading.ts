import type { Box, Page } from "../../reader/page.ts";

/** A place in a line where the print may say something else. */
export interface Doubt {
  /** UTF-16 offsets into the line's text; `end` is exclusive. */
  start: number;
  end: number;
  reason: string;
  /** What else may stand there, the likeliest first. */
  alternatives: string[];
  page: number;
  box: Box;
}

export interface ReadLine {
  text: string;
  /** Where it starts: from 1, counted through all the inputs. */
  page: number;
  /** Round its rows on that page. */
  box: Box;
  doubts: Doubt[];
}

/** What proofreading needs besides. */
export interface ProofLine extends ReadLine {
  /** Each of its rows of print. They may be in two columns, or on two pages. */
  rows: { page: number; box: Box }[];
  /** Each character of print, with its span of the text. Those of one page and `glyph` have the same shape. */
  cells: { start: number; end: number; page: number; box: Box; glyph?: number }[];
}

/** Where on its pages a listing was found, and how sure each line is. */
export interface PageReading {
  pages: Omit<Page, "rows" | "typeset">[];
  /** As printed, with no errata. */
  lines: ProofLine[];
}
