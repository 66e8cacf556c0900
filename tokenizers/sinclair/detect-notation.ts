import type { NotationChoice } from "../dialect.ts";
import { isHeaderLine } from "../header.ts";
import { declaredNotation } from "../program-headers.ts";
import type { Language } from "./language.ts";
import { escapeAt, type SinclairNotation } from "./notation.ts";
import { hasError, readLine } from "./read-line.ts";

/** One backslash that is no escape shows that a listing's backslashes are characters. */
function explainsBackslashes(text: string, notation: SinclairNotation, language: Language): boolean {
  for (let index = text.indexOf("\\"); index >= 0 && index < text.length - 1; ) {
    const found = escapeAt(text, index, notation, language);
    if (!found) return false;
    index = text.indexOf("\\", index + found.length);
  }
  return true;
}

function weigh(lines: readonly string[], notation: SinclairNotation, language: Language): number {
  const { evidence, escapes } = notation;
  if (!evidence) return 0;
  const count = lines.reduce((sum, text) => sum + (text.match(evidence)?.length ?? 0), 0);
  const backslashIsEscape = escapes.some(({ pattern }) => pattern.source.startsWith("\\\\"));
  const explains = (text: string): boolean => explainsBackslashes(text, notation, language);
  return count > 0 && (!backslashIsEscape || lines.every(explains)) ? count : 0;
}

/** Most lines must make sense only as keystrokes. One that starts with a word does not count: `end` is also REM nd. */
function isKeyed(lines: readonly string[], notation: SinclairNotation, language: Language): boolean {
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

export function detectNotation(language: Language, lines: readonly string[]): NotationChoice {
  const declared = declaredNotation(lines);
  if (declared) return { notation: declared };
  const [plain, ...others] = language.notations;
  const code = lines.filter((text) => text.trim() !== "" && !isHeaderLine(text));
  const signed = others.find(({ signature }) => signature && lines.some((text) => signature.test(text)));
  if (signed) return chosen(signed);
  const keyed = others.find((notation) => notation.commandKeys && isKeyed(code, notation, language));
  if (keyed) return chosen(keyed);

  const weights = others.map((notation) => weigh(code, notation, language));
  const heaviest = Math.max(...weights);
  if (heaviest > 0) return chosen(others[weights.indexOf(heaviest)]);

  const places = code.flatMap((text) => Array.from(text.matchAll(/[\\{]/g), ({ index }) => ({ text, index })));
  const printed = places.filter(({ text, index }) => !escapeAt(text, index, plain, language));
  const rival = others.find((notation) => printed.some(({ text, index }) => escapeAt(text, index, notation, language)));
  if (rival) {
    const note = `backslashes and braces are read as printed characters; "--notation ${rival.name}" reads some as escapes`;
    return { notation: plain.name, note };
  }
  return printed.length < places.length ? chosen(plain) : { notation: plain.name };
}
