import { wordAt } from "../../../tokenizers/bytes.ts";
import { FLAG } from "../../cpu/z80/state.ts";
import type { BasicStatus } from "../machine.ts";
import { FLAGS, FLAGX, TV_FLAG } from "./addresses.ts";
import type { Board } from "./board.ts";
import { SECOND_ROM } from "./memory-layout.ts";
import { isWithin, type Model } from "./models.ts";

/** OK, STOP statement, BREAK - CONT repeats, STOP in INPUT and BREAK into program. */
const ORDERLY_REPORTS = ["0", "9", "D", "H", "L"];
/** The 128 adds reports a to p. */
const EDITOR_REPORTS = { start: 29, end: 45 };
/** PPC is -2 while a direct command runs. */
const DIRECT_COMMAND = 0x8000;
const LAST_OF_MESSAGE = 0x80;

/** Follows the interpreter by the ROM's traps, since a program may put anything in the system variables. */
export class BasicWatch {
  readonly state = {
    /** `reporting` lasts while the report is printed. */
    phase: "running" as "running" | "reporting" | "editing",
    /** The last program line entered. */
    line: null as number | null,
    report: null as string | null,
  };
  private readonly board: Board;
  private readonly rom: Model["rom"];

  constructor(board: Board) {
    this.board = board;
    this.rom = board.model.rom;
  }

  get atPrompt(): boolean {
    return this.isEditing && this.isWaitingForKey();
  }

  get isEditing(): boolean {
    return this.state.phase === "editing";
  }

  get isInInput(): boolean {
    return this.state.phase === "running" && this.board.system.has("FLAGX", FLAGX.input);
  }

  /** Returns whether to pause. */
  enterLine(): boolean {
    const line = this.currentLine();
    Object.assign(this.state, { phase: "running", line, report: null });
    return line !== null && this.board.traps.enterLine(line);
  }

  startReport(): void {
    const code = this.board.cpu.a;
    const line = this.currentLine();
    Object.assign(this.state, {
      phase: "reporting",
      line,
      report: `${this.wordsOf(code)}, ${line ?? 0}:${this.board.system.get("SUBPPC")}`,
    });
  }

  enterEditor(): void {
    this.state.phase = "editing";
  }

  /** A snapshot comes with no history, so the stack must tell whether it was taken in the editor. */
  resumeSnapshot(): void {
    const { memory, system } = this.board;
    const inLineEditor = wordAt(memory, system.get("ERR_SP")) === this.rom.editorError;
    const editing = (inLineEditor && !system.has("FLAGX", FLAGX.input)) || this.board.isInWorkspace;
    Object.assign(this.state, {
      phase: editing ? "editing" : "running",
      line: editing ? null : this.currentLine(),
      report: null,
    });
  }

  /** Whether the 128's own editor has the keyboard. */
  get isInScreenEditor(): boolean {
    const { cpu, model } = this.board;
    return this.board.romAt(cpu.pc) === model.editor?.slot && model.editor.keyLoops.some((it) => isWithin(it, cpu.pc));
  }

  /** Whether the ROM is in a loop such as WAIT-KEY's, with no key to take and its prompt printed. */
  isWaitingForKey(): boolean {
    const { cpu, memory, system } = this.board;
    const { pc, sp } = cpu;
    const { keyLoop, slot } = this.board.model.tape;
    if (keyLoop && isWithin(keyLoop, pc) && this.board.romAt(pc) === slot) return true;
    if (system.has("FLAGS", FLAGS.newKey)) return false;
    if (this.isInScreenEditor) return true;
    if (this.board.romAt(pc) !== this.rom.slot || system.has("TV_FLAG", TV_FLAG.redrawEditLine)) return false;
    const isReturning = pc === this.rom.afterInputCall || isWithin(this.rom.channelReturn, pc);
    if (isReturning && cpu.f & FLAG.carry) return false;
    if (isWithin(this.rom.waitKeyLoop, pc)) return true;
    if (!isWithin(this.rom.channelCall, pc) && !isWithin(this.rom.keyInput, pc)) return false;
    return [0, 2, 4].some((depth) => wordAt(memory, sp + depth) === this.rom.afterInputCall);
  }

  isInEndlessPause(): boolean {
    const { cpu, system } = this.board;
    return cpu.halted && cpu.pc === this.rom.pauseHalted && cpu.bc === 0 && !system.has("FLAGS", FLAGS.newKey);
  }

  status(keysPending: boolean): BasicStatus {
    const { line, report } = this.state;
    if (this.isEditing) {
      const isOrderly = report === null || ORDERLY_REPORTS.includes(report.split(" ")[0]);
      return { state: isOrderly ? "stopped" : "error", line, report };
    }
    const blocked = !keysPending && (this.isWaitingForKey() || this.isInEndlessPause());
    return { state: blocked ? "input" : "running", line, report: null };
  }

  private currentLine(): number | null {
    const line = this.board.system.get("PPC");
    return line < DIRECT_COMMAND ? line : null;
  }

  private wordsOf(code: number): string {
    const { memory, model } = this.board;
    if (code <= this.rom.lastReport) {
      return `${code.toString(36).toUpperCase()} ${this.messagesAt(this.rom.reportMessages)[code + 1] ?? ""}`;
    }
    if (!model.editor || !isWithin(EDITOR_REPORTS, code)) return `Report ${code}`;
    const index = code - EDITOR_REPORTS.start;
    const address = wordAt(memory, SECOND_ROM + model.editor.reportMessages + 2 * index);
    return `${(10 + index).toString(36)} ${this.messagesAt(SECOND_ROM + address)[0]}`;
  }

  /** A ROM's messages follow one another, each with bit 7 set in its last letter. BASIC's first is empty. */
  private messagesAt(place: number): string[] {
    const table = String.fromCharCode(...this.board.memory.subarray(place, place + 512));
    const plain = (last: string): string => String.fromCharCode(last.charCodeAt(0) - LAST_OF_MESSAGE);
    return table.split(/(?<=[\x80-\xff])/).map((message) => message.replace(/[\x80-\xff]/, plain));
  }
}
