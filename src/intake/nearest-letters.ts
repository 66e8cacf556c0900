import type { Dialect } from "../../tokenizers/dialect.ts";
import { leadingNumber, withPlainLetters } from "./line-text.ts";
import { applyEdits, editsFor, type Traced } from "./text/traced.ts";
import { wordList } from "./wording.ts";

const FOREIGN_LETTER = /(?![A-Za-z])\p{Script=Latin}/gu;
/** The letters that Unicode does not take apart into a plain one and its accents. */
const SPELLED_OUT: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
};
const LINES_NAMED = 5;

/** In a remark, a letter that the machine lacks becomes its nearest. Anywhere else that would change the program. */
export function withNearestLetters<Line extends Traced>(
  printed: readonly Line[],
  dialect: Dialect,
  notation: string,
): { lines: Line[]; notes: string[] } {
  const nearest = new Map<string, string>();
  const isLacking = (letter: string): boolean => dialect.parseLine(`1 REM ${letter}`, { notation }).problems.length > 0;
  const nearestTo = (letter: string): string => {
    if (!nearest.has(letter)) nearest.set(letter, (isLacking(letter) && plainForm(letter)) || letter);
    return nearest.get(letter) ?? letter;
  };
  const changed = new Set<string>();
  const numbers: string[] = [];
  const lines = printed.map((line) => {
    const wanted = editsFor(line.text, FOREIGN_LETTER, nearestTo).filter(({ text }) => /^[a-z]+$/i.test(text));
    if (wanted.length === 0) return line;
    const remark = dialect.parseLine(withPlainLetters(line.text), { notation }).pieces.at(-1);
    const edits = wanted.filter(({ start }) => remark?.kind === "remark" && start >= remark.start);
    if (edits.length === 0) return line;
    for (const { start, end, text } of edits) changed.add(`${line.text.slice(start, end)} as ${text}`);
    numbers.push(String(leadingNumber(line.text)));
    return { ...line, ...applyEdits(line, edits) };
  });
  const named = numbers.length > LINES_NAMED ? [...numbers.slice(0, LINES_NAMED), "others"] : numbers;
  const place =
    numbers.length > 1 ? `the remarks of lines ${wordList(named, "and")}` : `the remark of line ${numbers[0]}`;
  const note = `In ${place}, letters that the machine lacks were read as their nearest: ${[...changed].join(", ")}.`;
  return { lines, notes: numbers.length > 0 ? [note] : [] };
}

function plainForm(letter: string): string {
  const small = letter.toLowerCase();
  const plain = SPELLED_OUT[small] ?? small.normalize("NFKD").replace(/\p{M}/gu, "");
  return small === letter ? plain : plain.toUpperCase();
}
