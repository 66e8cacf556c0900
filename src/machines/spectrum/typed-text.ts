/** Turns text into the keys that the ROM's editor wants for it, where a keyword is one key and not its letters. */
import type { Chord } from "../common/typist.ts";
import { FLAGS, FLAGX } from "./addresses.ts";
import type { Board } from "./board.ts";
import { type Legend, pressesFor } from "./keyboard.ts";

const QUOTE = 0x22;
const REM = 0xea;

/**
 * What the cursor stands in. `name` is within an expression, straight after a letter or a digit of a name; `spelled` is
 * the 128's own editor.
 */
type Context = "statement" | "expression" | "name" | "text" | "spelled";

/** For a machine that is waiting in its editor, or in INPUT, which uses the same editor. */
export function editorContext({ memory, system }: Board): Context {
  const inInput = system.has("FLAGX", FLAGX.input);
  if (inInput && system.has("FLAGX", FLAGX.inputLine)) return "text";
  const typed = memory.subarray(system.get(inInput ? "WORKSP" : "E_LINE"), system.get("K_CUR"));
  let quoted = false;
  for (const code of typed) {
    if (code === QUOTE) quoted = !quoted;
    else if (code === REM && !quoted) return "text";
  }
  if (quoted) return "text";
  if (!system.has("FLAGS", FLAGS.letterMode)) return "statement";
  // An E between digits is an exponent, and no name.
  return /(?<![\d.a-z])[a-z][a-z\d]*$/i.test(String.fromCharCode(...typed.subarray(-64))) ? "name" : "expression";
}

/**
 * At the K cursor a keyword may be in either case, and needs no space after it; elsewhere it must be in capitals, and
 * a whole word. The spaces that LIST puts around it are not keyed.
 */
function patternOf(keyword: string, context: Context): RegExp {
  const spelling = keyword.replace("$", "\\$").replace(" ", " ?");
  if (!/^[A-Z]/.test(keyword)) return new RegExp(`^${spelling}`);
  if (context === "statement") return new RegExp(`^ ?${spelling} ?`, "i");
  const end = /[A-Z]$/.test(keyword) ? "(?![A-Za-z\\d$])" : "";
  return new RegExp(`^ ${context === "name" ? "" : "?"}${spelling}${end} ?`);
}

/**
 * The chords for the keyword or the character that the text starts with, and the text that is left. A keyword in
 * braces is one wherever the keyboard can give it, even in a string.
 */
export function nextKeys(
  text: string,
  context: Context,
  keywords: readonly Legend[],
): { chords: readonly Chord[]; rest: string } {
  if (context === "spelled") {
    const braced = keywords.find((keyword) => text.startsWith(`{${keyword.text}}`));
    if (braced) return nextKeys(` ${braced.text} ${text.slice(braced.text.length + 2)}`, context, []);
  }
  for (const keyword of context === "spelled" ? [] : keywords) {
    if (keyword.kind === "statement" && context !== "statement") continue;
    const braced = `{${keyword.text}}`;
    if (text.startsWith(braced)) return { chords: keyword.presses, rest: text.slice(braced.length) };
    const match = context !== "text" && patternOf(keyword.text, context).exec(text);
    if (match) return { chords: keyword.presses, rest: text.slice(match[0].length) };
  }
  return { chords: pressesFor(text[0]) ?? [], rest: text.slice(1) };
}
