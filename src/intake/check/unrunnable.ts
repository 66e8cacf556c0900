import { machineNamed } from "../../machines/registry.ts";
import type { ProgramFacts } from "../program-facts.ts";
import type { Diagnostic, Source } from "../source.ts";
import type { Finding } from "./finding.ts";

/** A stored line has been through no tokenizer of ours, so it may be another model's or another BASIC's. */
export function unrunnableLines(
  { program, machine, listing, medium }: Source,
  { lines, dialect }: ProgramFacts,
  known: readonly Diagnostic[],
): Finding[] {
  const hasInterpreter = medium && machineNamed(machine.name).extension?.isCarriedBy(medium.files);
  if (machine.isExtended && (listing || hasInterpreter)) return [];
  const causes = new Map(
    (program ? dialect.list(program).unrunnable : [])?.map(({ number, cause }) => [number, cause]),
  );
  // A diagnostic that names the right model says more.
  for (const { code, basicLine } of known) if (code === "needs-other-model" && !listing) causes.delete(basicLine ?? 0);
  return lines.flatMap((line): Finding[] => {
    // Line 0 is where a copyright notice or machine code is kept from the editor.
    const cause = line.number ? causes.get(line.number) : undefined;
    if (cause === undefined) return [];
    const message = `the ${machine.title} cannot run this line: ${cause}`;
    return [{ line, piece: line.pieces[0], severity: "error", code: "cannot-run", message }];
  });
}

/** In a listing another model's keyword may be only a name. In an image it is stored as the keyword. */
export function withModelErrors(diagnostic: Diagnostic, { listing }: Source): Diagnostic {
  return !listing && diagnostic.code === "needs-other-model" ? { ...diagnostic, severity: "error" } : diagnostic;
}
