import type { ListingProblem } from "../../tokenizers/dialect.ts";

/** Marks of the structured BASICs and cross-compilers whose sources are often filed beside type-ins. */
const FOREIGN = new RegExp(
  [
    String.raw`\b(END ?(IF|SUB|FUNCTION|WHILE|PROC|ASM)|ELSEIF|DEF ?PROC|EXIT (DO|FOR|WHILE)|DO (WHILE|UNTIL)|LOOP (WHILE|UNTIL))\b`,
    String.raw`\bAS (U?BYTE|U?INTEGER|U?LONG|FLOAT|FIXED|STRING)\b`,
  ].join("|"),
  "i",
);

/** Names the real cause when faulty lines are faulty because the listing is in a BASIC that no machine here has. */
export function otherDialectProblem(
  lines: readonly string[],
  faults: readonly ListingProblem[],
  title: string,
): ListingProblem | null {
  for (const lineIndex of new Set(faults.map((fault) => fault.lineIndex))) {
    if (lineIndex === null) continue;
    const match = FOREIGN.exec(lines[lineIndex].replace(/"[^"]*"|\bREM\b.*/gi, (text) => " ".repeat(text.length)));
    if (!match) continue;
    const message = `${match[0].toUpperCase()} belongs to a structured BASIC or a compiler: this listing is not ${title}`;
    const span = { start: match.index, end: match.index + match[0].length };
    return { ...span, lineIndex, severity: "error", code: "other-dialect", message };
  }
  return null;
}
