import { escapeAt } from "../common/escapes.ts";
import { hasError } from "../common/problems.ts";
import type { NotationChoice } from "../dialect.ts";
import type { SinclairNotation } from "./notation.ts";
import { readLine } from "./read-line.ts";
import type { Grammar } from "./scanner.ts";

/** One backslash that is no escape shows that a listing's backslashes are characters. */
function explainsBackslashes(text: string, notation: SinclairNotation, language: Grammar): boolean {
  for (let index = text.indexOf("\\"); index >= 0 && index < text.length - 1; ) {
    const found = escapeAt(notation.escapes, text, index, language);
    if (!found) return false;
    index = text.indexOf("\\", found.end);
  }
  return true;
}

function weigh(lines: readonly string[], notation: SinclairNotation, language: Grammar): number {
  const { evidence, escapes } = notation;
  if (!evidence) return 0;
  const count = lines.reduce((sum, text) => sum + (text.match(evidence)?.length ?? 0), 0);
  const backslashIsEscape = escapes.some(({ pattern }) => pattern.source.startsWith("\\\\"));
  const explains = (text: string): boolean => explainsBackslashes(text, notation, language);
  return count > 0 && (!backslashIsEscape || lines.every(explains)) ? count : 0;
}

/** Most lines must make sense only as keystrokes. One that starts with a word does not count: `end` is also REM nd. */
function isKeyed(lines: readonly string[], notation: SinclairNotation, language: Grammar): boolean {
  const keyed = lines.filter(
    (text) =>
      /(\d|:|THEN) ?[a-z]/.test(text) &&
      !/^\s*\d+\s+[a-z]{3}/.test(text) &&
      hasError(readLine(text, { language, notation: language.notations[0] })) &&
      !hasError(readLine(text, { language, notation })),
  );
  return keyed.length > 0 && keyed.length * 2 >= lines.length;
}

function chosen({ name, description }: SinclairNotation): NotationChoice {
  const note = `read in the ${name} notation (${description}); "--notation printed" takes each character as it stands`;
  return { notation: name, note };
}

export function guessNotation(language: Grammar, code: readonly string[], rows: readonly string[]): NotationChoice {
  const [plain, ...others] = language.notations;
  const signed = others.find(({ signature }) => signature && rows.some((text) => signature.test(text)));
  if (signed) return chosen(signed);
  const keyed = others.find((notation) => notation.commandKeys && isKeyed(code, notation, language));
  if (keyed) return chosen(keyed);

  const weights = others.map((notation) => weigh(code, notation, language));
  const heaviest = Math.max(...weights);
  if (heaviest > 0) return chosen(others[weights.indexOf(heaviest)]);

  const places = code.flatMap((text) => Array.from(text.matchAll(/[\\{]/g), ({ index }) => ({ text, index })));
  const printed = places.filter(({ text, index }) => !escapeAt(plain.escapes, text, index, language));
  const rival = others.find(({ escapes }) =>
    printed.some(({ text, index }) => escapeAt(escapes, text, index, language)),
  );
  if (rival) {
    const note = `backslashes and braces are read as printed characters; "--notation ${rival.name}" reads some as escapes`;
    return { notation: plain.name, note };
  }
  return printed.length < places.length ? chosen(plain) : { notation: plain.name };
}
