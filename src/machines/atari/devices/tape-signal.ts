/** A tape as the level that the recorder puts on the serial line. Times are milliseconds from the tape's start. */
import type { CassetteBlock } from "../../../media/atari/cassette.ts";

const BITS_PER_BYTE = 10;
const STOP_BIT = 0x200;

function soundMs(block: CassetteBlock): number {
  if (block.kind === "data") return (block.bytes.length * BITS_PER_BYTE * 1000) / block.baud;
  return block.lengths.reduce((sum, tenths) => sum + tenths / 10, 0);
}

/** The first index from 0 to `count` at which `test` holds, given that it holds from there on. */
function firstWhere(count: number, test: (index: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export class TapeSignal {
  readonly blocks: readonly CassetteBlock[];
  /** Where each block's gap begins, and last the end of the tape. */
  readonly starts = [0];
  /** Falls and rises by turns, from the mark level. They are worked out when first needed. */
  private edges: number[] | undefined;
  /** How many edges lay before the last time asked about. A loader asks many times between two. */
  private passed = 0;

  constructor(blocks: readonly CassetteBlock[]) {
    this.blocks = blocks;
    for (const [index, block] of blocks.entries()) this.starts.push(this.starts[index] + block.gapMs + soundMs(block));
  }

  /** The first block that has not begun to sound by `time`. */
  blockAfter(time: number): number {
    return firstWhere(this.blocks.length, (index) => this.starts[index] + this.blocks[index].gapMs >= time);
  }

  levelAt(time: number): number {
    const edges = this.allEdges();
    const { passed } = this;
    const isCurrent = (passed === 0 || edges[passed - 1] <= time) && (passed === edges.length || edges[passed] > time);
    if (!isCurrent) this.passed = firstWhere(edges.length, (index) => edges[index] > time);
    return 1 - (this.passed & 1);
  }

  nextFall(time: number): number {
    const edges = this.allEdges();
    const next = firstWhere(edges.length, (index) => edges[index] >= time);
    return edges[next + (next & 1)] ?? Infinity;
  }

  private allEdges(): number[] {
    this.edges ??= this.blocks.flatMap((block, index) => edgesOf(block, this.starts[index] + block.gapMs));
    return this.edges;
  }
}

function edgesOf(block: CassetteBlock, start: number): number[] {
  const edges: number[] = [];
  let time = start;
  const hold = (level: number, milliseconds: number): void => {
    if (level === (edges.length & 1)) edges.push(time);
    time += milliseconds;
  };
  if (block.kind === "signal") {
    for (const [index, tenths] of block.lengths.entries()) hold(index & 1, tenths / 10);
  } else {
    for (const byte of block.bytes) {
      for (let bit = 0; bit < BITS_PER_BYTE; bit++) hold((((byte << 1) | STOP_BIT) >> bit) & 1, 1000 / block.baud);
    }
  }
  hold(1, 0);
  return edges;
}
