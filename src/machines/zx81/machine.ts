/**
 * The Sinclair ZX81 and Timex 1000.
 *
 * Known gaps:
 * - INT follows A6 in refresh cycles only. The real line also falls for other addresses, which no display routine uses.
 * - A TZX is played from its files' bytes with the ROM's timing, so a custom loader hears nothing.
 * - There is no RAM at 8 to 16 KB or above 32 KB, and no add-on but the printer.
 */
import { SoundSampler } from "../../chips/sound-sampler.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH, Television } from "../../chips/television.ts";
import { NO_TRAP } from "../../cpu/z80/state.ts";
import { TypeinError } from "../../errors.ts";
import { PROGRAM_START, SYSTEM } from "../../media/zx81/system-variables.ts";
import type { MachineConfig, Video } from "../definition.ts";
import type { LoadRequest, Machine, Picture, Procedure, SavedFile } from "../machine.ts";
import { BasicWatcher, type BasicWatcherState } from "./basic-watch.ts";
import { Board, type BoardState } from "./board.ts";
import { Cassette, type CassetteState } from "./cassette.ts";
import { Typist, type TypistState } from "./key-listener.ts";
import { zx81Keyboard } from "./keyboard.ts";
import { planLoad } from "./load-plan.ts";
import { PICTURE_ROUTINE, TRAPS } from "./models.ts";
import { Zx81Probe } from "./probe/probe.ts";
import { BORDER, CYCLES_PER_SECOND, TEXT_LEFT, TEXT_TOP } from "./timing.ts";

const PALETTE = Uint32Array.of(0xffffff, 0x000000);
/** Dots of 6.5 MHz, against the 7.375 MHz (PAL) or 6.136 MHz (NTSC) that would make them square. */
const PIXEL_ASPECT: Record<Video, number> = { pal: 7.375 / 6.5, ntsc: 6.136 / 6.5 };
const TAPE_LOUDNESS = 0.2;
/** Ample for the ROM to test its memory, or to take a command and act on it. */
const PATIENCE_FRAMES = 500;

interface Zx81State {
  board: BoardState;
  typist: TypistState;
  watcher: BasicWatcherState;
  cassette: CassetteState;
  pendingSeed: number | null;
}

export class Zx81 implements Machine {
  readonly cyclesPerSecond = CYCLES_PER_SECOND;
  readonly framesPerSecond: number;
  readonly probe: Zx81Probe;
  onLine: ((line: number) => boolean) | null = null;
  private readonly config: MachineConfig;
  private readonly board: Board;
  private readonly typist: Typist;
  private readonly watcher: BasicWatcher;
  private readonly cassette: Cassette;
  private readonly television: Television;
  private soundRate = 0;
  /** Set while `start` waits for the program's first line. */
  private pendingSeed: number | null = null;

  constructor(rom: Uint8Array, config: MachineConfig, { shortcuts }: { shortcuts: boolean }) {
    this.config = config;
    this.board = new Board(rom, config, shortcuts);
    this.typist = new Typist(this.board);
    this.watcher = new BasicWatcher(this.board, this.typist);
    this.cassette = new Cassette(this.board);
    this.probe = new Zx81Probe(this.board, this.watcher);
    this.television = new Television(TEXT_LEFT - BORDER.left, TEXT_TOP[config.video] - BORDER.top);
    this.framesPerSecond = CYCLES_PER_SECOND / this.board.frameLength;
    this.board.deck.onEdge = (cycle, high) => this.board.sampler?.setLevel(cycle, high ? TAPE_LOUDNESS : 0);
  }

  get cycles(): number {
    return this.board.cycles;
  }

  get drawing(): boolean {
    return this.board.ula.television !== null;
  }

  set drawing(drawing: boolean) {
    if (drawing !== this.drawing) this.board.ula.connect(drawing ? this.television : null, this.board.cpu.t);
  }

  get sampleRate(): number {
    return this.soundRate;
  }

  set sampleRate(rate: number) {
    if (rate === this.soundRate) return;
    this.soundRate = rate;
    this.board.sampler = rate > 0 ? new SoundSampler(CYCLES_PER_SECOND, rate, this.cycles) : null;
  }

  get typing(): boolean {
    return this.typist.typing;
  }

  runFrame(): boolean {
    while (!this.board.run()) if (this.serveTrap()) return false;
    this.watcher.endFrame();
    return true;
  }

  *boot(): Procedure {
    yield* this.waitUntil(() => this.watcher.atPrompt);
    if (!this.watcher.atPrompt) throw new TypeinError("firmware", "the ROM did not reach the ZX81's prompt");
  }

  *start({ media, realTape, seed }: LoadRequest): Procedure {
    const { files, first, command } = planLoad(media, this.config.ramKb);
    const startedOrIdle = (): boolean => this.pendingSeed === null || this.watcher.atPrompt;
    this.cassette.mount(files, first, realTape);
    this.pendingSeed = seed;
    try {
      this.type('LOAD ""\n');
      yield* this.waitUntil(startedOrIdle);
      if (!this.cassette.state.loaded) throw new TypeinError("input", "the ZX81's ROM did not load the tape");
      if (this.pendingSeed === null || !this.watcher.atPrompt) return;
      this.type(command);
      yield* this.waitUntil(startedOrIdle);
    } finally {
      this.pendingSeed = null;
    }
  }

  picture(): Picture {
    return {
      width: PICTURE_WIDTH,
      height: PICTURE_HEIGHT,
      pixels: this.television.picture(),
      palette: PALETTE,
      pixelAspect: PIXEL_ASPECT[this.config.video],
    };
  }

  takeSound(): Float32Array {
    return this.board.sampler?.take(this.cycles) ?? new Float32Array();
  }

  setKey(name: string, down: boolean): void {
    const key = zx81Keyboard.rows.flat().find((key) => key.name === name || key.aliases?.includes(name));
    if (!key) throw new TypeinError("usage", `the ZX81 has no key ${name}`);
    this.typist.setKey(key.name, down);
  }

  type(text: string): void {
    this.typist.type(text);
  }

  cancelTyping(): void {
    this.typist.cancel();
  }

  pressBreak(): void {
    if (this.watcher.state.executing) this.typist.pressBreak();
  }

  setJoystick(): void {
    throw new TypeinError("usage", "the ZX81 has no joystick port");
  }

  peek(address: number): number {
    return this.board.read(address);
  }

  poke(address: number, value: number): void {
    this.board.write(address, value);
  }

  savedFiles(): SavedFile[] {
    return this.cassette.savedFiles();
  }

  snapshot(format: string): Uint8Array {
    throw new TypeinError("usage", `the ZX81 has no snapshot format "${format}": use SAVE, which makes a P file`);
  }

  saveState(): Zx81State {
    return {
      board: this.board.saveState(),
      typist: this.typist.saveState(),
      watcher: { ...this.watcher.state },
      cassette: { ...this.cassette.state },
      pendingSeed: this.pendingSeed,
    };
  }

  restoreState(state: Zx81State): void {
    this.board.restoreState(state.board);
    this.typist.restoreState(state.typist);
    this.watcher.state = { ...state.watcher };
    this.cassette.state = { ...state.cassette };
    this.pendingSeed = state.pendingSeed;
  }

  /** Returns whether to pause. */
  private serveTrap(): boolean {
    const trap = this.board.cpu.pc;
    if (trap === TRAPS.line.address) {
      const line = this.watcher.enterLine();
      if (this.pendingSeed === null) return this.onLine?.(line) ?? false;
      this.beginProgram(this.pendingSeed);
      return true;
    }
    if (trap === TRAPS.save.address) this.cassette.save();
    else if (trap === TRAPS.load.address) this.cassette.load();
    else if (trap === TRAPS.tapeDone.address) this.cassette.stop(true);
    else if (trap === TRAPS.editorWaits.address) this.cassette.stop(false);
    this.watcher.pass(trap);
    return false;
  }

  /** Rubs out every trace of how long the loading took. */
  private beginProgram(seed: number): void {
    const { board } = this;
    const { cpu, ula } = board;
    this.pendingSeed = null;
    board.startFrameAt(cpu.t);
    ula.restartField();
    // The display routine is put at the top of the top margin, whose lines A' counts up to zero.
    if (ula.state.nmiOn) cpu.ix = PICTURE_ROUTINE;
    cpu.af2 = ((1 - board.read(SYSTEM.MARGIN)) & 0xff) << 8;
    cpu.r = cpu.r7 = 0;
    // The trap is met again, for `onLine`.
    cpu.trappedAt = NO_TRAP;
    // A first line that lies among the system variables means that they hold code.
    if (cpu.de < PROGRAM_START) return;
    board.writeWord(SYSTEM.SEED, seed & 0xffff);
    // FRAMES counts down, and keeps bit 15 set except in PAUSE.
    board.writeWord(SYSTEM.FRAMES, 0xffff - (seed & 0x7fff));
  }

  /** Gives up in the end, but not while the tape is playing. */
  private *waitUntil(done: () => boolean): Procedure {
    for (let frames = 0; frames < PATIENCE_FRAMES && !done(); frames += this.board.deck.playing ? 0 : 1) yield;
  }
}
