import { type Edit, editText } from "../text/traced.ts";

/** A change to a line, placed in the line as it came. */
export interface Change extends Edit {
  reasons: readonly string[];
}

/** A line under repair: as it came, the changes so far, and what they make of it. */
export interface Draft {
  original: string;
  changes: readonly Change[];
  text: string;
}

const WORD_CHARACTER = /[\p{L}\d$%]/u;

export function draftOf(original: string): Draft {
  return { original, changes: [], text: original };
}

/** `edit` is placed in the draft's present text. Changes that it touches are merged with it. */
export function revise(draft: Draft, edit: Edit, reason: string): Draft {
  const before: Change[] = [];
  const after: Change[] = [];
  const reasons: string[] = [];
  let { start, end } = edit;
  let growthBefore = 0;
  let growth = 0;
  for (const change of draft.changes) {
    const changeStart = change.start + growth;
    const changeEnd = changeStart + change.text.length;
    if (changeStart > edit.end) {
      after.push(change);
      continue;
    }
    growth += change.text.length - (change.end - change.start);
    if (changeEnd < edit.start) {
      before.push(change);
      growthBefore = growth;
    } else {
      reasons.push(...change.reasons);
      start = Math.min(start, changeStart);
      end = Math.max(end, changeEnd);
    }
  }
  const merged: Change = {
    start: start - growthBefore,
    end: end - growth,
    text: draft.text.slice(start, edit.start) + edit.text + draft.text.slice(edit.end, end),
    reasons: [...new Set([...reasons, reason])],
  };
  return { original: draft.original, changes: [...before, merged, ...after], text: editText(draft.text, [edit]) };
}

/** Makes to `draft` the changes of `later`, which started from its present text. */
export function followedBy(draft: Draft, later: Draft): Draft {
  return later.changes.reduceRight((result, change) => revise(result, change, change.reasons.join(" ")), draft);
}

/** Widens each change to whole words, and to one character at least, so that a person can find it. */
export function wholeWords({ original, changes }: Draft): Change[] {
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
