import type { Hardware } from "./hardware.ts";

/** A procedure that ends with a yes or a no. */
export type Attempt = Generator<void, boolean, void>;

/** The longest that any cassette plays: a tape that loops for ever must not hold the loader for ever. */
const LONGEST_TAPE_SECONDS = 3600;

/** Returns false if patience runs out first. Time in which the tape plays does not count against it. */
export function* waitUntil(board: Hardware, patienceSeconds: number, isDone: () => boolean): Attempt {
  const frameCycles = board.cyclesPerSecond / board.framesPerSecond;
  const end = board.cycles + (patienceSeconds + LONGEST_TAPE_SECONDS) * board.cyclesPerSecond;
  let patience = patienceSeconds * board.cyclesPerSecond;
  while (!isDone()) {
    if (patience < frameCycles / 2 || board.cycles > end) return false;
    const before = board.cycles;
    yield;
    if (!board.deck.playing) patience -= board.cycles - before;
  }
  return true;
}
