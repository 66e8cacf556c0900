import { type TapeBlock, TICKS_PER_SECOND } from "../media/tape/blocks.ts";
import { PulseReader, startOfBlock, type TapePosition } from "../media/tape/pulse-reader.ts";

export interface TapeDeckState {
  /** Shared with the deck, which never changes them. */
  blocks: readonly TapeBlock[];
  position: TapePosition;
  playing: boolean;
  /** While playing, the cycle at which the current pulse ends; otherwise the cycles left of it. */
  pulseEnd: number;
}

/** Plays a tape against a machine's clock, catching up only when it is asked. Cycles count from power-on. */
export class TapeDeck {
  /** Hears each change of level as the deck catches up, for the sound of loading. */
  onEdge: ((cycle: number, high: boolean) => void) | null = null;
  private readonly cyclesPerTick: number;
  private reader = new PulseReader([]);
  private running = false;
  private pulseEnd = 0;

  constructor(cyclesPerSecond: number) {
    this.cyclesPerTick = cyclesPerSecond / TICKS_PER_SECOND;
  }

  get blocks(): readonly TapeBlock[] {
    return this.reader.blocks;
  }

  /** This and the next two are as of the last cycle that the deck was given. */
  get playing(): boolean {
    return this.running;
  }

  get ended(): boolean {
    return this.reader.ended;
  }

  get blockIndex(): number {
    return this.reader.position.block;
  }

  /** Leaves the deck stopped at the start. */
  insert(blocks: readonly TapeBlock[]): void {
    this.reader = new PulseReader(blocks);
    this.seek(0);
  }

  /** Leaves the deck stopped at the start of a block. A position also keeps its place in a loop or a call. */
  seek(place: number | TapePosition): void {
    this.reader.position = typeof place === "number" ? startOfBlock(place) : { ...place, high: false };
    this.running = false;
    this.pulseEnd = 0;
  }

  /** Plays until `stop`, a stop block or the end of the tape. */
  play(cycle: number): void {
    this.levelAt(cycle);
    if (this.running || this.ended) return;
    this.running = true;
    this.pulseEnd += cycle;
  }

  stop(cycle: number): void {
    this.levelAt(cycle);
    if (!this.running) return;
    this.running = false;
    this.pulseEnd -= cycle;
  }

  /** Catches up to `cycle`, and says whether the signal is then high. */
  levelAt(cycle: number): boolean {
    const { position } = this.reader;
    while (this.running && this.pulseEnd <= cycle) {
      const wasHigh = position.high;
      const ticks = this.reader.next();
      if (position.high !== wasHigh) this.onEdge?.(this.pulseEnd, position.high);
      this.running = ticks > 0;
      this.pulseEnd = this.running ? this.pulseEnd + ticks * this.cyclesPerTick : 0;
    }
    return position.high;
  }

  saveState(): TapeDeckState {
    const { blocks, position } = this.reader;
    return { blocks, position: { ...position }, playing: this.running, pulseEnd: this.pulseEnd };
  }

  restoreState(state: TapeDeckState): void {
    this.reader = new PulseReader(state.blocks, { ...state.position });
    this.running = state.playing;
    this.pulseEnd = state.pulseEnd;
  }
}
