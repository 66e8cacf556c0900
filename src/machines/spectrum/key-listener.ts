import { type Chord, cannotType, idleTypist, type KeyReader, Typist } from "../common/typist.ts";
import { CURSOR_DOWN, EDIT } from "../sinclair/keyboard.ts";
import { FLAGS, FLAGX } from "./addresses.ts";
import type { BasicWatch } from "./basic-watch.ts";
import type { Board } from "./board.ts";
import { BREAK, keywordsOf, pressesFor, SYMBOL } from "./keyboard.ts";
import { editorContext, nextKeys } from "./typed-text.ts";

/** Machine code gives no sign of taking a key, so keys go down and up for as long as a quick typist's. */
const MACHINE_CODE_FRAMES = 5;
/** Machine code that never reads the keyboard, yet runs for this long, is taken to be waiting on LAST_K. */
const SILENT_CODE_FRAMES = 250;
/** A key that BASIC has looked at is let go after this long with no further look, before it would repeat. */
const POLLED_FRAMES = 25;
/** BASIC looks for BREAK only between statements, and the longest BEEP lasts ten seconds. */
const BREAK_FRAMES = 550;
const FREE_SLOT = 0x80;
const SLOT_CODES = new Map([
  ["ENTER", 0x0d],
  ["SPACE", 0x20],
  [SYMBOL, 0x0e],
]);

type Reader = "rom" | "pause" | "basic" | "machineCode";

/** The code under which KSTATE holds a chord's main key. */
function slotCodeOf(chord: Chord): number {
  const key = chord[chord.length - 1];
  return SLOT_CODES.get(key) ?? key.charCodeAt(0);
}

/** Types by watching whoever reads the keyboard, so that no key is lost. */
export class KeyListener extends Typist<Board, BasicWatch> implements KeyReader {
  readonly state = {
    ...idleTypist(),
    /** Typed text that has not been turned into chords yet, since its keys depend on the cursor that it meets. */
    text: "",
    /** Who the last typed key was pressed for. */
    reader: "rom" as Reader,
    /** The places in the program that have looked at the keyboard since a key last went down or up. */
    pollers: [] as readonly number[],
    /** Whether one of them has come round again. */
    looped: false,
    /** Since the last of those events. */
    quietFrames: 0,
    /** How many frames in a row have ended in machine code, while there was something to type. */
    framesInRam: 0,
    breakFramesLeft: 0,
  };

  private readonly keywords = keywordsOf(this.board.model);

  override get typing(): boolean {
    return this.state.busy || this.state.text !== "";
  }

  get keysPending(): boolean {
    return this.typing || this.state.breakFramesLeft > 0;
  }

  type(text: string): void {
    const missing = [...text].find((character) => !pressesFor(character));
    if (missing) cannotType("Spectrum", missing);
    if (!this.typing) this.restartWatch();
    this.state.text += text;
  }

  press(chords: readonly Chord[]): void {
    this.restartWatch();
    this.queue(chords);
  }

  override cancel(): void {
    this.state.text = "";
    super.cancel();
  }

  pressBreak(): void {
    this.cancel();
    this.state.breakFramesLeft = BREAK_FRAMES;
    this.holdBreak();
  }

  /**
   * BASIC is about to look at the keyboard. A typed key stays down for one pass of the program's loop, so that each
   * INKEY$ in it sees the key once.
   */
  noticePoll(): void {
    const { state } = this;
    const { system } = this.board;
    if (!this.typing || !system.has("FLAGS", FLAGS.running)) return;
    const place = system.get("CH_ADD");
    if (state.pollers.includes(place)) state.looped = true;
    else state.pollers = [...state.pollers, place];
    state.quietFrames = 0;
    if (state.looped && state.held && this.romHolds(state.held)) {
      this.moveOn();
      state.pollers = [place];
    }
  }

  endFrame(): void {
    const { state } = this;
    if (state.breakFramesLeft > 0) this.holdBreak();
    if (!this.typing) return;
    state.quietFrames++;
    state.framesInRam = this.board.isInMachineCode ? state.framesInRam + 1 : 0;
    if (state.text !== "" && state.waiting.length === 0 && !state.held && this.currentReader()) {
      const inEditor = this.watch.isWaitingForKey() && (this.watch.isEditing || this.watch.isInInput);
      const context = this.watch.isInScreenEditor ? "spelled" : inEditor ? editorContext(this.board) : "text";
      const { chords, rest } = nextKeys(state.text, context, this.keywords);
      this.queue(chords);
      state.text = rest;
    }
    this.moveOn();
  }

  hasTaken(chord: Chord): boolean {
    const { reader, looped, pollers, quietFrames } = this.state;
    if (reader === "machineCode") return quietFrames >= MACHINE_CODE_FRAMES;
    if (reader === "rom") return this.romHolds(chord);
    if (this.watch.isWaitingForKey() || this.watch.isInEndlessPause()) return true;
    return looped || ((reader === "pause" || pollers.length > 0) && quietFrames >= POLLED_FRAMES);
  }

  isReadyFor(next: Chord | null): boolean {
    const { watch } = this;
    if (next === null) return watch.isWaitingForKey() || !(watch.isEditing || watch.isInInput);
    const reader = this.currentReader();
    if (reader === null || reader === "machineCode") return reader !== null;
    return !this.romHolds(next) && this.board.system.keySlots().some((slot) => slot & FREE_SLOT);
  }

  private moveOn(): void {
    const { state } = this;
    if (!this.advance(this)) return;
    if (state.held) state.reader = this.currentReader() ?? "rom";
    this.restartWatch();
  }

  /** Who would take a key now, if anyone. */
  private currentReader(): Reader | null {
    const { watch, state } = this;
    if (watch.isWaitingForKey()) return "rom";
    if (watch.isInEndlessPause()) return "pause";
    if (watch.state.phase !== "running" || watch.isInInput) return null;
    // A loop that has since ended must not be given the key that is meant for a later INPUT.
    if (state.looped && state.quietFrames <= 1) return "basic";
    const isScanning = this.board.cycles - this.board.latches.lastScanFromRam < this.board.model.timing.frameCycles;
    const isListening = isScanning || state.framesInRam >= SILENT_CODE_FRAMES;
    return isListening && state.quietFrames >= MACHINE_CODE_FRAMES ? "machineCode" : null;
  }

  private romHolds(chord: Chord): boolean {
    return this.board.system.keySlots().includes(slotCodeOf(chord));
  }

  private restartWatch(): void {
    Object.assign(this.state, { pollers: [], looped: false, quietFrames: 0 });
  }

  /** INPUT ignores BREAK. It stops at STOP, once EDIT has cleared its line; and INPUT LINE stops at cursor down. */
  private holdBreak(): void {
    const { watch, state } = this;
    state.breakFramesLeft = watch.state.phase === "running" && !watch.isInInput ? state.breakFramesLeft - 1 : 0;
    if (watch.isInInput) {
      const isLine = this.board.system.has("FLAGX", FLAGX.inputLine);
      this.queue(isLine ? [CURSOR_DOWN] : [EDIT, [SYMBOL, "A"], ["ENTER"]]);
    }
    this.pressKeys();
  }

  protected holdKeys(names: readonly string[]): void {
    this.board.keys.hold(this.state.breakFramesLeft > 0 ? [...names, ...BREAK] : names);
  }
}
