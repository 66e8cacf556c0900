import type { LineProblem, ParsedLine, Severity, Span } from "../dialect.ts";

export function problemAt({ start, end }: Span, severity: Severity, code: string, message: string): LineProblem {
  return { start, end, severity, code, message };
}

export function hasError({ problems }: Pick<ParsedLine, "problems">): boolean {
  return problems.some(({ severity }) => severity === "error");
}

/** Thrown to leave a grammar. It is no `Error`, since repair meets thousands and a stack trace is slow. */
export class Refusal {
  readonly problem: LineProblem;

  constructor(span: Span, severity: Severity, message: string) {
    this.problem = problemAt(span, severity, "syntax", message);
  }
}
