import type { MachineDefinition } from "../../machines/definition.ts";
import { applyEdits, type Edit, type Traced } from "../text/traced.ts";
import { asSentence } from "../wording.ts";

/** A cross-development tool's source, made into a listing. */
export interface ToolSource {
  rows: Traced[];
  /** Those that the tool may have been serving. */
  machines: MachineDefinition[];
  notes: string[];
}

/** Null unless the dialect of one of `machines` knows the rows for a tool's source. */
export function toolSourceOf(rows: readonly Traced[], machines: readonly MachineDefinition[]): ToolSource | null {
  const texts = rows.map(({ text }) => text);
  const rewrites = machines.map(({ dialect }) => dialect.rewriteSource?.(texts));
  const rewrite = rewrites.find(Boolean);
  if (!rewrite) return null;
  const editsByRow = rows.map((): Edit[] => []);
  for (const edit of rewrite.edits) editsByRow[edit.row].push(edit);
  return {
    rows: rows.map((row, index) => applyEdits(row, editsByRow[index])),
    machines: machines.filter((_, index) => rewrites[index]),
    notes: rewrite.note ? [asSentence(rewrite.note)] : [],
  };
}
