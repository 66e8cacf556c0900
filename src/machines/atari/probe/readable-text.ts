import { glyphOf, INVERSE, INVERSE_GLYPHS } from "../../../../tokenizers/atari/atascii.ts";

const INVERSE_SPACE = INVERSE | 0x20;

/** ATASCII as one character a byte. Inverse text reads as plain text, spaces included. */
export function readableText(codes: ArrayLike<number>): string {
  const readable = (code: number): string =>
    code === INVERSE_SPACE ? " " : (INVERSE_GLYPHS.get(code) ?? glyphOf(code));
  return Array.from(codes, readable).join("");
}
