/**
 * The 48K or 16K ZX Spectrum, issue 3, with a Kempston joystick and a ZX Printer.
 *
 * Known gaps:
 * - No snow when I points into the display's memory, and no ghosting when three keys are held.
 * - Only what goes through the ROM's SA-BYTES is saved; a custom saver is heard but not kept.
 * - The tape starts by itself only for a loader that counts in B, as the ROM's and nearly all others do.
 * - On a 16K machine the missing memory reads FF, and not the floating bus.
 */
import { CYCLES_PER_SECOND, FRAME_CYCLES } from "../../chips/spectrum-ula.ts";
import { PALETTE, PICTURE_HEIGHT, PICTURE_WIDTH } from "../../chips/spectrum-video.ts";
import { writeSnapshot } from "../../media/spectrum/snapshot.ts";
import {
  JOYSTICK,
  type LoadRequest,
  type Machine,
  type MachineState,
  type Picture,
  type Probe,
  type Procedure,
  type SavedFile,
} from "../machine.ts";
import { addressOf } from "./addresses.ts";
import { BasicMonitor, type BasicProgress } from "./basic-watch.ts";
import { Board, type BoardState } from "./board.ts";
import { KeyDriver, type KeyDriverState } from "./key-listener.ts";
import { Starter } from "./loader.ts";
import { TRAP } from "./models.ts";
import { SpectrumProbe } from "./probe/probe.ts";
import { filesOfBlocks, loadBlockAtOnce, recordBlock } from "./rom-tape.ts";
import { takeSnapshot } from "./snapshot.ts";

/** From bit 0. */
const KEMPSTON_BITS = [JOYSTICK.right, JOYSTICK.left, JOYSTICK.down, JOYSTICK.up, JOYSTICK.fire];

interface SpectrumState {
  board: BoardState;
  basic: BasicProgress;
  keys: KeyDriverState;
}

export class Spectrum implements Machine {
  readonly cyclesPerSecond = CYCLES_PER_SECOND;
  readonly framesPerSecond = CYCLES_PER_SECOND / FRAME_CYCLES;
  readonly probe: Probe;
  onLine: ((line: number) => boolean) | null = null;
  private readonly board: Board;
  private readonly basic: BasicMonitor;
  private readonly keys: KeyDriver;
  private readonly starter: Starter;
  private rate = 0;

  constructor(rom: Uint8Array, ramKb: number) {
    this.board = new Board(rom, ramKb);
    this.basic = new BasicMonitor(this.board);
    this.keys = new KeyDriver(this.board, this.basic);
    this.starter = new Starter(this.board, this.basic, this.keys);
    this.probe = new SpectrumProbe(this.board, () => this.basic.status(this.keys.keysPending));
  }

  get cycles(): number {
    return this.board.cycles;
  }

  get drawing(): boolean {
    return this.board.drawing;
  }

  set drawing(drawing: boolean) {
    this.board.drawing = drawing;
  }

  get sampleRate(): number {
    return this.rate;
  }

  set sampleRate(sampleRate: number) {
    if (sampleRate !== this.rate) this.board.setSampleRate(sampleRate);
    this.rate = sampleRate;
  }

  get typing(): boolean {
    return this.keys.typing;
  }

  runFrame(): boolean {
    while (this.board.runToTrap()) if (this.pausesAtTrap()) return false;
    this.board.endFrame();
    this.keys.endFrame();
    return true;
  }

  boot(): Procedure {
    return this.starter.boot();
  }

  start(request: LoadRequest): Procedure {
    return this.starter.start(request);
  }

  picture(): Picture {
    const { pixels } = this.board.video;
    return { width: PICTURE_WIDTH, height: PICTURE_HEIGHT, pixels, palette: PALETTE, pixelAspect: 1 };
  }

  takeSound(): Float32Array {
    return this.board.takeSound();
  }

  setKey(name: string, down: boolean): void {
    this.keys.setKey(name, down);
  }

  type(text: string): void {
    this.keys.type(text);
  }

  cancelTyping(): void {
    this.keys.cancelTyping();
  }

  pressBreak(): void {
    this.keys.pressBreak();
  }

  setJoystick(_port: number, held: number): void {
    this.board.latches.kempston = KEMPSTON_BITS.reduce((bits, way, bit) => (held & way ? bits | (1 << bit) : bits), 0);
  }

  peek(address: number): number {
    return this.board.memory[address & 0xffff];
  }

  poke(address: number, value: number): void {
    this.board.poke(address & 0xffff, value);
  }

  savedFiles(): SavedFile[] {
    return filesOfBlocks(this.board.cassette.savedBlocks);
  }

  snapshot(format: string): Uint8Array {
    return writeSnapshot(format, takeSnapshot(this.board));
  }

  saveState(): SpectrumState {
    return { board: this.board.saveState(), basic: { ...this.basic.progress }, keys: structuredClone(this.keys.state) };
  }

  restoreState(state: MachineState): void {
    const { board, basic, keys } = state as SpectrumState;
    this.board.restoreState(board);
    this.basic.progress = { ...basic };
    this.keys.state = structuredClone(keys);
  }

  private pausesAtTrap(): boolean {
    const { board, basic, keys } = this;
    switch (board.cpu.pc) {
      case TRAP.line: {
        const line = basic.enterLine();
        return line !== null && (this.starter.starting || (this.onLine?.(line) ?? false));
      }
      case TRAP.report:
        basic.startReport();
        break;
      case TRAP.editor:
        basic.enterEditor();
        break;
      case TRAP.peekFunction:
        if (board.cpu.bc >= addressOf("KSTATE") && board.cpu.bc <= addressOf("LAST_K")) keys.noticePoll();
        break;
      case TRAP.inFunction:
        if ((board.cpu.bc & 1) === 0) keys.noticePoll();
        break;
      case TRAP.inkeyFunction:
        keys.noticePoll();
        break;
      case TRAP.tapeCommand:
        board.cassette.startCommand();
        break;
      case TRAP.loadBlock:
        loadBlockAtOnce(board);
        break;
      case TRAP.saveBlock:
        recordBlock(board);
        break;
    }
    return false;
  }
}
