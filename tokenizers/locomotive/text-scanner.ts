/** The part of the scanner that stores characters as they stand: strings, remarks and DATA. */

import { escapeAt } from "../common/escapes.ts";
import { describeMissing, unaccented } from "../common/foreign-characters.ts";
import { LineScanner } from "../common/line-scanner.ts";
import type { PieceKind, Severity } from "../dialect.ts";
import { codeOf, FIRST_HIGH, QUOTE, SPACE } from "./characters.ts";
import { BYTES_ESCAPES } from "./escapes.ts";
import type { Version } from "./keywords.ts";

export interface ScanOptions {
  version: Version;
  /** Whether braces can be escapes. */
  escapes: boolean;
}

export class TextScanner extends LineScanner {
  protected readonly options: ScanOptions;

  constructor(text: string, start: number, options: ScanOptions) {
    super(text, start);
    this.options = options;
  }

  protected dropCharacter(): void {
    const message = `BASIC drops "${this.text[this.position]}" here; it is kept only in strings and remarks`;
    this.report(this.ahead(1), "warning", "dropped-character", message);
    this.position++;
  }

  protected foreignCharacter(severity: Severity, isText = false): void {
    const point = this.text.codePointAt(this.position) ?? 0;
    const character = String.fromCodePoint(point);
    const standIn = (isText && unaccented(character)) || (severity === "error" ? "" : "?");
    const outcome = standIn ? `it is stored as "${standIn}"` : "replace it, or give a code as in {&E9}";
    const message = `${describeMissing("CPC", character)}; ${outcome}`;
    this.report(this.ahead(character.length), standIn ? "warning" : "error", "unknown-character", message);
    this.bytes.push((standIn || "?").charCodeAt(0));
    this.position += character.length;
  }

  /** Stores one character or escape of a string, a remark or DATA. */
  private textCharacter(ifForeign: Severity): void {
    const character = this.text[this.position];
    const raw = character === "{" && this.options.escapes && escapeAt(BYTES_ESCAPES, this.text, this.position);
    const code = codeOf(character);
    if (raw) {
      for (const byte of raw.meaning) this.bytes.push(byte);
      this.position = raw.end;
    } else if (code === null) {
      this.foreignCharacter(ifForeign, true);
    } else {
      this.bytes.push(code);
      this.position++;
    }
  }

  private quotedText(): void {
    do this.textCharacter("error");
    while (this.position < this.text.length && this.text[this.position] !== '"');
    if (this.position < this.text.length) this.textCharacter("error");
  }

  protected string(): void {
    const start = this.position;
    this.quotedText();
    this.pieces.push({ kind: "string", start, end: this.position });
  }

  protected remark(): void {
    const start = this.position;
    while (this.position < this.text.length) this.textCharacter("warning");
    this.textPiece("remark", start);
  }

  /** Outside quotes, BASIC 1.1 stores a control code as a space and drops any character above 127. */
  protected plainText(): void {
    const start = this.position;
    while (this.position < this.text.length && this.text[this.position] !== ":") {
      const code = codeOf(this.text[this.position]);
      const filtered = code !== null && this.options.version === "1.1";
      if (code === QUOTE) {
        this.quotedText();
      } else if (filtered && code >= FIRST_HIGH) {
        this.dropCharacter();
      } else if (filtered && code < SPACE) {
        this.bytes.push(SPACE);
        this.position++;
      } else {
        this.textCharacter("error");
      }
    }
    this.textPiece("data", start);
  }

  private textPiece(kind: PieceKind, from: number): void {
    const text = this.text.slice(from, this.position);
    const start = this.position - text.trimStart().length;
    if (start < this.position) this.pieces.push({ kind, start, end: from + text.trimEnd().length });
  }
}
