import type { Program } from "../../tokenizers/dialect.ts";
import { TypeinError } from "../errors.ts";
import { refuseDamaged } from "../intake/image/damage-notes.ts";
import type { Diagnostic, Source } from "../intake/source.ts";
import { type Medium, mediumOfPrograms } from "../media/medium.ts";

export function formatDiagnostic({ file, line, column, basicLine, severity, code, message }: Diagnostic): string {
  const inLine = basicLine === null || message.startsWith(`line ${basicLine} `) ? "" : `line ${basicLine}: `;
  return `${file}:${line}:${column}: ${severity}: ${inLine}${message} [${code}]`;
}

export function errorsIn(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.filter((diagnostic) => diagnostic.severity === "error");
}

/** A listing that cannot be made into a program. */
export class ListingError extends TypeinError {
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    super("listing", diagnostics.map(formatDiagnostic).join("\n"));
    this.diagnostics = diagnostics;
  }
}

function requireSoundListing(source: Source): void {
  const errors = errorsIn(source.diagnostics);
  if (errors.length > 0) throw new ListingError(errors);
}

export function requireProgram(source: Source): Program {
  requireSoundListing(source);
  if (source.program) return source.program;
  refuseDamaged(source);
  throw new TypeinError(
    "input",
    `${source.file}: the chosen file is not BASIC; "typein list --catalogue" shows the others`,
  );
}

/** The chosen program among its files. A listing with none is a medium by itself. */
export function mediumOf(source: Source): Medium {
  // The machine may still load a stored listing that has errors.
  if (!source.medium?.image) requireSoundListing(source);
  return source.medium ?? mediumOfPrograms([requireProgram(source)]);
}

export function requireRunnable(source: Source): void {
  // A loader of its own may need what passes for damage.
  if (!source.boot) refuseDamaged(source);
  const needs = source.medium?.image?.needs;
  if (!needs) return;
  throw new TypeinError(
    "input",
    `${source.file}: needs ${needs}, which typein does not emulate; it can still be listed`,
  );
}
