/**
 * ANTIC: follows the display list, raises NMIs and keeps the machine's time. The CPU counts only its own cycles, in
 * `cpuCycle`; each line's DMA pattern turns that count into a place on the line.
 *
 * Known gaps: a write to DMACTL or HSCROL changes the stolen cycles from the next line; a mode line's bytes are not
 * kept in a buffer, but read when each scan line is worked out, which may be as late as the mode line's end; there is no light pen.
 */
import type { Gtia } from "../gtia/gtia.ts";
import { type DmaPattern, dmaPattern } from "./dma.ts";
import { CYCLES_PER_LINE, DMACTL, FIRST_DISPLAY_LINE, INSTRUCTION, VERTICAL_BLANK_LINE } from "./modes.ts";
import { Sequencer } from "./sequencer.ts";
import { ANTIC, type AnticState } from "./state.ts";

const NMI = { dli: 0x80, vbi: 0x40, reset: 0x20 };

/** Places on the line. */
const NMI_RAISED = 8;
const NMI_TAKEN = 10;
const WSYNC_RELEASE = 105;
const VCOUNT_STEP = 111;

const isDisplayed = (line: number): boolean => line >= FIRST_DISPLAY_LINE && line < VERTICAL_BLANK_LINE;

export class Antic {
  readonly state: AnticState;
  private readonly memory: Uint8Array;
  private readonly gtia: Gtia;
  private readonly sequencer: Sequencer;
  private readonly linesPerFrame: number;
  private pattern: DmaPattern = dmaPattern(0);

  constructor(state: AnticState, memory: Uint8Array, gtia: Gtia, linesPerFrame: number) {
    this.state = state;
    this.memory = memory;
    this.gtia = gtia;
    this.sequencer = new Sequencer(state, memory);
    this.linesPerFrame = linesPerFrame;
  }

  /** The place on the line of the CPU's next cycle. Like `now`, it is valid after `catchUp`. */
  get place(): number {
    return this.pattern.places[this.state.cpuCycle];
  }

  get now(): number {
    return this.state.lineStart + this.place;
  }

  catchUp(): void {
    const { state } = this;
    while (state.cpuCycle >= this.pattern.cpuCycles) {
      state.cpuCycle -= this.pattern.cpuCycles;
      this.nextLine();
    }
  }

  /** How many cycles the CPU may run before ANTIC needs attention or the machine's clock reaches `deadline`. */
  cpuBudget(deadline: number): number {
    const { state, pattern } = this;
    const ahead = deadline - state.lineStart;
    if (state.nmiDue !== 0 || state.nmiPending) {
      return pattern.cpuCyclesBefore[Math.min(NMI_TAKEN, ahead) | 0] - state.cpuCycle;
    }
    if (ahead < CYCLES_PER_LINE) return pattern.cpuCyclesBefore[ahead | 0] - state.cpuCycle;
    const rest = pattern.cpuCycles - state.cpuCycle;
    const quiet = this.quietLines();
    if (quiet === 0) return rest;
    const lines = ahead >= (quiet + 1) * CYCLES_PER_LINE ? quiet : (ahead / CYCLES_PER_LINE - 1) | 0;
    return rest + lines * dmaPattern(isDisplayed(state.line) ? this.sequencer.rowKey : 0).cpuCycles;
  }

  /** Whether the CPU must take an NMI now. */
  takeNmi(): boolean {
    const { state } = this;
    if ((state.nmiDue === 0 && !state.nmiPending) || this.place < NMI_TAKEN) return false;
    this.raiseNmi();
    const taken = state.nmiPending;
    state.nmiPending = false;
    return taken;
  }

  /** Lets time pass for a CPU that WSYNC holds, to its release or to the end of the line. */
  holdCpu(): void {
    const { state, pattern } = this;
    // The cycle after the write still runs, so the next instruction has a start of one cycle.
    const release = state.syncLines > 1 ? pattern.cpuCycles : pattern.cpuCyclesBefore[WSYNC_RELEASE] - 1;
    state.cpuCycle = Math.max(state.cpuCycle, release);
    if (state.syncLines === 1) state.syncLines = 0;
  }

  /** The 400's and 800's SYSTEM RESET key is an NMI that cannot be masked. */
  pressReset(): void {
    this.state.nmist |= NMI.reset;
    this.state.nmiPending = true;
  }

  /** Makes the next line the first of the vertical blank, and moves on to it. */
  restartFrame(): void {
    const { state } = this;
    Object.assign(state, { line: VERTICAL_BLANK_LINE - 1, cpuCycle: 0, nmiDue: 0, nmiPending: false, syncLines: 0 });
    this.nextLine();
    state.frameEnded = false;
  }

  read(register: number): number {
    const { state } = this;
    switch (register) {
      case ANTIC.vcount:
        return ((state.line + (this.place >= VCOUNT_STEP ? 1 : 0)) % this.linesPerFrame) >> 1;
      case ANTIC.nmist:
        return (state.nmiDue !== 0 && this.place >= NMI_RAISED - 1 ? this.raisedStatus() : state.nmist) | 0x1f;
      case ANTIC.penh:
      case ANTIC.penv:
        return 0;
      default:
        return 0xff;
    }
  }

  write(register: number, value: number): void {
    const { state } = this;
    if (this.place >= NMI_RAISED) this.raiseNmi();
    switch (register) {
      case ANTIC.dmactl:
        this.gtia.drawUntil(this.place);
        state.dmactl = value & 0x3f;
        break;
      case ANTIC.chactl:
        this.gtia.drawUntil(this.place);
        state.chactl = value & 7;
        break;
      case ANTIC.chbase:
        this.gtia.drawUntil(this.place + 2);
        state.chbase = value;
        break;
      case ANTIC.hscrol:
        this.gtia.drawUntil(this.place);
        state.hscrol = value & 15;
        break;
      case ANTIC.vscrol:
        state.vscrol = value & 15;
        break;
      case ANTIC.dlistl:
        state.listAddress = (state.listAddress & 0xff00) | value;
        break;
      case ANTIC.dlisth:
        state.listAddress = (state.listAddress & 0x00ff) | (value << 8);
        break;
      case ANTIC.pmbase:
        state.pmbase = value;
        break;
      case ANTIC.wsync:
        state.syncLines = this.place >= WSYNC_RELEASE - 1 ? 2 : 1;
        break;
      case ANTIC.nmien:
        state.nmien = value & (NMI.dli | NMI.vbi);
        break;
      case ANTIC.nmist:
        state.nmist = 0;
        break;
    }
    if (register <= ANTIC.vscrol) this.sequencer.refresh();
  }

  saveState(): AnticState {
    return { ...this.state };
  }

  restoreState(state: AnticState): void {
    Object.assign(this.state, state);
    this.pattern = dmaPattern(state.dmaKey);
    this.sequencer.refresh();
  }

  private raisedStatus(): number {
    return (this.state.nmist & NMI.reset) | this.state.nmiDue;
  }

  private raiseNmi(): void {
    const { state } = this;
    if (state.nmiDue === 0) return;
    state.nmist = this.raisedStatus();
    if (state.nmien & state.nmiDue) state.nmiPending = true;
    state.nmiDue = 0;
  }

  /** How many of the next lines share one DMA pattern, raise no NMI and need nothing from memory on time. */
  private quietLines(): number {
    const { line, instruction, dmactl, row, waitsForBlank } = this.state;
    if (line >= VERTICAL_BLANK_LINE) return this.linesPerFrame - line + FIRST_DISPLAY_LINE - 1;
    if (line < FIRST_DISPLAY_LINE) return FIRST_DISPLAY_LINE - 1 - line;
    const remaining = VERTICAL_BLANK_LINE - 1 - line;
    let lines = (this.sequencer.lastRow - row) & 15;
    if (instruction & INSTRUCTION.dli) lines--;
    else if (waitsForBlank || (dmactl & (DMACTL.list | DMACTL.width)) === 0) lines = remaining;
    return lines <= 0 || this.gtia.watchesLines(dmactl & DMACTL.objects) ? 0 : Math.min(lines, remaining);
  }

  private nextLine(): void {
    const { state, sequencer } = this;
    this.gtia.endLine();
    if (state.nmiDue !== 0) this.raiseNmi();
    if (state.syncLines > 0) state.syncLines--;
    state.lineStart += CYCLES_PER_LINE;
    const line = state.line + 1 === this.linesPerFrame ? 0 : state.line + 1;
    state.line = line;
    let key = 0;
    if (isDisplayed(line)) {
      key = line === FIRST_DISPLAY_LINE ? sequencer.firstLine() : sequencer.nextLine();
      if (state.instruction & INSTRUCTION.dli && state.row === sequencer.lastRow) state.nmiDue = NMI.dli;
      this.gtia.beginLine(line - FIRST_DISPLAY_LINE);
      if (state.dmactl & DMACTL.objects) this.fetchObjects();
    } else if (line === VERTICAL_BLANK_LINE) {
      state.nmiDue = NMI.vbi;
      state.frameEnded = true;
    }
    if (key !== state.dmaKey) {
      state.dmaKey = key;
      this.pattern = dmaPattern(key);
    }
  }

  /** The missiles' strip is the fourth in the table, and the players' follow it. Player DMA fetches missiles too. */
  private fetchObjects(): void {
    const { dmactl, pmbase, line } = this.state;
    const single = (dmactl & DMACTL.singleLine) !== 0;
    const strip = single ? 0x100 : 0x80;
    const missiles = ((pmbase & (single ? 0xf8 : 0xfc)) << 8) + 3 * strip + (single ? line : line >> 1);
    const { memory } = this;
    const players =
      memory[missiles + strip] |
      (memory[missiles + 2 * strip] << 8) |
      (memory[missiles + 3 * strip] << 16) |
      (memory[missiles + 4 * strip] << 24);
    this.gtia.receiveShapes(memory[missiles], dmactl & DMACTL.players ? players : null, (line & 1) !== 0);
  }
}
