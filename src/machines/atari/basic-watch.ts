/** Follows what BASIC is doing, by means that Atari's and Altirra's firmware have in common. */

import { END_OF_LINE } from "../../../tokenizers/atari/atascii.ts";
import { LINE_HEADER_SIZE } from "../../../tokenizers/atari/save-file.ts";
import { MAX_LINE_NUMBER } from "../../../tokenizers/atari/tokens.ts";
import { REGISTER } from "../../cpu/6502/layout.ts";
import { TypeinError } from "../../errors.ts";
import type { BasicStatus } from "../machine.ts";
import type { Board } from "./board.ts";
import type { KeyWatch } from "./key-watch.ts";
import { BASIC, BASIC_ROM, NO_KEY, OS } from "./locations.ts";
import type { ArrayOrder } from "./models.ts";
import type { PeriodPace } from "./period-pace.ts";
import { currentLine } from "./probe/basic-memory.ts";
import { ERROR_MEANINGS } from "./probe/error-meanings.ts";

/**
 * How every Atari BASIC begins a statement, with Y at its place in the line:
 * LDA (STMCUR),Y; STA next; TYA (in Atari's own); INY; LDA (STMCUR),Y; INY; STY index.
 */
const STATEMENT_START = /\xb1\x8a\x85.\x98?\xc8\xb1\x8a\xc8\x84/s;

/** BASIC empties the stack before it prompts, so the first return address on it tells the prompt from an INPUT. */
const STACK_BOTTOM = 0x1fe;
const LONGEST_REPORT = 40;

export function findStatementStart(basicRom: Uint8Array): number {
  const offset = String.fromCharCode(...basicRom).search(STATEMENT_START);
  if (offset >= 0) return BASIC_ROM + offset;
  throw new TypeinError("firmware", "the image in the BASIC slot is not Atari BASIC or Altirra BASIC");
}

export class BasicWatch {
  readonly state = {
    promptReturn: null as number | null,
    arrayOrder: "by rows" as ArrayOrder,
    /** The start of the line being written to the screen editor, and of the last whole line that had any text. */
    output: "",
    lastOutput: "",
  };
  private readonly board: Board;
  private readonly keyWatch: KeyWatch;
  private readonly statementStart: number;
  private readonly pace?: PeriodPace;

  constructor(board: Board, keyWatch: KeyWatch, basicRom: Uint8Array, pace?: PeriodPace) {
    this.board = board;
    this.pace = pace;
    this.keyWatch = keyWatch;
    this.statementStart = findStatementStart(basicRom);
    board.traps.set(this.statementStart, () => this.startStatement());
    board.traps.set(board.memory.peekWord(OS.editorPut) + 1, () => this.hear(board.cpu.registers[REGISTER.a]));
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

  /** A stop at every statement is slow, so the trap is in force only while a line is waited for or the pace is set. */
  armLineTrap(): void {
    const { memory, traps } = this.board;
    memory.setBreakpoint(this.statementStart, traps.starting || traps.onLine !== null || this.pace !== undefined);
  }

  status(typing: boolean): BasicStatus {
    const line = currentLine(this.board.memory);
    if (typing || !this.blocked) return { state: "running", line, report: null };
    return this.atPrompt ? this.closingStatus(line) : { state: "input", line, report: null };
  }

  /** BASIC's last words before its prompt. ERRSAVE would not do: Atari BASIC sets it only for a trapped error. */
  closingStatus(lastLine: number | null): BasicStatus {
    const report = this.state.lastOutput.trim().replace(/ +/g, " ");
    const match = /^(?:error- ?(\d+)|stopped)(?: at line (\d+))?$/i.exec(report);
    if (!match) return { state: "stopped", line: lastLine, report: null };
    const [, error, place] = match;
    const line = place === undefined ? lastLine : Number(place);
    if (error === undefined) return { state: "stopped", line, report };
    const explanation = ERROR_MEANINGS.get(Number(error));
    return { state: "error", line, report, ...(explanation && { explanation }) };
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
