import { VERBATIM } from "../../../tokenizers/atari/escapes.ts";
import { NOTATIONS, typedLine } from "../../../tokenizers/atari/notations.ts";

/** How a magazine worked out the code that it printed beside each line. */
export interface ChecksumScheme {
  title: string;
  /** Of the machines whose listings carried it. */
  family: string;
  /** How many codes there are: a wrong line agrees by chance once in so many tries. */
  codes: number;
  /** `line` includes its number. */
  codeOf(line: string, notation?: string): string;
}

const SPACE = 0x20;
const LETTER_A = 0x41;

/** Both magazines print control keys in braces, so that is the notation unless the listing has another. */
function atasciiOf(line: string, notation: string = "braces"): number[] {
  const reading = NOTATIONS.find(({ name }) => name === notation) ?? NOTATIONS[0];
  return Array.from(typedLine(line.trim(), reading, []).characters, (unit) => unit.charCodeAt(0) % VERBATIM);
}

function twoLetters(value: number, base: number): string {
  return String.fromCharCode(LETTER_A + (Math.floor(value / base) % base), LETTER_A + (value % base));
}

export const SCHEMES: readonly ChecksumScheme[] = [
  {
    title: "Antic's TYPO II",
    family: "atari",
    codes: 676,
    codeOf: (line, notation) =>
      twoLetters(
        atasciiOf(line, notation).reduce((sum, code, index) => sum + code * (index + 1), 0),
        26,
      ),
  },
  {
    title: "COMPUTE!'s Automatic Proofreader",
    family: "atari",
    codes: 256,
    codeOf: (line, notation) =>
      twoLetters(
        atasciiOf(line, notation).reduce((sum, code) => (code === SPACE ? sum : sum + code), 0),
        16,
      ),
  },
];
