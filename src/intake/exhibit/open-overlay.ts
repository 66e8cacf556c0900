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

const isCode = ({ role }: ListedRow): boolean => role === "line" || role === "continuation";
const isChange = (row: ListedRow): boolean => isCode(row) || isDeletion(row.text) || isComment(row.text);

/** `sources` are listings of one file that follow one another. */
function overlayOf(sources: readonly Source[], rows: readonly ListedRow[]): OpenedOverlay {
  const [source] = sources;
  const { trace, notation } = textOfSource(source);
  const { file, catalogue, chosen } = source;
  const name = catalogue.length > sources.length ? `"${excerpt(catalogue[chosen - 1].name)}" of ${file}` : file;
  const isOf = (it: Source) => (row: ListedRow) => row.listing === it.chosen && isCode(row);
  const isOwn = (row: ListedRow): boolean => sources.some((it) => isOf(it)(row));
  const hasProse = rows.some((row) => !isOwn(row) && !isDeletion(row.text) && !isComment(row.text));
  const first = rows.findIndex(isOwn);
  const before = first < 0 ? [] : numbersBeside(rows[first], rows.slice(0, first).reverse(), hasProse);
  const rest = sources.flatMap((it) => {
    const last = rows.findLastIndex(isOf(it));
    const after = last < 0 ? [] : numbersBeside(rows[last], rows.slice(last + 1), hasProse);
    return [...textOfSource(it).trace.printed, ...after];
  });
  const lines = [...before, ...rest];
  const isSettled = (note: string): boolean =>
    (!hasProse && lines.some(({ text }) => isDeletion(text)) && note.endsWith("was skipped.")) ||
    (sources.length > 1 && note.includes("--file"));
  const notes = source.notes.filter((note) => !isSettled(note));
  const diagnostics = sources.flatMap((it) => it.diagnostics);
  return { overlay: { name, file: trace.file, lines, locate: trace.locate, notation }, file, notes, diagnostics };
}

export async function openOverlay(bytes: Uint8Array, options: SourceOptions, open: Opener): Promise<OpenedOverlay> {
  const { file } = options;
  let rows: ListedRow[] = [];
  const onRows = (name: string, all: readonly ListedRow[]): void => {
    if (name === file) rows = all.filter(({ text }) => text.trim() !== "");
  };
  try {
    const sources = [await open(bytes, { ...options, onRows })];
    // Changes come in any order, so with no prose between them a fall in their numbers starts no other listing.
    const isAllChanges = options.choice === undefined && rows.length > 0 && rows.every(isChange);
    const others = isAllChanges ? sources[0].catalogue.filter(({ number }) => number > sources[0].chosen) : [];
    for (const { number } of others) sources.push(await open(bytes, { ...options, choice: `${number}` }));
    return overlayOf(sources, rows);
  } catch (error) {
    const changes = rows.filter(({ text }) => !isComment(text));
    const onlyDeletes = changes.length > 0 && changes.every(({ text }) => isDeletion(text));
    if (!(error instanceof NoListingError && onlyDeletes)) throw error;
    const overlay = { name: file, file, lines: changes.map(asLine), locate: () => ({ line: 1, column: 1 }) };
    return { overlay, file, notes: [], diagnostics: [] };
  }
}
