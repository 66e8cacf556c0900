import type { SoundSampler } from "../../chips/sound-sampler.ts";
import { TapeDeck } from "../../chips/tape-deck.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH, Television } from "../../chips/television.ts";
import { ZxPrinter } from "../../chips/zx-printer.ts";
import { Zx81Ula } from "../../chips/zx81-ula.ts";
import { RAM_START } from "../../media/zx81/system-variables.ts";
import { type Hardware, Z80Board } from "../common/hardware.ts";
import { KeyMatrix } from "../common/key-matrix.ts";
import type { Parts, SavedParts } from "../common/parts.ts";
import { Traps } from "../common/traps.ts";
import type { MachineConfig } from "../definition.ts";
import type { Hang, Picture } from "../machine.ts";
import { halfRows } from "../sinclair/keyboard.ts";
import { fontReader } from "./glyphs.ts";
import { AFTER_KEYBOARD_READ, BORDER, CYCLES_PER_SECOND, FONT, MODELS, ROM_SIZE, TRAPS } from "./models.ts";
import { passMarginNmi, passPictureLines } from "./shortcuts.ts";
import { createZ80, newZ80Arrays } from "./z80.generated.ts";

/** A15 is not decoded, but for the ULA's use of it in M1 cycles. */
const MEMORY_SIZE = 0x8000;
const ULA_PORT = 0x01;
const PRINTER_PORT = 0x04;
const NO_KEYS = 0x3f;
const FIFTY_HERTZ = 0x40;
const TAPE_HIGH = 0x80;
const LOUDNESS = { sync: 0.4, tape: 0.2 };
const PALETTE = Uint32Array.of(0xffffff, 0x000000);

/** Memory, the Z80, the ULA and the ports. */
export class Board extends Z80Board implements Hardware {
  readonly cyclesPerSecond = CYCLES_PER_SECOND;
  readonly framesPerSecond: number;
  private readonly arrays = newZ80Arrays();
  /** Every echo of the ROM and the RAM is kept up to date, so that a read needs no decoding. */
  readonly memory = this.arrays.memory;
  readonly stops = this.arrays.stops;
  readonly traps = new Traps(this.stops);
  readonly ula = new Zx81Ula(this.memory, this.cpu);
  readonly deck = new TapeDeck(CYCLES_PER_SECOND);
  readonly printer: ZxPrinter;
  readonly ramSize: number;
  readonly hasEchoes: boolean;
  readonly frameLength: number;
  readonly keys = new KeyMatrix(halfRows("."));
  private sampler: SoundSampler | null = null;
  private readonly clock = { frameStart: 0 };
  private readonly television: Television;
  private readonly pixelAspect: number;
  protected readonly parts: Parts;
  private readonly idlePort: number;
  private readonly shortcuts: boolean;
  private readonly runCpu: () => boolean;

  constructor(rom: Uint8Array, { video, ramKb }: MachineConfig, shortcuts: boolean) {
    super();
    const { frameCycles, text, pixelAspect } = MODELS[video];
    this.memory.set(rom);
    this.memory.set(rom, ROM_SIZE);
    this.printer = new ZxPrinter(fontReader(rom.subarray(FONT)));
    this.ramSize = ramKb * 1024;
    this.hasEchoes = this.ramSize < MEMORY_SIZE - RAM_START;
    this.frameLength = frameCycles;
    this.framesPerSecond = CYCLES_PER_SECOND / frameCycles;
    this.television = new Television(text.left - BORDER.left, text.top - BORDER.top);
    this.pixelAspect = pixelAspect;
    this.idlePort = NO_KEYS | (video === "pal" ? FIFTY_HERTZ : 0);
    this.shortcuts = shortcuts;
    this.stops[TRAPS.lineInterrupt] = shortcuts ? 1 : 0;
    this.deck.onEdge = (cycle, high) => this.sampler?.setLevel(cycle, high ? LOUDNESS.tape : 0);
    const { cpu, ula, memory, clock, keys, printer, deck } = this;
    this.parts = { cpu, ula: ula.state, ram: memory.subarray(RAM_START), clock, keys: keys.down, printer, deck };
    this.runCpu = createZ80(cpu, this);
  }

  override get hang(): Hang | null {
    return this.ula.state.nmiOn || this.cpu.nmi ? null : super.hang;
  }

  get drawing(): boolean {
    return this.ula.television !== null;
  }

  set drawing(drawing: boolean) {
    this.ula.connect(drawing ? this.television : null, this.cpu.t);
  }

  get cycles(): number {
    return this.clock.frameStart + this.cpu.t;
  }

  run(): boolean {
    const { cpu, ula } = this;
    while (cpu.t < this.frameLength) {
      ula.catchUp(cpu.t);
      if (cpu.nmi && this.shortcuts) passMarginNmi(this);
      this.setLimit();
      if (!this.runCpu()) continue;
      if (cpu.pc === TRAPS.lineInterrupt) passPictureLines(this);
      else if (this.traps.fire(cpu.pc)) return false;
    }
    this.startFrameAt(this.frameLength);
    return true;
  }

  /** Makes `time` the start of a frame. */
  startFrameAt(time: number): void {
    this.ula.catchUp(this.cpu.t);
    this.ula.rebase(time);
    this.deck.levelAt(this.cycles);
    this.clock.frameStart += time;
    this.cpu.t -= time;
  }

  picture(): Picture {
    const { television, pixelAspect } = this;
    return {
      width: PICTURE_WIDTH,
      height: PICTURE_HEIGHT,
      pixels: television.picture(),
      palette: PALETTE,
      pixelAspect,
    };
  }

  connectSound(sampler: SoundSampler | null): void {
    this.sampler = sampler;
  }

  peek(address: number): number {
    return this.memory[address & (MEMORY_SIZE - 1)];
  }

  poke(address: number, value: number): void {
    if ((address & RAM_START) === 0) return;
    for (let echo = RAM_START | (address & (this.ramSize - 1)); echo < MEMORY_SIZE; echo += this.ramSize) {
      this.memory[echo] = value;
    }
  }

  input(port: number, time: number, pc: number): number {
    let value = 0xff;
    if ((port & ULA_PORT) === 0) {
      const wasInSync = this.ula.state.syncOn;
      this.ula.startSync(time);
      // The buzz of the ROM's own vertical sync is left out.
      if (this.ula.state.syncOn !== wasInSync && pc !== AFTER_KEYBOARD_READ) this.sound(time, LOUDNESS.sync);
      value = this.idlePort | (this.deck.levelAt(this.clock.frameStart + time) ? TAPE_HIGH : 0);
      value &= ~this.keys.read(~port >> 8);
    }
    return (port & PRINTER_PORT) === 0 ? value & this.printer.read() : value;
  }

  output(port: number, value: number, time: number): void {
    if (this.ula.state.syncOn) this.sound(time, 0);
    this.ula.write(port, time);
    if ((port & PRINTER_PORT) === 0) this.printer.write(value);
    this.setLimit();
  }

  acknowledgeInterrupt(time: number): void {
    this.ula.acknowledgeInterrupt(time);
    this.setLimit();
  }

  override saveState(): SavedParts {
    this.ula.catchUp(this.cpu.t);
    // The two times say only where the last run was to stop.
    return { ...super.saveState(), cpu: { ...this.cpu, limit: 0, stop: 0 } };
  }

  override restoreState(state: SavedParts): void {
    super.restoreState(state);
    this.ula.connect(this.ula.television, this.cpu.t);
    this.sampler?.jumpTo(this.cycles);
  }

  private setLimit(): void {
    const { nmiOn, nextLineSync } = this.ula.state;
    this.cpu.limit = nmiOn && nextLineSync < this.frameLength ? nextLineSync : this.frameLength;
  }

  /** The tape is heard alone while it plays. */
  private sound(time: number, level: number): void {
    if (!this.deck.playing) this.sampler?.setLevel(this.clock.frameStart + time, level);
  }
}
