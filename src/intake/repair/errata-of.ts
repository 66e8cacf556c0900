import type { Erratum } from "../../exhibits/erratum.ts";
import { editText } from "../text/traced.ts";
import { type Draft, wholeWords } from "./draft.ts";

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

function placesOf(fragment: string, text: string): number[] {
  const places: number[] = [];
  for (let at = text.indexOf(fragment); at >= 0; at = text.indexOf(fragment, at + fragment.length)) places.push(at);
  return places;
}
