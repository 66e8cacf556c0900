import { isFault } from "../line-text.ts";
import { isProvided, needsDim, type ProgramFacts, type ProgramLine, spellingOf, type Use } from "../program-facts.ts";
import { Confusions } from "../repair/confusions.ts";
import type { Finding } from "./finding.ts";

/** The cost of one common misreading. */
const NEAR_ENOUGH = 6;
const SETTERS = ["DIM", "READ", "INPUT", "LET"];
const NAMES_GUESSED = 50;

/** One finding for each name that is read and never set, or used and never dimensioned, at its first use. */
export function unprovidedNames(facts: ProgramFacts): Finding[] {
  const findings: Finding[] = [];
  for (const [name, { reads, sets }] of facts.names) {
    // The pieces of a faulty line are a guess, and it may be where the name is set.
    if (isProvided(name, facts) || [...reads, ...sets].some(({ line }) => line.problems.some(isFault) && maySet(line)))
      continue;
    const lacksDim = needsDim(name, facts.dialect);
    // A NEXT with no FOR has a finding of its own.
    const uses = (lacksDim ? [...reads, ...sets] : reads)
      .filter(({ line, piece }) => piece.role !== "next" && !line.problems.some(isFault))
      .filter(
        ({ line, piece }) =>
          !line.problems.some(({ code, start }) => code === "foreign-function" && start === piece.start),
      )
      .sort((a, b) => a.line.lineIndex - b.line.lineIndex || a.piece.start - b.piece.start);
    if (uses.length === 0) continue;
    const shown = spellingOf(uses[0]) + (name.endsWith("()") ? "()" : "");
    const likely = findings.length < NAMES_GUESSED ? likelyName(name, facts) : undefined;
    const hint = likely ? `; did you mean ${spellingOf(likely)}?` : "";
    findings.push({
      ...uses[0],
      severity: "warning",
      code: lacksDim ? "undimensioned-array" : "unset-variable",
      message: `${shown} is ${lacksDim ? "used but no DIM makes it" : isSubscriptedString(uses[0]) ? "used but no DIM or LET makes it" : "read but never set"}${hint}`,
    });
  }
  return findings;
}

function isSubscriptedString({ line, piece }: Use): boolean {
  return piece.name?.endsWith("$") === true && line.text.slice(piece.end).trimStart().startsWith("(");
}

function maySet({ pieces }: ProgramLine): boolean {
  return pieces.some(({ kind, name = "" }) => kind === "keyword" && SETTERS.includes(name));
}

function likelyName(name: string, facts: ProgramFacts): Use | undefined {
  const confusions = new Confusions();
  let best: { use?: Use; cost: number } = { cost: NEAR_ENOUGH };
  for (const [other, { sets }] of facts.names) {
    if (other === name || sets.length === 0 || Math.abs(other.length - name.length) > 1) continue;
    const cost = confusions.distance(name, other);
    if (cost < best.cost) best = { use: sets[0], cost };
  }
  return best.use;
}
