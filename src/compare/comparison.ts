/** What `typein diff --json` prints and the library's `diff` gives. */
import type { Span } from "../../tokenizers/dialect.ts";

export interface ComparedLine {
  /** `null` for a faulty row that starts with none. */
  number: number | null;
  /** As `list` writes it; a line with an error is as it came. */
  text: string;
}

/** One stretch of a line that differs. A span is empty where only the other side has something. */
export interface Change {
  a: Span | null;
  b: Span | null;
  /** What is not plain from the two texts: a hidden number, a colour code, a jump that renumbering left behind. */
  note?: string;
  /** Where the reader of a picture was unsure of this place. */
  doubts?: string[];
}

export interface Difference {
  kind: "changed" | "removed" | "added";
  a: ComparedLine | null;
  b: ComparedLine | null;
  changes: Change[];
  /** Whether every change lies where the reader had a doubt. */
  isDoubtful: boolean;
}

/** Lines that follow one another, and have other numbers in B. */
export interface Renumbering {
  a: { first: number; last: number };
  b: { first: number; last: number };
  lines: number;
}

export interface ComparedProgram {
  file: string;
  machine: string;
  lines: number;
}

export interface Comparison {
  a: ComparedProgram;
  b: ComparedProgram;
  /** In the programs' order. */
  differences: Difference[];
  renumbered: Renumbering[];
  /** What else differs, and is not counted. */
  notes: string[];
}
