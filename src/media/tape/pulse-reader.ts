import type { TapeBlock, TapeSymbol } from "./blocks.ts";
import { runsOf, type SymbolRun, symbolAt } from "./symbol-runs.ts";

/** Plain data: the place of the next pulse, and the level of the last. */
export interface TapePosition {
  block: number;
  run: number;
  symbol: number;
  pulse: number;
  high: boolean;
  loopStart: number;
  loopsLeft: number;
  /** The call block being served, or -1. */
  caller: number;
  callsMade: number;
}

export function startOfBlock(block: number): TapePosition {
  return { block, run: 0, symbol: 0, pulse: 0, high: false, loopStart: 0, loopsLeft: 0, caller: -1, callsMade: 0 };
}

/**
 * Gives a tape's pulses one at a time, following its loops and jumps. Every step lasts at least a tick, even one that
 * makes no signal, so no tape can hold a caller in a loop that takes no tape time.
 */
export class PulseReader {
  readonly blocks: readonly TapeBlock[];
  position: TapePosition;
  private readonly runs: SymbolRun[][] = [];

  constructor(blocks: readonly TapeBlock[], position = startOfBlock(0)) {
    this.blocks = blocks;
    this.position = position;
  }

  get ended(): boolean {
    return this.position.block >= this.blocks.length;
  }

  /** The next pulse's length in ticks, with its level in `position.high`; 0 at a stop block and at the end. */
  next(): number {
    if (this.ended) return 0;
    const position = this.position;
    const block = this.blocks[position.block];
    this.runs[position.block] ??= runsOf(block);
    const runs = this.runs[position.block];
    if (position.run >= runs.length) {
      position.run = 0;
      position.block = this.successor(block);
      return block.kind === "stop" || block.kind === "stopOn48K" ? 0 : 1;
    }
    const run = runs[position.run];
    const ticks = position.symbol < run.count ? this.nextPulseOf(symbolAt(run, position.symbol)) : 0;
    if (position.symbol >= run.count) {
      position.symbol = 0;
      position.run++;
    }
    return Math.max(1, ticks);
  }

  /** Moves to the start of the block that plays next. */
  skipBlock(): void {
    const block = this.successor(this.blocks[this.position.block]);
    Object.assign(this.position, { block, run: 0, symbol: 0, pulse: 0 });
  }

  private nextPulseOf(symbol: TapeSymbol | undefined): number {
    const position = this.position;
    if (!symbol || symbol.pulses.length === 0) {
      position.symbol++;
      return 0;
    }
    if (position.pulse > 0 || symbol.start === "edge") position.high = !position.high;
    else if (symbol.start !== "same") position.high = symbol.start === "high";
    const ticks = symbol.pulses[position.pulse++];
    if (position.pulse === symbol.pulses.length) {
      position.pulse = 0;
      position.symbol++;
    }
    return ticks;
  }

  private successor(block: TapeBlock): number {
    const position = this.position;
    const following = position.block + 1;
    switch (block.kind) {
      case "jump":
        return Math.max(0, position.block + block.distance);
      case "select":
        return Math.max(0, position.block + (block.choices.at(0)?.distance ?? 1));
      case "loopStart":
        position.loopStart = following;
        position.loopsLeft = block.count;
        return following;
      case "loopEnd":
        return --position.loopsLeft > 0 ? position.loopStart : following;
      case "call":
        position.caller = position.block;
        position.callsMade = 0;
        return this.nextCalled();
      case "return":
        return position.caller < 0 ? following : this.nextCalled();
      default:
        return following;
    }
  }

  private nextCalled(): number {
    const { caller } = this.position;
    const call = this.blocks[caller];
    if (call.kind === "call" && this.position.callsMade < call.distances.length) {
      return Math.max(0, caller + call.distances[this.position.callsMade++]);
    }
    this.position.caller = -1;
    return caller + 1;
  }
}
