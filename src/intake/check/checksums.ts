import type { ChecksumScheme } from "../checksums/schemes.ts";
import { agrees, asListed, checksumSchemeOf } from "../checksums/verify.ts";
import { diagnosticIn } from "../diagnostics.ts";
import { LOOKALIKE } from "../repair/confusion-table.ts";
import { Confusions } from "../repair/confusions.ts";
import type { Diagnostic, SourceListing } from "../source.ts";

const MOST_SPACES_LOST = 8;

/** A diagnostic for each line that does not give the code that was printed beside it. */
export function differingChecksums({ trace, notation }: SourceListing): Diagnostic[] {
  const lines = trace.corrected.flatMap((line) => {
    const code = trace.codes?.[line.printedIndex ?? -1]?.text;
    return code === undefined
      ? []
      : [{ line, code, text: line.text, printed: trace.printed[line.printedIndex ?? 0].text }];
  });
  const scheme = checksumSchemeOf(lines, notation)?.scheme;
  if (!scheme) return [];
  return lines.flatMap(({ line, code, text, printed }) => {
    // An erratum may change a line that was printed as its author meant it.
    if (agrees(scheme, { text, code }, notation) || agrees(scheme, { text: printed, code }, notation)) return [];
    return diagnosticIn(trace, line, { start: 0, ...difference(scheme, asListed(text, notation), code, notation) });
  });
}

function difference(
  scheme: ChecksumScheme,
  text: string,
  code: string,
  notation: string,
): Pick<Diagnostic, "severity" | "code" | "message"> {
  const given = scheme.codeOf(text, notation);
  const isAlike = new Confusions().distance(code, given) <= LOOKALIKE;
  if (isAlike && !/^[A-Z]{2}$/.test(code)) {
    return {
      severity: "note",
      code: "checksum-misread",
      message: `the code ${code} is a misreading of ${given}, which the line gives`,
    };
  }
  const cause = isAlike
    ? "the code itself may be misread"
    : (keysSpeltOut(text) ?? lostSpaces(scheme, text, code, notation) ?? "typein repair may find the mistake");
  return {
    severity: "warning",
    code: "checksum",
    message: `the line gives the code ${given}, but ${code} is printed beside it; ${cause}`,
  };
}

function keysSpeltOut(text: string): string | undefined {
  const key = /\[[A-Z][A-Z -]{2,}\]/.exec(text)?.[0];
  return key && `${key} may stand for a key to press, and not for those letters`;
}

/** Web pages and transcribers close up runs of spaces. */
function lostSpaces(scheme: ChecksumScheme, text: string, code: string, notation: string): string | undefined {
  for (let count = 1; count <= MOST_SPACES_LOST; count++) {
    for (const { index: start, 0: string } of text.matchAll(/"[^"]*"|\bREM .*/g)) {
      for (const { index, 0: found } of string.matchAll(/^" *| +/g)) {
        const at = start + index + found.length;
        if (scheme.codeOf(text.slice(0, at) + " ".repeat(count) + text.slice(at), notation) !== code) continue;
        return `it would agree with ${count === 1 ? "one more space" : `${count} more spaces`} before ${text.slice(at, at + 12)}`;
      }
    }
  }
  return undefined;
}
