/**
 * The video side of the ZX81's ULA (Ferranti 2C184E): line sync, the NMI generator, vertical sync and the shift register.
 * The CPU does the rest, by running the display file. Times are T-states within the machine's frame.
 *
 * Known gap: an NMI holds a running CPU for the mean time, where the real wait varies by a T-state or two with the
 * instruction that it meets. The wait that ends a HALT, on which the picture's position rests, is exact.
 */
import { DOTS_PER_LINE, FREE_RUNNING_LINES, SHADE, type Television } from "./television.ts";

export const CYCLES_PER_LINE = 207;
const DOTS_PER_CYCLE = 2;
const LINE_SYNC_CYCLES = 16;
/** WAIT is held for the rest of the sync pulse, from the first T2 that falls in it. */
export const NMI_WAIT = 14;
/** Acknowledging INT restarts the line timer, so that sync comes this long after the acknowledge starts. */
const ACKNOWLEDGE_TO_SYNC = 19;
/** A character's dots are shifted out once its M1 cycle has ended. */
const FETCH_CYCLES = 4;

/** What a television takes for vertical sync: a pulse of some length, well after the last. */
const SHORTEST_VERTICAL_SYNC = 2.5 * CYCLES_PER_LINE;
const SHORTEST_FIELD = 200 * CYCLES_PER_LINE;
const ROM_VERTICAL_SYNC = 6 * CYCLES_PER_LINE;
const FREE_RUNNING_FIELD = FREE_RUNNING_LINES * CYCLES_PER_LINE;

const CHARACTER = 0x3f;
/** From this value of I up, the refresh address is in RAM, where the ULA cannot replace its low bits. */
export const FIRST_RAM_PAGE = 0x40;

export interface UlaState {
  lastLineSync: number;
  nextLineSync: number;
  /** The line within a character, 0 to 7. */
  row: number;
  nmiOn: boolean;
  /** Whether the output is held at sync level, which is also what the MIC socket carries. */
  syncOn: boolean;
  syncStart: number;
  fieldStart: number;
}

export class Zx81Ula {
  readonly state: UlaState = {
    lastLineSync: 0,
    nextLineSync: CYCLES_PER_LINE,
    row: 0,
    nmiOn: false,
    syncOn: false,
    syncStart: 0,
    fieldStart: 0,
  };
  /** `null` while nothing is drawn. */
  television: Television | null = null;
  private readonly loneCode = new Uint8Array(1);
  private readonly patterns = new Uint8Array(DOTS_PER_LINE >> 3);
  private readonly memory: Uint8Array;
  private readonly cpu: { nmi: boolean };

  /** `memory` is the lower 32 KB, with its echoes. */
  constructor(memory: Uint8Array, cpu: { nmi: boolean }) {
    this.memory = memory;
    this.cpu = cpu;
  }

  /** Makes the line syncs that are due. */
  catchUp(time: number): void {
    const state = this.state;
    if (time < state.nextLineSync) return;
    const lines = (((time - state.nextLineSync) / CYCLES_PER_LINE) | 0) + 1;
    state.nextLineSync += lines * CYCLES_PER_LINE;
    state.lastLineSync = state.nextLineSync - CYCLES_PER_LINE;
    if (!state.syncOn) state.row = (state.row + lines) & 7;
    if (state.nmiOn) this.cpu.nmi = true;
  }

  acknowledgeInterrupt(time: number): void {
    this.catchUp(time);
    this.state.nextLineSync = time + ACKNOWLEDGE_TO_SYNC;
  }

  /** When the M1 cycle that starts an NMI at `time` can go on. A halted CPU is not held until then. */
  endOfNmiWait(time: number, halted: boolean): number {
    return halted ? Math.max(time, this.state.lastLineSync + LINE_SYNC_CYCLES) : time + NMI_WAIT;
  }

  /** A read of a port with A0 low. */
  startSync(time: number): void {
    const state = this.state;
    if (state.nmiOn || state.syncOn) return;
    this.paintUpTo(time);
    state.syncOn = true;
    state.syncStart = time;
    state.row = 0;
  }

  /** A write to any port ends the sync. A0 low starts the NMI generator, and A1 low stops it. */
  write(port: number, time: number): void {
    const state = this.state;
    this.catchUp(time);
    if (state.syncOn) this.endSync(time);
    if ((port & 2) === 0) {
      state.nmiOn = false;
    } else if ((port & 1) === 0 && !state.nmiOn) {
      state.nmiOn = true;
      if (time < state.lastLineSync + LINE_SYNC_CYCLES) this.cpu.nmi = true;
    }
  }

  /** Shows a character that the CPU fetched at `time`, with `refresh` (I and R) on the address bus after it. */
  shiftOut(code: number, refresh: number, time: number): void {
    if (this.television === null) return;
    this.loneCode[0] = code;
    this.shiftOutRow(this.loneCode, 0, 1, refresh, time);
  }

  /** As `shiftOut`, for `count` of the codes, from `first`, that are fetched one after another within a line. */
  shiftOutRow(codes: Uint8Array, first: number, count: number, refresh: number, time: number): void {
    const { television, memory, patterns } = this;
    if (television === null || this.state.syncOn) return;
    this.catchUp(time);
    // The pattern is the byte read in the refresh. Bit 7 of the code, spread over the byte, inverts it.
    if (refresh & (FIRST_RAM_PAGE << 8)) {
      for (let column = 0; column < count; column++) {
        patterns[column] = memory[(refresh + column) & 0x7fff] ^ -(codes[first + column] >> 7);
      }
    } else {
      // In ROM the ULA supplies the low nine address bits.
      const font = (refresh & 0x3e00) | this.state.row;
      for (let column = 0; column < count; column++) {
        const code = codes[first + column];
        patterns[column] = memory[font | ((code & CHARACTER) << 3)] ^ -(code >> 7);
      }
    }
    television.draw(this.placeAt(time + FETCH_CYCLES), patterns, count);
  }

  connect(television: Television | null, time: number): void {
    this.television = television;
    television?.resume(this.placeAt(time));
  }

  /** Starts a new frame, in which `time` is 0. */
  rebase(time: number): void {
    const state = this.state;
    this.paintUpTo(time);
    state.lastLineSync -= time;
    state.nextLineSync -= time;
    state.syncStart = Math.max(state.syncStart - time, -FREE_RUNNING_FIELD);
    state.fieldStart -= time;
    if (state.fieldStart < -2 * FREE_RUNNING_FIELD) state.fieldStart += FREE_RUNNING_FIELD;
  }

  /** Puts time 0 where the ROM's vertical sync has just ended. */
  restartField(): void {
    const times = { lastLineSync: 0, nextLineSync: CYCLES_PER_LINE, syncStart: 0, fieldStart: -ROM_VERTICAL_SYNC };
    Object.assign(this.state, times, { row: 0, syncOn: false });
    this.connect(this.television, 0);
  }

  private endSync(time: number): void {
    const state = this.state;
    const start = Math.max(state.syncStart, time - ROM_VERTICAL_SYNC);
    if (time - start >= SHORTEST_VERTICAL_SYNC && start - state.fieldStart >= SHORTEST_FIELD) {
      this.television?.flyBack(SHADE.black);
      state.fieldStart = start;
    }
    this.paintUpTo(time);
    state.syncOn = false;
  }

  private paintUpTo(time: number): void {
    this.catchUp(time);
    this.television?.sweep(this.placeAt(time), this.state.syncOn ? SHADE.black : SHADE.white);
  }

  /** The line is the one nearest to the height that the beam had reached at the last line sync. */
  private placeAt(time: number): number {
    const { lastLineSync, fieldStart } = this.state;
    const line = ((lastLineSync - fieldStart + (CYCLES_PER_LINE >> 1)) / CYCLES_PER_LINE) | 0;
    return line * DOTS_PER_LINE + (time - lastLineSync) * DOTS_PER_CYCLE;
  }
}
