/** A listing of changes differs from a program in one way: a line number alone, which deletes its line, is part of it. */
import { isDeletion } from "../errata/lay-over.ts";
import { NoListingError } from "../errors.ts";
import { isComment } from "../line-text.ts";
import { textOfSource } from "../list-source.ts";
import type { ListedRow, Overlay, Source, SourceOptions } from "../source.ts";
import { type Traced, traceAt } from "../text/traced.ts";
import { excerpt } from "../wording.ts";

export type Opener = (bytes: Uint8Array, options: SourceOptions) => Promise<Source>;

export interface OpenedOverlay extends Pick<Source, "file" | "notes" | "diagnostics"> {
  overlay: Overlay;
}

const asLine = ({ text }: ListedRow): Traced => traceAt(text.trim(), 0);

/** The numbers that lead away from a listing's edge. Among prose, one that is set apart is more likely a page's. */
function numbersBeside(edge: ListedRow, outwards: readonly ListedRow[], hasProse: boolean): Traced[] {
  const end = outwards.findIndex(
    (row, index) => !isDeletion(row.text) || (hasProse && Math.abs(row.line - edge.line) > index + 1),
  );
  return outwards.slice(0, end < 0 ? undefined : end).map(asLine);
}

function overlayOf(source: Source, rows: readonly ListedRow[]): OpenedOverlay {
  const { trace, notation } = textOfSource(source);
  const { file, catalogue, chosen, diagnostics } = source;
  const name = catalogue.length > 1 ? `"${excerpt(catalogue[chosen - 1].name)}" of ${file}` : file;
  const isOwn = ({ role, listing }: ListedRow): boolean =>
    listing === chosen && (role === "line" || role === "continuation");
  const hasProse = rows.some((row) => !isOwn(row) && !isDeletion(row.text) && !isComment(row.text));
  const [first, last] = [rows.findIndex(isOwn), rows.findLastIndex(isOwn)];
  const before = first < 0 ? [] : numbersBeside(rows[first], rows.slice(0, first).reverse(), hasProse);
  const after = first < 0 ? [] : numbersBeside(rows[last], rows.slice(last + 1), hasProse);
  const lines = [...before, ...trace.printed, ...after];
  const isAllUsed = !hasProse && before.length + after.length > 0;
  const notes = source.notes.filter((note) => !(isAllUsed && note.endsWith("was skipped.")));
  return { overlay: { name, file: trace.file, lines, locate: trace.locate, notation }, file, notes, diagnostics };
}

export async function openOverlay(bytes: Uint8Array, options: SourceOptions, open: Opener): Promise<OpenedOverlay> {
  const { file } = options;
  let rows: ListedRow[] = [];
  const onRows = (name: string, all: readonly ListedRow[]): void => {
    if (name === file) rows = all.filter(({ text }) => text.trim() !== "");
  };
  try {
    const source = await open(bytes, { ...options, onRows });
    return overlayOf(source, rows);
  } catch (error) {
    const changes = rows.filter(({ text }) => !isComment(text));
    const onlyDeletes = changes.length > 0 && changes.every(({ text }) => isDeletion(text));
    if (!(error instanceof NoListingError && onlyDeletes)) throw error;
    const overlay = { name: file, file, lines: changes.map(asLine), locate: () => ({ line: 1, column: 1 }) };
    return { overlay, file, notes: [], diagnostics: [] };
  }
}
