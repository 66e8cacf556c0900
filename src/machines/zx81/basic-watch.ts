import { SYSTEM } from "../../media/zx81/system-variables.ts";
import type { BasicStatus } from "../machine.ts";
import type { Board } from "./board.ts";
import { glyphOf } from "./glyphs.ts";
import { INPUT_MODE } from "./models.ts";

/** From this many frames up, PAUSE waits for ever. */
const ENDLESS_PAUSE = 0x8000;
/** A typed key waits for a shorter PAUSE to end, so that it is not lost to one. */
const LONG_PAUSE = 500;
const DIGIT_ZERO = 0x1c;

/** By report code, 0 to F. */
const REPORTS = [
  "finished",
  "NEXT without FOR",
  "undefined variable",
  "subscript out of range",
  "out of memory",
  "no more room on the screen",
  "arithmetic overflow",
  "RETURN without GOSUB",
  "INPUT used as a command",
  "STOP statement",
  "invalid argument to a function",
  "integer out of range",
  "not a valid numerical expression",
  "BREAK, or STOP in INPUT",
  "an unassigned report",
  "empty program name",
];
const NOT_ERRORS = [0x0, 0x9, 0xd];

/** Follows what BASIC is doing, from the places in the ROM that it passes. */
export class BasicWatch {
  readonly state = {
    /** From the start of a command until its report. */
    executing: false,
    waitingIn: null as "input" | "command" | "pause" | null,
    endlessPause: false,
    line: null as number | null,
    /** The code of the last report, until the next command. */
    report: null as number | null,
    /** Since USR was called, if no line has started since. */
    machineCodeFrames: null as number | null,
  };
  private readonly board: Board;

  constructor(board: Board) {
    this.board = board;
  }

  get atPrompt(): boolean {
    return this.state.waitingIn === "command";
  }

  /** Returns whether to pause. */
  enterLine(): boolean {
    const line = this.board.peekWord(SYSTEM.PPC);
    Object.assign(this.state, { executing: true, machineCodeFrames: null, line });
    return this.board.traps.enterLine(line);
  }

  waitInEditor(): void {
    const executing = this.inInput();
    Object.assign(this.state, { executing, waitingIn: executing ? "input" : "command", machineCodeFrames: null });
  }

  startPause(): void {
    const frames = this.board.cpu.hl;
    this.state.waitingIn = frames >= LONG_PAUSE ? "pause" : null;
    this.state.endlessPause = frames >= ENDLESS_PAUSE;
  }

  endWait(): void {
    this.state.waitingIn = null;
  }

  startCommand(): void {
    Object.assign(this.state, { executing: true, report: null, line: this.inInput() ? this.state.line : null });
  }

  endCommand(): void {
    Object.assign(this.state, { executing: false, report: (this.board.peek(SYSTEM.ERR_NR) + 1) & 0xff });
  }

  startMachineCode(): void {
    this.state.machineCodeFrames = 0;
  }

  status(typing: boolean): BasicStatus {
    const { executing, waitingIn, endlessPause, line, report } = this.state;
    const blocked = !typing && (waitingIn === "input" || (waitingIn === "pause" && endlessPause));
    if (executing) return { state: blocked ? "input" : "running", line, report: null };
    if (report === null) return { state: "stopped", line, report: null };
    const meaning = REPORTS[report] ?? "a report raised by machine code";
    return {
      state: NOT_ERRORS.includes(report) ? "stopped" : "error",
      line,
      report: `${glyphOf((DIGIT_ZERO + report) & 0xff)}/${line ?? 0}`,
      explanation: line === null ? meaning : `${meaning} at line ${line}`,
    };
  }

  private inInput(): boolean {
    return (this.board.peek(SYSTEM.FLAGX) & INPUT_MODE) !== 0;
  }
}
