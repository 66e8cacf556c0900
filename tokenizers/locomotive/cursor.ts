import { Refusal } from "../common/problems.ts";
import type { LineProblem, Piece, Span } from "../dialect.ts";

/** Only a warning: the ROM stores the line, and finds the fault when it runs it. */
export const syntaxFault = (span: Span, message: string): Refusal => new Refusal(span, "warning", message);

/** A place among one line's pieces. */
export class Cursor {
  readonly problems: LineProblem[] = [];
  private readonly text: string;
  private readonly pieces: readonly Piece[];
  private index = 0;

  constructor(text: string, pieces: readonly Piece[]) {
    this.text = text;
    this.pieces = pieces;
  }

  get next(): Piece | undefined {
    return this.pieces[this.index];
  }

  get previous(): Piece {
    return this.pieces[this.index - 1];
  }

  /** The next piece's name if it is a word, or its text if it is a sign; empty for a value. */
  get symbol(): string {
    const piece = this.next;
    if (piece?.kind === "punctuation" || piece?.kind === "separator") return this.text[piece.start];
    return piece?.kind === "variable" ? "" : (piece?.name ?? "");
  }

  get atStatementEnd(): boolean {
    const symbol = this.symbol;
    return !this.next || symbol === ":" || symbol === "ELSE" || symbol === "'";
  }

  textOf({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  take(): Piece {
    return this.pieces[this.index++];
  }

  accept(symbol: string): boolean {
    const found = this.symbol === symbol;
    if (found) this.index++;
    return found;
  }

  expect(symbol: string): void {
    if (!this.accept(symbol)) throw this.refusal(`"${symbol}"`);
  }

  expectKind(kind: Piece["kind"], description: string): Piece {
    if (this.next?.kind !== kind) throw this.refusal(description);
    return this.take();
  }

  refusal(expected: string): Refusal {
    const piece = this.next;
    if (piece) return syntaxFault(piece, `expected ${expected}, but found "${this.textOf(piece)}"`);
    const { end } = this.previous;
    return syntaxFault({ start: end, end }, `expected ${expected}, but the line ends`);
  }
}
