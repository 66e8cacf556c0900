import { TypeinError } from "../../errors.ts";
import { advanceTypist, type Chord, type KeyListener, newTypist, queueChords, type Typist } from "../common/typist.ts";
import type { BasicWatch } from "./basic-watch.ts";
import type { Board } from "./board.ts";
import { keyNumber } from "./key-matrix.ts";
import { cpcKeyboard } from "./keyboard.ts";

/** In scans: long enough for a BASIC loop round INKEY to notice, and well short of the firmware's repeat delay. */
const LONG_PRESS = 10;
/** Enough for software that scans the keyboard by itself. */
const LONG_RELEASE = 4;
/** A program that has asked for a key's state within this many frames may never take a key from the buffer. */
const POLLING_FRAMES = 50;
const NO_KEY = -1;

export interface CpcTypistState {
  queue: Typist;
  /** The number of the key last pressed, and how often it has been scanned since it moved. */
  key: number;
  scans: number;
  /** Whether the firmware saw it go down. Machine code may have taken the keyboard over. */
  noticed: boolean;
  /** Whether the queue holds the two presses of ESC that stop a program: one alone only pauses it. */
  breaking: boolean;
}

/** Presses keys in the matrix, each as soon as the firmware has taken the one before. */
export class CpcTypist implements KeyListener {
  readonly state: CpcTypistState = { queue: newTypist(), key: NO_KEY, scans: 0, noticed: false, breaking: false };
  private readonly board: Board;
  private readonly watch: BasicWatch;

  constructor(board: Board, watch: BasicWatch) {
    this.board = board;
    this.watch = watch;
  }

  get busy(): boolean {
    return this.state.queue.busy;
  }

  type(text: string): void {
    const chords = Array.from(text.replaceAll("\r\n", "\n"), (character) => {
      const chord = cpcKeyboard.chordFor(character);
      if (!chord) throw new TypeinError("usage", `the CPC's keyboard cannot type ${JSON.stringify(character)}`);
      return chord;
    });
    queueChords(this.state.queue, chords);
  }

  cancel(): void {
    Object.assign(this.state, { queue: newTypist(), scans: 0, breaking: false });
    this.board.keys.setTyped([]);
  }

  pressBreak(): void {
    this.cancel();
    if (this.watch.state.phase !== "running") return;
    // The tape routines scan no other key, so the release of the last one cannot be waited for.
    this.state.key = NO_KEY;
    this.state.breaking = true;
    queueChords(this.state.queue, [["ESC"], ["ESC"]]);
  }

  endFrame(): void {
    const { state } = this;
    const { queue } = state;
    const { keys } = this.board;
    if (state.key !== NO_KEY && state.scans < LONG_PRESS) state.scans += (keys.state.scanned >> (state.key >> 3)) & 1;
    keys.state.scanned = 0;
    if (state.breaking && (queue.waiting[0]?.[0] !== "ESC" || this.watch.state.phase !== "running")) {
      // The first ESC is enough at an INPUT.
      queue.waiting = queue.waiting.filter(([key]) => key !== "ESC");
      state.breaking = false;
    }
    if (!advanceTypist(queue, this)) return;
    const held = (queue.held ?? []).map(keyNumber);
    keys.setTyped(held);
    state.key = held.at(-1) ?? state.key;
    state.scans = 0;
    state.noticed = this.firmwareHoldsKey;
  }

  hasTaken(): boolean {
    const { scans } = this.state;
    return scans >= LONG_PRESS || (scans > 0 && this.firmwareHoldsKey && !this.polling);
  }

  isReadyFor(next: Chord | null): boolean {
    const { memory, model } = this.board;
    const { phase, waiting } = this.watch.state;
    const { key, scans, noticed } = this.state;
    if (key === NO_KEY) return true;
    if (!noticed || this.firmwareHoldsKey) return scans >= LONG_RELEASE;
    // A second ESC must not overtake the firmware's answer to the first.
    if (next?.[0] === "ESC") return waiting || scans >= LONG_PRESS;
    if (this.polling) return true;
    return memory.ram[model.variables.keysBuffered] === 0 && (phase === "running" || waiting);
  }

  private get polling(): boolean {
    const { framesSincePoll, waiting } = this.watch.state;
    return framesSincePoll < POLLING_FRAMES && !waiting;
  }

  private get firmwareHoldsKey(): boolean {
    const { memory, model } = this.board;
    const { key } = this.state;
    return ((memory.ram[model.variables.keysDown + (key >> 3)] >> (key & 7)) & 1) !== 0;
  }
}
