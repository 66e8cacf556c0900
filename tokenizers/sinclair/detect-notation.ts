import type { NotationChoice } from "../dialect.ts";
import { isHeaderLine } from "../header.ts";
import { declaredNotation } from "../program-headers.ts";
import type { Language } from "./language.ts";
import { sameBytes } from "./line-writer.ts";
import { escapeAt, readUnits, type SinclairNotation } from "./notation.ts";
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
  const { evidence } = notation;
  if (!evidence) return 0;
  const count = lines.reduce((sum, text) => sum + (text.match(evidence)?.length ?? 0), 0);
  const backslashIsEscape = evidence.source.includes("\\\\");
  const code = lines.filter((text) => !isHeaderLine(text));
  return backslashIsEscape && !code.every((text) => explainsBackslashes(text, notation, language)) ? 0 : count;
}

/** Most lines must be refused as words and accepted as keystrokes, since `print` is also PRINT and a name. */
function isKeyed(lines: readonly string[], notation: SinclairNotation, language: Language): boolean {
  const candidates = lines.filter((text) => /(^\s*\d+|:|THEN)\s*[a-z]/.test(text));
  if (candidates.length * 2 < lines.length) return false;
  const refused = candidates.filter((text) => hasError(readLine(text, { language, notation: language.notations[0] })));
  const cured = refused
    .filter((text) => /^\s*\d+[a-zA-Z]/.test(text) || /^\s*\d+ [a-z][^a-z ]/.test(text))
    .filter((text) => !hasError(readLine(text, { language, notation })));
  return cured.length > 0 && cured.length * 2 >= lines.length;
}

function readsDifferently(
  lines: readonly string[],
  first: SinclairNotation,
  second: SinclairNotation,
  language: Language,
): boolean {
  return lines.some(
    (text) => !sameBytes(readUnits(text, 0, first, language).codes, readUnits(text, 0, second, language).codes),
  );
}

export function detectNotation(language: Language, lines: readonly string[]): NotationChoice {
  const declared = declaredNotation(lines);
  if (declared) return { notation: declared };
  const [plain, ...others] = language.notations;
  const code = lines.filter((text) => text.trim() !== "" && !isHeaderLine(text));
  const keyed = others.find((notation) => notation.commandKeys && isKeyed(code, notation, language));
  if (keyed) return { notation: keyed.name, note: `read in the ${keyed.name} notation: ${keyed.description}` };

  // Comments are no evidence, but EightyOne's own `#NAME=` lines are.
  const weighed = lines.filter((text) => !isHeaderLine(text) || /^#[A-Z_]+=/.test(text));
  const weights = others.map((notation) => weigh(weighed, notation, language));
  const heaviest = Math.max(...weights);
  if (heaviest > 0) {
    const { name, description } = others[weights.indexOf(heaviest)];
    return {
      notation: name,
      note: `read in the ${name} notation (${description}); "--notation printed" takes each character as it stands`,
    };
  }
  const withEscapes = code.filter((text) => /[\\{]/.test(text));
  const rival = others.find(
    (notation) =>
      notation.evidence &&
      readsDifferently(
        withEscapes.filter((text) => !readsDifferently([text], plain, others[0], language)),
        plain,
        notation,
        language,
      ),
  );
  if (!rival) return { notation: plain.name };
  const note = `backslashes and braces are read as characters, as printed; "--notation ${rival.name}" would read some as escapes`;
  return { notation: plain.name, note };
}
