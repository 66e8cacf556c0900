import { diagnosticOf, inFileOrder } from "../diagnostics.ts";
import { textOfSource } from "../list-source.ts";
import { factsOf, parseLines } from "../program-facts.ts";
import type { Diagnostic, Source } from "../source.ts";
import { linesInRemarks, missingLines, unpairedStatements } from "./flow.ts";
import { unprovidedNames } from "./names.ts";

/**
 * The source's own diagnostics, and what BASIC would let through until it is too late. None of the additions is an
 * error, since the line may never be reached. The places in an image's program are in the text that `list` writes.
 */
export function checkSource(source: Source): Diagnostic[] {
  const { dialect } = source.machine;
  const { corrected, notation, trace, diagnostics } = textOfSource(source);
  if (diagnostics.some(({ code }) => code === "other-dialect")) return diagnostics;
  const facts = factsOf(dialect, parseLines(dialect, corrected, notation));
  // Variables that were saved with a program are set though no line sets them.
  const names = source.program?.variables?.length ? [] : unprovidedNames(facts);
  const findings = [...missingLines(facts), ...linesInRemarks(facts), ...unpairedStatements(facts), ...names];
  const added = findings.map(({ line, piece, ...finding }) =>
    diagnosticOf(trace, { ...finding, lineIndex: line.lineIndex, start: piece.start }),
  );
  return inFileOrder([...diagnostics, ...added]);
}
