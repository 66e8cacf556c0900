/** What a listing keeps of its reading from pages. This is a stored format: see docs/formats.md before changing it. */
import type { Box } from "../../../src/reader/page.ts";

export const PROOF_VERSION = 1;

export interface OnPage {
  /** From 1, counted through all the listing's files. */
  page: number;
  box: Box;
}

/** UTF-16 offsets into a line as it was read; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export interface StoredDoubt extends Span, OnPage {
  reason: string;
  alternatives: string[];
}

export interface StoredCell extends Span, OnPage {
  /** Cells of one page with the same number have the same shape. */
  glyph?: number;
}

export interface StoredLine {
  text: string;
  rows: OnPage[];
  cells: StoredCell[];
  doubts: StoredDoubt[];
}

export interface ProofPage {
  number: number;
  width: number;
  height: number;
  /** How many quarter turns clockwise set it the right way up. */
  turns: number;
}

/** Only `confirmed` ever changes. Corrections are in the listing's text, and are found by comparing it with `lines`. */
export interface Proof {
  version: number;
  pages: ProofPage[];
  lines: StoredLine[];
  notes: string[];
  /** The doubts that the user found to be right as read, each as `LINE:DOUBT` by their indexes. */
  confirmed: string[];
}
