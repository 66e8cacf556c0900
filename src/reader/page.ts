/** What the reader takes and gives. All of it is plain data, and none of it knows any BASIC. */

import type { Helper } from "./recogniser/shared-reading.ts";

/** A picture in 256 greys, row by row from the top left; 0 is black. */
export interface Grey {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** In pixels of the page as a viewer shows it. A PDF's page is measured at 300 to the inch. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Reading {
  /** One character as Unicode has it; "" for a speck that is no character. */
  text: string;
  /** From 0 to 1. */
  probability: number;
  /** Printed as paper on ink. */
  isInverse?: boolean;
}

/** The reading of a cell that holds no known character, such as a user-defined graphic. */
export const UNKNOWN_CHARACTER = "\uFFFD";

/** One character's place in a row. A blank one is read as a space. */
export interface Cell {
  /** The likeliest first, then its runners-up. */
  readings: Reading[];
  box: Box;
  /** Where its middle is, measured as its row's `left`. Marks and artwork in a row do not keep to its pitch. */
  middle?: number;
  isUnderlined?: boolean;
  /** Blotted, or unlike the other prints of its character. */
  isDamaged?: boolean;
  /** It is by the edge of the picture, or of the part that was read, where its row may have been cut off. */
  isAtEdge?: boolean;
  /** Cells of one page with the same number have the same shape. */
  glyph?: number;
}

/** A run of print on one baseline. */
export interface PageRow {
  cells: Cell[];
  box: Box;
  /** Where its first cell begins and its letters stand, and a cell's width, on the page once it is straightened. */
  left: number;
  baseline: number;
  pitch: number;
  /** How far its baseline falls from one cell to the next. */
  slope?: number;
  /** Set where the characters differ in width, so that `pitch` is an average and spaces cannot be counted. */
  isProportional?: boolean;
  /** "sinclair", "atari" or "cpc", where the row is in a machine's own face. */
  face?: string;
  /** Set where it is a whole row of a screen or of its printout, with a cell for every column: which of the page's. */
  screen?: number;
}

export interface Page {
  /** From 1, counted through all the inputs. */
  number: number;
  /** The name of its input. */
  file: string;
  width: number;
  height: number;
  /** How many quarter turns clockwise set it the right way up. Boxes are of the page before turning. */
  turns: number;
  /** A PDF's own text, which is certain, in the order in which it was set. */
  typeset: PageRow[];
  /** What was read from the picture, from the top down. A wide gap may part a row in two. */
  rows: PageRow[];
}

/** A page as it waits for the rest, which may be packed. */
export type KeptPage = Page | Uint8Array;

/** The files that the reader loads, each only when an input needs it. A host knows where they are. */
export type LoadAsset = (name: string) => Promise<Uint8Array>;

export interface ReadingProgress {
  /** The page in hand, from 1, among those chosen. */
  page: number;
  pages: number;
  /** Of the whole job, from 0 to 1. */
  done: number;
}

/** A picture or a PDF. */
export interface PageFile {
  /** Its name, for messages. */
  file: string;
  bytes: Uint8Array;
}

/** Both are included, and the last may be infinite. */
export type PageRange = readonly [first: number, last: number];

export interface ReadingOptions {
  loadAsset: LoadAsset;
  /** Gives a second thread once it is ready, if there is a core for it. It is asked for each large page. */
  startHelper?(): Promise<Helper | undefined>;
  /** Frees that thread's memory. */
  stopHelper?(): Promise<void>;
  /** All, by default. */
  pages?: readonly PageRange[];
  /** The part of each page to read. */
  region?: Box;
  onProgress?(progress: ReadingProgress): void;
  /** Keeps what was read, for a host that opens the same files again. It knows them by name. */
  cache?: Map<string, KeptPage>;
}
