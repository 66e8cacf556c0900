import type { ListingProblem } from "../../../tokenizers/dialect.ts";

/** Marks of the structured BASICs and cross-compilers whose sources are often filed beside type-ins. */
const FOREIGN = new RegExp(
  [
    String.raw`^#(include|define|pragma|require)\b`,
    String.raw`\b(END ?(IF|SUB|FUNCTION|WHILE|PROC|ASM)|ELSEIF|DEF ?PROC|EXIT (DO|FOR|WHILE)|(DO|LOOP) (WHILE|UNTIL))\b`,
    String.raw`\bAS (U?BYTE|U?INTEGER|U?LONG|FLOAT|FIXED|STRING)\b`,
  ].join("|"),
  "i",
);

/**
 * The first sign that a listing is in a BASIC that no machine here has. It is worth asking only of a listing with
 * faults, of which it is then the real cause.
 */
export function otherDialectProblem(
  lines: readonly string[],
  isFaulty: (lineIndex: number) => boolean,
): ListingProblem | null {
  for (const [lineIndex, line] of lines.entries()) {
    const code = line.replace(/"[^"]*"|(\b(REM|DATA)\b|'|^\s*[#;] ).*/gi, (text) => " ".repeat(text.length));
    const match = FOREIGN.exec(code);
    if (!match || !(match[0].startsWith("#") || isFaulty(lineIndex))) continue;
    const message = `${match[0]} belongs to a structured BASIC or a compiler, such as Boriel's ZX BASIC: this listing is for another dialect`;
    const span = { start: match.index, end: match.index + match[0].length };
    return { ...span, lineIndex, severity: "error", code: "other-dialect", message };
  }
  return null;
}
