/**
 * The Atari 800 and 800XL. Known gaps, beyond those at the top of each chip's file: the disk drive and the printer
 * answer the system's SIO routine, not the serial line, so they are lost to a program that replaces the system; an
 * address with nothing behind it reads 255, not what was last on the bus; there is no cartridge but BASIC, and a
 * tape's audio track is not played; there is no drive but `D1:`, no `R:` or `N:`, and none of MyDOS's XIO commands.
 */
import { PICTURE_HEIGHT, PICTURE_WIDTH } from "../../chips/gtia/painter.ts";
import { buildPalette } from "../../chips/gtia/palette.ts";
import { Voices } from "../../chips/pokey/voices.ts";
import { SoundSampler } from "../../chips/sound-sampler.ts";
import { Cpu6502 } from "../../cpu/6502/cpu.ts";
import { TypeinError } from "../../errors.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import type { MachineConfig } from "../definition.ts";
import type { LoadRequest, Machine, MachineState, Picture, Probe, Procedure, SavedFile } from "../machine.ts";
import { BasicMonitor, type MonitorState } from "./basic-watch.ts";
import { Board, type BoardConfig, type BoardState } from "./board.ts";
import { Peripherals, type PeripheralsState } from "./devices/peripherals.ts";
import { Controls, type ControlsState } from "./key-listener.ts";
import { KeyWatch, type KeyWatchState } from "./key-watch.ts";
import { Loader } from "./loader.ts";
import { type ArrayOrder, programIn, variablesIn } from "./probe/basic-memory.ts";
import { hardwareTables } from "./probe/hardware-tables.ts";
import { screenText, textLayout } from "./probe/screen.ts";

const PIXEL_ASPECT = { ntsc: 0.857, pal: 1.04 };

interface AtariState {
  board: BoardState;
  watch: KeyWatchState;
  controls: ControlsState;
  monitor: MonitorState;
  peripherals: PeripheralsState;
  betweenFrames: boolean;
}

export function createAtari(firmware: Firmware, options: MachineConfig & { xl: boolean }): Machine {
  const { xl, video, ramKb, artifacts = false } = options;
  const config = { xl, video, ramKb, artifacts, os: firmware.os.bytes, basic: firmware.basic.bytes };
  return new Atari(new Cpu6502(), config, firmware.basic.name === "altirra-basic" ? "by columns" : "by rows");
}

class Atari implements Machine {
  readonly cyclesPerSecond: number;
  readonly framesPerSecond: number;
  readonly probe: Probe;
  private readonly board: Board;
  private readonly watch: KeyWatch;
  private readonly controls: Controls;
  private readonly monitor: BasicMonitor;
  private readonly peripherals: Peripherals;
  private readonly loader: Loader;
  private readonly frame: Picture;
  private betweenFrames = true;
  private soundRate = 0;
  private lineListener: Machine["onLine"] = null;

  constructor(cpu: Cpu6502, config: BoardConfig, arrayOrder: ArrayOrder) {
    const board = new Board(cpu, config);
    const palette = buildPalette(config.video);
    this.board = board;
    this.cyclesPerSecond = board.cyclesPerSecond;
    this.framesPerSecond = board.framesPerSecond;
    this.watch = new KeyWatch(board);
    this.controls = new Controls(board, this.watch);
    this.monitor = new BasicMonitor(board, this.watch, config.basic);
    this.peripherals = new Peripherals(board);
    this.loader = new Loader(board, this.controls, this.monitor, this.peripherals);
    const pixelAspect = PIXEL_ASPECT[config.video];
    this.frame = { width: PICTURE_WIDTH, height: PICTURE_HEIGHT, pixels: board.gtia.picture, palette, pixelAspect };
    this.probe = {
      status: () => this.monitor.status(this.typing),
      screenText: () => screenText(board),
      textLayout: () => textLayout(board),
      variables: () => variablesIn(board.memory, arrayOrder),
      printerText: () => this.peripherals.bus.printed,
      program: () => programIn(board.memory),
      hardware: () => hardwareTables(board, palette),
    };
  }

  get cycles(): number {
    return this.board.antic.now;
  }

  get drawing(): boolean {
    return this.board.gtia.drawing;
  }

  set drawing(drawing: boolean) {
    this.board.gtia.drawing = drawing;
  }

  get sampleRate(): number {
    return this.soundRate;
  }

  set sampleRate(rate: number) {
    if (rate === this.soundRate) return;
    const { pokey } = this.board;
    this.soundRate = rate;
    pokey.catchUp(this.cycles);
    pokey.voices = rate > 0 ? new Voices(new SoundSampler(this.cyclesPerSecond, rate, this.cycles)) : null;
    this.resumeSound();
  }

  get onLine(): Machine["onLine"] {
    return this.lineListener;
  }

  set onLine(listener: Machine["onLine"]) {
    this.lineListener = listener;
    this.monitor.watchLines(listener);
  }

  get typing(): boolean {
    return this.controls.state.typist.busy;
  }

  runFrame(): boolean {
    if (this.betweenFrames) this.watch.beginFrame();
    this.betweenFrames = this.board.run();
    if (!this.betweenFrames) return false;
    if (this.drawing) this.board.gtia.endFrame();
    this.controls.endFrame();
    this.peripherals.bus.skipTapeWait();
    return true;
  }

  boot(): Procedure {
    return this.loader.boot();
  }

  *start(request: LoadRequest): Procedure {
    try {
      yield* this.loader.start(request);
    } finally {
      this.monitor.watchLines(this.lineListener);
    }
  }

  picture(): Picture {
    return this.frame;
  }

  takeSound(): Float32Array {
    const { pokey } = this.board;
    if (pokey.voices === null) return new Float32Array(0);
    pokey.catchUp(this.cycles);
    return pokey.voices.sampler.take(this.cycles);
  }

  setKey(name: string, down: boolean): void {
    this.controls.setKey(name, down);
  }

  type(text: string): void {
    this.controls.type(text);
  }

  cancelTyping(): void {
    this.controls.cancelTyping();
  }

  pressBreak(): void {
    this.controls.pressBreak();
  }

  setJoystick(port: number, held: number): void {
    this.controls.setJoystick(port, held);
  }

  setPaddle(index: number, position: number): void {
    this.controls.setPaddle(index, position);
  }

  peek(address: number): number {
    return this.board.peek(address & 0xffff);
  }

  poke(address: number, value: number): void {
    this.board.poke(address & 0xffff, value & 0xff);
  }

  savedFiles(): SavedFile[] {
    return this.peripherals.savedFiles();
  }

  snapshot(format: string): Uint8Array {
    throw new TypeinError("usage", `the Atari has no snapshot format "${format}": write bas, cas or atr instead`);
  }

  saveState(): MachineState {
    const state: AtariState = {
      board: this.board.saveState(),
      watch: { ...this.watch.state },
      controls: structuredClone(this.controls.state),
      monitor: { ...this.monitor.state },
      peripherals: this.peripherals.saveState(),
      betweenFrames: this.betweenFrames,
    };
    return state;
  }

  restoreState(saved: MachineState): void {
    const state = saved as AtariState;
    this.board.restoreState(state.board);
    this.watch.restoreState(state.watch);
    Object.assign(this.controls.state, structuredClone(state.controls));
    Object.assign(this.monitor.state, state.monitor);
    this.peripherals.restoreState(state.peripherals);
    this.betweenFrames = state.betweenFrames;
    this.resumeSound();
  }

  private resumeSound(): void {
    const { pokey, gtia } = this.board;
    pokey.voices?.sampler.jumpTo(this.cycles);
    pokey.setSpeaker(gtia.speakerOn, this.cycles);
  }
}
