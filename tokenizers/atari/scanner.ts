import { LineScanner } from "../common/line-scanner.ts";
import type { Piece, PieceKind } from "../dialect.ts";
import { LINE_HEADER_SIZE } from "./save-file.ts";
import { MAX_LINE_SIZE, spellingOf } from "./tokens.ts";

/** Where the grammar gave up. It is no `Error`, since a stack trace would cost more than the parse. */
export class Refusal {
  readonly position: number;
  readonly expected: string;
  /** Set when the grammar itself knows what is wrong. */
  readonly cause: string | undefined;

  constructor(position: number, expected: string, cause?: string) {
    this.position = position;
    this.expected = expected;
    this.cause = cause;
  }
}

/** A variable's token is known only once the whole program's names are. */
export interface VariableUse {
  byteIndex: number;
  name: string;
  piece: Piece;
}

/** Its text is in upper case, for matching, and its spans count typed characters. */
export class Scanner extends LineScanner {
  readonly typed: string;
  /** Whether the line is read as Turbo-BASIC XL. */
  readonly isTurbo: boolean;
  readonly variables: VariableUse[] = [];

  constructor(typed: string, isTurbo: boolean) {
    super(typed.replace(/[a-z]+/g, (letters) => letters.toUpperCase()));
    this.typed = typed;
    this.isTurbo = isTurbo;
  }

  get isOverfull(): boolean {
    return LINE_HEADER_SIZE + this.bytes.length > MAX_LINE_SIZE;
  }

  /** Skips spaces, and gives the character after them: "" at the end. */
  peek(): string {
    while (this.text[this.position] === " ") this.position++;
    return this.text.charAt(this.position);
  }

  atStatementEnd(): boolean {
    const next = this.peek();
    return next === "" || next === ":";
  }

  /** What a sticky pattern matches after any spaces, or "". */
  look(pattern: RegExp): string {
    this.peek();
    pattern.lastIndex = this.position;
    return pattern.test(this.text) ? this.text.slice(this.position, pattern.lastIndex) : "";
  }

  take(kind: PieceKind, length: number, name?: string): Piece {
    return this.takeTo(kind, this.position + length, name);
  }

  /** Takes the token if its spelling comes next. */
  accept(token: number, kind: PieceKind): boolean {
    const spelling = spellingOf(token) ?? "";
    if (this.peek() !== spelling[0] || !this.text.startsWith(spelling, this.position)) return false;
    this.take(kind, spelling.length, kind === "punctuation" || kind === "separator" ? undefined : spelling);
    this.bytes.push(token);
    return true;
  }

  acceptAny(tokens: readonly number[], kind: PieceKind): boolean {
    return tokens.some((token) => this.accept(token, kind));
  }

  expect(token: number, kind: PieceKind): void {
    if (!this.accept(token, kind)) this.refuse(kind === "keyword" ? `${spellingOf(token)}` : `"${spellingOf(token)}"`);
  }

  /** Stores the typed characters from `start` to `end` as they are. */
  copy(start: number, end: number): void {
    for (let index = start; index < end; index++) this.bytes.push(this.typed.charCodeAt(index) & 0xff);
  }

  refuse(expected: string, cause?: string): never {
    this.peek();
    throw new Refusal(this.position, expected, cause);
  }

  /** Gives a function that undoes all that is scanned after this call. */
  checkpoint(): () => void {
    const { position } = this;
    const [bytes, pieces, variables] = [this.bytes.length, this.pieces.length, this.variables.length];
    return () => {
      this.position = position;
      this.bytes.length = bytes;
      this.pieces.length = pieces;
      this.variables.length = variables;
    };
  }
}
