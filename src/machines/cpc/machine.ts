/**
 * The Amstrad CPC 464 and 6128.
 *
 * Known gaps:
 * - The CRTC is type 0 without interlace or skew, and the width of horizontal sync does not shift the picture.
 * - The picture sees writes to screen memory a line at a time, and changes of ink a microsecond at a time.
 * - The disk takes no time to seek or turn. There is one drive, and none on the 464.
 * - Only what the firmware's CAS WRITE saves is recorded on tape, and saving is not heard.
 * - A line at whose start CONT resumes is not reported as entered.
 * - Keys do not clash in the matrix. Sound is mono.
 */
import { rgbOf } from "../../chips/gate-array/colours.ts";
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../chips/gate-array/screen.ts";
import { SoundSampler } from "../../chips/sound-sampler.ts";
import { TypeinError } from "../../errors.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import type { Disk } from "../../media/cpc/dsk.ts";
import { writeSna } from "../../media/cpc/sna.ts";
import type { LoadRequest, Machine, MachineState, Picture, Probe, Procedure, SavedFile } from "../machine.ts";
import { BasicWatch, type BasicWatchState } from "./basic-watch.ts";
import { Board, type BoardState, CYCLES_PER_CHARACTER, CYCLES_PER_SECOND } from "./board.ts";
import { Cassette, type CassetteState } from "./cassette.ts";
import { CpcTypist, type CpcTypistState } from "./key-listener.ts";
import { keyNumber } from "./key-matrix.ts";
import { start } from "./loader.ts";
import { DISK_MESSAGE_OUTPUT, type Model } from "./models.ts";
import { CpcProbe } from "./probe/probe.ts";
import { filesSavedToDisk, filesSavedToTape } from "./saved-files.ts";
import { snapshotOf } from "./snapshot.ts";
import { Traps } from "./traps.ts";

/** As the firmware sets the CRTC: 312 lines of 64 characters. */
const CYCLES_PER_FRAME = 312 * 64 * CYCLES_PER_CHARACTER;
const LONGEST_BOOT_FRAMES = 500;
const NO_SOUND = new Float32Array(0);

interface CpcState {
  board: BoardState;
  cassette: CassetteState;
  watch: BasicWatchState;
  typist: CpcTypistState;
  /** The disk as it was mounted, or `null` while nothing has been written to it. */
  mountedDisk: Disk | null;
}

export class CpcMachine implements Machine {
  readonly cyclesPerSecond = CYCLES_PER_SECOND;
  readonly framesPerSecond = CYCLES_PER_SECOND / CYCLES_PER_FRAME;
  readonly probe: Probe;
  onLine: ((line: number) => boolean) | null = null;

  readonly board: Board;
  readonly watch: BasicWatch;
  readonly cassette: Cassette;
  private readonly typist: CpcTypist;
  private readonly traps: Traps;
  private readonly frame: Picture;
  private mountedDisk: Disk;
  private rate = 0;
  private paused = false;

  constructor(model: Model, firmware: Firmware) {
    this.board = new Board(model, firmware);
    this.traps = new Traps(this.board.arrays.traps, this.board.memory);
    this.watch = new BasicWatch(this.board);
    this.cassette = new Cassette(this.board);
    this.typist = new CpcTypist(this.board, this.watch);
    this.probe = new CpcProbe(this.board, this.watch, this.typist);
    this.mountedDisk = this.board.diskController.disk;
    this.frame = {
      width: SCREEN_WIDTH,
      height: SCREEN_HEIGHT,
      pixels: this.board.gateArray.screen.pixels,
      palette: Uint32Array.from({ length: 32 }, (_, colour) => rgbOf(colour)),
      pixelAspect: 0.5,
    };
    this.setTraps(model);
  }

  get cycles(): number {
    return this.board.cycles;
  }

  get drawing(): boolean {
    return this.board.gateArray.drawing;
  }

  set drawing(drawing: boolean) {
    this.board.settle();
    this.board.gateArray.drawing = drawing;
  }

  get sampleRate(): number {
    return this.rate;
  }

  set sampleRate(rate: number) {
    if (rate === this.rate) return;
    this.board.settle();
    this.rate = rate;
    this.board.sound.sampler = rate > 0 ? new SoundSampler(CYCLES_PER_SECOND, rate, this.cycles) : null;
  }

  get typing(): boolean {
    return this.typist.busy;
  }

  runFrame(): boolean {
    const { board, traps } = this;
    this.paused = false;
    this.skipIdleLooks(false);
    while (!board.run()) {
      traps.fire(board.cpu.pc);
      if (this.paused) return false;
    }
    this.watch.state.framesSincePoll++;
    this.typist.endFrame();
    return true;
  }

  *boot(): Procedure {
    for (let frames = 0; !this.watch.state.waiting; frames++) {
      if (frames > LONGEST_BOOT_FRAMES) throw new TypeinError("firmware", "these ROMs do not reach BASIC's prompt");
      yield;
    }
  }

  start(request: LoadRequest): Procedure {
    return start(this, request);
  }

  mountDisk(disk: Disk): void {
    this.mountedDisk = this.board.diskController.disk = disk;
  }

  picture(): Picture {
    return this.frame;
  }

  takeSound(): Float32Array {
    const { sound } = this.board;
    if (!sound.sampler) return NO_SOUND;
    this.board.catchUpSound(this.cycles);
    return sound.sampler.take(this.cycles);
  }

  setKey(name: string, down: boolean): void {
    this.board.keys.setKey(keyNumber(name), down);
  }

  type(text: string): void {
    this.typist.type(text);
  }

  cancelTyping(): void {
    this.typist.cancel();
  }

  pressBreak(): void {
    this.typist.pressBreak();
  }

  setJoystick(port: number, held: number): void {
    this.board.keys.setJoystick(port, held);
  }

  peek(address: number): number {
    return this.board.memory.peek(address);
  }

  poke(address: number, value: number): void {
    this.board.memory.poke(address, value);
  }

  savedFiles(): SavedFile[] {
    const { disk } = this.board.diskController;
    return [...filesSavedToTape(this.cassette.recorded), ...filesSavedToDisk(this.mountedDisk, disk)];
  }

  snapshot(format: string): Uint8Array {
    if (format !== "sna") throw new TypeinError("usage", `the CPC has no snapshot format "${format}": choose sna`);
    return writeSna(snapshotOf(this.board));
  }

  saveState(): MachineState {
    const board = this.board.saveState();
    return {
      board,
      cassette: this.cassette.saveState(),
      watch: { ...this.watch.state },
      typist: structuredClone(this.typist.state),
      mountedDisk: this.mountedDisk === board.disk ? null : this.mountedDisk,
    } satisfies CpcState;
  }

  restoreState(saved: MachineState): void {
    const state = saved as CpcState;
    this.board.restoreState(state.board);
    this.cassette.restoreState(state.cassette);
    Object.assign(this.watch.state, state.watch);
    Object.assign(this.typist.state, structuredClone(state.typist));
    this.mountedDisk = state.mountedDisk ?? state.board.disk;
  }

  private setTraps({ basic, system, variables }: Model): void {
    const { watch, cassette, board, traps } = this;
    traps.set("basic", [basic.enterLine], () => this.enterLine());
    traps.set("basic", [basic.directCommand], () => watch.startRunning());
    traps.set("basic", [basic.endStatement, basic.endOfProgram], () => watch.end(null));
    traps.set("basic", [basic.reportBreak], () => watch.end("break"));
    traps.set("basic", [basic.reportError], () => watch.end(board.memory.peek(variables.errorNumber)));
    traps.set("basic", [basic.ready], () => watch.reachPrompt());
    traps.set("disk", [DISK_MESSAGE_OUTPUT], () => watch.hearDiskMessage());
    traps.set("system", [system.waitCharacterLoop, system.waitKeyLoop], () => this.lookForKey());
    traps.set("system", [system.testKey, system.getJoystick], () => watch.notePoll());
    traps.set("system", [system.startProgram], () => this.startMachineCode());
    traps.set("system", [system.cassettePrompt], () => cassette.answerPrompt());
    traps.set("system", [system.cassetteOpenInput], () => cassette.openInput());
    traps.set("system", [system.cassetteRead], () => cassette.read());
    traps.set("system", [system.cassetteWrite], () => cassette.write());
  }

  private enterLine(): void {
    const { cpu, memory } = this.board;
    this.watch.startRunning();
    this.paused = this.watch.takeStart() || (this.onLine?.(memory.peekWord(cpu.hl)) ?? false);
  }

  private lookForKey(): void {
    this.watch.lookForKey();
    this.skipIdleLooks(this.watch.state.waiting);
  }

  /** The firmware looks for a key hundreds of times a frame, and only the first look and a lucky one tell anything. */
  private skipIdleLooks(skip: boolean): void {
    const { waitCharacterLoop, waitKeyLoop } = this.board.model.system;
    this.traps.setOnlyWithCarry(waitCharacterLoop, skip);
    this.traps.setOnlyWithCarry(waitKeyLoop, skip);
  }

  private startMachineCode(): void {
    this.watch.startMachineCode();
    this.paused = this.watch.takeStart();
  }
}
