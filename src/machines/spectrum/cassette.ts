import { CYCLES_PER_SECOND } from "../../chips/spectrum-ula.ts";
import { TapeDeck, type TapeDeckState } from "../../chips/tape-deck.ts";
import { standardBlock } from "../../media/spectrum/tap.ts";
import type { TapeBlock } from "../../media/tape/blocks.ts";

/** A loader counts in B between reads of the port that come no further apart than this. */
const SAMPLE_CYCLES = 500;
const SAMPLES_OF_A_LOADER = 4;
const UNHEARD_FRAMES_TO_STOP = 2;
/** A program that saves for ever must not fill the host's memory: a C90 holds fewer blocks than this. */
const MAX_SAVED_BLOCKS = 2000;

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

interface Controls {
  realTape: boolean;
  lastSampleCycle: number;
  lastCount: number;
  samplesInRow: number;
  unheardFrames: number;
  /** What the machine has saved, each from its flag to its parity. These also lie at the end of the tape. */
  saved: readonly Uint8Array[];
  /** Whether the tape command that is running may still wind back to them. */
  mayRewind: boolean;
}

export interface CassetteState {
  deck: TapeDeckState;
  controls: Controls;
}

/** The recorder and the person who works it: the tape runs only while a loader listens. */
export class Cassette {
  readonly deck = new TapeDeck(CYCLES_PER_SECOND);
  private controls: Controls = {
    realTape: false,
    lastSampleCycle: 0,
    lastCount: 0,
    samplesInRow: 0,
    unheardFrames: 0,
    saved: [],
    mayRewind: false,
  };

  get savedBlocks(): readonly Uint8Array[] {
    return this.controls.saved;
  }

  insert(blocks: readonly TapeBlock[], firstBlock: number, realTape: boolean): void {
    this.deck.insert([...blocks, ...this.controls.saved.map(standardBlock)]);
    this.deck.seek(firstBlock);
    this.controls.realTape = realTape;
  }

  /** Hears of each read of the EAR socket, to tell a loader from a scan of the keyboard. */
  noticeRead(cycle: number, registerB: number): void {
    const { controls } = this;
    const step = (registerB - controls.lastCount) & 0xff;
    const isSample = cycle - controls.lastSampleCycle <= SAMPLE_CYCLES && (step === 1 || step === 0xff);
    controls.samplesInRow = isSample ? controls.samplesInRow + 1 : 0;
    controls.lastSampleCycle = cycle;
    controls.lastCount = registerB;
    if (controls.samplesInRow < SAMPLES_OF_A_LOADER) return;
    controls.unheardFrames = 0;
    this.deck.play(cycle);
  }

  /** The ROM's loader waits for a second without reading, so the caller says whether that is running. */
  endFrame(cycle: number, romIsLoading: boolean): void {
    if (!this.deck.playing) return;
    this.deck.levelAt(cycle);
    if (!romIsLoading && ++this.controls.unheardFrames > UNHEARD_FRAMES_TO_STOP) this.deck.stop(cycle);
  }

  startCommand(): void {
    this.controls.mayRewind = true;
  }

  /** For the ROM's loader: the next block's bytes, or `null` if it must listen to the signal. */
  takeBlock(cycle: number): Uint8Array | null {
    const { deck, controls } = this;
    deck.levelAt(cycle);
    if (this.nextSoundingBlock() < 0 && controls.mayRewind && controls.saved.length > 0) {
      controls.mayRewind = false;
      deck.seek(deck.blocks.length - controls.saved.length);
    }
    const index = this.nextSoundingBlock();
    const block = deck.blocks[index];
    if (controls.realTape || block?.kind !== "standard") return null;
    deck.seek(index + 1);
    return block.data;
  }

  record(data: Uint8Array, cycle: number): void {
    if (this.controls.saved.length >= MAX_SAVED_BLOCKS) return;
    this.controls.saved = [...this.controls.saved, data];
    this.deck.stop(cycle);
    const state = this.deck.saveState();
    this.deck.restoreState({ ...state, blocks: [...state.blocks, standardBlock(data)] });
  }

  saveState(): CassetteState {
    return { deck: this.deck.saveState(), controls: { ...this.controls } };
  }

  restoreState(state: CassetteState): void {
    this.deck.restoreState(state.deck);
    this.controls = { ...state.controls };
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
