/**
 * The ZX Printer, at any port with A2 low (FB by custom). Known gap: the stylus moves one dot each time that its status
 * is read, not with time, so printing is faster than on paper. Both ROMs wait for each dot, and cannot tell.
 */

const DOTS_PER_LINE = 256;
const BYTES_PER_LINE = DOTS_PER_LINE / 8;
const LINES_PER_ROW = 8;
/** How far, in dots, the next stylus is from the paper when one leaves it. */
const GAP = 8;
/** About ten rolls. A program that prints for ever must not fill the host's memory. */
const MAX_ROWS = 65_536;

const STYLUS_ON = 0x80;
const MOTOR_OFF = 0x04;
const AT_PAPER_EDGE = 0x80;
const DOT_READY = 0x01;
/** Bit 6 low says that a printer is there. */
const IDLE_STATUS = 0x3e;

/** The character that eight bytes of dots show, top line first. */
export type CellReader = (cell: Uint8Array) => string;

export interface ZxPrinterState {
  motorOn: boolean;
  /** The dot under the stylus, from 0; -1 at the edge of the paper, and less before it. */
  dot: number;
  /** Lines finished of the current row of characters. */
  lines: number;
  /** The current row, cell by cell. */
  cells: Uint8Array;
  rows: number;
  text: string;
}

export class ZxPrinter {
  private readonly readCell: CellReader;
  private state: ZxPrinterState = {
    motorOn: false,
    dot: -GAP,
    lines: 0,
    cells: new Uint8Array(BYTES_PER_LINE * LINES_PER_ROW),
    rows: 0,
    text: "",
  };

  /** Rows are read as they are printed, since a program may change its font afterwards. */
  constructor(readCell: CellReader) {
    this.readCell = readCell;
  }

  /** One line for each row of characters, without trailing spaces. */
  get text(): string {
    return this.state.text;
  }

  read(): number {
    const state = this.state;
    if (!state.motorOn) return IDLE_STATUS;
    if (++state.dot === DOTS_PER_LINE) this.endLine();
    return IDLE_STATUS | DOT_READY | (state.dot === -1 ? AT_PAPER_EDGE : 0);
  }

  write(value: number): void {
    const state = this.state;
    state.motorOn = (value & MOTOR_OFF) === 0;
    if (state.dot < 0) return;
    if (value & STYLUS_ON) state.cells[(state.dot >> 3) * LINES_PER_ROW + state.lines] |= 0x80 >> (state.dot & 7);
    if (!state.motorOn) this.endLine();
  }

  saveState(): ZxPrinterState {
    return { ...this.state, cells: this.state.cells.slice() };
  }

  restoreState(state: ZxPrinterState): void {
    this.state = { ...state, cells: state.cells.slice() };
  }

  private endLine(): void {
    const state = this.state;
    state.dot = -GAP;
    if (++state.lines < LINES_PER_ROW) return;
    if (state.rows < MAX_ROWS) {
      const row = Array.from({ length: BYTES_PER_LINE }, (_, column) =>
        this.readCell(state.cells.subarray(column * LINES_PER_ROW, (column + 1) * LINES_PER_ROW)),
      );
      state.text += `${row.join("").trimEnd()}\n`;
    } else if (state.rows === MAX_ROWS) {
      state.text += `(out of paper after ${MAX_ROWS} rows)\n`;
    }
    state.rows++;
    state.lines = 0;
    state.cells.fill(0);
  }
}
