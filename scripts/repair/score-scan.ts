import { applyErrata } from "../../src/intake/errata/apply-errata.ts";
import { isFault } from "../../src/intake/line-text.ts";
import { openSource } from "../../src/intake/open-source.ts";
import { repairSource } from "../../src/intake/repair/repair-source.ts";

export interface Figures {
  damaged: number;
  restored: number;
  sound: number;
  broken: number;
}

/** A line without its strings, remark, DATA and spacing. */
function codeOf(line: string): string {
  return line
    .replace(/"[^"]*("|$)/g, '""')
    .replace(/(REM|DATA|(?<=^\d+ *|: *)').*/, "$1")
    .replace(/\s/g, "");
}

/** Each row of `scan` is what OCR made of the same row of `truth`. A line that is not found is not restored, and one
 * whose true text is not lawful is not counted. */
export async function scoreScan(
  scan: string,
  truth: string,
  machine: string,
): Promise<{ figures: Figures; failures: string[] }> {
  const source = await openSource(new TextEncoder().encode(scan), { file: "scan", machine });
  const repaired = new Map<number, string>();
  if (source.listing) {
    const { printed, locate } = source.listing.trace;
    for (const { text, offsets, printedIndex } of applyErrata(printed, repairSource(source).applied).lines) {
      if (printedIndex !== null) repaired.set(locate(offsets[0]).line - 1, text);
    }
  }
  const figures = { damaged: 0, restored: 0, sound: 0, broken: 0 };
  const failures: string[] = [];
  // Curly quotes are straightened before `repair` sees them, and so are not counted as damage.
  const rows = scan.replace(/[“”]/g, '"').replace(/[‘’]/g, "'").split("\n");
  for (const [index, right] of truth.trimEnd().split("\n").entries()) {
    if (source.machine.dialect.parseLine(right).problems.some(isFault)) continue;
    const result = repaired.get(index) ?? rows[index];
    const isDamaged = codeOf(rows[index]) !== codeOf(right);
    const isRight = codeOf(result) === codeOf(right) && (rows[index] !== right || result.trim() === right.trim());
    figures[isDamaged ? "damaged" : "sound"]++;
    if (isDamaged && isRight) figures.restored++;
    if (!isDamaged && !isRight) figures.broken++;
    const label = !repaired.has(index) ? "lost" : isDamaged ? "seen" : "BROKEN";
    if (!isRight) failures.push(`${label.padEnd(7)}${rows[index]}\ngot    ${result}\nright  ${right}`);
  }
  return { figures, failures };
}
