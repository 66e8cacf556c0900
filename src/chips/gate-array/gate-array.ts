/**
 * The video half of Amstrad's gate array, with the monitor that it drives: inks, modes, the 300 Hz interrupt and the
 * beam. Its paging is in the machine's memory map, and its wait states in the machine's bus.
 */
import type { Crtc6845, CrtcOutput } from "../crtc-6845.ts";
import { BLACK } from "./colours.ts";
import { SCREEN_COLUMNS, SCREEN_HEIGHT, Screen } from "./screen.ts";

export const BORDER_PEN = 16;

const LINES_PER_INTERRUPT = 52;
/** The counter's top bit. Taking an interrupt clears it, so that the next is at least 32 lines away. */
const LATE_LINES = 32;
/** The gate array passes vertical sync on to the monitor, and resets its counter, this many lines after the CRTC. */
export const VERTICAL_SYNC_DELAY = 2;

/** In characters, which are microseconds. The monitor ignores a sync that comes too soon, and does without a late one. */
const SHORTEST_LINE = 56;
const LONGEST_LINE = 72;
const SHORTEST_FRAME = 250 * 64;
const LONGEST_FRAME = 352 * 64;
/** Where the picture starts, counted from the syncs, so that the firmware's screen is centred in it. */
export const FIRST_VISIBLE_CHARACTER = 14;
export const FIRST_VISIBLE_LINE = 34;

export interface GateArrayState {
  selectedPen: number;
  /** The mode last asked for, which is displayed from the next horizontal sync. */
  nextMode: number;
  mode: number;
  interruptCounter: number;
  interruptRequested: boolean;
  /** Horizontal syncs to go until the monitor's vertical sync, or 0. */
  verticalSyncDelay: number;
  horizontalSync: boolean;
  /** Characters since the monitor's horizontal flyback. */
  beamColumn: number;
  /** Lines and characters since its vertical flyback. */
  beamLine: number;
  frameAge: number;
  /** Set at that flyback, for the machine to clear. */
  frameEnded: boolean;
}

export class GateArray implements CrtcOutput {
  readonly state: GateArrayState = {
    selectedPen: 0,
    nextMode: 0,
    mode: 0,
    interruptCounter: 0,
    interruptRequested: false,
    verticalSyncDelay: 0,
    horizontalSync: false,
    beamColumn: 0,
    beamLine: 0,
    frameAge: 0,
    frameEnded: false,
  };
  /** The hardware colours of the 16 pens and the border. */
  readonly inks = new Uint8Array(BORDER_PEN + 1).fill(BLACK);
  readonly screen: Screen;
  drawing = false;

  constructor(ram: Uint8Array) {
    this.screen = new Screen(ram, this.inks);
  }

  selectPen(value: number): void {
    this.state.selectedPen = value & BORDER_PEN ? BORDER_PEN : value & 15;
  }

  setInk(value: number): void {
    const pen = this.state.selectedPen;
    if (this.inks[pen] === (value & 31)) return;
    this.inks[pen] = value & 31;
    if (pen !== BORDER_PEN) this.screen.restyle();
  }

  setInks(inks: ArrayLike<number>): void {
    this.inks.set(inks);
    this.screen.restyle();
  }

  resetInterruptCounter(): void {
    this.state.interruptCounter = 0;
    this.state.interruptRequested = false;
  }

  acknowledgeInterrupt(): void {
    this.state.interruptCounter &= ~LATE_LINES;
    this.state.interruptRequested = false;
  }

  /** Moves the beam, the counter and the CRTC to where a frame of a steady picture starts. Takes no time. */
  restartFrame(crtc: Crtc6845): void {
    const { state } = this;
    crtc.moveToVerticalSync();
    state.horizontalSync = state.frameEnded = false;
    state.verticalSyncDelay = VERTICAL_SYNC_DELAY;
    state.beamColumn = state.beamLine = state.frameAge = 0;
    crtc.run(crtc.charactersToHorizontalSyncEnd(VERTICAL_SYNC_DELAY));
    state.beamLine = state.frameAge = 0;
    this.resetInterruptCounter();
  }

  /** Neither an interrupt nor the end of the frame comes in fewer characters than this, unless a register changes. */
  quietCharacters(crtc: Crtc6845): number {
    const { interruptCounter, verticalSyncDelay, frameAge } = this.state;
    const syncsToReset = verticalSyncDelay || crtc.linesToVerticalSync() + 1;
    const syncs = Math.max(1, Math.min(LINES_PER_INTERRUPT - interruptCounter, syncsToReset));
    return Math.max(1, Math.min(crtc.charactersToHorizontalSyncEnd(syncs), LONGEST_FRAME - frameAge));
  }

  /** Ends a frame that has gone on too long without vertical sync. */
  holdVertical(): void {
    if (this.state.frameAge >= LONGEST_FRAME) this.flyBackVertically();
  }

  display(address: number, raster: number, count: number): void {
    const { state } = this;
    if (state.horizontalSync) {
      this.border(count);
      return;
    }
    for (let done = 0; done < count; ) {
      const stretch = Math.min(count - done, LONGEST_LINE - state.beamColumn);
      if (this.drawing && this.beamVisible()) {
        const column = state.beamColumn - FIRST_VISIBLE_CHARACTER;
        this.screen.draw(state.beamLine - FIRST_VISIBLE_LINE, column, stretch, address + done, raster, state.mode);
      }
      this.moveBeam(stretch);
      done += stretch;
    }
  }

  border(count: number): void {
    const { state } = this;
    for (let done = 0; done < count; ) {
      const stretch = Math.min(count - done, LONGEST_LINE - state.beamColumn);
      if (this.drawing) this.fill(stretch, state.horizontalSync ? BLACK : this.inks[BORDER_PEN]);
      this.moveBeam(stretch);
      done += stretch;
    }
  }

  passLine(beforeSync: number, sync: number, afterSync: number): boolean {
    const { state } = this;
    const beamColumn = state.beamColumn + beforeSync;
    const inStep = beamColumn >= SHORTEST_LINE && beamColumn < LONGEST_LINE && sync + afterSync < LONGEST_LINE;
    if (this.drawing || !inStep) return false;
    state.beamColumn = beamColumn;
    this.startHorizontalSync();
    state.frameAge += beforeSync + sync;
    this.endHorizontalSync();
    state.frameAge += afterSync;
    state.beamColumn = sync + afterSync;
    return true;
  }

  startHorizontalSync(): void {
    const { state } = this;
    state.horizontalSync = true;
    if (state.mode !== state.nextMode) {
      state.mode = state.nextMode;
      this.screen.restyle();
    }
    if (state.beamColumn < SHORTEST_LINE) return;
    if (this.drawing) this.fill(SCREEN_COLUMNS, BLACK);
    state.beamColumn = 0;
    state.beamLine++;
  }

  endHorizontalSync(): void {
    const { state } = this;
    state.horizontalSync = false;
    state.interruptCounter++;
    if (state.verticalSyncDelay > 0 && --state.verticalSyncDelay === 0) {
      if (state.interruptCounter >= LATE_LINES) state.interruptRequested = true;
      state.interruptCounter = 0;
      if (state.frameAge >= SHORTEST_FRAME) this.flyBackVertically();
    } else if (state.interruptCounter >= LINES_PER_INTERRUPT) {
      state.interruptRequested = true;
      state.interruptCounter = 0;
    }
  }

  startVerticalSync(): void {
    this.state.verticalSyncDelay = VERTICAL_SYNC_DELAY;
  }

  private beamVisible(): boolean {
    return this.state.beamLine >= FIRST_VISIBLE_LINE && this.state.beamLine < FIRST_VISIBLE_LINE + SCREEN_HEIGHT;
  }

  private fill(count: number, colour: number): void {
    const { beamLine, beamColumn } = this.state;
    if (!this.beamVisible()) return;
    this.screen.fill(beamLine - FIRST_VISIBLE_LINE, beamColumn - FIRST_VISIBLE_CHARACTER, count, colour);
  }

  private moveBeam(count: number): void {
    const { state } = this;
    state.frameAge += count;
    state.beamColumn += count;
    if (state.beamColumn < LONGEST_LINE) return;
    state.beamColumn = 0;
    state.beamLine++;
  }

  private flyBackVertically(): void {
    const { state, screen } = this;
    if (this.drawing) {
      for (let line = Math.max(state.beamLine - FIRST_VISIBLE_LINE, 0); line < SCREEN_HEIGHT; line++) {
        screen.fill(line, 0, SCREEN_COLUMNS, BLACK);
      }
      screen.showFrame();
    }
    state.beamLine = state.frameAge = 0;
    state.frameEnded = true;
  }
}
