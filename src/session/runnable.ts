import type { Program } from "../../tokenizers/dialect.ts";
import { TypeinError } from "../errors.ts";
import type { Diagnostic, Source } from "../intake/source.ts";
import type { LoadRequest } from "../machines/machine.ts";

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

export function requireSoundListing(source: Source): void {
  const errors = errorsIn(source.diagnostics);
  if (errors.length > 0) throw new ListingError(errors);
}

/** The chosen program, and the parts that it loads. */
export function programsOf(source: Source): Program[] {
  requireSoundListing(source);
  if (source.program) return [source.program, ...source.parts];
  throw new TypeinError(
    "input",
    `${source.file}: the chosen file is not BASIC; "typein list --catalogue" shows the others`,
  );
}

/** An image is mounted whole, so that a loader finds its parts. */
export function mediaOf(source: Source): LoadRequest["media"] {
  if (!source.mounted) return { programs: programsOf(source) };
  const { needs } = source.mounted.image;
  if (needs) {
    throw new TypeinError(
      "input",
      `${source.file}: needs ${needs}, which typein does not emulate; it can still be listed`,
    );
  }
  return source.mounted;
}
