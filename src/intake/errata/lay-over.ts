/** One listing typed in over another, as with "for the Spectrum, change these lines". */
import type { Dialect } from "../../../tokenizers/dialect.ts";
import { diagnosticIn } from "../diagnostics.ts";
import { isComment, leadingNumber, printedNumber } from "../line-text.ts";
import type { Diagnostic, ListingTrace, Overlay } from "../source.ts";
import type { Traced } from "../text/traced.ts";
import { counted, excerpt, wordList } from "../wording.ts";

interface Lines extends Pick<ListingTrace, "locate" | "sightingAt" | "codes"> {
  lines: readonly Traced[];
}

/** Each overlay's offsets are moved up by a multiple of this, which is beyond the length of any text. */
const OFFSET_STEP = 2 ** 26;

export function isDeletion(line: string): boolean {
  return /^\s*\d+\s*$/.test(line);
}

/** A line replaces those with its number, or else goes in its place among them. A number alone deletes its line. */
export function layOver<Base extends Lines>(base: Base, overlays: readonly Overlay[]): Base & { notes: string[] } {
  if (overlays.length === 0) return { ...base, notes: [] };
  let rows = base.lines.map((line, at) => ({ line, code: base.codes?.[at] }));
  const notes = overlays.map(({ name, lines }, index) => {
    const changes = lines.filter(({ text }) => !isComment(text));
    const tally = { replaced: 0, added: 0 };
    const [deleted, absent]: string[][] = [[], []];
    for (const { text, offsets } of changes) {
      const [printed, number] = [printedNumber(text), leadingNumber(text) ?? Number.POSITIVE_INFINITY];
      const isSame = ({ line }: { line: Traced }): boolean => printedNumber(line.text) === printed;
      const same = rows.findIndex(isSame);
      const place = same >= 0 ? same : rows.findIndex(({ line }) => (leadingNumber(line.text) ?? -1) > number);
      rows = rows.filter((row) => !isSame(row));
      if (isDeletion(text)) {
        (same >= 0 ? deleted : absent).push(text.trim());
        continue;
      }
      const line = { text, offsets: offsets.map((offset) => offset + (index + 1) * OFFSET_STEP) };
      rows.splice(place < 0 ? rows.length : place, 0, { line, code: undefined });
      tally[same >= 0 ? "replaced" : "added"]++;
    }
    const parts = [`${counted(tally.replaced, "line")} replaced`, `${tally.added} added`];
    if (deleted.length > 0) parts.push(`${deleted.length} deleted: ${excerpt(deleted.join(", "))}`);
    const missed = absent.length > 0 ? ` There is no line ${excerpt(wordList(absent, "or"))} to delete.` : "";
    return `Laid over it: ${name} (${parts.join(", ")}).${missed}`;
  });
  return {
    ...base,
    lines: rows.map(({ line }) => line),
    codes: base.codes && rows.map(({ code }) => code),
    locate(offset) {
      const overlay = overlays[Math.floor(offset / OFFSET_STEP) - 1];
      return overlay ? { file: overlay.file, ...overlay.locate(offset % OFFSET_STEP) } : base.locate(offset);
    },
    sightingAt: base.sightingAt && ((offset) => (offset < OFFSET_STEP ? base.sightingAt?.(offset) : undefined)),
    notes,
  };
}

/** The whole is read in one notation, which must not change what an overlay's lines mean. */
export function notationClashes(dialect: Dialect, notation: string, overlays: readonly Overlay[]): Diagnostic[] {
  return overlays.flatMap((overlay) => {
    const own = overlay.notation ?? notation;
    if (own === notation) return [];
    const bytesIn = (name: string, { text }: Traced): string =>
      `${dialect.tokenize([text], { notation: name }).program.bytes}`;
    const line = overlay.lines.find((it) => bytesIn(notation, it) !== bytesIn(own, it));
    const message = `this line is in the notation ${own}, and the listing under it in ${notation}: use one for both`;
    return line ? [diagnosticIn(overlay, line, { start: 0, severity: "error", code: "notation", message })] : [];
  });
}
