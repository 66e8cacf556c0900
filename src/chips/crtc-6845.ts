/** The 6845 CRT controller, as Hitachi's HD6845S ("type 0"). It has no interlace, skew, cursor or light pen here. */

export const CRTC_REGISTER = {
  horizontalTotal: 0,
  horizontalDisplayed: 1,
  horizontalSyncPosition: 2,
  syncWidths: 3,
  verticalTotal: 4,
  verticalAdjust: 5,
  verticalDisplayed: 6,
  verticalSyncPosition: 7,
  interlaceAndSkew: 8,
  maximumRaster: 9,
  startAddressHigh: 12,
  startAddressLow: 13,
} as const;

const REGISTER_MASKS = [255, 255, 255, 255, 127, 31, 127, 127, 0xf3, 31, 127, 31, 63, 255, 63, 255];
const REGISTER_COUNT = 18;
const ADDRESS_MASK = 0x3fff;
const COLUMN_MASK = 255;
const RASTER_MASK = 31;
const ROW_MASK = 127;
/** Both skew bits of register 8 together turn the display off. */
const DISPLAY_OFF = 0x30;

/** What the controller's pins drive. */
export interface CrtcOutput {
  /** `count` characters of display, from consecutive addresses. */
  display(address: number, raster: number, count: number): void;
  border(count: number): void;
  startHorizontalSync(): void;
  endHorizontalSync(): void;
  startVerticalSync(): void;
  /** Takes a whole line at once, as the three stretches about its sync; or returns false to be given it in detail. */
  passLine(beforeSync: number, sync: number, afterSync: number): boolean;
}

export interface CrtcState {
  registers: Uint8Array;
  selected: number;
  column: number;
  raster: number;
  row: number;
  /** Whether this is one of the extra lines that register 5 adds to a frame. */
  adjusting: boolean;
  rowAddress: number;
  nextRowAddress: number;
  columnsDisplayed: boolean;
  rowsDisplayed: boolean;
  /** In characters. */
  horizontalSyncLeft: number;
  /** In lines. */
  verticalSyncLeft: number;
}

export class Crtc6845 {
  readonly state: CrtcState = {
    registers: new Uint8Array(REGISTER_COUNT),
    selected: 0,
    column: 0,
    raster: 0,
    row: 0,
    adjusting: false,
    rowAddress: 0,
    nextRowAddress: 0,
    columnsDisplayed: false,
    rowsDisplayed: false,
    horizontalSyncLeft: 0,
    verticalSyncLeft: 0,
  };
  private readonly output: CrtcOutput;

  constructor(output: CrtcOutput) {
    this.output = output;
  }

  get verticalSync(): boolean {
    return this.state.verticalSyncLeft > 0;
  }

  get linesPerFrame(): number {
    const { registers } = this.state;
    return (registers[CRTC_REGISTER.verticalTotal] + 1) * this.linesPerRow + registers[CRTC_REGISTER.verticalAdjust];
  }

  get linesPerRow(): number {
    return this.state.registers[CRTC_REGISTER.maximumRaster] + 1;
  }

  get startAddress(): number {
    const { registers } = this.state;
    return (registers[CRTC_REGISTER.startAddressHigh] << 8) | registers[CRTC_REGISTER.startAddressLow];
  }

  select(register: number): void {
    this.state.selected = register & 31;
  }

  write(value: number): void {
    const { registers, selected, row } = this.state;
    if (selected >= REGISTER_MASKS.length) return;
    const before = registers[selected];
    registers[selected] = value & REGISTER_MASKS[selected];
    // The row is compared all the time, so a register that comes to equal it acts at once.
    if (registers[selected] === before || registers[selected] !== row) return;
    if (selected === CRTC_REGISTER.verticalSyncPosition) this.startVerticalSync();
    if (selected === CRTC_REGISTER.verticalDisplayed) this.state.rowsDisplayed = false;
  }

  read(): number {
    const { registers, selected } = this.state;
    return selected >= CRTC_REGISTER.startAddressHigh && selected < REGISTER_COUNT ? registers[selected] : 0;
  }

  /** Moves the counters to the first character of vertical sync, without telling the output. */
  moveToVerticalSync(): void {
    const { state } = this;
    state.column = state.raster = state.horizontalSyncLeft = 0;
    state.rowAddress = state.nextRowAddress = 0;
    state.row = state.registers[CRTC_REGISTER.verticalSyncPosition];
    state.adjusting = state.rowsDisplayed = false;
    state.columnsDisplayed = true;
    state.verticalSyncLeft = this.verticalSyncWidth();
  }

  /** Clocks `count` characters, a stretch between two changes of the pins at a time. */
  run(count: number): void {
    const { state, output } = this;
    const { registers } = state;
    const total = registers[CRTC_REGISTER.horizontalTotal];
    const displayed = registers[CRTC_REGISTER.horizontalDisplayed];
    const syncPosition = registers[CRTC_REGISTER.horizontalSyncPosition];
    const syncWidth = registers[CRTC_REGISTER.syncWidths] & 15;
    const displayOn = (registers[CRTC_REGISTER.interlaceAndSkew] & DISPLAY_OFF) !== DISPLAY_OFF;
    const afterSync = total + 1 - syncPosition - syncWidth;
    const ordinaryLines = displayed > 0 && displayed <= syncPosition && syncWidth > 0 && afterSync > 0;
    let { column, horizontalSyncLeft: syncLeft } = state;

    for (let left = count; left > 0; ) {
      const wholeLine = ordinaryLines && column === 0 && syncLeft === 0 && left > total;
      if (wholeLine && output.passLine(syncPosition, syncWidth, afterSync)) {
        left -= total + 1;
        this.endDisplayedColumns();
        this.startLine();
        continue;
      }
      const toLineEnd = distance(column, total + 1);
      let stretch = Math.min(left, toLineEnd, distance(column, displayed), distance(column, syncPosition));
      if (syncLeft > 0 && syncLeft < stretch) stretch = syncLeft;
      if (displayOn && state.columnsDisplayed && state.rowsDisplayed) {
        output.display(state.rowAddress + column, state.raster, stretch);
      } else {
        output.border(stretch);
      }
      left -= stretch;

      if (syncLeft > 0) {
        syncLeft -= stretch;
        if (syncLeft === 0) output.endHorizontalSync();
      }
      if (stretch === toLineEnd) {
        column = 0;
        this.startLine();
      } else {
        column = (column + stretch) & COLUMN_MASK;
      }
      if (column === displayed) this.endDisplayedColumns();
      if (column === syncPosition && syncLeft === 0 && syncWidth > 0) {
        syncLeft = syncWidth;
        output.startHorizontalSync();
      }
    }
    state.column = column;
    state.horizontalSyncLeft = syncLeft;
  }

  /** No fewer characters than this pass before the `nth` horizontal sync from now ends, unless a register changes. */
  charactersToHorizontalSyncEnd(nth: number): number {
    const { registers, column, horizontalSyncLeft } = this.state;
    const lineLength = registers[CRTC_REGISTER.horizontalTotal] + 1;
    const position = registers[CRTC_REGISTER.horizontalSyncPosition];
    const toStart = Math.min(distance(column, position), distance(column, lineLength) + position);
    const toEnd = toStart + (registers[CRTC_REGISTER.syncWidths] & 15);
    if (horizontalSyncLeft === 0) return toEnd + (nth - 1) * lineLength;
    return nth === 1 ? horizontalSyncLeft : Math.max(horizontalSyncLeft, toEnd + (nth - 2) * lineLength);
  }

  /** No fewer whole lines than this pass before vertical sync starts, unless a register changes. */
  linesToVerticalSync(): number {
    const { registers, row, adjusting } = this.state;
    const position = registers[CRTC_REGISTER.verticalSyncPosition];
    const rowsToFrameEnd = adjusting ? 0 : (registers[CRTC_REGISTER.verticalTotal] - row) & ROW_MASK;
    const wholeRows = Math.min((position - row - 1) & ROW_MASK, rowsToFrameEnd + position);
    return wholeRows * this.linesPerRow;
  }

  private endDisplayedColumns(): void {
    const { state } = this;
    state.columnsDisplayed = false;
    if (state.raster === state.registers[CRTC_REGISTER.maximumRaster]) {
      state.nextRowAddress = (state.rowAddress + state.registers[CRTC_REGISTER.horizontalDisplayed]) & ADDRESS_MASK;
    }
  }

  private startLine(): void {
    const { state } = this;
    const { registers } = state;
    state.columnsDisplayed = true;
    if (state.verticalSyncLeft > 0) state.verticalSyncLeft--;

    if (state.adjusting) {
      state.raster = (state.raster + 1) & RASTER_MASK;
      if (state.raster === registers[CRTC_REGISTER.verticalAdjust]) this.startFrame();
    } else if (state.raster !== registers[CRTC_REGISTER.maximumRaster]) {
      state.raster = (state.raster + 1) & RASTER_MASK;
    } else if (state.row === registers[CRTC_REGISTER.verticalTotal] && registers[CRTC_REGISTER.verticalAdjust] === 0) {
      this.startFrame();
    } else {
      state.adjusting = state.row === registers[CRTC_REGISTER.verticalTotal];
      this.startRow((state.row + 1) & ROW_MASK);
    }
    state.rowAddress = state.nextRowAddress;
  }

  private startFrame(): void {
    const { state } = this;
    state.adjusting = false;
    state.rowsDisplayed = true;
    state.nextRowAddress = this.startAddress;
    this.startRow(0);
  }

  private startRow(row: number): void {
    const { state } = this;
    state.row = row;
    state.raster = 0;
    if (row === state.registers[CRTC_REGISTER.verticalDisplayed]) state.rowsDisplayed = false;
    if (row === state.registers[CRTC_REGISTER.verticalSyncPosition]) this.startVerticalSync();
  }

  private startVerticalSync(): void {
    if (this.verticalSync) return;
    this.state.verticalSyncLeft = this.verticalSyncWidth();
    this.output.startVerticalSync();
  }

  verticalSyncWidth(): number {
    return this.state.registers[CRTC_REGISTER.syncWidths] >> 4 || 16;
  }
}

/** From 1 to 256: the steps that the column counter takes to come to `to`. */
function distance(from: number, to: number): number {
  return ((to - from - 1) & COLUMN_MASK) + 1;
}
