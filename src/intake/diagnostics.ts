import type { LineProblem, ListingProblem } from "../../tokenizers/dialect.ts";
import { leadingNumber } from "./line-text.ts";
import type { Diagnostic, ListingTrace } from "./source.ts";
import { offsetIn, type Traced } from "./text/traced.ts";

type Finding = Pick<LineProblem, "start" | "severity" | "code" | "message">;

export function diagnosticIn(
  { file, locate }: Pick<ListingTrace, "file" | "locate">,
  line: Traced | undefined,
  { start, severity, code, message }: Finding,
): Diagnostic {
  const basicLine = line ? leadingNumber(line.text) : null;
  return { file, ...locate(line ? offsetIn(line, start) : 0), basicLine, severity, code, message };
}

export function diagnosticOf(trace: ListingTrace, problem: Finding & Pick<ListingProblem, "lineIndex">): Diagnostic {
  if (problem.lineIndex !== null) return diagnosticIn(trace, trace.corrected[problem.lineIndex], problem);
  return { ...diagnosticIn(trace, trace.corrected[0], { ...problem, start: 0 }), basicLine: null };
}

export function inFileOrder(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.toSorted((a, b) => a.line - b.line || a.column - b.column);
}

export function isError({ severity }: Pick<Diagnostic, "severity">): boolean {
  return severity === "error";
}
