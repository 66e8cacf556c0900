import { type Chord, cannotType, idleTypist, type KeyReader, Typist } from "../common/typist.ts";
import type { BasicWatch } from "./basic-watch.ts";
import type { Board } from "./board.ts";
import { cpcKeyboard, KEY_NUMBERS } from "./keyboard.ts";

/** In scans: long enough for a BASIC loop round INKEY to notice, and well short of the firmware's repeat delay. */
const LONG_PRESS = 10;
/** Enough for software that scans the keyboard by itself. */
const LONG_RELEASE = 4;
/** A program that has asked for a key's state within this many frames may never take a key from the buffer. */
const POLLING_FRAMES = 50;
const NO_KEY = -1;

/** Presses keys in the matrix, each as soon as the firmware has taken the one before. */
export class KeyListener extends Typist<Board, BasicWatch> implements KeyReader {
  readonly state = {
    ...idleTypist(),
    /** The number of the key last pressed, and how often it has been scanned since it moved. */
    key: NO_KEY,
    scans: 0,
    /** Whether the firmware saw it go down. Machine code may have taken the keyboard over. */
    noticed: false,
    /** Whether the queue holds the two presses of ESC that stop a program: one alone only pauses it. */
    breaking: false,
  };

  type(text: string): void {
    const characters = [...text.replaceAll("\r\n", "\n")];
    this.queue(characters.map((character) => cpcKeyboard.chordFor(character) ?? cannotType("CPC", character)));
  }

  override cancel(): void {
    Object.assign(this.state, { scans: 0, breaking: false });
    super.cancel();
  }

  pressBreak(): void {
    this.cancel();
    if (this.watch.state.phase !== "running") return;
    // The tape routines scan no other key, so the release of the last one cannot be waited for.
    this.state.key = NO_KEY;
    this.state.breaking = true;
    this.queue([["ESC"], ["ESC"]]);
  }

  endFrame(): void {
    const { state } = this;
    const { wiring } = this.board;
    this.watch.state.framesSincePoll++;
    if (state.key !== NO_KEY && state.scans < LONG_PRESS) state.scans += (wiring.scanned >> (state.key >> 3)) & 1;
    wiring.scanned = 0;
    if (state.breaking && (state.waiting[0]?.[0] !== "ESC" || this.watch.state.phase !== "running")) {
      // The first ESC is enough at an INPUT.
      state.waiting = state.waiting.filter(([key]) => key !== "ESC");
      state.breaking = false;
    }
    if (!this.advance(this)) return;
    if (state.held) state.key = KEY_NUMBERS.indexOf(state.held[state.held.length - 1]);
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

  protected holdKeys(names: readonly string[]): void {
    this.board.keys.hold(names);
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
