import type { SourceRewrite } from "../dialect.ts";
import type { CharacterSet } from "./character-set.ts";
import type { KeywordTable } from "./keywords.ts";
import type { SinclairNotation } from "./notation.ts";
import type { NumberRules } from "./numbers.ts";
import type { Scanner } from "./scanner.ts";

/** Reads what follows a statement's keyword. */
export type StatementRule = (scanner: Scanner) => void;

/** All that differs between the Spectrum's BASIC and the ZX81's. */
export interface Language {
  title: string;
  machine: string;
  characters: CharacterSet;
  keywords: KeywordTable;
  /** Codes that a later model made into keywords. Outside strings and remarks they are listed by those names. */
  laterKeywords?: ReadonlyMap<number, string>;
  numbers: NumberRules;
  notations: readonly SinclairNotation[];
  statements: ReadonlyMap<string, StatementRule>;
  /** Words of other BASICs, each with what to tell the user. */
  foreignWords: ReadonlyMap<string, string>;
  /** The code that ends a stored line. */
  endOfLine: number;
  /** The most bytes of program that memory holds. */
  capacity: number;
  statementsPerLine: number;
  hasLowerCase: boolean;
  hasUnaryPlus: boolean;
  /** Whether USR also takes a string, to give a graphic's address. */
  hasUserGraphics: boolean;
  /** What `""` inside a string is stored as. */
  doubledQuote: readonly number[];
  /** For the sources of a tool that serves this machine alone. */
  rewriteSource?(rows: readonly string[]): SourceRewrite | undefined;
  /** For a control code that the syntax check passes over, the number of its parameters. */
  controlParameters(code: number): number | undefined;
  /** The escape for the control code and parameters at `index`, if it has one. */
  controlEscape?(bytes: Uint8Array, index: number): string | undefined;
}

export const MAX_LINE_NUMBER = 9999;

export function wordsMeaning(advice: string, words: string): [string, string][] {
  return words.split(" ").map((word) => [word, advice]);
}

/** What people bring from Microsoft's BASICs and their kin. */
export const COMMON_FOREIGN_WORDS: readonly [string, string][] = [
  ...wordsMeaning("write STOP", "END"),
  ...wordsMeaning("write a second IF", "ELSE"),
  ...wordsMeaning("write a slice, such as A$(2 TO 3)", "LEFT$ MID$ RIGHT$"),
  ...wordsMeaning("write CODE", "ASC"),
  ...wordsMeaning(
    "the listing is for another machine, or an extended BASIC",
    "CALL COLOR GET GRAPHICS HOME LOCATE MODE ON SOUND STRING$ WEND WHILE",
  ),
];
