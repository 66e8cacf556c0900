import type { Piece } from "../../../tokenizers/dialect.ts";
import { isComment } from "../line-text.ts";
import type { OpenedEntry } from "../source.ts";

const LOADERS = ["LOAD", "CLOAD", "RUN", "CHAIN", "MERGE", "CHAIN MERGE"];
/** After a file's name, these load something other than a program. */
const NOT_PROGRAMS = ["CODE", "SCREEN$", "DATA", ","];

/** The names by which a listing loads other programs, in order: "" for the next on a tape, whatever its name. */
export function programsLoadedBy({ machine, listing }: OpenedEntry): string[] {
  if (!listing) return [];
  return listing.corrected.flatMap((text) => {
    if (isComment(text)) return [];
    const { pieces } = machine.dialect.parseLine(text, { notation: listing.notation });
    const spelling = (piece?: Piece): string => (piece ? (piece.name ?? text.slice(piece.start, piece.end)) : "");
    return pieces.flatMap((piece, index) => {
      if (piece.kind !== "keyword" || !LOADERS.includes(spelling(piece))) return [];
      if (piece.name === "CLOAD") return [""];
      const [name, after] = [pieces[index + 1], spelling(pieces[index + 2])];
      if (name?.kind !== "string") return [];
      if (NOT_PROGRAMS.includes(after) && !(after === "," && piece.name?.includes("CHAIN"))) return [];
      // A device, as in "D1:GAME", and the CPC's "!" for a silent load, are no part of the name.
      return [spelling(name).replace(/^"(!|[A-Z]\d?:)?|"$/g, "")];
    });
  });
}

/** Adds the listings that follow a loader, for as long as each program loads another. */
export function withParts(
  loader: OpenedEntry,
  index: number,
  count: number,
  open: (index: number, machine: string) => OpenedEntry,
): OpenedEntry {
  const result = { ...loader, parts: [...loader.parts], notes: [...loader.notes] };
  const names = index + 1 < count ? programsLoadedBy(loader) : [];
  for (let next = index + 1; next < count && result.parts.length < names.length; next++) {
    const part = open(next, loader.machine.name);
    result.diagnostics = result.diagnostics.concat(part.diagnostics);
    if (!part.program) return { ...result, program: undefined };
    result.parts.push({ ...part.program, name: names[result.parts.length] || part.program.name });
    result.notes.push(`Listing ${next + 1} is loaded by the one before it, and follows it on the tape or disk.`);
    names.push(...programsLoadedBy(part));
  }
  return result;
}
