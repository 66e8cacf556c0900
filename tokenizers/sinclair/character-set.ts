import { byteEscape } from "../bytes.ts";

/** One machine's 256 codes. */
export interface CharacterSet {
  /** The one Unicode character that looks like a code, if there is one. */
  glyph(code: number): string | undefined;
  /** The code of a Unicode character, if the machine has it. */
  codeOf(character: string): number | undefined;
  /** A token's word as LIST spells it, without the spaces around it. */
  keyword(code: number): string | undefined;
  /** Exact and readable: a code's glyph, or else its escape in braces. */
  text(code: number): string;
  /** The reverse of `text`. */
  codeWritten(text: string): number | undefined;
}

/** Pairs each item with a code, counting up from `first`. */
export function numbered(first: number, items: Iterable<string>): [number, string][] {
  return [...items].map((item, index) => [first + index, item]);
}

interface CharacterTables {
  glyphs: ReadonlyMap<number, string>;
  keywords: ReadonlyMap<number, string>;
  /** What goes between the braces, for codes that are neither glyphs nor keywords. */
  names: ReadonlyMap<number, string>;
  /** Other characters that people write for a code. */
  lookalikes: Readonly<Record<string, number>>;
}

export function characterSet({ glyphs, keywords, names, lookalikes }: CharacterTables): CharacterSet {
  const codes = new Map(Object.entries(lookalikes));
  for (const [code, glyph] of glyphs) codes.set(glyph, code);
  const texts = Array.from({ length: 0x100 }, (_, code) => {
    const name = keywords.get(code) ?? names.get(code);
    return glyphs.get(code) ?? (name === undefined ? byteEscape(code) : `{${name}}`);
  });
  const codesByText = new Map(texts.map((text, code) => [text, code]));
  return {
    glyph: (code) => glyphs.get(code),
    codeOf: (character) => codes.get(character),
    keyword: (code) => keywords.get(code),
    text: (code) => texts[code],
    codeWritten: (text) => codesByText.get(text),
  };
}
