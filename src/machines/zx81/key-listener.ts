/**
 * Works the keyboard. The ZX81 has no key buffer, and forgets a key pressed while it is busy, so a typed key goes down
 * only when something is there to take it, and stays down until it has been taken.
 */
import { SYSTEM } from "../../media/zx81/system-variables.ts";
import type { Chord } from "../common/typist.ts";
import type { Board } from "./board.ts";
import { EDIT, fillMatrix, pressesFor } from "./keyboard.ts";
import { codesOfText, nextEntry } from "./typed-text.ts";

/** The ROM takes a key at the second scan that finds it. */
const SCANS_TO_TAKE = 2;
/** A program that polls may read a key several times, as in `IF INKEY$="5"` and then `IF INKEY$="8"`. */
const TAP_FRAMES = 8;
const REST_FRAMES = 3;
const BREAK_FRAMES = 250;
const STOP: Chord = ["SHIFT", "A"];

export interface TypistState {
  /** Keys held by hand. */
  held: string[];
  /** Character codes, of which those before `next` have been turned into `chords`. */
  text: readonly number[];
  next: number;
  chords: Chord[];
  /** The typed chord that is down. It is the first of `chords` until it is `taken`. */
  down: Chord | null;
  taken: boolean;
  scans: number;
  /** Since the last chord went down or came up. */
  frames: number;
  /** Whether a poll has found no key, as a program may insist on before it accepts one. */
  sawNoKey: boolean;
  /** The places in the program whose INKEY$ has seen the key that is down. */
  seenAt: readonly number[];
  /** Whether a key, held by hand or for BREAK, has gone down since the last scan. */
  fresh: boolean;
  /** From the editor's taking a key until it is idle again or runs the line. */
  editorBusy: boolean;
  breakFrames: number;
}

export class Typist {
  private readonly board: Board;
  private state: TypistState = {
    held: [],
    text: [],
    next: 0,
    chords: [],
    down: null,
    taken: false,
    scans: 0,
    frames: 0,
    sawNoKey: false,
    seenAt: [],
    fresh: false,
    editorBusy: false,
    breakFrames: 0,
  };

  constructor(board: Board) {
    this.board = board;
  }

  get typing(): boolean {
    return this.hasKeys || this.state.down !== null || this.state.editorBusy;
  }

  private get hasKeys(): boolean {
    return this.state.chords.length > 0 || this.state.next < this.state.text.length;
  }

  setKey(name: string, down: boolean): void {
    if (down && !this.state.held.includes(name)) this.state.fresh = true;
    this.state.held = [...this.state.held.filter((held) => held !== name), ...(down ? [name] : [])];
    this.updateMatrix();
  }

  type(text: string): void {
    const state = this.state;
    state.text = [...state.text.slice(state.next), ...codesOfText(text)];
    state.next = 0;
  }

  cancel(): void {
    Object.assign(this.state, { text: [], next: 0, chords: [], editorBusy: false });
    this.release();
  }

  /** Holds BREAK until the program stops. */
  pressBreak(): void {
    this.cancel();
    Object.assign(this.state, { breakFrames: BREAK_FRAMES, fresh: true });
    this.updateMatrix();
  }

  /** The display routine is about to scan the keyboard, while the editor or a long PAUSE waits for a key. */
  offerKey(reader: "input" | "command" | "pause"): void {
    const state = this.state;
    if (state.breakFrames > 0) {
      if (reader === "input") {
        // INPUT does not heed BREAK. EDIT empties the line, quotes and all, and STOP then ends the program.
        state.chords = [EDIT, STOP, ["ENTER"]];
      }
      if (reader !== "pause") this.endBreak();
    }
    if ((!state.down && this.press(reader !== "pause")) || state.fresh) {
      // As if no key had been down for the five frames that the ROM's debouncing asks for.
      this.board.write(SYSTEM.DB_ST, 0);
      this.board.writeWord(SYSTEM.LAST_K, 0xffff);
    }
    state.scans++;
  }

  scanned(): void {
    this.state.fresh = false;
  }

  editorTookKey(): void {
    this.state.editorBusy = this.state.down !== null;
    this.waitEnded();
    this.release();
  }

  /** The editor waits again, or has handed its line over to be run. */
  editorFinished(): void {
    this.state.editorBusy = false;
    if (this.state.down) this.release();
  }

  /** A wait for a key is over. The key stays down a little, for the INKEY$ that so often follows a PAUSE. */
  waitEnded(): void {
    if (this.state.scans >= SCANS_TO_TAKE) this.markTaken();
  }

  /** The program looks at the keyboard: at the keys themselves, or at what the last scan left in LAST_K. */
  polled(sees: "keys" | "lastScan"): void {
    const state = this.state;
    const place = this.board.readWord(SYSTEM.CH_ADD);
    // The loop has come round, and each INKEY$ in it is to see the key once.
    if (state.seenAt.includes(place)) this.release();
    if (!state.down && this.hasKeys && state.frames >= REST_FRAMES) {
      if (state.sawNoKey) this.press(false);
      else state.sawNoKey = true;
    }
    if (sees === "keys" || state.frames >= SCANS_TO_TAKE) this.markTaken();
    if (sees === "keys" && state.down) state.seenAt = [...state.seenAt, place];
  }

  endFrame(): void {
    const state = this.state;
    if (state.frames < TAP_FRAMES) state.frames++;
    else if (state.taken) this.release();
    if (state.breakFrames > 0 && --state.breakFrames === 0) this.endBreak();
  }

  endBreak(): void {
    this.state.breakFrames = 0;
    this.updateMatrix();
  }

  saveState(): TypistState {
    return { ...this.state, chords: [...this.state.chords] };
  }

  restoreState(state: TypistState): void {
    this.state = { ...state, chords: [...state.chords] };
    this.updateMatrix();
  }

  private press(forEditor: boolean): boolean {
    const state = this.state;
    while (state.chords.length === 0 && state.next < state.text.length) {
      const { code, length } = forEditor
        ? nextEntry(state.text, state.next, this.board)
        : { code: state.text[state.next], length: 1 };
      state.next += length;
      if (code !== null) state.chords = [...(pressesFor(code) ?? [])];
    }
    if (state.chords.length === 0) return false;
    Object.assign(state, { down: state.chords[0], scans: 0, frames: 0 });
    this.updateMatrix();
    return true;
  }

  private markTaken(): void {
    const state = this.state;
    if (!state.down || state.taken) return;
    state.chords.shift();
    state.taken = true;
    state.frames = 0;
  }

  private release(): void {
    Object.assign(this.state, { down: null, taken: false, scans: 0, frames: 0, sawNoKey: false, seenAt: [] });
    this.updateMatrix();
  }

  /** A typed chord hides the keys held by hand, as the ROM would refuse the two together. */
  private updateMatrix(): void {
    const { held, down, breakFrames } = this.state;
    fillMatrix(this.board.keys, breakFrames > 0 ? ["SPACE"] : (down ?? held));
  }
}
