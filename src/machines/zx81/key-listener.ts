/**
 * Works the keyboard. The ZX81 has no key buffer, and forgets a key pressed while it is busy, so a typed key goes down
 * only when something is there to take it, and stays down until it has been taken.
 */

import { SYSTEM } from "../../media/zx81/system-variables.ts";
import { type Chord, idleTypist, Typist } from "../common/typist.ts";
import { EDIT } from "../sinclair/keyboard.ts";
import type { BasicWatch } from "./basic-watch.ts";
import type { Board } from "./board.ts";
import { pressesFor } from "./keyboard.ts";
import { codesOfText, nextEntry } from "./typed-text.ts";

/** The ROM takes a key at the second scan that finds it. */
const SCANS_TO_TAKE = 2;
/** A program that polls may read a key several times, as in `IF INKEY$="5"` and then `IF INKEY$="8"`. */
const TAP_FRAMES = 8;
const REST_FRAMES = 3;
const BREAK_FRAMES = 250;
/** Machine code that has run for this many frames is taken to be reading the keyboard itself. */
const MACHINE_CODE_FRAMES = 50;
const STOP: Chord = ["SHIFT", "A"];

export class KeyListener extends Typist<Board, BasicWatch> {
  readonly state = {
    ...idleTypist(),
    /** Character codes, of which those before `next` have been turned into chords. */
    text: [] as readonly number[],
    next: 0,
    /** Until it is taken, the chord that is held is also the first of those that wait. */
    taken: false,
    scans: 0,
    /** Since the last chord went down or came up. */
    frames: 0,
    /** Whether a poll has found no key, as a program may insist on before it accepts one. */
    sawNoKey: false,
    /** The places in the program whose INKEY$ has seen the key that is down. */
    seenAt: [] as readonly number[],
    /** Whether a key, held by hand or for BREAK, has gone down since the last scan. */
    fresh: false,
    /** From the editor's taking a key until it is idle again or runs the line. */
    editorBusy: false,
    breakFrames: 0,
  };

  override get typing(): boolean {
    return this.hasKeys || this.state.held !== null || this.state.editorBusy;
  }

  private get hasKeys(): boolean {
    return this.state.waiting.length > 0 || this.state.next < this.state.text.length;
  }

  override setKey(name: string, down: boolean): void {
    if (down && !this.state.byHand.includes(name)) this.state.fresh = true;
    super.setKey(name, down);
  }

  type(text: string): void {
    const { state } = this;
    state.text = [...state.text.slice(state.next), ...codesOfText(text)];
    state.next = 0;
  }

  override cancel(): void {
    Object.assign(this.state, { text: [], next: 0, waiting: [], editorBusy: false });
    this.release();
  }

  /** Holds BREAK until the program stops. */
  pressBreak(): void {
    if (!this.watch.state.executing) return;
    this.cancel();
    Object.assign(this.state, { breakFrames: BREAK_FRAMES, fresh: true });
    this.pressKeys();
  }

  /** The display routine is about to scan the keyboard. */
  beforeScan(): void {
    const { waitingIn } = this.watch.state;
    if (waitingIn) this.offerKey(waitingIn);
    this.state.fresh = false;
  }

  private offerKey(reader: "input" | "command" | "pause"): void {
    const { state } = this;
    if (state.breakFrames > 0) {
      if (reader === "input") {
        // INPUT does not heed BREAK. EDIT empties the line, quotes and all, and STOP then ends the program.
        state.waiting = [EDIT, STOP, ["ENTER"]];
      }
      if (reader !== "pause") this.endBreak();
    }
    if ((!state.held && this.press(reader !== "pause")) || state.fresh) {
      // As if no key had been down for the five frames that the ROM's debouncing asks for.
      this.board.poke(SYSTEM.DB_ST, 0);
      this.board.pokeWord(SYSTEM.LAST_K, 0xffff);
    }
    state.scans++;
  }

  editorTookKey(): void {
    this.state.editorBusy = this.state.held !== null;
    this.waitEnded();
    this.release();
  }

  /** The editor waits again, or has handed its line over to be run. */
  editorFinished(): void {
    this.state.editorBusy = false;
    if (this.state.held) this.release();
  }

  /** A wait for a key is over. The key stays down a little, for the INKEY$ that so often follows a PAUSE. */
  waitEnded(): void {
    if (this.state.scans >= SCANS_TO_TAKE) this.markTaken();
  }

  /** The program looks at the keyboard: at the keys themselves, or at what the last scan left in LAST_K. */
  polled(sees: "keys" | "lastScan"): void {
    const { state } = this;
    const place = this.board.peekWord(SYSTEM.CH_ADD);
    // The loop has come round, and each INKEY$ in it is to see the key once.
    if (state.seenAt.includes(place)) this.release();
    if (!state.held && this.hasKeys && state.frames >= REST_FRAMES) {
      if (state.sawNoKey) this.press(false);
      else state.sawNoKey = true;
    }
    if (sees === "keys" || state.frames >= SCANS_TO_TAKE) this.markTaken();
    if (sees === "keys" && state.held) state.seenAt = [...state.seenAt, place];
  }

  endFrame(): void {
    const { state } = this;
    const basic = this.watch.state;
    if (basic.machineCodeFrames === MACHINE_CODE_FRAMES) this.polled("lastScan");
    else if (basic.machineCodeFrames !== null) basic.machineCodeFrames++;
    if (state.frames < TAP_FRAMES) state.frames++;
    else if (state.taken) this.release();
    if (state.breakFrames > 0 && --state.breakFrames === 0) this.endBreak();
  }

  endBreak(): void {
    this.state.breakFrames = 0;
    this.pressKeys();
  }

  private press(forEditor: boolean): boolean {
    const { state } = this;
    while (state.waiting.length === 0 && state.next < state.text.length) {
      const { code, length } = forEditor
        ? nextEntry(state.text, state.next, this.board)
        : { code: state.text[state.next], length: 1 };
      state.next += length;
      if (code !== null) state.waiting = pressesFor(code) ?? [];
    }
    if (state.waiting.length === 0) return false;
    Object.assign(state, { held: state.waiting[0], scans: 0, frames: 0 });
    this.pressKeys();
    return true;
  }

  private markTaken(): void {
    const { state } = this;
    if (!state.held || state.taken) return;
    state.waiting = state.waiting.slice(1);
    state.taken = true;
    state.frames = 0;
  }

  private release(): void {
    Object.assign(this.state, { held: null, taken: false, scans: 0, frames: 0, sawNoKey: false, seenAt: [] });
    this.pressKeys();
  }

  /** A typed chord hides the keys held by hand, as the ROM would refuse the two together. */
  protected holdKeys(names: readonly string[]): void {
    const { held, breakFrames } = this.state;
    this.board.keys.hold(breakFrames > 0 ? ["SPACE"] : (held ?? names));
  }
}
