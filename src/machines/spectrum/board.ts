import type { SoundSampler } from "../../chips/sound-sampler.ts";
import {
  DISPLAY_END,
  fillContentionTable,
  floatingBus,
  portCycleEnding,
  portCycleUnderWay,
} from "../../chips/spectrum-ula.ts";
import { PALETTE, PICTURE_HEIGHT, PICTURE_WIDTH, SpectrumVideo } from "../../chips/spectrum-video.ts";
import { TapeDeck } from "../../chips/tape-deck.ts";
import { ZxPrinter } from "../../chips/zx-printer.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { type Hardware, Z80Board } from "../common/hardware.ts";
import { KeyMatrix } from "../common/key-matrix.ts";
import { type Parts, type SavedParts, sharing } from "../common/parts.ts";
import { Traps } from "../common/traps.ts";
import { JOYSTICK, type Picture } from "../machine.ts";
import { halfRows } from "../sinclair/keyboard.ts";
import { SystemVariables } from "./addresses.ts";
import { Cassette } from "./cassette.ts";
import { isWithin, type Model, ROM_SIZE } from "./models.ts";
import { ScreenReader } from "./probe/screen.ts";
import { createZ80, newZ80Arrays } from "./z80.generated.ts";

/** The ULA answers any port with A0 low, the printer any with A2 low, and the joystick any with A5 to A7 low. */
const PORT_LINES = { ula: 0x01, printer: 0x04, kempston: 0xe0 } as const;
const ULA = { border: 0x07, mic: 0x08, speaker: 0x10, ear: 0x40 } as const;
const LOUDNESS = { speaker: 0.6, mic: 0.06, ear: 0.15 } as const;
/** FLASH changes over every 16 frames. */
const FLASH_BIT = 16;
/** From bit 0. */
const KEMPSTON_BITS = [JOYSTICK.right, JOYSTICK.left, JOYSTICK.down, JOYSTICK.up, JOYSTICK.fire];

/** The Z80, its memory, and what answers its ports. */
export class Board extends Z80Board implements Hardware {
  readonly model: Model;
  readonly cyclesPerSecond: number;
  readonly framesPerSecond: number;
  private readonly arrays = newZ80Arrays();
  readonly memory = this.arrays.memory;
  readonly ramEnd: number;
  readonly contention = this.arrays.contention;
  readonly stops = this.arrays.stops;
  readonly traps: Traps;
  /** Its one element is the address from which the interpreter writes to RAM without telling the board. */
  readonly unwatched = this.arrays.unwatched;
  readonly system = new SystemVariables(this.memory);
  readonly screenReader: ScreenReader;
  readonly video: SpectrumVideo;
  readonly printer = new ZxPrinter((cell) => this.screenReader.characterOf(cell));
  readonly deck: TapeDeck;
  readonly cassette: Cassette;
  readonly keys = new KeyMatrix(halfRows("SYMBOL"));
  readonly latches = {
    /** The cycle, since power-on, at which the current frame began. */
    frameStart: 0,
    flashCounter: 0,
    /** The last byte written to the ULA. */
    output: 0,
    kempston: 0,
    /** The cycle at which code in RAM last read the keyboard. */
    lastScanFromRam: 0,
  };
  private sampler: SoundSampler | null = null;
  private tapeIsHigh = false;
  protected readonly parts: Parts;
  private readonly runZ80: () => boolean;

  constructor(model: Model, roms: Firmware, ramKb: number) {
    super();
    const { timing } = model;
    const [pagedRom] = Object.keys(model.firmware);
    this.model = model;
    this.cyclesPerSecond = timing.cyclesPerSecond;
    this.framesPerSecond = timing.cyclesPerSecond / timing.frameCycles;
    this.ramEnd = ROM_SIZE + ramKb * 1024;
    this.memory.fill(0xff, this.ramEnd).set(roms[pagedRom].bytes);
    fillContentionTable(this.contention, timing);
    this.traps = new Traps(this.stops, () => pagedRom);
    this.screenReader = new ScreenReader(this.memory, this.system, model.rom.font);
    this.video = new SpectrumVideo(this.memory, timing);
    this.drawing = false;
    this.deck = new TapeDeck(timing.cyclesPerSecond);
    this.deck.onEdge = (cycle, high) => {
      this.tapeIsHigh = high;
      this.updateSound(cycle);
    };
    this.cassette = new Cassette(this.deck);
    const { cpu, memory, latches, keys, deck, cassette, printer } = this;
    this.parts = {
      cpu,
      ram: memory.subarray(ROM_SIZE),
      latches,
      keys: keys.down,
      deck,
      cassette: sharing(cassette.state),
      printer,
    };
    this.runZ80 = createZ80(cpu, this);
  }

  get cycles(): number {
    return this.latches.frameStart + this.cpu.t;
  }

  get drawing(): boolean {
    return this.unwatched[0] === DISPLAY_END;
  }

  set drawing(drawing: boolean) {
    this.unwatched[0] = drawing ? DISPLAY_END : ROM_SIZE;
  }

  get border(): number {
    return this.latches.output & ULA.border;
  }

  get flashInverted(): boolean {
    return (this.latches.flashCounter & FLASH_BIT) !== 0;
  }

  run(): boolean {
    const { cpu } = this;
    const { frameCycles, interruptCycles } = this.model.timing;
    while (cpu.t < frameCycles) {
      cpu.interrupt = cpu.t < interruptCycles;
      cpu.limit = cpu.interrupt ? interruptCycles : frameCycles;
      if (this.runZ80() && this.traps.fire(cpu.pc)) return false;
    }
    this.cassette.endFrame(this.cycles, isWithin(this.model.rom.loader, cpu.pc));
    if (this.drawing) this.video.finishFrame(this.border, this.flashInverted);
    this.latches.flashCounter = (this.latches.flashCounter + 1) % (2 * FLASH_BIT);
    this.moveBeamTo(cpu.t - frameCycles);
    return true;
  }

  /** Changes the place in the frame, and not the count of cycles. */
  moveBeamTo(t: number): void {
    this.latches.frameStart += this.cpu.t - t;
    this.cpu.t = t;
    this.video.restartFrame();
  }

  picture(): Picture {
    return {
      width: PICTURE_WIDTH,
      height: PICTURE_HEIGHT,
      pixels: this.video.pixels,
      palette: PALETTE,
      pixelAspect: 1,
    };
  }

  connectSound(sampler: SoundSampler | null): void {
    this.sampler = sampler;
    this.updateSound(this.cycles);
  }

  setJoystick(_port: number, held: number): void {
    this.latches.kempston = KEMPSTON_BITS.reduce((bits, way, bit) => (held & way ? bits | (1 << bit) : bits), 0);
  }

  peek(address: number): number {
    return this.memory[address];
  }

  poke(address: number, value: number): void {
    if (address >= ROM_SIZE && address < this.ramEnd) this.memory[address] = value;
  }

  /** Takes the changes to the display while it is drawn, and those to where there is no RAM. */
  writeWatched(address: number, value: number, t: number): void {
    if (address < ROM_SIZE || address >= this.ramEnd) return;
    if (this.video.isBehindOn(address, t)) this.video.catchUp(t, this.border, this.flashInverted);
    this.memory[address] = value;
  }

  portSampledAt(port: number, start: number): number {
    return portCycleEnding(this.contention, port, portCycleUnderWay(this.contention, port, start));
  }

  readPort(port: number, t: number, bc: number, pc: number): number {
    if ((port & PORT_LINES.ula) === 0) return this.readUla(port, this.latches.frameStart + t, bc, pc);
    if ((port & PORT_LINES.printer) === 0) return this.printer.read();
    if ((port & PORT_LINES.kempston) === 0) return this.latches.kempston;
    return floatingBus(this.memory, t, this.model.timing);
  }

  /** Returns the time at which the cycle ends. */
  writePort(port: number, value: number, start: number): number {
    const t = portCycleUnderWay(this.contention, port, start);
    if ((port & PORT_LINES.ula) === 0) this.writeUla(value, t);
    if ((port & PORT_LINES.printer) === 0) this.printer.write(value);
    return portCycleEnding(this.contention, port, t) + 1;
  }

  override restoreState(state: SavedParts): void {
    super.restoreState(state);
    this.video.restartFrame();
    this.sampler?.jumpTo(this.cycles);
    this.updateSound(this.cycles);
  }

  private readUla(port: number, cycle: number, bc: number, pc: number): number {
    const { deck } = this;
    this.cassette.noticeRead(cycle, bc >> 8);
    if (pc >= ROM_SIZE && !deck.playing) this.latches.lastScanFromRam = cycle;
    // With no signal, an issue 3 board hears its own speaker.
    const ear = deck.playing ? deck.levelAt(cycle) : (this.latches.output & ULA.speaker) !== 0;
    return ~(this.keys.read(~port >> 8) | (ear ? 0 : ULA.ear)) & 0xff;
  }

  private writeUla(value: number, t: number): void {
    const cycle = this.latches.frameStart + t;
    if (this.drawing && (value & ULA.border) !== this.border) this.video.catchUp(t, this.border, this.flashInverted);
    this.deck.levelAt(cycle);
    this.latches.output = value;
    this.updateSound(cycle);
  }

  private updateSound(cycle: number): void {
    const { output } = this.latches;
    const own = (output & ULA.speaker ? LOUDNESS.speaker : 0) + (output & ULA.mic ? LOUDNESS.mic : 0);
    this.sampler?.setLevel(cycle, own + (this.tapeIsHigh ? LOUDNESS.ear : 0));
  }
}
