import { FRAME_CYCLES } from "../../chips/spectrum-ula.ts";
import { TypeinError } from "../../errors.ts";
import { advanceTypist, type Chord, type KeyListener, newTypist, queueChords, type Typist } from "../common/typist.ts";
import { FLAGS, FLAGX } from "./addresses.ts";
import type { BasicMonitor } from "./basic-watch.ts";
import type { Board } from "./board.ts";
import { BREAK, CURSOR_DOWN, EDIT, MATRIX, pressesFor, SYMBOL } from "./keyboard.ts";
import { ROM_SIZE } from "./models.ts";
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

export interface KeyDriverState {
  userKeys: string[];
  /** Typed text that has not been turned into chords yet, since its keys depend on the cursor that it meets. */
  text: string;
  typist: Typist;
  /** Who the typist's last key was pressed for. */
  reader: "rom" | "pause" | "basic" | "machineCode";
  /** The places in the program that have looked at the keyboard since a key last went down or up. */
  pollers: number[];
  /** Whether one of them has come round again. */
  looped: boolean;
  /** Since the last of those events. */
  quietFrames: number;
  /** How many frames in a row have ended in machine code, while there was something to type. */
  framesInRam: number;
  breakFramesLeft: number;
}

/** The code under which KSTATE holds a chord's main key. */
function slotCodeOf(chord: Chord): number {
  const key = chord[chord.length - 1];
  return SLOT_CODES.get(key) ?? key.charCodeAt(0);
}

/** Works the keyboard: holds the user's keys, and types by watching whoever reads it, so that no key is lost. */
export class KeyDriver implements KeyListener {
  state: KeyDriverState = {
    userKeys: [],
    text: "",
    typist: newTypist(),
    reader: "rom",
    pollers: [],
    looped: false,
    quietFrames: 0,
    framesInRam: 0,
    breakFramesLeft: 0,
  };
  private readonly board: Board;
  private readonly basic: BasicMonitor;

  constructor(board: Board, basic: BasicMonitor) {
    this.board = board;
    this.basic = basic;
  }

  get typing(): boolean {
    return this.state.typist.busy || this.state.text !== "";
  }

  get keysPending(): boolean {
    return this.typing || this.state.breakFramesLeft > 0;
  }

  setKey(name: string, down: boolean): void {
    if (!MATRIX.flat().includes(name)) throw new TypeinError("usage", `the Spectrum has no key "${name}"`);
    const others = this.state.userKeys.filter((key) => key !== name);
    this.state.userKeys = down ? [...others, name] : others;
    this.pressKeys();
  }

  type(text: string): void {
    const missing = [...text].find((character) => !pressesFor(character));
    if (missing) throw new TypeinError("usage", `the Spectrum's keyboard has no ${JSON.stringify(missing)}`);
    if (!this.typing) this.restartWatch();
    this.state.text += text;
  }

  cancelTyping(): void {
    this.state.text = "";
    this.state.typist = newTypist();
    this.pressKeys();
  }

  pressBreak(): void {
    this.cancelTyping();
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
    else state.pollers.push(place);
    state.quietFrames = 0;
    if (state.looped && state.typist.held && this.romHolds(state.typist.held)) {
      this.advance();
      state.pollers = [place];
    }
  }

  endFrame(): void {
    const { state } = this;
    if (state.breakFramesLeft > 0) this.holdBreak();
    if (!this.typing) return;
    state.quietFrames++;
    state.framesInRam = this.board.cpu.pc >= ROM_SIZE ? state.framesInRam + 1 : 0;
    const { typist } = state;
    if (state.text !== "" && typist.waiting.length === 0 && !typist.held && this.currentReader()) {
      const inEditor = this.basic.isWaitingForKey() && (this.basic.isEditing || this.basic.isInInput);
      const { chords, rest } = nextKeys(state.text, inEditor ? editorContext(this.board) : "text");
      queueChords(typist, chords);
      state.text = rest;
    }
    this.advance();
  }

  hasTaken(chord: Chord): boolean {
    const { reader, looped, pollers, quietFrames } = this.state;
    if (reader === "machineCode") return quietFrames >= MACHINE_CODE_FRAMES;
    if (reader === "rom") return this.romHolds(chord);
    if (this.basic.isWaitingForKey() || this.basic.isInEndlessPause()) return true;
    return looped || ((reader === "pause" || pollers.length > 0) && quietFrames >= POLLED_FRAMES);
  }

  isReadyFor(next: Chord | null): boolean {
    const { basic } = this;
    if (next === null) return basic.isWaitingForKey() || !(basic.isEditing || basic.isInInput);
    const reader = this.currentReader();
    if (reader === null || reader === "machineCode") return reader !== null;
    return !this.romHolds(next) && this.board.system.keySlots().some((slot) => slot & FREE_SLOT);
  }

  private advance(): void {
    const { state } = this;
    if (!advanceTypist(state.typist, this)) return;
    if (state.typist.held) state.reader = this.currentReader() ?? "rom";
    this.restartWatch();
    this.pressKeys();
  }

  /** Who would take a key now, if anyone. */
  private currentReader(): KeyDriverState["reader"] | null {
    const { basic, state } = this;
    if (basic.isWaitingForKey()) return "rom";
    if (basic.isInEndlessPause()) return "pause";
    if (basic.progress.phase !== "running" || basic.isInInput) return null;
    // A loop that has since ended must not be given the key that is meant for a later INPUT.
    if (state.looped && state.quietFrames <= 1) return "basic";
    const isScanning = this.board.cycles - this.board.latches.lastScanFromRam < FRAME_CYCLES;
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
    const { basic, state } = this;
    state.breakFramesLeft = basic.progress.phase === "running" && !basic.isInInput ? state.breakFramesLeft - 1 : 0;
    if (basic.isInInput) {
      const isLine = this.board.system.has("FLAGX", FLAGX.inputLine);
      queueChords(state.typist, isLine ? [CURSOR_DOWN] : [EDIT, [SYMBOL, "A"], ["ENTER"]]);
    }
    this.pressKeys();
  }

  private pressKeys(): void {
    const { userKeys, typist, breakFramesLeft } = this.state;
    this.board.holdKeys([...userKeys, ...(typist.held ?? []), ...(breakFramesLeft > 0 ? BREAK : [])]);
  }
}
