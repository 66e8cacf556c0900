/** Follows what BASIC is doing, by means that Atari's and Altirra's firmware have in common. */

import { END_OF_LINE } from "../../../tokenizers/atari/atascii.ts";
import { LINE_HEADER_SIZE } from "../../../tokenizers/atari/save-file.ts";
import { MAX_LINE_NUMBER } from "../../../tokenizers/atari/tokens.ts";
import { REGISTER } from "../../cpu/6502/layout.ts";
import { TypeinError } from "../../errors.ts";
import type { BasicStatus } from "../machine.ts";
import type { Board } from "./board.ts";
import type { KeyWatch } from "./key-watch.ts";
import { BASIC, BASIC_ROM, NO_KEY, OS, STATEMENT_START } from "./locations.ts";
import type { ArrayOrder } from "./models.ts";
import type { PeriodPace } from "./period-pace.ts";
import { currentLine } from "./probe/basic-memory.ts";
import { ERROR_MEANINGS, TURBO_ERROR_MEANINGS } from "./probe/error-meanings.ts";
import type { InterpreterPlaces } from "./turbo-places.ts";

/** BASIC empties the stack before it prompts, so the first return address on it tells the prompt from an INPUT. */
const STACK_BOTTOM = 0x1fe;
const LONGEST_REPORT = 48;
/** LDA (STMCUR),Y, with which a statement starts. */
const READ_LINE = [0xb1, 0x8a];
const BOOT_ERROR = {
  state: "error",
  report: "BOOT ERROR",
  explanation: "a boot sector or record is missing or damaged, or the code in them gave up",
} as const;

export function findStatementStart(basicRom: Uint8Array): number {
  const offset = String.fromCharCode(...basicRom).search(STATEMENT_START);
  if (offset >= 0) return BASIC_ROM + offset;
  throw new TypeinError("firmware", "the image in the BASIC slot is not Atari BASIC or Altirra BASIC");
}

export class BasicWatch {
  readonly state = {
    /** The machine was booted without BASIC. */
    isOff: false,
    /** Turbo-BASIC XL has taken its place. */
    isTurbo: false,
    promptReturn: null as number | null,
    arrayOrder: "by rows" as ArrayOrder,
    /** The start of the line being written to the screen editor, and of the last whole line that had any text. */
    output: "",
    lastOutput: "",
  };
  private readonly board: Board;
  private readonly keyWatch: KeyWatch;
  private statementStart: number;
  private pace?: PeriodPace;

  constructor(board: Board, keyWatch: KeyWatch, basicRom: Uint8Array, pace?: PeriodPace) {
    this.board = board;
    this.pace = pace;
    this.keyWatch = keyWatch;
    this.statementStart = findStatementStart(basicRom);
    board.traps.set(this.statementStart, () => this.startStatement());
    const editorPut = board.memory.peekWord(OS.editorPut) + 1;
    board.traps.set(editorPut, () => this.hear(board.cpu.registers[REGISTER.a]));
    board.memory.followIntoCopy(editorPut);
  }

  /** Whether the system is waiting for a key, with none on its way. */
  get blocked(): boolean {
    const { memory, pokey } = this.board;
    return this.keyWatch.state.blocked && memory.peek(OS.ch) === NO_KEY && !pokey.irqAsserted;
  }

  get atPrompt(): boolean {
    return this.blocked && this.board.memory.peekWord(STACK_BOTTOM) === this.state.promptReturn;
  }

  /** Call it when BASIC first waits for a command. */
  learnPrompt(): void {
    this.state.promptReturn = this.board.memory.peekWord(STACK_BOTTOM);
  }

  /** Turbo-BASIC XL keeps its program behind Atari BASIC's pointers, and has its own pace. */
  followTurbo({ statementStart, promptReturn }: InterpreterPlaces): void {
    const { memory, traps } = this.board;
    Object.assign(this.state, { isTurbo: true, promptReturn, arrayOrder: "by rows" });
    this.pace = undefined;
    this.statementStart = statementStart;
    memory.fixUnderSystem(statementStart, READ_LINE[0]);
    // The system's ROM shows at the same address half of the time.
    traps.set(statementStart, () => memory.peek(statementStart + 1) === READ_LINE[1] && this.startStatement());
  }

  /** A stop at every statement is slow, so the trap is in force only while a line is waited for or the pace is set. */
  armLineTrap(): void {
    const { memory, traps } = this.board;
    memory.setBreakpoint(this.statementStart, traps.starting || traps.onLine !== null || this.pace !== undefined);
  }

  status(typing: boolean): BasicStatus {
    if (this.state.isOff) return { line: null, report: null, isWithoutBasic: true, ...this.withoutBasic(typing) };
    const line = currentLine(this.board.memory);
    if (typing || !this.blocked) return { state: "running", line, report: null };
    return this.atPrompt ? this.closingStatus(line) : { state: "input", line, report: null };
  }

  /** BASIC's last words before its prompt. ERRSAVE would not do: Atari BASIC sets it only for a trapped error. */
  closingStatus(lastLine: number | null): BasicStatus {
    const report = this.state.lastOutput.trim().replace(/ +/g, " ");
    // Turbo-BASIC XL puts a word or two after the number.
    const bare = this.state.isTurbo ? report.replace(/(?<=^ERROR- ?\d+) (?!AT LINE).*?(?= AT LINE|$)/, "") : report;
    const match = /^(?:error- ?(\d+)|stopped)(?: at line (\d+))?$/i.exec(bare);
    if (!match) return { state: "stopped", line: lastLine, report: null };
    const [, error, place] = match;
    const line = place === undefined ? lastLine : Number(place);
    if (error === undefined) return { state: "stopped", line, report };
    const explanation =
      (this.state.isTurbo && TURBO_ERROR_MEANINGS.get(Number(error))) || ERROR_MEANINGS.get(Number(error));
    return { state: "error", line, report, ...(explanation && { explanation }) };
  }

  /** A system with nothing to run says so, or on the XL may only show its self-test. */
  private withoutBasic(typing: boolean): Pick<BasicStatus, "state"> {
    const { memory, cpu } = this.board;
    const isInSelfTest = memory.isSelfTest(cpu.registers[REGISTER.pc]);
    const hasBooted = memory.peek(OS.bootFlag) !== 0;
    if (!hasBooted && (isInSelfTest || this.state.lastOutput === BOOT_ERROR.report)) return BOOT_ERROR;
    return { state: isInSelfTest ? "stopped" : typing || !this.blocked ? "running" : "input" };
  }

  /** Returns whether to pause. */
  private startStatement(): boolean {
    const { memory, cpu, traps } = this.board;
    this.pace?.startStatement();
    if (cpu.registers[REGISTER.y] !== LINE_HEADER_SIZE) return false;
    const line = memory.peekWord(memory.peekWord(BASIC.stmcur));
    return line <= MAX_LINE_NUMBER && traps.enterLine(line);
  }

  private hear(code: number): void {
    const { state } = this;
    if (code !== END_OF_LINE) {
      if (state.output.length < LONGEST_REPORT) state.output += String.fromCharCode(code);
    } else if (state.output !== "") {
      state.lastOutput = state.output;
      state.output = "";
    }
  }
}
