import { asSentence, counted, wordList } from "../intake/wording.ts";

/** One thing that was so: "the variable t was" + "9" + "(not 10)". */
export interface Finding {
  lead: string;
  item: string;
  aside?: string;
  /** Another item under the same lead came after this one, and was not there with it. */
  isPassing?: boolean;
}

export function isSameFact(left: Finding, right: Finding): boolean {
  return left.lead === right.lead && left.item === right.item;
}

/** Neighbours that are alike by `key`. */
function runsOf(findings: readonly Finding[], key: "lead" | "item"): Finding[][] {
  const runs: Finding[][] = [];
  for (const finding of findings) {
    if (runs.at(-1)?.[0][key] !== finding[key]) runs.push([]);
    runs.at(-1)?.push(finding);
  }
  return runs;
}

function clauseOf(findings: readonly Finding[]): string {
  const items = runsOf(findings, "item").map((same) => {
    const asides = [...new Set(same.flatMap(({ aside }) => aside ?? []))];
    return asides.length > 0 ? `${same[0].item} (${wordList(asides, "and")})` : same[0].item;
  });
  return `${findings[0].lead} ${findings[0].isPassing ? items.join(", then ") : wordList(items, "and")}`;
}

/** `untold` counts the findings that were left out. */
export function sentenceOf(findings: readonly Finding[], when: string, untold = 0): string {
  const clauses = runsOf(findings, "lead")
    .map(clauseOf)
    .map((clause, index, all) =>
      all[index - 1]?.startsWith("the variable ") ? clause.replace(/^the variable /, "") : clause,
    );
  const pause = clauses.length > 1 ? "," : "";
  const others = untold > 0 ? `, and ${counted(untold, "other check")} held` : "";
  return asSentence(`${wordList(clauses, "and")}${when && `${pause} ${when}`}${others}`);
}
