/** Turns the text after a line's number into bytes, step for step as the ROM does, and notes what each part was. */

import { escapeAt } from "../common/escapes.ts";
import { matchAt } from "../common/match-at.ts";
import type { PieceKind } from "../dialect.ts";
import { codeOf, FIRST_HIGH, QUOTE, SPACE } from "./characters.ts";
import { BOUNDARY, BYTES_ESCAPES, NAME_ESCAPE } from "./escapes.ts";
import { LAST_CHARACTER, SUFFIX_TOKENS, spellingsStartingWith, TOKEN, type Word } from "./keywords.ts";
import { type Literal, readBased, readDecimal, readLineNumber } from "./numbers.ts";
import { type ScanOptions, TextScanner } from "./text-scanner.ts";

const PUNCTUATION = "()[],;#@";

const BEFORE_LINE_NUMBERS = new Set(
  "AUTO DELETE EDIT ELSE ERL GOSUB GOTO LIST RENUM RESTORE RESUME RUN THEN".split(" "),
);
const BEFORE_PLAIN_TEXT = new Set(["DATA", "DEFINT", "DEFREAL", "DEFSTR"]);

const upperCase = (code: number): number => (code >= 0x61 && code <= 0x7a ? code - 0x20 : code);
const isLetter = (code: number): boolean => upperCase(code) >= 0x41 && upperCase(code) <= 0x5a;
const isDigitOrPoint = (code: number): boolean => (code >= 0x30 && code <= 0x39) || code === 0x2e;
const isNameCharacter = (code: number): boolean => isLetter(code) || isDigitOrPoint(code);
const isBlank = (code: number): boolean => code === SPACE || code === 0x09 || code === 0x0a;

export function scan(text: string, start: number, options: ScanOptions): Scanner {
  const scanner = new Scanner(text, start, options);
  scanner.run();
  return scanner;
}

export class Scanner extends TextScanner {
  /** Whether escapes put bytes among the tokens, so that the pieces do not tell the whole story. */
  hasRawTokens = false;
  /** What the ROM makes of digits here. After a name and a space they stay characters. */
  private digitsAre: "number" | "lineNumber" | "characters" = "number";

  run(): void {
    while (this.position < this.text.length) {
      const code = this.text.charCodeAt(this.position);
      const character = this.text[this.position];
      if (code === SPACE) this.bytes.push(this.text.charCodeAt(this.position++));
      else if (isLetter(code)) this.wordOrVariable();
      else if (isDigitOrPoint(code)) this.number();
      else if (character === "&") this.literal(readBased(this.text, this.position), "number");
      else if (code === QUOTE) this.string();
      else if (character === "|") this.rsx();
      else if (character !== "{" || !this.escape()) this.symbol();
    }
  }

  private store(text: string): void {
    for (let index = 0; index < text.length; index++) this.bytes.push(text.charCodeAt(index));
  }

  /** The end of `pattern` if it stands here, given that its first character does; otherwise -1. */
  private endOf(pattern: string): number {
    let end = this.position + 1;
    for (let index = 1; index < pattern.length; index++) {
      const expected = pattern.charCodeAt(index);
      if (expected === SPACE) while (isBlank(this.text.charCodeAt(end))) end++;
      else if (upperCase(this.text.charCodeAt(end++)) !== expected) return -1;
    }
    return end;
  }

  /** Only the first spelling that matches is tried, and all but FN must end where the name ends. */
  private tryWord(first: number): boolean {
    for (const { pattern, word } of spellingsStartingWith(upperCase(first), this.options.version)) {
      const end = this.endOf(pattern);
      if (end < 0) continue;
      const runsOn = isNameCharacter(this.text.charCodeAt(end - 1)) && isNameCharacter(this.text.charCodeAt(end));
      if (runsOn && word.name !== "FN") return false;
      this.word(word, end, isLetter(first) || word.name === "PRINT");
      return true;
    }
    return false;
  }

  private word({ name, kind, bytes }: Word, end: number, spelledOut: boolean): void {
    this.bytes.push(...bytes);
    this.takeTo(kind, end, name);
    if (spelledOut) this.digitsAre = BEFORE_LINE_NUMBERS.has(name) ? "lineNumber" : "number";
    else this.endName();
    if (name === "REM" || name === "'") this.remark();
    else if (BEFORE_PLAIN_TEXT.has(name)) this.plainText();
  }

  private endName(): void {
    if (this.digitsAre === "characters") this.digitsAre = "number";
  }

  private endOfName(start: number): number {
    let end = start;
    while (isNameCharacter(this.text.charCodeAt(end))) end++;
    return end;
  }

  private wordOrVariable(): void {
    if (this.tryWord(this.text.charCodeAt(this.position))) return;
    const nameEnd = this.endOfName(this.position);
    const end = SUFFIX_TOKENS.has(this.text[nameEnd]) ? nameEnd + 1 : nameEnd;
    this.variable(this.text.slice(this.position, end), end);
  }

  private variable(name: string, end: number): void {
    const suffixToken = SUFFIX_TOKENS.get(name[name.length - 1]);
    this.bytes.push(suffixToken ?? TOKEN.variable, 0, 0);
    this.store(suffixToken ? name.slice(0, -1) : name);
    this.bytes[this.bytes.length - 1] |= LAST_CHARACTER;
    this.takeTo("variable", end, name.toUpperCase()).role = "read";
    this.digitsAre = "characters";
  }

  private rsx(): void {
    const end = this.endOfName(this.position + 1);
    const name = this.text.slice(this.position + 1, end).toUpperCase();
    this.bytes.push(TOKEN.rsx, 0);
    this.store(name);
    this.bytes[this.bytes.length - 1] |= LAST_CHARACTER;
    this.takeTo("keyword", end, `|${name}`);
    this.digitsAre = "number";
  }

  private number(): void {
    const atPoint = this.text[this.position] === ".";
    if (this.digitsAre === "number") {
      this.literal(readDecimal(this.text, this.position), "number");
    } else if (this.digitsAre === "lineNumber" && !atPoint) {
      this.literal(readLineNumber(this.text, this.position), "lineReference");
    } else if (this.digitsAre === "lineNumber" && this.options.version === "1.1") {
      const message = 'BASIC 1.1 refuses a point where it expects a line number, with "Line too long"';
      this.report(this.ahead(1), "error", "syntax", message);
      this.unreadable(this.position + 1);
    } else {
      this.unreadable(this.endOfDigits());
    }
  }

  private endOfDigits(): number {
    let end = this.position + 1;
    while (this.digitsAre === "characters" && isDigitOrPoint(this.text.charCodeAt(end))) end++;
    return end;
  }

  private literal({ end, bytes, value }: Literal, kind: PieceKind): void {
    if (bytes) {
      this.bytes.push(...bytes);
      this.takeTo(kind, end).value = value;
      return;
    }
    const span = { start: this.position, end };
    if (value > 0 && kind === "number") this.report(span, "warning", "overflow", "this number is too big for BASIC");
    this.unreadable(end);
  }

  private unreadable(end: number): void {
    this.store(this.text.slice(this.position, end));
    this.takeTo("invalid", end);
  }

  private escape(): boolean {
    if (!this.options.escapes) return false;
    const named = matchAt(NAME_ESCAPE, this.text, this.position);
    const raw = escapeAt(BYTES_ESCAPES, this.text, this.position);
    if (named) {
      this.variable(named[1], this.position + named[0].length);
    } else if (raw) {
      for (const byte of raw.meaning) this.bytes.push(byte);
      if (raw.meaning.every((byte) => byte === SPACE)) this.position = raw.end;
      else this.rawTokens(raw.end);
    } else if (this.text.startsWith(BOUNDARY, this.position)) {
      this.position += BOUNDARY.length;
      this.endName();
    } else {
      return false;
    }
    return true;
  }

  private rawTokens(end: number): void {
    this.hasRawTokens = true;
    this.takeTo("data", end);
    this.endName();
  }

  private symbol(): void {
    const character = this.text[this.position];
    const code = codeOf(character);
    if (code === null || code >= FIRST_HIGH) {
      const start = this.position;
      if (code === null) this.foreignCharacter("error");
      else this.dropCharacter();
      this.pieces.push({ kind: "invalid", start, end: this.position });
    } else if (code <= SPACE) {
      this.bytes.push(SPACE);
      this.position++;
      if (this.options.version === "1.0") this.endName();
    } else if (!this.tryWord(code)) {
      const kind = character === ":" ? "separator" : PUNCTUATION.includes(character) ? "punctuation" : "invalid";
      this.bytes.push(character === ":" ? TOKEN.separator : code);
      this.takeTo(kind, this.position + 1);
      if (character === ":" || character === "#") this.digitsAre = "number";
      else this.endName();
    }
  }
}
