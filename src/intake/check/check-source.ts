import { diagnosticOf, inFileOrder } from "../diagnostics.ts";
import { textOfSource } from "../list-source.ts";
import { factsOf, parseLines } from "../program-facts.ts";
import type { Diagnostic, Source } from "../source.ts";
import { differingChecksums } from "./checksums.ts";
import { emptyLastItems } from "./data.ts";
import { linesInRemarks, missingLines, unpairedStatements } from "./flow.ts";
import { unprovidedNames } from "./names.ts";
import { unrunnableLines, withModelErrors } from "./unrunnable.ts";

/**
 * The source's own diagnostics, and what BASIC would let through until it is too late. Of the additions only a stored
 * line that this BASIC cannot run is an error, since any other may do no harm. The places in an image's program are in the text that `list` writes.
 */
export function checkSource(source: Source): Diagnostic[] {
  const { dialect } = source.machine;
  const listing = textOfSource(source);
  const { corrected, notation, trace, diagnostics } = listing;
  if (diagnostics.some(({ code }) => code === "other-dialect")) return diagnostics;
  const facts = factsOf(dialect, parseLines(dialect, corrected, notation));
  // Variables that were saved with a program are set though no line sets them.
  const names = source.program?.variables?.length ? [] : unprovidedNames(facts);
  const findings = [
    ...missingLines(facts),
    ...linesInRemarks(facts),
    ...unpairedStatements(facts),
    ...emptyLastItems(facts),
    ...names,
    ...unrunnableLines(source, facts, diagnostics),
  ];
  const added = findings.map(({ line, piece, ...finding }) =>
    diagnosticOf(trace, { ...finding, lineIndex: line.lineIndex, start: piece.start }),
  );
  return inFileOrder([
    ...diagnostics.map((it) => withModelErrors(it, source)),
    ...added,
    ...differingChecksums(listing),
  ]);
}
