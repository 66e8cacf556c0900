import type { ListingProblem, ParsedLine } from "../../../tokenizers/dialect.ts";
import type { MachineDefinition, ModelProblem } from "../../machines/definition.ts";
import { isComment } from "../line-text.ts";

export type ListingNeed = ListingProblem & ModelProblem & { lineIndex: number };

/** What the lines use that a model lacks: `own` as its dialect reports it, and `beyond` as its definition does. */
export function needsOf(
  model: MachineDefinition,
  lines: readonly string[],
  notation: string,
): { own: ListingNeed[]; beyond: ListingNeed[] } {
  const parsed = lines.flatMap((text, lineIndex): [ParsedLine, number][] =>
    isComment(text) ? [] : [[model.dialect.parseLine(text, { notation }), lineIndex]],
  );
  const assigned = new Set(
    parsed.flatMap(([{ pieces }]) =>
      pieces.flatMap(({ role, name }) => (name && role && role !== "read" ? [name] : [])),
    ),
  );
  const each = (problemsOf: (line: ParsedLine, text: string) => ModelProblem[]): ListingNeed[] =>
    parsed.flatMap(([line, lineIndex]) => problemsOf(line, lines[lineIndex]).map((it) => ({ ...it, lineIndex })));
  return {
    own: each(({ problems }) => problems.filter(({ code }) => code === "needs-other-model")),
    beyond: each((line, text) => model.modelProblems?.(line, text, { notation, assigned }) ?? []),
  };
}
