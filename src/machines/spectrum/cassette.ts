import type { TapeDeck } from "../../chips/tape-deck.ts";
import { romBlockAt } from "../../media/spectrum/rom-blocks.ts";
import { standardBlock } from "../../media/spectrum/tap.ts";
import type { TapeBlock } from "../../media/tape/blocks.ts";
import { nextPlayed, positionAfter, positionAt } from "../../media/tape/play-order.ts";
import type { TapePosition } from "../../media/tape/pulse-reader.ts";

/** A loader counts in B between reads of the port that come no further apart than this. */
const SAMPLE_CYCLES = 500;
const SAMPLES_OF_A_LOADER = 4;
const UNHEARD_FRAMES_TO_STOP = 2;

const SOUNDING_KINDS: readonly TapeBlock["kind"][] = [
  "standard",
  "turbo",
  "tone",
  "pulses",
  "pureData",
  "direct",
  "generalized",
];

/** The recorder and the person who works it: the tape runs only while a loader listens. */
export class Cassette {
  readonly state = {
    realTape: false,
    lastSampleCycle: 0,
    lastCount: 0,
    samplesInRow: 0,
    unheardFrames: 0,
    /** What the machine has saved, each from its flag to its parity. These also lie at the end of the tape. */
    saved: [] as readonly Uint8Array[],
    /** Whether the tape command that is running may still wind back to them. */
    mayRewind: false,
    /** Whether it may still wind back to the start, for a file that it knows the name of. */
    mayRestart: false,
  };
  private readonly deck: TapeDeck;

  constructor(deck: TapeDeck) {
    this.deck = deck;
  }

  insert(blocks: readonly TapeBlock[], firstBlock: number, realTape: boolean): void {
    this.deck.insert([...blocks, ...this.state.saved.map(standardBlock)]);
    this.deck.seek(positionAt(blocks, firstBlock));
    this.state.realTape = realTape;
  }

  /** Hears of each read of the EAR socket, to tell a loader from a scan of the keyboard. */
  noticeRead(cycle: number, registerB: number): void {
    const { state } = this;
    const step = (registerB - state.lastCount) & 0xff;
    const isSample = cycle - state.lastSampleCycle <= SAMPLE_CYCLES && (step === 1 || step === 0xff);
    state.samplesInRow = isSample ? state.samplesInRow + 1 : 0;
    state.lastSampleCycle = cycle;
    state.lastCount = registerB;
    if (state.samplesInRow < SAMPLES_OF_A_LOADER) return;
    state.unheardFrames = 0;
    this.deck.play(cycle);
  }

  /** The ROM's loader waits for a second without reading, so the caller says whether that is running. */
  endFrame(cycle: number, romIsLoading: boolean): void {
    if (!this.deck.playing) return;
    this.deck.levelAt(cycle);
    if (!romIsLoading && ++this.state.unheardFrames > UNHEARD_FRAMES_TO_STOP) this.deck.stop(cycle);
  }

  startCommand(): void {
    this.state.mayRewind = this.state.mayRestart = true;
  }

  /** For the ROM's loader: the next block's bytes, or `null` if it must listen to the signal. */
  takeBlock(cycle: number, wantsNamedFile: boolean): Uint8Array | null {
    const { deck, state } = this;
    deck.levelAt(cycle);
    if (!this.nextSounding() && state.mayRewind && state.saved.length > 0) {
      state.mayRewind = false;
      deck.seek(deck.blocks.length - state.saved.length);
    }
    if (!this.nextSounding() && state.mayRestart && wantsNamedFile) {
      state.mayRestart = false;
      deck.seek(0);
    }
    const position = this.nextSounding();
    const found = position && !state.realTape && romBlockAt(deck.blocks, position.block);
    if (!found) return null;
    deck.seek(positionAfter(deck.blocks, { ...position, block: found.index }));
    return found.data;
  }

  /** The ROM takes seconds over each block, so the recording grows no faster than a real tape does. */
  record(data: Uint8Array, cycle: number): void {
    this.state.saved = [...this.state.saved, data];
    this.deck.stop(cycle);
    const tape = this.deck.saveState();
    this.deck.restoreState({ ...tape, blocks: [...tape.blocks, standardBlock(data)] });
  }

  /** A block's first run of pulses is its pilot tone. Once that has gone by, the block can no longer be loaded. */
  private nextSounding(): TapePosition | null {
    const { blocks, position } = this.deck.saveState();
    const from = position.run > 0 ? positionAfter(blocks, position) : position;
    return nextPlayed(blocks, from, ({ kind }) => SOUNDING_KINDS.includes(kind));
  }
}
