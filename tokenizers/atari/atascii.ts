/** ATASCII, the Atari's character set. Codes from 128 are the first 128 in inverse video. */

export const END_OF_LINE = 0x9b;
export const INVERSE = 0x80;

const CONTROL_GLYPHS = "♥├▕┘┤┐╱╲◢▗◣▝▘▔▂▖♣┌─┼●▄▎┬┴▌└␛↑↓←→";
const OTHER_GLYPHS = new Map([
  [0x60, "♦"],
  [0x7b, "♠"],
  [0x7d, "↰"],
  [0x7e, "◀"],
  [0x7f, "▶"],
]);

/** The one UTF-16 unit that looks most like the character, leaving inverse video aside. */
export function glyphOf(code: number): string {
  const plain = code & ~INVERSE;
  return CONTROL_GLYPHS[plain] ?? OTHER_GLYPHS.get(plain) ?? String.fromCharCode(plain);
}

/** Screen memory orders the first three groups of 32 characters differently. */
export function atasciiOfScreenCode(screenCode: number): number {
  const plain = screenCode & ~INVERSE;
  if (plain >= 0x60) return screenCode;
  return plain < 0x40 ? screenCode + 0x20 : screenCode - 0x40;
}

/** Inverse characters whose shapes Unicode has. */
export const INVERSE_GLYPHS: ReadonlyMap<number, string> = new Map([
  [0x82, "▊"],
  [0x88, "◤"],
  [0x89, "▛"],
  [0x8a, "◥"],
  [0x8b, "▙"],
  [0x8c, "▟"],
  [0x8d, "▆"],
  [0x8f, "▜"],
  [0x94, "◘"],
  [0x95, "▀"],
  [0x99, "▐"],
  [0xa0, "█"],
]);

/** What other converters write, where it differs from our choice. */
const ALTERNATIVE_GLYPHS: readonly (readonly [string, number])[] = [
  ["┣", 0x01],
  ["\u{1fb87}", 0x02],
  ["┛", 0x03],
  ["┫", 0x04],
  ["┓", 0x05],
  ["\u{1fb82}", 0x0d],
  ["▁", 0x0e],
  ["┏", 0x11],
  ["━", 0x12],
  ["╋", 0x13],
  ["•", 0x14],
  ["▏", 0x16],
  ["┳", 0x17],
  ["┻", 0x18],
  ["┗", 0x1a],
  ["◆", 0x60],
  ["│", 0x7c],
  ["┃", 0x7c],
  ["\u{1f8b0}", 0x7d],
  ["↖", 0x7d],
  ["◄", 0x7e],
  ["►", 0x7f],
  ["\u{1fb85}", 0x8e],
  ["\u{1fb8a}", 0x96],
];

/** Atari fonts for modern systems put ATASCII here. */
const PRIVATE_USE_START = 0xe000;
const NEGATIVE_SQUARED_A = 0x1f170;

let codesByGlyph: Map<string, number> | undefined;

/** ASCII stands for its own code, even where the Atari shows another shape: `}` clears the screen. */
export function codeOfCharacter(character: string): number | undefined {
  const point = character.codePointAt(0) ?? 0;
  if (point < INVERSE) return point;
  if (point >= PRIVATE_USE_START && point <= PRIVATE_USE_START + 0xff) return point - PRIVATE_USE_START;
  if (point >= NEGATIVE_SQUARED_A && point < NEGATIVE_SQUARED_A + 26)
    return INVERSE + 0x41 + point - NEGATIVE_SQUARED_A;
  codesByGlyph ??= new Map([
    ...Array.from({ length: INVERSE }, (_, code) => [glyphOf(code), code] as const),
    ...Array.from(INVERSE_GLYPHS, ([code, glyph]) => [glyph, code] as const),
    ...ALTERNATIVE_GLYPHS,
  ]);
  return codesByGlyph.get(character);
}

const INTERNATIONAL_LETTERS = "áùÑÉçôòì£ïüäÖúóöÜâûîéèñêåàÅ";

/** The XL's second font (POKE 756,204) has these in place of the graphics. */
export function codeOfInternational(character: string): number | undefined {
  if (character === "¡") return 0x60;
  if (character === "Ä") return 0x7b;
  const code = INTERNATIONAL_LETTERS.indexOf(character);
  return code < 0 ? undefined : code;
}
