import type { TapeDeck } from "../../chips/tape-deck.ts";
import { standardBlock } from "../../media/spectrum/tap.ts";
import type { TapeBlock } from "../../media/tape/blocks.ts";

/** A loader counts in B between reads of the port that come no further apart than this. */
const SAMPLE_CYCLES = 500;
const SAMPLES_OF_A_LOADER = 4;
const UNHEARD_FRAMES_TO_STOP = 2;

const SILENT_KINDS: readonly TapeBlock["kind"][] = [
  "pause",
  "stop",
  "stopOn48K",
  "groupStart",
  "groupEnd",
  "text",
  "archiveInfo",
  "other",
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
  };
  private readonly deck: TapeDeck;

  constructor(deck: TapeDeck) {
    this.deck = deck;
  }

  insert(blocks: readonly TapeBlock[], firstBlock: number, realTape: boolean): void {
    this.deck.insert([...blocks, ...this.state.saved.map(standardBlock)]);
    this.deck.seek(firstBlock);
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
    this.state.mayRewind = true;
  }

  /** For the ROM's loader: the next block's bytes, or `null` if it must listen to the signal. */
  takeBlock(cycle: number): Uint8Array | null {
    const { deck, state } = this;
    deck.levelAt(cycle);
    if (this.nextSoundingBlock() < 0 && state.mayRewind && state.saved.length > 0) {
      state.mayRewind = false;
      deck.seek(deck.blocks.length - state.saved.length);
    }
    const index = this.nextSoundingBlock();
    const block = deck.blocks[index];
    if (state.realTape || block?.kind !== "standard") return null;
    deck.seek(index + 1);
    return block.data;
  }

  /** The ROM takes seconds over each block, so the recording grows no faster than a real tape does. */
  record(data: Uint8Array, cycle: number): void {
    this.state.saved = [...this.state.saved, data];
    this.deck.stop(cycle);
    const tape = this.deck.saveState();
    this.deck.restoreState({ ...tape, blocks: [...tape.blocks, standardBlock(data)] });
  }

  /** A block's first run of pulses is its pilot tone. Once that has gone by, the block can no longer be loaded. */
  private nextSoundingBlock(): number {
    const { blocks, position } = this.deck.saveState();
    for (let index = position.block + (position.run > 0 ? 1 : 0); index < blocks.length; index++) {
      if (!SILENT_KINDS.includes(blocks[index].kind)) return index;
    }
    return -1;
  }
}
