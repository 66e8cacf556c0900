import { PROGRAM_ADDRESS } from "../../../tokenizers/locomotive/stored-lines.ts";
import { FLAG } from "../../cpu/z80/state.ts";
import type { BasicStatus } from "../machine.ts";
import type { Board } from "./board.ts";
import { ONLY_WITH_CARRY } from "./models.ts";
import { FILE_ERROR, reportOf, tidied } from "./probe/reports.ts";

/** BASIC's stack starts at &C000, so this is the return address of the outermost call. */
const OUTERMOST_RETURN = 0xbffe;
const LONGEST_DISK_MESSAGE = 160;

/** How a program or a command ended: with an error's number, by a break, or quietly. */
type Ending = number | "break" | null;

/** Follows what BASIC is doing, from the places in the ROMs that it passes. */
export class BasicWatch {
  readonly state = {
    /** `closing` runs from the end of a program or a command until the prompt waits for a key. */
    phase: "running" as "running" | "closing" | "prompt",
    /** Whether machine code has taken over from BASIC. */
    machineCode: false,
    /** Whether the firmware's last look for a key, in one of its two waiting loops, found none. */
    waiting: false,
    ending: null as Ending,
    lastLine: null as number | null,
    /** What AMSDOS has printed since the current line or command began. */
    diskMessage: "",
    /** Since a program last asked whether a key was down, as INKEY and JOY do. */
    framesSincePoll: 1000,
    /** Characters that the firmware is given as it waits, without any key being pressed. */
    command: "",
  };
  private readonly board: Board;

  constructor(board: Board) {
    this.board = board;
  }

  /** `null` in direct mode. */
  get currentLine(): number | null {
    const { cpu, memory, model, traps } = this.board;
    const pointer = traps.nameAt(cpu.pc) === "enterLine" ? cpu.hl : memory.peekWord(model.variables.currentLine);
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

  /** This and the next return whether to pause. */
  enterLine(): boolean {
    const { cpu, memory, traps } = this.board;
    this.startRunning();
    return traps.enterLine(memory.peekWord(cpu.hl));
  }

  startMachineCode(): boolean {
    this.startRunning();
    this.state.machineCode = true;
    return this.board.traps.starting;
  }

  end(ending: Ending): void {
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
    this.skipIdleLooks(state.waiting);
  }

  /** The firmware looks for a key hundreds of times a frame, and only the first look and a lucky one tell anything. */
  skipIdleLooks(skip: boolean): void {
    const { arrays, model } = this.board;
    arrays.stops[model.system.waitCharacterLoop] = arrays.stops[model.system.waitKeyLoop] = skip ? ONLY_WITH_CARRY : 1;
  }

  status(typing: boolean): BasicStatus {
    const { memory, model } = this.board;
    const { phase, waiting, ending, lastLine: line, diskMessage } = this.state;
    if (phase !== "prompt") {
      const blocked = waiting && !typing && memory.ram[model.variables.keysBuffered] === 0;
      return { state: blocked ? "input" : "running", line: line ?? this.currentLine, report: null };
    }
    if (ending === null) return { state: "stopped", line, report: null };
    if (ending === FILE_ERROR && diskMessage !== "") return { state: "error", line, report: tidied(diskMessage) };
    const report = reportOf(ending, line, model.errorMessages);
    return { state: ending === "break" ? "stopped" : "error", line, report };
  }
}
