import type { Program } from "../../../../tokenizers/dialect.ts";
import { NEWLINE } from "../../../../tokenizers/zx81/characters.ts";
import { programOfImage } from "../../../media/zx81/memory-image.ts";
import { RAM_START, SCREEN_COLUMNS, SCREEN_ROWS, SYSTEM } from "../../../media/zx81/system-variables.ts";
import type { BasicStatus, BasicValue, HardwareTable, Probe, TextLayout } from "../../machine.ts";
import type { BasicWatcher } from "../basic-watch.ts";
import type { Board } from "../board.ts";
import { glyphOf } from "../glyphs.ts";
import { BORDER } from "../timing.ts";
import { hardwareTables } from "./hardware-tables.ts";
import { variablesIn } from "./variables.ts";

const CELL = 8;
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

export class Zx81Probe implements Probe {
  private readonly board: Board;
  private readonly watcher: BasicWatcher;

  constructor(board: Board, watcher: BasicWatcher) {
    this.board = board;
    this.watcher = watcher;
  }

  status(): BasicStatus {
    const { executing, line, report } = this.watcher.state;
    if (executing) return { state: this.watcher.blockedForKey ? "input" : "running", line, report: null };
    if (report === null) return { state: "stopped", line, report: null };
    const meaning = REPORTS[report] ?? "a report raised by machine code";
    return {
      state: NOT_ERRORS.includes(report) ? "stopped" : "error",
      line,
      report: `${glyphOf((DIGIT_ZERO + report) & 0xff)}/${line ?? 0}`,
      explanation: line === null ? meaning : `${meaning} at line ${line}`,
    };
  }

  screenText(): string[] {
    const { board } = this;
    let address = board.readWord(SYSTEM.D_FILE) + 1;
    return Array.from({ length: SCREEN_ROWS }, () => {
      let text = "";
      for (let column = 0; column < SCREEN_COLUMNS && board.read(address) !== NEWLINE; column++) {
        text += glyphOf(board.read(address++));
      }
      if (board.read(address) === NEWLINE) address++;
      return text.trimEnd();
    });
  }

  textLayout(): TextLayout {
    const { left: x, top: y } = BORDER;
    return {
      area: { x, y, width: SCREEN_COLUMNS * CELL, height: SCREEN_ROWS * CELL },
      firstCells: Array.from({ length: SCREEN_ROWS }, (_, row) => ({
        x,
        y: y + row * CELL,
        width: CELL,
        height: CELL,
      })),
    };
  }

  variables(): Record<string, BasicValue> {
    return variablesIn(this.ramFrom(this.board.readWord(SYSTEM.VARS)));
  }

  printerText(): string {
    return this.board.printer.text;
  }

  program(): Program {
    const { bytes = new Uint8Array(), variables } = programOfImage(this.ramFrom(SYSTEM.VERSN), "") ?? {};
    return { name: "", bytes, ...(variables && { variables }) };
  }

  hardware(): HardwareTable[] {
    return hardwareTables(this.board);
  }

  private ramFrom(address: number): Uint8Array {
    return this.board.memory.subarray(address, RAM_START + this.board.ramSize);
  }
}
