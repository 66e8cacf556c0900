import { withoutPadding } from "./decode.ts";

const SAMPLE_LENGTH = 4096;
const MOSTLY = 0.75;
/** Those that lay text out are left out. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is looked for
export const CONTROL_CODE = /[\0-\x08\x0b\x0e-\x1f]/g;
/** What is left of colours in a text that was copied from a terminal. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: likewise
export const TERMINAL_COLOUR = /\x1b\[[\d;]{0,30}[mK]/g;

/** Whether a file starts with more than this share of control codes, which are not the high bytes of UTF-16. */
export function isBinary(bytes: Uint8Array, share: number): boolean {
  const sample = String.fromCharCode(...withoutPadding(bytes).subarray(0, SAMPLE_LENGTH)).replace(TERMINAL_COLOUR, "");
  const count = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  if (sample === "") return true;
  return count(CONTROL_CODE) > sample.length * share && count(/[ -~\t\r\n]\0/g) * 2 < sample.length * MOSTLY;
}
