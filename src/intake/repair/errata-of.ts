import type { Erratum } from "../../exhibits/erratum.ts";
import { type Edit, editText } from "../text/traced.ts";
import type { Proposal } from "./proposals.ts";

type LineName = Pick<Erratum, "line" | "occurrence">;

/** A stretch of a line, with all its changes and the reasons for them. */
interface Word extends Edit {
  reason: string;
}

const WORD_CHARACTER = /[\p{L}\d$%]/u;

/** The proposals' edits in order. */
export function editsOf(proposals: readonly Proposal[]): Edit[] {
  return proposals.flatMap(({ edits }) => edits).sort((a, b) => a.start - b.start || a.end - b.end);
}

/** One erratum for each changed word of `original`, to be applied in this order. */
export function errataOf(original: string, proposals: readonly Proposal[], name: LineName): Erratum[] {
  let text = original;
  return wholeWords(original, proposals).map((word) => {
    const growth = text.length - original.length;
    const edit = { ...word, start: word.start + growth, end: word.end + growth };
    const erratum = erratumOf(text, edit, name);
    text = editText(text, [edit]);
    return erratum;
  });
}

/** A suggestion, which is taken or left as a whole, placed in the line as the `applied` proposals leave it. */
export function suggestionOf(
  original: string,
  applied: readonly Proposal[],
  proposal: Proposal,
  name: LineName,
): Erratum {
  const made = editsOf(applied);
  const moved = (offset: number): number =>
    made.reduce(
      (at, { start, end, text }) => (end <= offset && start < offset ? at + text.length - (end - start) : at),
      offset,
    );
  const text = editText(original, made);
  const edits = (proposal.edits.length > 0 ? proposal.edits : [{ ...proposal, text: undefined }]).map((edit) => {
    const [start, end] = [moved(edit.start), moved(edit.end)];
    return { start, end, text: edit.text ?? text.slice(start, end) };
  });
  const words = wholeWords(text, [{ ...proposal, edits }]);
  const [start, end] = [words[0].start, words[words.length - 1].end];
  return erratumOf(text, { start, end, text: editedPart(text, start, end, edits), reason: proposal.reason }, name);
}

function editedPart(text: string, start: number, end: number, edits: readonly Edit[]): string {
  return editText(
    text.slice(start, end),
    edits.map((edit) => ({ ...edit, start: edit.start - start, end: edit.end - start })),
  );
}

/** Widens each change to whole words, and to two characters at least, so that a person can find it. */
function wholeWords(original: string, proposals: readonly Proposal[]): Word[] {
  const reasons = new Map(proposals.flatMap(({ edits, reason }) => edits.map((edit) => [edit, reason])));
  const groups: { start: number; end: number; edits: Edit[] }[] = [];
  for (const edit of editsOf(proposals)) {
    let { start, end } = edit;
    while (WORD_CHARACTER.test(original[start - 1] ?? "")) start--;
    while (WORD_CHARACTER.test(original[end] ?? "")) end++;
    if (original.slice(start, end).trim().length < 2)
      [start, end] = [Math.max(0, start - 1), Math.min(original.length, end + 1)];
    const last = groups.at(-1);
    if (last && start < last.end) Object.assign(last, { end: Math.max(end, last.end), edits: [...last.edits, edit] });
    else groups.push({ start, end, edits: [edit] });
  }
  return groups.map(({ start, end, edits }) => ({
    start,
    end,
    text: editedPart(original, start, end, edits),
    reason: [...new Set(edits.map((edit) => reasons.get(edit)))].join(" "),
  }));
}

function erratumOf(line: string, { start, end, text, reason }: Word, name: LineName): Erratum {
  const replace = line.slice(start, end);
  const places = placesOf(replace, line);
  const match = places.indexOf(start) + 1;
  const erratum = { ...name, kind: "scan" as const, reason };
  if (match > 0) return { ...erratum, replace, with: text, ...(places.length > 1 && { match }) };
  // The fragment overlaps an earlier copy of itself, so it is taken from the line's start, which nothing precedes.
  return { ...erratum, replace: line.slice(0, end), with: line.slice(0, start) + text, match: 1 };
}

function placesOf(fragment: string, text: string): number[] {
  const places: number[] = [];
  for (let at = text.indexOf(fragment); at >= 0; at = text.indexOf(fragment, at + fragment.length)) places.push(at);
  return places;
}
