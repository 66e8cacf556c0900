/** Steps through the display list, a scan line at a time. */
import { FETCH, playfieldKey } from "./dma.ts";
import {
  bytesPerLine,
  DMACTL,
  FIRST_TEXT_MODE,
  fetchWidth,
  INSTRUCTION,
  JUMP,
  listAddressAfter,
  scanLinesOf,
  screenAddressAfter,
} from "./modes.ts";
import type { AnticState } from "./state.ts";

const shows = (instruction: number): boolean => (instruction & INSTRUCTION.mode) >= FIRST_TEXT_MODE;
const scrolls = (instruction: number): boolean =>
  shows(instruction) && (instruction & INSTRUCTION.verticalScroll) !== 0;

export class Sequencer {
  /** These follow from the instruction and the registers: see `refresh`. The key is of any row but the first. */
  rowKey = 0;
  lastRow = 0;
  private lineBytes = 0;
  private readonly state: AnticState;
  private readonly memory: Uint8Array;

  constructor(state: AnticState, memory: Uint8Array) {
    this.state = state;
    this.memory = memory;
  }

  /** Call it when the instruction, DMACTL or a scroll register has changed. */
  refresh(): void {
    const { instruction, dmactl, hscrol, vscrol, endsScroll } = this.state;
    this.lastRow = endsScroll ? vscrol : scanLinesOf(instruction) - 1;
    this.rowKey = dmactl & DMACTL.objects;
    this.lineBytes = 0;
    if (!shows(instruction)) return;
    const mode = instruction & INSTRUCTION.mode;
    const width = fetchWidth(instruction, dmactl);
    this.rowKey |= playfieldKey(mode, width, instruction & INSTRUCTION.horizontalScroll ? hscrol : 0);
    this.lineBytes = bytesPerLine(mode, width);
  }

  /** This and `nextLine` return the line's DMA key. */
  firstLine(): number {
    const { state } = this;
    state.waitsForBlank = false;
    state.listStart = state.listAddress;
    state.instruction &= ~INSTRUCTION.verticalScroll;
    return this.beginModeLine();
  }

  nextLine(): number {
    const { state } = this;
    if (state.waitsForBlank) return this.rowKey;
    if (state.row !== this.lastRow) {
      state.row = (state.row + 1) & 15;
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
    state.row = scrolling && !wasScrolling ? state.vscrol : 0;
    state.endsScroll = wasScrolling && !scrolling && !state.waitsForBlank;
    this.refresh();
    return fetches | this.beginScreenRow();
  }

  private beginScreenRow(): number {
    const { state } = this;
    state.rowAddress = state.screenAddress;
    state.screenAddress = screenAddressAfter(state.rowAddress, this.lineBytes);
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
