import type { Traced } from "../text/traced.ts";

/** In a page's pixels, from its top left. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Alternative {
  /** A character, an escape such as `{A}`, or "" where the mark may be only a speck. */
  text: string;
  probability: number;
}

/** One character's place on a page, and what it may be. */
export interface Cell {
  box: Box;
  /** The likeliest first, which is the one that stands in the text. Never empty. */
  alternatives: readonly Alternative[];
}

/** A row of print, as a reader of pictures gives it. Spaces are cells too; a row with none is a gap between blocks. */
export interface PageRow {
  /** From 1. */
  page: number;
  box: Box;
  cells: readonly Cell[];
}

/** Where a character of a listing was read from. */
export interface Sighting {
  row: PageRow;
  cell: Cell;
  /** Into the cell's text, which is longer than one unit for an escape. */
  index: number;
}

/** A magazine's checksum, without its brackets or marks. It is no part of its line. */
export interface PrintedCode extends Traced {
  position: "before" | "after";
}
