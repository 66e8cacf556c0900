import type { SoundSampler } from "../../chips/sound-sampler.ts";
import {
  BITMAP,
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
import type { PagedHardware } from "../../media/spectrum/snapshot-record.ts";
import { type Hardware, Z80Board } from "../common/hardware.ts";
import { KeyMatrix } from "../common/key-matrix.ts";
import { type Parts, type SavedParts, sharing } from "../common/parts.ts";
import { Traps } from "../common/traps.ts";
import { JOYSTICK, type Picture } from "../machine.ts";
import { halfRows } from "../sinclair/keyboard.ts";
import { SystemVariables } from "./addresses.ts";
import { Cassette } from "./cassette.ts";
import { CHUNK_SIZE } from "./memory-layout.ts";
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

type Arrays = ReturnType<typeof newZ80Arrays>;

/** The 48K's Z80, its memory, and what answers its ports. The later models build on it. */
export class Board extends Z80Board implements Hardware {
  readonly model: Model;
  readonly cyclesPerSecond: number;
  readonly framesPerSecond: number;
  /** Its first 64K are what BASIC sees. */
  readonly memory: Uint8Array;
  readonly ramEnd: number;
  readonly contention: Uint8Array;
  readonly stops: Uint8Array;
  readonly traps: Traps;
  /** The address from which the interpreter writes to RAM without telling the board: one, or one for each chunk. */
  readonly unwatched: Int32Array;
  readonly system: SystemVariables;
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
  private isDrawing = false;
  private runZ80: (() => boolean) | undefined;

  constructor(model: Model, roms: Firmware, ramKb: number, arrays: Arrays = newZ80Arrays()) {
    super();
    const { timing } = model;
    this.memory = arrays.memory;
    this.contention = arrays.contention;
    this.stops = arrays.stops;
    this.unwatched = arrays.unwatched.fill(ROM_SIZE);
    this.system = new SystemVariables(this.memory);
    this.model = model;
    this.cyclesPerSecond = timing.cyclesPerSecond;
    this.framesPerSecond = timing.cyclesPerSecond / timing.frameCycles;
    this.ramEnd = ROM_SIZE + ramKb * 1024;
    this.memory.fill(0xff, this.ramEnd).set(roms[model.rom.slot].bytes);
    fillContentionTable(this.contention, timing);
    this.traps = new Traps(this.stops, (address) => this.romAt(address));
    this.video = new SpectrumVideo(this.memory, timing);
    this.screenReader = new ScreenReader(this.memory, this.system, model.rom.font, () => this.video.display);
    this.deck = new TapeDeck(timing.cyclesPerSecond);
    this.deck.onEdge = (cycle, high) => {
      this.tapeIsHigh = high;
      this.updateSound(cycle);
    };
    this.cassette = new Cassette(this.deck);
    const { cpu, memory, latches, keys, deck, cassette, printer } = this;
    this.parts = {
      cpu,
      ram: memory.subarray(ROM_SIZE, this.ramEnd),
      latches,
      keys: keys.down,
      deck,
      cassette: sharing(cassette.state),
      printer,
    };
  }

  get cycles(): number {
    return this.latches.frameStart + this.cpu.t;
  }

  get drawing(): boolean {
    return this.isDrawing;
  }

  set drawing(drawing: boolean) {
    this.isDrawing = drawing;
    this.watchWrites();
  }

  get border(): number {
    return this.latches.output & ULA.border;
  }

  get flashInverted(): boolean {
    return (this.latches.flashCounter & FLASH_BIT) !== 0;
  }

  get printerText(): string {
    return this.printer.text;
  }

  /** What a snapshot keeps of the chips that the 48K lacks. */
  get pagedHardware(): PagedHardware | undefined {
    return undefined;
  }

  set pagedHardware(_: PagedHardware) {}

  /** Whether the firmware has its own memory paged in, in place of BASIC's. */
  get isInWorkspace(): boolean {
    return false;
  }

  /** Whether the CPU is outside the ROMs, and outside the routines that those keep in RAM. */
  get isInMachineCode(): boolean {
    const { pc } = this.cpu;
    return pc >= ROM_SIZE && !this.model.routinesInRam.some((range) => isWithin(range, pc));
  }

  /** The slot of the ROM that is paged in there. */
  romAt(_address: number): string | null {
    return this.model.rom.slot;
  }

  run(): boolean {
    this.runZ80 ??= this.newInterpreter();
    const { cpu, model } = this;
    const { frameCycles, interruptCycles } = model.timing;
    while (cpu.t < frameCycles) {
      cpu.interrupt = cpu.t < interruptCycles && !this.masksInterrupt;
      cpu.limit = cpu.interrupt ? interruptCycles : frameCycles;
      if (this.runZ80() && this.traps.fire(cpu.pc)) return false;
    }
    this.cassette.endFrame(this.cycles, isWithin(model.tape.loader, cpu.pc) && this.romAt(cpu.pc) === model.tape.slot);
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
    const { pixels } = this.video;
    const width = pixels.length / PICTURE_HEIGHT;
    return { width, height: PICTURE_HEIGHT, pixels, palette: PALETTE, pixelAspect: PICTURE_WIDTH / width };
  }

  connectSound(sampler: SoundSampler | null): void {
    this.sampler = sampler;
    this.updateSound(this.cycles);
  }

  setJoystick(_port: number, held: number): void {
    this.latches.kempston = KEMPSTON_BITS.reduce((bits, way, bit) => (held & way ? bits | (1 << bit) : bits), 0);
  }

  peek(address: number): number {
    return this.memory[this.placeSeenAt(address)];
  }

  poke(address: number, value: number): void {
    const place = this.placeSeenAt(address);
    if (this.isRam(place)) this.memory[place] = value;
  }

  /** Takes the changes to the display while it is drawn, and those to where there is no RAM. */
  writeWatched(place: number, value: number, t: number): void {
    if (!this.isRam(place)) return;
    if (this.video.isBehindOn(BITMAP + (place & (CHUNK_SIZE - 1)), t)) this.drawUpTo(t);
    this.memory[place] = value;
  }

  portSampledAt(port: number, start: number): number {
    const looksContended = this.isContended(port);
    const t = portCycleUnderWay(this.contention, looksContended, start);
    return portCycleEnding(this.contention, looksContended, this.isUlaPort(port), t);
  }

  readPort(port: number, t: number, bc: number, pc: number): number {
    return this.isKeyboardPort(port)
      ? this.readUla(port, this.latches.frameStart + t, bc, pc)
      : this.readDevice(port, t);
  }

  /** Returns the time at which the cycle ends. */
  writePort(port: number, value: number, start: number): number {
    const t = portCycleUnderWay(this.contention, this.isContended(port), start);
    if (this.isKeyboardPort(port)) this.writeUla(value, t);
    this.writeDevice(port, value, t);
    return portCycleEnding(this.contention, this.isContended(port), this.isUlaPort(port), t) + 1;
  }

  override restoreState(state: SavedParts): void {
    super.restoreState(state);
    this.video.restartFrame();
    this.resumeSound();
    this.updateSound(this.cycles);
  }

  protected get masksInterrupt(): boolean {
    return false;
  }

  protected newInterpreter(): () => boolean {
    return createZ80(this.cpu, this);
  }

  /** Where in `memory` PEEK finds an address. */
  protected placeSeenAt(address: number): number {
    return address;
  }

  protected isRam(place: number): boolean {
    return place >= ROM_SIZE && place < this.ramEnd;
  }

  protected isContended(address: number): boolean {
    return address >> 14 === 1;
  }

  protected isKeyboardPort(port: number): boolean {
    return (port & PORT_LINES.ula) === 0;
  }

  protected isUlaPort(port: number): boolean {
    return this.isKeyboardPort(port);
  }

  protected readDevice(port: number, t: number): number {
    if ((port & PORT_LINES.printer) === 0) return this.printer.read();
    if ((port & PORT_LINES.kempston) === 0) return this.latches.kempston;
    return floatingBus(this.memory, this.video.display, t, this.model.timing);
  }

  protected writeDevice(port: number, value: number, _t: number): void {
    if ((port & PORT_LINES.printer) === 0) this.printer.write(value);
  }

  protected watchWrites(): void {
    this.unwatched[0] = this.drawing ? DISPLAY_END : ROM_SIZE;
  }

  protected drawUpTo(t: number): void {
    if (this.drawing) this.video.catchUp(t, this.border, this.flashInverted);
  }

  protected setSpeaker(cycle: number, level: number): void {
    this.sampler?.setLevel(cycle, level);
  }

  protected resumeSound(): void {
    this.sampler?.jumpTo(this.cycles);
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
    if ((value & ULA.border) !== this.border) this.drawUpTo(t);
    this.deck.levelAt(cycle);
    this.latches.output = value;
    this.updateSound(cycle);
  }

  private updateSound(cycle: number): void {
    const { output } = this.latches;
    const own = (output & ULA.speaker ? LOUDNESS.speaker : 0) + (output & ULA.mic ? LOUDNESS.mic : 0);
    this.setSpeaker(cycle, own + (this.tapeIsHigh ? LOUDNESS.ear : 0));
  }
}
