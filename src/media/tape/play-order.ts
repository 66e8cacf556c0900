/** The order in which a tape's blocks play, where its jumps, loops, calls and menus make that another than their own. */

import type { TapeBlock } from "./blocks.ts";
import { PulseReader, startOfBlock, type TapePosition } from "./pulse-reader.ts";

/** A tape can loop for ever through blocks that make no sound. */
const MOST_STEPS = 1 << 17;

/** The place of the first block from `from` on, in playing order, that is `wanted`; `null` if none comes. */
export function nextPlayed(
  blocks: readonly TapeBlock[],
  from: TapePosition,
  wanted: (block: TapeBlock, index: number) => boolean,
): TapePosition | null {
  const reader = new PulseReader(blocks, { ...from });
  for (let steps = 0; !reader.ended && steps < MOST_STEPS; steps++) {
    const { block } = reader.position;
    if (wanted(blocks[block], block)) return reader.position;
    reader.skipBlock();
  }
  return null;
}

/** The start of the block that plays after the one at `position`. */
export function positionAfter(blocks: readonly TapeBlock[], position: TapePosition): TapePosition {
  const reader = new PulseReader(blocks, { ...position });
  if (!reader.ended) reader.skipBlock();
  return reader.position;
}

/** Of the blocks at which files start, the index of the one that plays first. */
export function firstPlayedOf(blocks: readonly TapeBlock[], starts: readonly number[]): number {
  const isStart = new Set(starts);
  const position = nextPlayed(blocks, startOfBlock(0), (_, index) => isStart.has(index));
  return position ? starts.indexOf(position.block) : 0;
}

/** Where to stand to play `block`, inside whatever loop or call the tape would have reached it by. */
export function positionAt(blocks: readonly TapeBlock[], block: number): TapePosition {
  return nextPlayed(blocks, startOfBlock(0), (_, index) => index === block) ?? startOfBlock(block);
}

/** `blocks` with some replaced; `null` if that would move the blocks that jumps, calls and menus count on. */
export function spliceBlocks(
  blocks: readonly TapeBlock[],
  start: number,
  end: number,
  replacement: readonly TapeBlock[],
): TapeBlock[] | null {
  const countsBlocks = ({ kind }: TapeBlock): boolean => kind === "jump" || kind === "call" || kind === "select";
  const movesBlocks = replacement.length !== end - start && end < blocks.length;
  return movesBlocks && blocks.some(countsBlocks) ? null : blocks.toSpliced(start, end - start, ...replacement);
}
