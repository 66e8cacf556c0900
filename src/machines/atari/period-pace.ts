/**
 * Slows Altirra's firmware to about the pace of Atari's. What a statement would have cost more is owed, and the CPU
 * pays by standing at the start of the next, where it still takes interrupts.
 */
import { LINE_HEADER_SIZE } from "../../../tokenizers/atari/save-file.ts";
import { MAX_LINE_NUMBER } from "../../../tokenizers/atari/tokens.ts";
import { REGISTER } from "../../cpu/6502/layout.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import type { Board } from "./board.ts";
import { BASIC } from "./locations.ts";
import { isReplacement } from "./models.ts";
import { COST, ROUTINE_COSTS, statementCost } from "./period-costs.ts";

/** Where a line holds its length. */
const LINE_LENGTH = 2;

export class PeriodPace {
  /** Of the statement last begun. `following` and `nextLine` are the statements that it may come to with no search. */
  readonly state = { following: 0, nextLine: 0, paysForArithmetic: false };
  private readonly board: Board;
  private readonly slowsBasic: boolean;

  /** There is none where all the firmware is Atari's own. */
  static of(board: Board, { os, basic }: Firmware): PeriodPace | undefined {
    const [slowsBasic, slowsArithmetic] = [isReplacement(basic.name), isReplacement(os.name)];
    return slowsBasic || slowsArithmetic ? new PeriodPace(board, slowsBasic, slowsArithmetic) : undefined;
  }

  private constructor(board: Board, slowsBasic: boolean, slowsArithmetic: boolean) {
    this.board = board;
    this.slowsBasic = slowsBasic;
    for (const [address, cost] of slowsArithmetic ? ROUTINE_COSTS : []) {
      board.traps.set(address, () => {
        if (this.state.paysForArithmetic) board.hold.cycles += cost(board.memory);
      });
      board.memory.followIntoCopy(address);
    }
  }

  /** Call it at the start of every statement, where Y is its place in the line. */
  startStatement(): void {
    const { memory, cpu, hold } = this.board;
    const { state } = this;
    const line = memory.peekWord(BASIC.stmcur);
    state.paysForArithmetic = false;
    if (memory.peekWord(line) > MAX_LINE_NUMBER) return;
    const start = line + cpu.registers[REGISTER.y];
    const [end, lineEnd] = [line + memory.peek(start), line + memory.peek(line + LINE_LENGTH)];
    const { cycles, alwaysJumps, maySkip, callsMachineCode } = statementCost(memory, start + 1, end);
    const wasSought = start !== state.following && start !== state.nextLine;
    hold.address = cpu.registers[REGISTER.pc];
    if (this.slowsBasic) hold.cycles += cycles + (wasSought ? COST.linePassed * this.linesAbove(line) : 0);
    state.following = alwaysJumps ? 0 : end < lineEnd ? end : lineEnd + LINE_HEADER_SIZE;
    // `IF … THEN 30` is a line's last statement, and cannot be told from a false IF if 30 comes next.
    state.nextLine = maySkip ? lineEnd + LINE_HEADER_SIZE : 0;
    state.paysForArithmetic = !callsMachineCode;
  }

  private linesAbove(line: number): number {
    const { memory } = this.board;
    let count = 0;
    for (let at = memory.peekWord(BASIC.stmtab); at < line; at += memory.peek(at + LINE_LENGTH) || line) count++;
    return count;
  }
}
