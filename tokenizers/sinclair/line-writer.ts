import { byteEscape, hexOf } from "../bytes.ts";
import { matchAt } from "../common/match-at.ts";
import { sameBytes } from "../same-bytes.ts";
import { decodeNumber, NUMBER_LENGTH } from "./five-byte.ts";
import type { SinclairKeyword } from "./keywords.ts";
import type { Language } from "./language.ts";
import { unitCharacter } from "./notation.ts";
import { type Literal, scanBinary, scanDecimal } from "./numbers.ts";
import { isAlphanumeric, isLetter } from "./words.ts";

export interface Style {
  /** Whether the line will be read with no grammar, which adds no slots to a DEF FN. */
  unchecked: boolean;
  /** Whether to escape all that could be mistaken for a keyword or for an escape. */
  guarded: boolean;
}

const WORD = /[a-z][a-z\d]*/iy;
const TWO_CHARACTER_OPERATOR = /<[=>]|>=|\*\*/y;
/** Bytes in hexadecimal, and inverse text: a run of either shares one pair of braces. */
const JOINABLE_ESCAPE = /^\{[$%]/;

/** Writes a stored line's body in the `typein` notation. The caller checks that the text reads back. */
export class LineWriter {
  private readonly parts: string[] = [];
  private readonly characters: string;
  private readonly body: Uint8Array;
  private readonly language: Language;
  private readonly style: Style;
  private index = 0;
  private inParameters = false;
  private inName = false;
  private lastOpening: string | undefined;

  constructor(body: Uint8Array, language: Language, style: Style) {
    this.body = body;
    this.language = language;
    this.style = style;
    this.characters = Array.from(body, (code) => unitCharacter(code, language)).join("");
  }

  write(): string {
    while (this.index < this.body.length) this.writeNext();
    const { parts } = this;
    // Editors strip spaces from a line's ends, and a closing backslash would join it to the next.
    for (const edge of [0, parts.length - 1]) if (parts[edge] === " ") parts[edge] = "{SPACE}";
    return parts.join("").trim().replace(/\\$/, "{$5C}");
  }

  private add(text: string, length = 1): void {
    const { parts } = this;
    const opening = JOINABLE_ESCAPE.exec(text)?.[0];
    const joins = opening !== undefined && opening === this.lastOpening;
    if (joins) parts[parts.length - 1] = parts[parts.length - 1].slice(0, -1);
    parts.push(joins ? text.slice(opening.length) : text);
    this.lastOpening = opening;
    this.index += length;
  }

  private writeNext(): void {
    const { index, characters, language, inName } = this;
    const character = characters[index];
    const keyword = language.keywords.byCode.get(this.body[index]);
    this.inName =
      isLetter(character) || (inName && !this.style.unchecked && (isAlphanumeric(character) || character === " "));
    const literal = this.inName ? undefined : scanDecimal(characters, index, language.numbers);
    if (character === ")") this.inParameters = false;
    const laterKeyword = language.laterKeywords?.get(this.body[index]);
    if (keyword) this.writeKeyword(keyword);
    else if (laterKeyword) this.add(`{${laterKeyword}}`);
    else if (literal) this.writeNumber(literal);
    else if (character === '"') this.writeString();
    else if (isLetter(character)) this.writeWord();
    else if (this.hiddenAt(index)) this.writeSlot();
    else if (this.style.guarded && matchAt(TWO_CHARACTER_OPERATOR, characters, index)) this.add(`{'${character}'}`);
    else this.writeCharacter();
  }

  private writeCharacter(): void {
    const { body, index, language } = this;
    const code = body[index];
    const control = language.controlEscape?.(body, index);
    if (control) this.add(control, 1 + (language.controlParameters(code) ?? 0));
    else if (this.style.guarded && this.characters[index] === "{") this.add(byteEscape(code));
    else this.add(language.characters.text(code));
  }

  private writeKeyword({ name, spaceBefore, spaceAfter }: SinclairKeyword): void {
    const { spellsKeywords } = this.language;
    if (spellsKeywords && !spaceBefore && this.parts.at(-1) === " ") this.parts[this.parts.length - 1] = "{SPACE}";
    const previous = this.parts.at(-1) ?? "";
    const touchesBefore = !spaceBefore && /[a-z\d]$/i.test(previous);
    const touchesAfter = !spaceAfter && /[a-z\d$]/i.test(this.characters.charAt(this.index + 1));
    if (this.style.guarded && isLetter(name[0]) && (touchesBefore || touchesAfter)) {
      this.add(`{${name}}`);
    } else {
      const alreadySpaced = previous.length > 1 && previous.endsWith(" ");
      this.add(`${spaceBefore && !alreadySpaced ? " " : ""}${name}${spaceAfter ? " " : ""}`);
    }
    if (spellsKeywords && !spaceAfter && this.characters[this.index] === " ") this.add("{SPACE}");
    this.inParameters = name === "DEF FN";
    if (name === "BIN") this.writeNumber(scanBinary(this.characters, this.index, this.language.numbers));
    if (name === "REM") while (this.index < this.body.length) this.writeCharacter();
  }

  private writeWord(): void {
    const word = matchAt(WORD, this.characters, this.index)?.[0] ?? "";
    const capitals = word.toUpperCase();
    const spellings = this.language.keywords.byInitial.get(capitals[0]) ?? [];
    const looksLikeKeyword = spellings.some(
      ({ text }) => text.replace(/[ $].*/, "") === capitals || text.replace(" ", "") === capitals,
    );
    this.add(this.style.guarded && looksLikeKeyword ? `{'${word}'}` : word, word.length);
  }

  private writeString(): void {
    const { body, characters } = this;
    const { doubledQuote } = this.language;
    this.add('"');
    while (this.index < body.length) {
      if (doubledQuote.every((code, offset) => body[this.index + offset] === code)) {
        this.add('""', doubledQuote.length);
      } else if (characters[this.index] === '"') {
        this.add('"');
        return;
      } else {
        this.writeCharacter();
      }
    }
  }

  private hiddenAt(index: number): Uint8Array | undefined {
    const isThere = this.body[index] === this.language.numbers.marker && index + NUMBER_LENGTH < this.body.length;
    return isThere ? this.body.subarray(index + 1, index + 1 + NUMBER_LENGTH) : undefined;
  }

  private atBlank(index: number): boolean {
    return this.characters[index] === " " || this.language.controlParameters(this.body[index] ?? -1) !== undefined;
  }

  private writeNumber({ end, bytes }: Literal): void {
    while (this.index < end || this.atBlank(this.index)) this.writeCharacter();
    const hidden = this.hiddenAt(this.index);
    if (!hidden) this.add("{=}", 0);
    else if (bytes && sameBytes(bytes, hidden) && !this.atBlank(this.index + 1 + NUMBER_LENGTH))
      this.index += 1 + NUMBER_LENGTH;
    else this.writeHidden(hidden);
  }

  /** Five bytes that follow no literal: a DEF FN parameter's, which are zeros unless the text says otherwise. */
  private writeSlot(): void {
    const hidden = this.hiddenAt(this.index) ?? new Uint8Array();
    if (this.inParameters && !this.style.unchecked && hidden.every((byte) => byte === 0))
      this.index += 1 + NUMBER_LENGTH;
    else this.writeHidden(hidden);
  }

  private writeHidden(hidden: Uint8Array): void {
    const decimal = String(Number(decodeNumber(hidden).toPrecision(9))).toUpperCase();
    const isExact = sameBytes(scanDecimal(decimal, 0, this.language.numbers)?.bytes ?? [], hidden);
    this.add(`{=${isExact ? decimal : `$${hexOf(hidden)}`}}`, 1 + NUMBER_LENGTH);
  }
}
