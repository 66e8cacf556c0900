import type { MachineDefinition } from "../../machines/definition.ts";
import { modelsOf } from "../families.ts";
import { isComment, leadingNumber } from "../line-text.ts";

export interface Inference {
  machine: MachineDefinition;
  notes: string[];
  /** The other machines that fit as well. */
  alsoFits?: string[];
}

/** `usual`, unless the listing has fewer problems on another model of its family. */
export function chooseModel(
  usual: MachineDefinition,
  lines: readonly string[],
  notation?: string,
  among?: readonly string[],
): Inference {
  const others = modelsOf(usual).filter((model) => model !== usual && (among?.includes(model.name) ?? true));
  if (others.length === 0) return { machine: usual, notes: [] };
  const reading = { notation: notation ?? usual.dialect.detectNotation(lines).notation };
  const code = lines.filter((line) => !isComment(line));
  const needsOn = (model: MachineDefinition): string[] =>
    code.flatMap((text) => {
      const line = model.dialect.parseLine(text, reading);
      const lacks = (model.modelProblems?.(line, text) ?? []).filter((problem) => problem.worksOn);
      const need = [...line.problems.filter((problem) => problem.code === "needs-other-model"), ...lacks].at(0);
      return need ? [`line ${leadingNumber(text)}: ${need.message.replace(/\.$/, "")}`] : [];
    });
  const needs = needsOn(usual);
  const better = needs.length > 0 && others.find((model) => needsOn(model).length < needs.length);
  if (!better) return { machine: usual, notes: [] };
  return { machine: better, notes: [`The ${better.title} is taken in place of the ${usual.title} (${needs[0]}).`] };
}
