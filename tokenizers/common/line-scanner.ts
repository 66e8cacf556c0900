import type { LineProblem, Piece, PieceKind, Severity, Span } from "../dialect.ts";
import { problemAt } from "./problems.ts";

/** A place in one line's text, and what has been made of the line so far. */
export class LineScanner {
  readonly bytes: number[] = [];
  readonly pieces: Piece[] = [];
  readonly problems: LineProblem[] = [];
  readonly text: string;
  position: number;

  constructor(text: string, start = 0) {
    this.text = text;
    this.position = start;
  }

  /** Adds a piece that runs from here to `end`, and moves there. */
  takeTo(kind: PieceKind, end: number, name?: string): Piece {
    const piece: Piece = { kind, start: this.position, end };
    if (name !== undefined) piece.name = name;
    this.pieces.push(piece);
    this.position = end;
    return piece;
  }

  report(span: Span, severity: Severity, code: string, message: string): void {
    this.problems.push(problemAt(span, severity, code, message));
  }

  /** The span of the next characters. */
  ahead(length: number): Span {
    return { start: this.position, end: Math.min(this.position + length, this.text.length) };
  }
}
