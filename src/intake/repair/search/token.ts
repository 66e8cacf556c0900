import type { Piece } from "../../../../tokenizers/dialect.ts";
import type { Spelling } from "./lattice.ts";

/** The symbols that stand for a class of words. A keyword or a mark is its own symbol, and so are 0 and 1. */
export const SYMBOL = {
  end: ":",
  number: "n",
  line: "line",
  name: "v",
  array: "v(",
  stringName: "v$",
  string: "s",
  remark: "remark",
  data: "data",
  /** A word of the dialect that is in no table, such as the CPC's `|DISC`. */
  other: "other",
  junk: "junk",
  /** Dirt, which is read as nothing. */
  speck: "speck",
} as const;

/** One word, number, string or mark that a line may have been printed with. */
export interface Token extends Spelling {
  symbol: string;
  /** Whether the dialect's parser finds it in the line as it was seen. */
  isParsed: boolean;
  /** Of a digit that may as well be a variable, its name. */
  twin?: string;
}

export function tokenOf({ start, end, text, cost, changes }: Spelling, symbol: string, isParsed = false): Token {
  return { start, end, text, cost, changes, symbol, isParsed };
}

export function isName({ symbol }: Token): boolean {
  return symbol === SYMBOL.name || symbol === SYMBOL.array || symbol === SYMBOL.stringName;
}

/** Whether it is text over which the grammar has no say. */
export function isFreeText({ symbol }: Token): boolean {
  return symbol === SYMBOL.string || symbol === SYMBOL.remark || symbol === SYMBOL.data;
}

export function numberSymbol(text: string): string {
  return text === "0" || text === "1" ? text : SYMBOL.number;
}

/** Whether two tokens would run into one word without a space between them. */
export function areGlued(before: Token, after: Token): boolean {
  return (
    before.end === after.start &&
    isAlphanumeric(before.text.charCodeAt(before.text.length - 1)) &&
    isAlphanumeric(after.text.charCodeAt(0)) &&
    before.symbol !== "FN"
  );
}

function isAlphanumeric(code: number): boolean {
  return (code >= 0x30 && code <= 0x39) || ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a);
}

export function symbolOfPiece({ kind, name = "" }: Piece, text: string, known: ReadonlySet<string>): string {
  switch (kind) {
    case "variable":
      return text.endsWith("$") ? SYMBOL.stringName : name.endsWith("()") ? SYMBOL.array : SYMBOL.name;
    case "number":
      return numberSymbol(text);
    case "separator":
      return SYMBOL.end;
    case "lineReference":
      return SYMBOL.line;
    case "string":
    case "remark":
    case "data":
      return SYMBOL[kind];
    case "invalid":
      return SYMBOL.junk;
    default:
      return known.has(name) ? name : known.has(text) ? text : SYMBOL.other;
  }
}
