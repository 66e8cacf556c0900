import { PROGRAM_ADDRESS } from "../../../tokenizers/locomotive/stored-lines.ts";
import { FLAG } from "../../cpu/z80/state.ts";
import type { Board } from "./board.ts";

/** BASIC's stack starts at &C000, so this is the return address of the outermost call. */
const OUTERMOST_RETURN = 0xbffe;
const LONGEST_DISK_MESSAGE = 160;

export interface BasicWatchState {
  /** `closing` runs from the end of a program or a command until the prompt waits for a key. */
  phase: "running" | "closing" | "prompt";
  /** Whether machine code has taken over from BASIC. */
  machineCode: boolean;
  /** Whether the firmware's last look for a key, in one of its two waiting loops, found none. */
  waiting: boolean;
  /** How the last program or command ended: with an error's number, by a break, or quietly. */
  ending: number | "break" | null;
  lastLine: number | null;
  /** What AMSDOS has printed since the current line or command began. */
  diskMessage: string;
  /** Since a program last asked whether a key was down, as INKEY and JOY do. */
  framesSincePoll: number;
  /** Characters that the firmware is given as it waits, without any key being pressed. */
  command: string;
  /** Whether to pause when a program's first line, or its machine code, is about to run. */
  awaitingStart: boolean;
}

/** Follows what BASIC is doing, from the places in the ROMs that it passes. */
export class BasicWatch {
  readonly state: BasicWatchState = {
    phase: "running",
    machineCode: false,
    waiting: false,
    ending: null,
    lastLine: null,
    diskMessage: "",
    framesSincePoll: 1000,
    command: "",
    awaitingStart: false,
  };
  private readonly board: Board;

  constructor(board: Board) {
    this.board = board;
  }

  /** `null` in direct mode. */
  get currentLine(): number | null {
    const { cpu, memory, model } = this.board;
    const entering = cpu.pc === model.basic.enterLine && memory.romAt(cpu.pc) === "basic";
    const pointer = entering ? cpu.hl : memory.peekWord(model.variables.currentLine);
    const inProgram = pointer > PROGRAM_ADDRESS && pointer < memory.peekWord(model.variables.programEnd);
    return inProgram && !this.state.machineCode ? memory.peekWord(pointer) : null;
  }

  /** Works out the phase of a machine whose past is unknown, such as a snapshot's. */
  resume(): void {
    const { memory, model } = this.board;
    this.startRunning();
    this.state.waiting = false;
    if (memory.peekWord(OUTERMOST_RETURN) === model.basic.afterPromptEditor) this.state.phase = "closing";
  }

  startRunning(): void {
    const { state } = this;
    state.phase = "running";
    state.machineCode = false;
    state.ending = state.lastLine = null;
    state.diskMessage = "";
  }

  startMachineCode(): void {
    this.startRunning();
    this.state.machineCode = true;
  }

  end(ending: BasicWatchState["ending"]): void {
    this.state.ending = ending;
    this.state.lastLine = this.currentLine;
  }

  reachPrompt(): void {
    this.state.phase = "closing";
    this.state.lastLine ??= this.currentLine;
  }

  hearDiskMessage(): void {
    const { state } = this;
    state.diskMessage = (state.diskMessage + String.fromCharCode(this.board.cpu.a)).slice(-LONGEST_DISK_MESSAGE);
  }

  /** Whether this is the start that was awaited. */
  takeStart(): boolean {
    const awaited = this.state.awaitingStart;
    this.state.awaitingStart = false;
    return awaited;
  }

  notePoll(): void {
    this.state.framesSincePoll = 0;
  }

  lookForKey(): void {
    const { state } = this;
    const { cpu } = this.board;
    if (state.phase === "closing") state.phase = "prompt";
    if (state.command !== "" && !(cpu.f & FLAG.carry)) {
      cpu.a = state.command.charCodeAt(0);
      cpu.f |= FLAG.carry;
      state.command = state.command.slice(1);
    }
    state.waiting = !(cpu.f & FLAG.carry);
  }
}
