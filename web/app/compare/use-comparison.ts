import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { SideName } from "../../../src/compare/compare.ts";
import type { Doubt } from "../../../src/intake/picture/reading.ts";
import { messageOf } from "../../player/failures.ts";
import type { ComparedInput, SideBySide } from "../../player/worker/comparer.ts";
import { atDesk } from "../desk.ts";
import { runnableInput } from "../editor/listing-input.ts";
import { reportProblem, tell, warn } from "../notices.tsx";
import { type FollowedProof, followEdits } from "../proof/follow-edits.ts";
import { PROOF_VERSION } from "../proof/proof.ts";
import { changeListing, listings, titleOf } from "../store/library.ts";
import type { StoredListing } from "../store/records.ts";

export type Compared = Record<SideName, StoredListing>;
type Outcome = { of: Compared } & ({ found: SideBySide } | { problem: string });

/** What a change replaced, and the text that it left. */
interface Step {
  before: StoredListing;
  text: string;
}

export interface Comparing {
  /** The latest, which may be of the texts as they were a moment ago. */
  outcome?: Outcome;
  take(at: number, into: SideName): void;
  /** Absent while there is nothing to undo. */
  undo?(): void;
}

/** For each pair of listings, so that Undo outlasts Swap and a visit to the workbench. */
const stepsByPair = signal<Readonly<Record<string, readonly Step[]>>>({});

export function proofOf({ proof, text }: StoredListing): FollowedProof | undefined {
  return proof?.version === PROOF_VERSION ? followEdits(proof, text) : undefined;
}

async function inputOf(listing: StoredListing): Promise<ComparedInput> {
  const { text } = listing;
  const doubts = new Map<string, Doubt[]>();
  for (const { from, to, reason, alternatives, page, box } of proofOf(listing)?.doubts ?? []) {
    const start = text.slice(0, from).lastIndexOf("\n") + 1;
    const [row] = text.slice(start).split("\n", 1);
    doubts.set(row, [
      ...(doubts.get(row) ?? []),
      { start: from - start, end: to - start, reason, alternatives, page, box },
    ]);
  }
  return { input: await runnableInput(listing), doubts };
}

function isAsStored({ id, text }: Pick<StoredListing, "id" | "text">): boolean {
  return listings.find(id)?.text === text;
}

export function useComparison({ a, b }: Compared): Comparing {
  const [outcome, setOutcome] = useState<Outcome>();
  const pair = [a.id, b.id].sort().join();
  const changeSteps = (change: (steps: readonly Step[]) => Step[]): void => {
    stepsByPair.value = { ...stepsByPair.value, [pair]: change(stepsByPair.value[pair] ?? []) };
  };
  useEffect(() => {
    let isCurrent = true;
    void Promise.all([a, b].map(inputOf))
      .then(async ([inA, inB]) => ({ found: await atDesk((desk) => desk.compare(inA, inB)) }))
      .catch((error) => ({ problem: messageOf(error) }))
      .then((result) => isCurrent && setOutcome({ of: { a, b }, ...result }));
    return () => {
      isCurrent = false;
    };
  }, [a, b]);

  const take = async (at: number, into: SideName, of: Compared): Promise<void> => {
    const [inA, inB] = await Promise.all([of.a, of.b].map(inputOf));
    const { text, notation, isRelisted } = await atDesk((desk) => desk.takeLine(inA, inB, at, into));
    // A second click, or another tab, has changed the rows that this one was aimed at.
    if (!isAsStored(of.a) || !isAsStored(of.b)) return;
    const before = of[into];
    changeListing(before.id, { text, notation, isEdited: true });
    changeSteps((earlier) => [...earlier, { before, text }]);
    if (isRelisted)
      tell(`${titleOf(before)} is now in the ${notation} notation, since its own cannot write that line.`);
  };
  const last = stepsByPair.value[pair]?.at(-1);
  const undo = ({ before: { id, text, notation, isEdited }, text: left }: Step): void => {
    if (isAsStored({ id, text: left })) changeListing(id, { text, notation, isEdited });
    else warn("That is not undone, since it would also undo later edits of the listing.");
    changeSteps((steps) => steps.slice(0, -1));
  };
  return {
    outcome,
    take: (at, into) => void (outcome && take(at, into, outcome.of).catch(reportProblem)),
    undo: last && (() => undo(last)),
  };
}
