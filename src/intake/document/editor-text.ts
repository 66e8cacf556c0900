import { familyDefaults } from "../families.ts";
import { Grammar } from "../grammar.ts";
import { identify } from "../identify/identify.ts";
import { isComment } from "../line-text.ts";
import { readListing } from "../read-listing.ts";
import { rowsOf } from "../rows/find-rows.ts";
import { withPlainTypography } from "../rows/typography.ts";
import type { Holding, OpenedEntry, SourceOptions } from "../source.ts";
import { type DocumentText, plainText } from "../text/document-text.ts";
import type { Traced } from "../text/traced.ts";

/** An editor's text is no document: nothing in it is skipped, joined or parted, and every row is a line or an error. */
export function editorHolding(typed: string, options: SourceOptions): Holding {
  const text = plainText(typed, options.file);
  const machines = familyDefaults(options.machine ? [options.machine] : options.among);
  const grammar = new Grammar(
    machines.map(({ dialect }) => dialect),
    options.notation,
  );
  // A phone curls its quotes, but some such characters are also the machine's own.
  const asMeant = (row: Traced): Traced => {
    const { plain } = withPlainTypography(row);
    return plain === row || isComment(row.text) || grammar.accepts(row.text) ? row : plain;
  };
  const lines = rowsOf(text.shown, options.file).filter((row) => row.text.trim() !== "");
  return holdingOf(readAsItStands(lines.map(asMeant), text, options));
}

export function readAsItStands(
  lines: readonly Traced[],
  { locate }: DocumentText,
  options: SourceOptions,
): OpenedEntry {
  return readListing({ lines, locate, chooseMachine: (corrected) => identify(corrected, {}, options) }, options);
}

export function holdingOf(opened: OpenedEntry): Holding {
  return { name: opened.program?.name || "listing 1", description: "BASIC listing", isBasic: true, open: () => opened };
}
