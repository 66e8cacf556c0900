/** What every BASIC dialect offers. Dialects are pure, and report bad input as problems, never by throwing. */

export type Severity = "error" | "warning" | "note";

/** UTF-16 offsets into one line's text; `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export type PieceKind =
  | "lineNumber"
  /** A statement's name, or a word that joins its parts (THEN, TO, STEP, AT). */
  | "keyword"
  | "function"
  | "operator"
  /** The colon between statements. */
  | "separator"
  | "punctuation"
  | "number"
  /** A literal that is by itself the target of a jump, RESTORE, TRAP or the like. */
  | "lineReference"
  | "variable"
  /** Includes its quotes. */
  | "string"
  | "remark"
  /** Unparsed text after DATA. */
  | "data"
  | "invalid";

export type VariableRole = "read" | "assign" | "dimension" | "loop" | "next" | "parameter";

export interface Piece extends Span {
  kind: PieceKind;
  /**
   * Keywords, functions and operators: as LIST spells them. Variables: in the one case that the dialect compares by,
   * with any type suffix, and `()` after an array's name.
   */
  name?: string;
  role?: VariableRole;
  /** Of a number, a line number or a line reference. */
  value?: number;
}

export interface LineProblem extends Span {
  severity: Severity;
  /** Kebab-case and stable. `syntax` is for whatever the ROM's grammar refuses, even where that is only a warning. */
  code: string;
  /** The cause and what to do, without the place. */
  message: string;
}

export interface ParsedLine {
  /** `null` when the text starts with no line number. */
  number: number | null;
  /** In order and without spaces. They go on to the end of the line after a syntax error, by a best guess. */
  pieces: Piece[];
  problems: LineProblem[];
}

/** A BASIC program as its machine stores it. */
export interface Program {
  name: string;
  /** Sinclair: the lines alone. Amstrad: the lines and their two closing zeros. Atari: the whole SAVE file. */
  bytes: Uint8Array;
  /** The line at which a loaded program starts by itself; `null` when it was saved not to, absent when unstated. */
  autoStart?: number | null;
  /** Sinclair: the variables saved after the lines. */
  variables?: Uint8Array;
}

export interface ReadingOptions {
  /** One of the dialect's `notations`; the first by default. */
  notation?: string;
}

export interface ListingProblem extends LineProblem {
  /** Into the lines given; `null` for a problem of the whole listing. */
  lineIndex: number | null;
}

export interface Tokenized {
  /** Usable only when no problem is an error. */
  program: Program;
  problems: ListingProblem[];
}

export interface Listed {
  /** Header lines (see `header.ts`), then one line of text a BASIC line. */
  lines: string[];
  /** What the program holds that the text does not: saved variables, bytes after the end. */
  notes: string[];
  /** The stored lines that this BASIC cannot run, such as those of another model or an extended BASIC. */
  unrunnable?: { number: number; cause: string }[];
}

export interface Notation {
  name: string;
  description: string;
}

export interface NotationChoice {
  notation: string;
  /** Set when another reading would give other bytes: says which was taken, and why. */
  note?: string;
}

export interface Keyword {
  name: string;
  kind: "keyword" | "function" | "operator";
}

/** A character that a host keyboard lacks. */
export interface SpecialCharacter {
  /** How the default notation writes it. */
  text: string;
  code: number;
  description: string;
  group: string;
}

/** An escape for something that a line holds and LIST does not show. */
export interface UnprintedPart extends Span {
  /** As in "the line has a colour code". */
  description: string;
  /** Whether the program runs the same without it. */
  isInert?: boolean;
}

/** Replaces a span of one row of a file. */
export interface RowEdit extends Span {
  row: number;
  text: string;
}

export interface SourceRewrite {
  /** In order, and not overlapping. */
  edits: RowEdit[];
  /** What to tell the user, if the program's lines are changed. */
  note?: string;
}

export interface Dialect {
  /** As in "this is not 48K BASIC". */
  title: string;
  /** The first is the one that `list` writes; a plain printed listing reads correctly in it. */
  notations: readonly Notation[];
  keywords: readonly Keyword[];
  specialCharacters: readonly SpecialCharacter[];
  maxLineNumber: number;
  /** Whether reading an array that no DIM made is an error. */
  arraysNeedDim: boolean;
  /** Whether a plain string needs a DIM too. */
  stringsNeedDim?: boolean;
  /** The subscript of an array's first element; 0 if absent. */
  firstSubscript?: number;
  /** Whether a jump to a missing line is an error, where Sinclair BASIC goes on to the next. */
  jumpsNeedExactLine: boolean;
  /**
   * For a dialect in which two spellings can be one variable (`A` and `A$` after DEFSTR A): given a program's lines,
   * a function from a piece's `name` to a key that such spellings share.
   */
  variableIdentity?(lines: readonly string[]): (name: string) => string;
  /**
   * Given all the rows of a file that is a cross-development tool's source (labels for line numbers, headers with no
   * `#`), the edits that make it a listing. Undefined for any other text.
   */
  rewriteSource?(rows: readonly string[]): SourceRewrite | undefined;
  /** Given a line as `list` writes it. */
  unprintedParts?(text: string): UnprintedPart[];
  detectNotation(lines: readonly string[]): NotationChoice;
  /** Text in the machine's own character set (a LIST or SAVE ,A file) as lines in the default notation. */
  decodeNativeText(bytes: Uint8Array): string[];
  parseLine(text: string, options?: ReadingOptions): ParsedLine;
  /**
   * Takes one BASIC line or `#` line a string. As at the keyboard, lines are sorted and a repeated number replaces
   * the earlier line, unless a header says to keep them as they stand.
   */
  tokenize(lines: readonly string[], options?: ReadingOptions): Tokenized;
  /** `tokenize` turns the result back into the same program bytes, damaged ones included, less what its notes name. */
  list(program: Program): Listed;
}
