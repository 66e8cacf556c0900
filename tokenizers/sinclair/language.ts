import type { SourceRewrite } from "../dialect.ts";
import type { KeywordTable } from "./keywords.ts";
import type { Alphabet, SinclairNotation } from "./notation.ts";

/** All that differs between the Spectrum's BASIC and the ZX81's, but for the statements. */
export interface Language extends Alphabet {
  title: string;
  machine: string;
  keywords: KeywordTable;
  /** Codes that a later model made into keywords. Outside strings and remarks they are listed by those names. */
  laterKeywords?: ReadonlyMap<number, string>;
  notations: readonly SinclairNotation[];
  /** Words of other BASICs, each with what to tell the user. */
  foreignWords: ReadonlyMap<string, string>;
  /** The code that ends a stored line. */
  endOfLine: number;
  /** The most bytes of program that memory holds. */
  capacity: number;
  statementsPerLine: number;
  /** Whether its editor drops a space on each side of every keyword, and not only where LIST adds one. */
  spellsKeywords?: boolean;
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
