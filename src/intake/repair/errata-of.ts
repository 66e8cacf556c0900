import type { Erratum } from "../../exhibits/erratum.ts";
import { editText } from "../text/traced.ts";
import type { Change, Draft } from "./draft.ts";

const WORD_CHARACTER = /[\p{L}\d$%]/u;

/** One erratum for each changed word, to be applied in this order to the line that `name` names. */
export function errataOf(draft: Draft, name: Pick<Erratum, "line" | "occurrence">): Erratum[] {
  let text = draft.original;
  let growth = 0;
  return wholeWords(draft).map((change) => {
    const replace = draft.original.slice(change.start, change.end);
    let start = change.start + growth;
    const places = placesOf(replace, text);
    const match = places.indexOf(start) + 1;
    const erratum = { ...name, kind: "scan" as const, reason: change.reasons.join(" ") };
    const before = text;
    text = editText(text, [{ start, end: start + replace.length, text: change.text }]);
    growth += change.text.length - replace.length;
    if (match > 0) return { ...erratum, replace, with: change.text, ...(places.length > 1 && { match }) };
    // The fragment overlaps an earlier copy of itself, so it is taken from the line's start, which nothing precedes.
    start += replace.length;
    return {
      ...erratum,
      replace: before.slice(0, start),
      with: text.slice(0, start - replace.length + change.text.length),
      match: 1,
    };
  });
}

/** Widens each change to whole words, and to one character at least, so that a person can find it. */
function wholeWords({ original, changes }: Draft): Change[] {
  const groups: { start: number; end: number; members: Change[] }[] = [];
  for (const change of changes) {
    let { start, end } = change;
    while (WORD_CHARACTER.test(original[start - 1] ?? "")) start--;
    while (WORD_CHARACTER.test(original[end] ?? "")) end++;
    if (original.slice(start, end).trim().length < 2)
      [start, end] = [Math.max(0, start - 1), Math.min(original.length, end + 1)];
    const last = groups.at(-1);
    if (last && start < last.end)
      Object.assign(last, { end: Math.max(end, last.end), members: [...last.members, change] });
    else groups.push({ start, end, members: [change] });
  }
  return groups.map(({ start, end, members }) => ({
    start,
    end,
    text: editText(
      original.slice(start, end),
      members.map((it) => ({ ...it, start: it.start - start, end: it.end - start })),
    ),
    reasons: [...new Set(members.flatMap(({ reasons }) => reasons))],
  }));
}

function placesOf(fragment: string, text: string): number[] {
  const places: number[] = [];
  for (let at = text.indexOf(fragment); at >= 0; at = text.indexOf(fragment, at + fragment.length)) places.push(at);
  return places;
}
