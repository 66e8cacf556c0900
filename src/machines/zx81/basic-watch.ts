import { SYSTEM } from "../../media/zx81/system-variables.ts";
import type { Board } from "./board.ts";
import type { Typist } from "./key-listener.ts";
import { INPUT_MODE, TRAPS } from "./models.ts";

/** From this many frames up, PAUSE waits for ever. */
const ENDLESS_PAUSE = 0x8000;
/** A typed key waits for a shorter PAUSE to end, so that it is not lost to one. */
const LONG_PAUSE = 500;
/** Machine code that has run for this many frames is taken to be reading the keyboard itself. */
const MACHINE_CODE_FRAMES = 50;

export interface BasicWatcherState {
  /** From the start of a command until its report. */
  executing: boolean;
  waitingIn: "input" | "command" | "pause" | null;
  endlessPause: boolean;
  line: number | null;
  /** The code of the last report, until the next command. */
  report: number | null;
  /** Since USR was called, if no line has started since. */
  machineCodeFrames: number | null;
}

/** Follows what BASIC is doing from the traps that it passes, and tells the typist when a key is wanted. */
export class BasicWatcher {
  state: BasicWatcherState = {
    executing: false,
    waitingIn: null,
    endlessPause: false,
    line: null,
    report: null,
    machineCodeFrames: null,
  };
  private readonly board: Board;
  private readonly typist: Typist;

  constructor(board: Board, typist: Typist) {
    this.board = board;
    this.typist = typist;
  }

  get blockedForKey(): boolean {
    const { waitingIn, endlessPause } = this.state;
    return (waitingIn === "input" || (waitingIn === "pause" && endlessPause)) && !this.typist.typing;
  }

  get atPrompt(): boolean {
    return this.state.waitingIn === "command" && !this.typist.typing;
  }

  /** Returns the number of the line that is about to run. */
  enterLine(): number {
    const { state } = this;
    state.executing = true;
    state.machineCodeFrames = null;
    state.line = this.board.readWord(SYSTEM.PPC);
    return state.line;
  }

  pass(trap: number): void {
    const { board, state, typist } = this;
    switch (trap) {
      case TRAPS.keyboardScan.address:
        if (state.waitingIn) typist.offerKey(state.waitingIn);
        typist.scanned();
        break;
      case TRAPS.editorWaits.address:
        state.executing = this.inInput();
        state.waitingIn = state.executing ? "input" : "command";
        state.machineCodeFrames = null;
        typist.editorFinished();
        break;
      case TRAPS.editorTakesKey.address:
        state.waitingIn = null;
        typist.editorTookKey();
        break;
      case TRAPS.command.address:
        Object.assign(state, { executing: true, report: null, line: this.inInput() ? state.line : null });
        typist.editorFinished();
        break;
      case TRAPS.reportPrinted.address:
        Object.assign(state, { executing: false, report: (board.read(SYSTEM.ERR_NR) + 1) & 0xff });
        typist.endBreak();
        break;
      case TRAPS.pauseStarts.address:
        state.waitingIn = board.cpu.hl >= LONG_PAUSE ? "pause" : null;
        state.endlessPause = board.cpu.hl >= ENDLESS_PAUSE;
        break;
      case TRAPS.pauseEnds.address:
        state.waitingIn = null;
        typist.waitEnded();
        break;
      case TRAPS.inkey.address:
        typist.polled("keys");
        break;
      case TRAPS.peek.address:
        if (board.cpu.bc === SYSTEM.LAST_K || board.cpu.bc === SYSTEM.LAST_K + 1) typist.polled("lastScan");
        break;
      case TRAPS.usr.address:
        state.machineCodeFrames = 0;
        break;
    }
  }

  endFrame(): void {
    const { state } = this;
    if (state.machineCodeFrames === MACHINE_CODE_FRAMES) this.typist.polled("lastScan");
    else if (state.machineCodeFrames !== null) state.machineCodeFrames++;
    this.typist.endFrame();
  }

  private inInput(): boolean {
    return (this.board.read(SYSTEM.FLAGX) & INPUT_MODE) !== 0;
  }
}
