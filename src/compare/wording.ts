import { counted, wordList } from "../intake/wording.ts";
import type { Comparison, Renumbering } from "./comparison.ts";

export function describeRenumbering({ a, b, lines }: Renumbering): string {
  if (lines === 1) return `Renumbered: line ${a.first} of A is ${b.first} of B.`;
  return `Renumbered: lines ${a.first} to ${a.last} of A are ${b.first} to ${b.last} of B.`;
}

export function summaryOf({ a, differences, renumbered }: Comparison): string {
  if (differences.length === 0)
    return `The programs are the same${renumbered.length > 0 ? " but for their numbering" : ""}: ${counted(a.lines, "line")}.`;
  const tally = Object.entries({ changed: "changed", removed: "only in A", added: "only in B" }).flatMap(
    ([kind, words]) => {
      const count = differences.filter((difference) => difference.kind === kind).length;
      return count > 0 ? `${count} ${words}` : [];
    },
  );
  const doubtful = differences.filter(({ isDoubtful }) => isDoubtful).length;
  const doubts = doubtful > 0 ? ` In ${doubtful} of them, all that differs lies where the reader had doubts.` : "";
  const verb = differences.length === 1 ? "differs" : "differ";
  return `${counted(differences.length, "line")} ${verb}: ${wordList(tally, "and")}.${doubts}`;
}
