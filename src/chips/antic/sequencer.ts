/** Steps through the display list, a scan line at a time. */
import { dmaPattern, FETCH, playfieldKey } from "./dma.ts";
import type { LineBuffer } from "./line-buffer.ts";
import { bytesPerLine, DMACTL, fetchWidth, INSTRUCTION, JUMP, listAddressAfter, scanLinesOf, shows } from "./modes.ts";
import type { AnticState } from "./state.ts";

/** The last places at which a write to VSCROL sets a region's first row, and ends its last mode line with this scan line. */
const VSCROL_DEADLINE = { firstRow: 0, lastRow: 108 };

const scrolls = (instruction: number): boolean =>
  shows(instruction) && (instruction & INSTRUCTION.verticalScroll) !== 0;

export class Sequencer {
  /** These follow from the instruction and the registers: see `refresh`. The key is of any row but the first. */
  rowKey = 0;
  rowPattern = dmaPattern(0);
  isWide = false;
  private lineBytes = 0;
  private readonly state: AnticState;
  private readonly memory: Uint8Array;
  private readonly buffer: LineBuffer;

  constructor(state: AnticState, memory: Uint8Array, buffer: LineBuffer) {
    this.buffer = buffer;
    this.state = state;
    this.memory = memory;
    this.refresh();
  }

  /** Call it when the instruction, DMACTL or HSCROL has changed. */
  refresh(): void {
    const { instruction, dmactl, hscrol } = this.state;
    this.rowKey = dmactl & DMACTL.objects;
    this.lineBytes = 0;
    this.isWide = false;
    if (shows(instruction)) {
      const mode = instruction & INSTRUCTION.mode;
      const width = fetchWidth(instruction, dmactl);
      this.rowKey |= playfieldKey(mode, width, instruction & INSTRUCTION.horizontalScroll ? hscrol : 0);
      this.lineBytes = bytesPerLine(mode, width);
      this.isWide = (dmactl & DMACTL.width) === DMACTL.width;
    }
    this.rowPattern = dmaPattern(this.rowKey);
  }

  setVerticalScroll(rows: number, place: number): void {
    const { state } = this;
    state.vscrol = rows;
    if (state.endsScroll && place <= VSCROL_DEADLINE.lastRow) state.lastRow = rows;
    if (state.beginsScroll && state.dmaKey & FETCH.firstRow && place <= VSCROL_DEADLINE.firstRow) state.row = rows;
  }

  /** This and `nextLine` return the line's DMA key. */
  firstLine(): number {
    const { state } = this;
    state.waitsForBlank = false;
    state.listStart = state.listAddress;
    state.instruction &= ~INSTRUCTION.load;
    return this.beginModeLine();
  }

  nextLine(): number {
    const { state } = this;
    if (state.waitsForBlank) return this.rowKey;
    if (state.row !== state.lastRow) {
      state.row = (state.row + 1) & 15;
      if (state.endsScroll) state.lastRow = state.vscrol;
      return this.rowKey;
    }
    // Most mode lines are like the one before, and change nothing but the counters.
    const repeats = this.memory[state.listAddress] === state.instruction && state.dmactl & DMACTL.list;
    if (!repeats || state.instruction > INSTRUCTION.mode || this.lineBytes === 0 || state.endsScroll) {
      return this.beginModeLine();
    }
    state.listAddress = listAddressAfter(state.listAddress, 1);
    state.row = 0;
    return FETCH.instruction | this.beginScreenRow();
  }

  /** With the list's DMA off, the last instruction is used again. */
  private beginModeLine(): number {
    const { state } = this;
    const wasScrolling = scrolls(state.instruction);
    const fetches = state.dmactl & DMACTL.list ? this.fetchInstruction() : 0;
    const scrolling = scrolls(state.instruction);
    state.beginsScroll = scrolling && !wasScrolling;
    state.endsScroll = wasScrolling && !scrolling && !state.waitsForBlank;
    state.row = state.beginsScroll ? state.vscrol : 0;
    state.lastRow = state.endsScroll ? state.vscrol : scanLinesOf(state.instruction) - 1;
    this.refresh();
    return fetches | this.beginScreenRow();
  }

  private beginScreenRow(): number {
    this.buffer.load(this.lineBytes);
    return this.rowKey | FETCH.firstRow;
  }

  private fetchInstruction(): number {
    const { state } = this;
    state.instruction = this.fetchByte();
    const jumps = (state.instruction & INSTRUCTION.mode) === JUMP;
    const loads = (state.instruction & INSTRUCTION.load) !== 0;
    if (!jumps && !(loads && shows(state.instruction))) return FETCH.instruction;
    const address = this.fetchByte() | (this.fetchByte() << 8);
    if (jumps) {
      state.listAddress = address;
      state.waitsForBlank = loads;
    } else {
      state.screenAddress = address;
    }
    return FETCH.instruction | FETCH.address;
  }

  private fetchByte(): number {
    const { listAddress } = this.state;
    this.state.listAddress = listAddressAfter(listAddress, 1);
    return this.memory[listAddress];
  }
}
