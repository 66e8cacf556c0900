import type { Dialect, LineProblem, ParsedLine, Span } from "../../../../tokenizers/dialect.ts";
import { isFault } from "../../line-text.ts";
import { asSeen, type Lattice } from "./lattice.ts";
import { outlineOf } from "./path.ts";
import { SYMBOL, symbolOfPiece, type Token, tokenOf } from "./token.ts";
import { WordTree } from "./word-tree.ts";

/** What follows a keyword such as REM or DATA. */
export interface Tail {
  symbol: string;
  endsAtColon: boolean;
}

/** A line's statements as the parser reads them unchanged, from `start`. */
export interface SeenLine {
  start: number;
  tokens: Token[];
  /** The statements that the grammar refuses, each with the colons around it. */
  faults: Span[];
}

const MARKS = "( ) , ; : # ' @ ? = < > <= >= <> + - * / ^ ** \\".split(" ");
const VERDICTS_KEPT = 20_000;

/** The CPC finds a mismatch of types only when it runs the line, and drops a strange character without a word. */
function isRefusal(problem: LineProblem): boolean {
  return isFault(problem) || problem.code === "type-mismatch" || problem.code === "dropped-character";
}

/** A dialect's words and grammar, as far as they can be found by asking its parser. */
export class Vocabulary {
  readonly dialect: Dialect;
  readonly symbols: Set<string>;
  /** Those that begin a statement or one of its parts. */
  readonly keywords: Set<string>;
  readonly tails = new Map<string, Tail>();
  readonly tree = new WordTree();
  /** The symbol of each word in `tree`. */
  readonly symbolOf = new Map<string, string>();
  private readonly notation?: string;
  private readonly verdicts = new Map<string, boolean>();

  constructor(dialect: Dialect, notation?: string) {
    this.dialect = dialect;
    this.notation = notation;
    this.symbols = new Set([...dialect.keywords.map(({ name }) => name), ...MARKS]);
    this.keywords = new Set(dialect.keywords.filter(({ kind }) => kind === "keyword").map(({ name }) => name));
    if (!this.isLawful("STOP:STOP")) this.symbols.delete(SYMBOL.end);
    for (const symbol of this.symbols) this.addSpelling(symbol, symbol);
    for (const keyword of this.keywords) {
      const { pieces } = this.parse(`1 ${keyword} A:B`);
      const kind = pieces[2]?.kind;
      if (kind === "remark" || kind === "data")
        this.tails.set(keyword, { symbol: kind, endsAtColon: pieces.length > 3 });
      this.addAbbreviations(keyword);
    }
  }

  parse(text: string): ParsedLine {
    return this.dialect.parseLine(text, { notation: this.notation });
  }

  addSpelling(text: string, symbol: string): void {
    if (this.symbolOf.get(text) === symbol) return;
    this.symbolOf.set(text, symbol);
    this.tree.add(text);
  }

  tokensOf(lattice: Lattice, start: number): SeenLine {
    const shift = start - 2;
    const { pieces, problems } = this.parse(`1 ${lattice.text.slice(start)}`);
    const tokens = pieces.slice(1).map((piece) => {
      const spelling = asSeen(lattice, piece.start + shift, piece.end + shift);
      return tokenOf(spelling, symbolOfPiece(piece, spelling.text, this.symbols), true);
    });
    // Some parsers would take digits that begin the statement for more of the line's number.
    if (pieces[0]?.end !== 1) return { start, tokens: [], faults: [{ start, end: lattice.text.length }] };
    const faults: Span[] = [];
    for (let first = 0, last = 0; last <= tokens.length && problems.some(isRefusal); last++) {
      if (last < tokens.length && tokens[last].symbol !== SYMBOL.end) continue;
      const span = { start: tokens[first - 1]?.start ?? start, end: tokens[last]?.end ?? lattice.text.length };
      const isClosing = first === last && last === tokens.length;
      if (!isClosing && !this.isLawful(outlineOf(tokens.slice(first, last)))) faults.push(span);
      first = last + 1;
    }
    return { start, tokens, faults };
  }

  isLawful(statement: string): boolean {
    let verdict = this.verdicts.get(statement);
    if (verdict === undefined) {
      if (this.verdicts.size >= VERDICTS_KEPT) this.verdicts.clear();
      const count = (word: RegExp): number => statement.match(word)?.length ?? 0;
      // An ELSE may belong to an IF in an earlier statement.
      const opening = `IF 1 THEN STOP${SYMBOL.end}`.repeat(Math.max(0, count(/\bELSE\b/gi) - count(/\bIF\b/gi)));
      verdict =
        !/^\d/.test(statement) && !this.parse(`1 ${opening}${statement || "STOP::STOP"}`).problems.some(isRefusal);
      this.verdicts.set(statement, verdict);
    }
    return verdict;
  }

  private addAbbreviations(keyword: string): void {
    for (let length = 1; length < keyword.length; length++) {
      const text = `${keyword.slice(0, length)}.`;
      const piece = this.parse(`1 ${text}`).pieces[1];
      if (piece?.name === keyword && piece.end - piece.start === text.length) this.addSpelling(text, keyword);
    }
  }
}
