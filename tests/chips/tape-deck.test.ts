import { describe, expect, it } from "vitest";
import { TapeDeck } from "../../src/chips/tape-deck.ts";
import type { TapeBlock } from "../../src/media/tape/blocks.ts";

const TONE: TapeBlock = { kind: "tone", pulse: 1000, count: 4 };

/** At twice the tape's clock, so each pulse of the tone is 2000 cycles. */
function playing(blocks: TapeBlock[]) {
  const deck = new TapeDeck(7_000_000);
  deck.insert(blocks);
  deck.play(100);
  return deck;
}

describe("the tape deck", () => {
  it("keeps its place while it is stopped", () => {
    const deck = playing([TONE]);
    const edges: number[] = [];
    deck.onEdge = (cycle) => edges.push(cycle);
    deck.stop(2600);
    deck.play(12_600);
    deck.levelAt(1e6);
    expect(edges).toEqual([100, 2100, 14_100, 16_100]);
    expect([deck.playing, deck.ended]).toEqual([false, true]);
  });

  it("halts at a stop block until it is played again", () => {
    const deck = playing([TONE, { kind: "stop" }, TONE]);
    expect([deck.levelAt(1e6), deck.playing, deck.blockIndex]).toEqual([false, false, 2]);
    deck.play(2e6);
    expect([deck.levelAt(2e6 + 1999), deck.levelAt(2e6 + 2000)]).toEqual([true, false]);
  });

  it("goes on from a saved state", () => {
    const deck = playing([TONE]);
    deck.levelAt(3000);
    const state = deck.saveState();
    deck.levelAt(1e6);
    deck.restoreState(state);
    expect([deck.levelAt(4099), deck.levelAt(4100)]).toEqual([false, true]);
  });

  it("keeps time on a tape that loops for ever in silence", () => {
    const deck = playing([{ kind: "groupEnd" }, { kind: "jump", distance: -1 }]);
    expect([deck.levelAt(100_000), deck.playing]).toEqual([false, true]);
  });
});
