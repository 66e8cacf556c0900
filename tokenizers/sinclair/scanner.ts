import { Refusal } from "../common/problems.ts";
import type { Rule } from "../common/rules.ts";
import type { LineProblem, Piece, PieceKind, Severity, Span } from "../dialect.ts";
import type { SinclairKeyword } from "./keywords.ts";
import type { Language } from "./language.ts";
import { NO_CODE, type SinclairNotation, type Units } from "./notation.ts";

export interface FoundKeyword {
  keyword: SinclairKeyword;
  end: number;
  /** A token is written as an escape, a keystroke or the character with its code, and so cannot be a name. */
  form: "token" | "capitals" | "lower case";
}

/** Reads what follows a statement's keyword. */
export type StatementRule = Rule<Scanner>;

export interface Grammar extends Language {
  statements: ReadonlyMap<string, StatementRule>;
}

export interface Reading {
  language: Grammar;
  notation: SinclairNotation;
  /** Whether to find keywords inside runs of letters, as in `IFA=BTHENSTOP`. */
  splitWords?: boolean;
  /** The names that the listing assigns, in capitals. They are not taken for keywords. */
  knownNames?: ReadonlySet<string>;
}

/** Moves through one line's units, gathering the bytes to store, the pieces and the problems. */
export class Scanner {
  readonly bytes: number[] = [];
  readonly pieces: Piece[] = [];
  readonly problems: LineProblem[] = [];
  readonly text: string;
  readonly units: Units;
  readonly reading: Reading;
  readonly language: Grammar;
  /** The next unit that means something: blanks before it wait until it is known whether LIST added them. */
  position = 0;
  /** Whether the current statement's own keyword is in lower case. */
  inLowerCase = false;
  depth = 0;
  /** False once the ROM would have stopped scanning the line. */
  hidesNumbers = true;
  private stored = 0;
  private readonly noted = new Set<string>();
  /** The ROM puts a hidden number after the blanks that follow its literal. */
  private waitingNumber: readonly number[] = [];

  constructor(text: string, units: Units, reading: Reading) {
    this.text = text;
    this.units = units;
    this.reading = reading;
    this.language = reading.language;
    this.position = this.afterBlanks(0);
  }

  /** Empty at the end of the line. */
  get next(): string {
    return this.units.characters.charAt(this.position);
  }

  atStatementEnd(): boolean {
    return this.next === "" || this.next === ":";
  }

  afterBlanks(start: number): number {
    const { characters, codes } = this.units;
    let index = start;
    while (index < codes.length) {
      const parameters = characters[index] === " " ? 0 : this.language.controlParameters(codes[index]);
      if (parameters === undefined) return index;
      index += 1 + parameters;
    }
    return codes.length;
  }

  /** The longest keyword that starts at `start`, whatever follows it. */
  keywordAt(start: number): FoundKeyword | undefined {
    const { characters, codes, escaped } = this.units;
    const token = this.language.keywords.byCode.get(codes[start]);
    if (token || escaped[start]) return token && { keyword: token, end: start + 1, form: "token" };
    for (const { text, keyword } of this.language.keywords.byInitial.get(characters.charAt(start).toUpperCase()) ??
      []) {
      const end = this.endOfSpelling(text, start);
      if (end === undefined) continue;
      return { keyword, end, form: /[a-z]/.test(characters.slice(start, end)) ? "lower case" : "capitals" };
    }
    return undefined;
  }

  private endOfSpelling(spelling: string, start: number): number | undefined {
    const { characters, escaped } = this.units;
    let index = start;
    for (const letter of spelling) {
      if (letter === " ") {
        while (this.isPlainSpace(index)) index++;
      } else if (escaped[index] || characters.charAt(index++).toUpperCase() !== letter) {
        return undefined;
      }
    }
    return index;
  }

  private isPlainSpace(index: number): boolean {
    return this.units.characters[index] === " " && !this.units.escaped[index];
  }

  span(start: number, end: number): Span {
    const { offsets } = this.units;
    const last = offsets.length - 1;
    return { start: offsets[Math.min(start, last)], end: offsets[Math.min(end, last)] };
  }

  private storeCode(end: number): void {
    for (; this.stored < end; this.stored++) {
      if (!(this.reading.notation.freeLayout && this.isPlainSpace(this.stored))) this.storeUnit(this.stored);
    }
  }

  private storeBlanks(end: number): void {
    this.storeCode(end);
    this.bytes.push(...this.waitingNumber);
    this.waitingNumber = [];
  }

  storeUnit(index: number): void {
    const code = this.units.codes[index];
    if (code === NO_CODE) this.bytes.push(...(this.units.hidden.get(index) ?? []));
    else this.bytes.push(code);
  }

  private moveTo(end: number): void {
    this.stored = end;
    this.position = this.afterBlanks(end);
  }

  private addPiece(kind: PieceKind, start: number, end: number): Piece {
    const span = this.span(start, end);
    const piece = { kind, start: span.start, end: span.end };
    if (span.end > span.start) this.pieces.push(piece);
    return piece;
  }

  /** Stores the units up to `end` as they are. */
  take(kind: PieceKind, end = this.position + 1): Piece {
    const piece = this.addPiece(kind, this.position, end);
    this.storeBlanks(this.position);
    this.storeCode(end);
    this.moveTo(end);
    return piece;
  }

  /** A string or a remark, whose bytes `store` adds. A remark's blanks are its own. */
  takeText(kind: "string" | "remark", end: number, store: (start: number) => void): void {
    const start = kind === "remark" ? this.stored : this.position;
    this.storeBlanks(start);
    this.addPiece(kind, start, end);
    store(start);
    this.moveTo(end);
  }

  takeKeyword({ keyword, end, form }: FoundKeyword): void {
    const start = this.position;
    const spelled = form !== "token" || this.units.codes[start] !== keyword.code;
    const { spellsKeywords } = this.language;
    const listedSpace =
      spelled && (keyword.spaceBefore || spellsKeywords) && start > this.stored && this.isPlainSpace(start - 1);
    this.storeBlanks(listedSpace ? start - 1 : start);
    this.bytes.push(keyword.code);
    this.addPiece(keyword.kind, start, end).name = keyword.name;
    if (form === "lower case" && !this.reading.notation.freeLayout) {
      const message = `keywords in lower case, such as this ${keyword.name}, are read as keywords`;
      this.noteOnce("lower-case-keyword", message, start, end);
    }
    this.moveTo(spelled && (keyword.spaceAfter || spellsKeywords) && this.isPlainSpace(end) ? end + 1 : end);
  }

  /** Hides five bytes after what was last taken, unless an escape there says what to hide. */
  hideNumber(bytes: readonly number[], place: "at once" | "after blanks"): void {
    const hidden = this.hidesNumbers ? [this.language.numbers.marker, ...bytes] : [];
    if (this.units.hidden.has(this.position)) {
      this.storeCode(this.position + 1);
      this.moveTo(this.position + 1);
    } else if (place === "at once") {
      this.bytes.push(...hidden);
    } else {
      this.waitingNumber = hidden;
    }
  }

  finish(): void {
    this.storeBlanks(this.units.codes.length);
  }

  report(severity: Severity, code: string, message: string, start: number, end: number): void {
    this.problems.push({ severity, code, message, ...this.span(start, end) });
  }

  noteOnce(code: string, message: string, start: number, end: number): void {
    if (!this.noted.has(code)) this.report("note", code, message, start, end);
    this.noted.add(code);
  }

  refuse(message: string, start = this.position, end = start + 1): never {
    throw new Refusal(this.span(start, end), "error", message);
  }
}
