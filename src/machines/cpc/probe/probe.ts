import type { Program } from "../../../../tokenizers/dialect.ts";
import { END_MARKER_SIZE, PROGRAM_ADDRESS, storedLines } from "../../../../tokenizers/locomotive/stored-lines.ts";
import { sameBytes } from "../../../../tokenizers/same-bytes.ts";
import { CRTC_REGISTER } from "../../../chips/crtc-6845.ts";
import {
  FIRST_VISIBLE_CHARACTER,
  FIRST_VISIBLE_LINE,
  VERTICAL_SYNC_DELAY,
} from "../../../chips/gate-array/gate-array.ts";
import { PIXELS_PER_CHARACTER, SCREEN_HEIGHT, SCREEN_WIDTH } from "../../../chips/gate-array/screen.ts";
import type { BasicStatus, BasicValue, HardwareTable, Probe, TextLayout } from "../../machine.ts";
import type { BasicWatch } from "../basic-watch.ts";
import type { Board } from "../board.ts";
import type { CpcTypist } from "../key-listener.ts";
import { CPC_6128 } from "../models.ts";
import { hardwareTables } from "./hardware-tables.ts";
import { FILE_ERROR, reportOf, tidied } from "./reports.ts";
import { ScreenReader, TEXT_ROWS } from "./screen.ts";
import { readVariables, spellingsIn } from "./variables.ts";

export class CpcProbe implements Probe {
  private readonly board: Board;
  private readonly watch: BasicWatch;
  private readonly typist: CpcTypist;
  private readonly screen: ScreenReader;
  private spelled = { program: new Uint8Array(0), spellings: new Map<string, string>() };

  constructor(board: Board, watch: BasicWatch, typist: CpcTypist) {
    this.board = board;
    this.watch = watch;
    this.typist = typist;
    this.screen = new ScreenReader(board.memory, board.model.variables);
  }

  status(): BasicStatus {
    const { memory, model } = this.board;
    const { phase, waiting, ending, lastLine: line, diskMessage } = this.watch.state;
    if (phase !== "prompt") {
      const blocked = waiting && !this.typist.busy && memory.ram[model.variables.keysBuffered] === 0;
      return { state: blocked ? "input" : "running", line: line ?? this.watch.currentLine, report: null };
    }
    if (ending === null) return { state: "stopped", line, report: null };
    if (ending === FILE_ERROR && diskMessage !== "") return { state: "error", line, report: tidied(diskMessage) };
    return {
      state: ending === "break" ? "stopped" : "error",
      line,
      report: reportOf(ending, line, model === CPC_6128),
    };
  }

  screenText(): string[] {
    const { waiting, phase } = this.watch.state;
    return this.screen.rows(waiting || phase === "prompt");
  }

  textLayout(): TextLayout {
    const { crtc } = this.board;
    const { registers } = crtc.state;
    const rowHeight = crtc.linesPerRow;
    const afterSync = registers[CRTC_REGISTER.horizontalTotal] + 1 - registers[CRTC_REGISTER.horizontalSyncPosition];
    const linesAfterSync = crtc.linesPerFrame - registers[CRTC_REGISTER.verticalSyncPosition] * rowHeight;
    const left = (afterSync - FIRST_VISIBLE_CHARACTER) * PIXELS_PER_CHARACTER;
    const top = linesAfterSync - VERTICAL_SYNC_DELAY - FIRST_VISIBLE_LINE;
    const [x, right] = clip(left, registers[CRTC_REGISTER.horizontalDisplayed] * PIXELS_PER_CHARACTER, SCREEN_WIDTH);
    const [y, bottom] = clip(top, registers[CRTC_REGISTER.verticalDisplayed] * rowHeight, SCREEN_HEIGHT);
    const firstCells = Array.from({ length: TEXT_ROWS }, (_, row) => {
      const cell = { x, y: top + row * rowHeight, width: 32 >> this.screen.mode, height: rowHeight };
      return cell.y >= y && cell.y + rowHeight <= bottom ? cell : null;
    });
    return { area: { x, y, width: right - x, height: bottom - y }, firstCells };
  }

  variables(): Record<string, BasicValue> {
    const { memory, model } = this.board;
    if (this.watch.state.machineCode) return {};
    // A script may ask every frame, and the program seldom changes.
    const program = this.programArea();
    if (!sameBytes(program, this.spelled.program)) {
      this.spelled = { program: program.slice(), spellings: spellingsIn(program) };
    }
    return readVariables(memory.ram, model.variables, this.spelled.spellings);
  }

  printerText(): string {
    return this.board.printed;
  }

  program(): Program {
    const bytes = this.programArea();
    const { end, closed } = storedLines(bytes);
    return { name: "", bytes: bytes.slice(0, closed ? end + END_MARKER_SIZE : bytes.length) };
  }

  hardware(): HardwareTable[] {
    return hardwareTables(this.board, this.screen.mode);
  }

  private programArea(): Uint8Array {
    const { memory, model } = this.board;
    const end = Math.max(PROGRAM_ADDRESS + END_MARKER_SIZE, memory.peekWord(model.variables.programEnd));
    return memory.ram.subarray(PROGRAM_ADDRESS, end);
  }
}

/** Where a stretch starts and ends within 0 to `limit`. */
function clip(start: number, length: number, limit: number): number[] {
  return [start, start + length].map((edge) => Math.max(0, Math.min(edge, limit)));
}
