import type { SoundSampler } from "../../chips/sound-sampler.ts";
import { TapeDeck, type TapeDeckState } from "../../chips/tape-deck.ts";
import { ZxPrinter, type ZxPrinterState } from "../../chips/zx-printer.ts";
import { type UlaState, Zx81Ula } from "../../chips/zx81-ula.ts";
import { newZ80, type Z80 } from "../../cpu/z80/state.ts";
import { RAM_START } from "../../media/zx81/system-variables.ts";
import type { MachineConfig } from "../definition.ts";
import { fontReader } from "./glyphs.ts";
import { AFTER_KEYBOARD_READ, FONT, ROM_SIZE, TRAPS } from "./models.ts";
import { passMarginNmi, passPictureLines } from "./shortcuts.ts";
import { CYCLES_PER_FRAME, CYCLES_PER_SECOND } from "./timing.ts";
import { createZ80, newZ80Arrays } from "./z80.generated.ts";

/** A15 is not decoded, but for the ULA's use of it in M1 cycles. */
const MEMORY_SIZE = 0x8000;
const ULA_PORT = 0x01;
const PRINTER_PORT = 0x04;
const NO_KEYS = 0x3f;
const FIFTY_HERTZ = 0x40;
const TAPE_HIGH = 0x80;
const SYNC_LOUDNESS = 0.4;

export interface BoardState {
  cpu: Z80;
  ula: UlaState;
  ram: Uint8Array;
  frameStart: number;
  printer: ZxPrinterState;
  deck: TapeDeckState;
}

/** The hardware: memory, the Z80, the ULA and the ports. It knows nothing of BASIC. */
export class Board {
  readonly cpu = newZ80();
  private readonly arrays = newZ80Arrays();
  /** Every echo of the ROM and the RAM is kept up to date, so that a read needs no decoding. */
  readonly memory = this.arrays.memory;
  readonly traps = this.arrays.traps;
  readonly ula = new Zx81Ula(this.memory, this.cpu);
  readonly deck = new TapeDeck(CYCLES_PER_SECOND);
  readonly printer: ZxPrinter;
  readonly ramSize: number;
  readonly hasEchoes: boolean;
  readonly frameLength: number;
  /** A bit for each key that is down, in eight half-rows. */
  readonly keys = new Uint8Array(8);
  sampler: SoundSampler | null = null;
  private frameStart = 0;
  private readonly idlePort: number;
  private readonly shortcuts: boolean;
  private readonly runCpu: () => boolean;

  /** `shortcuts` lets the ROM's display handlers be worked out in one step, and needs Sinclair's own ROM. */
  constructor(rom: Uint8Array, { video, ramKb }: MachineConfig, shortcuts: boolean) {
    this.memory.set(rom);
    this.memory.set(rom, ROM_SIZE);
    this.printer = new ZxPrinter(fontReader(rom.subarray(FONT)));
    this.ramSize = ramKb * 1024;
    this.hasEchoes = this.ramSize < MEMORY_SIZE - RAM_START;
    this.frameLength = CYCLES_PER_FRAME[video];
    this.idlePort = NO_KEYS | (video === "pal" ? FIFTY_HERTZ : 0);
    this.shortcuts = shortcuts;
    for (const { address } of Object.values(TRAPS)) this.traps[address] = 1;
    this.traps[TRAPS.lineInterrupt.address] = shortcuts ? 1 : 0;
    this.runCpu = createZ80(this.cpu, this);
  }

  get cycles(): number {
    return this.frameStart + this.cpu.t;
  }

  /** Runs to the end of the frame and returns true, or returns false with the CPU at one of the `TRAPS`. */
  run(): boolean {
    const { cpu, ula } = this;
    while (cpu.t < this.frameLength) {
      ula.catchUp(cpu.t);
      if (cpu.nmi && this.shortcuts) passMarginNmi(this);
      this.setLimit();
      if (!this.runCpu()) continue;
      if (cpu.pc !== TRAPS.lineInterrupt.address) return false;
      passPictureLines(this);
    }
    this.startFrameAt(this.frameLength);
    return true;
  }

  /** Makes `time` the start of a frame. */
  startFrameAt(time: number): void {
    this.ula.catchUp(this.cpu.t);
    this.ula.rebase(time);
    this.deck.levelAt(this.cycles);
    this.frameStart += time;
    this.cpu.t -= time;
  }

  read(address: number): number {
    return this.memory[address & (MEMORY_SIZE - 1)];
  }

  readWord(address: number): number {
    return this.read(address) | (this.read(address + 1) << 8);
  }

  write(address: number, value: number): void {
    if ((address & RAM_START) === 0) return;
    for (let echo = RAM_START | (address & (this.ramSize - 1)); echo < MEMORY_SIZE; echo += this.ramSize) {
      this.memory[echo] = value;
    }
  }

  writeWord(address: number, value: number): void {
    this.write(address, value & 0xff);
    this.write(address + 1, value >> 8);
  }

  input(port: number, time: number, pc: number): number {
    let value = 0xff;
    if ((port & ULA_PORT) === 0) {
      const wasInSync = this.ula.state.syncOn;
      this.ula.startSync(time);
      // The buzz of the ROM's own vertical sync is left out.
      if (this.ula.state.syncOn !== wasInSync && pc !== AFTER_KEYBOARD_READ) this.sound(time, SYNC_LOUDNESS);
      value = this.idlePort | (this.deck.levelAt(this.frameStart + time) ? TAPE_HIGH : 0);
      for (let row = 0; row < 8; row++) if ((port & (0x100 << row)) === 0) value &= ~this.keys[row];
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

  saveState(): BoardState {
    this.ula.catchUp(this.cpu.t);
    return {
      // The two times say only where the last run was to stop.
      cpu: { ...this.cpu, limit: 0, stop: 0 },
      ula: { ...this.ula.state },
      ram: this.memory.slice(RAM_START, RAM_START + this.ramSize),
      frameStart: this.frameStart,
      printer: this.printer.saveState(),
      deck: this.deck.saveState(),
    };
  }

  restoreState(state: BoardState): void {
    Object.assign(this.cpu, state.cpu);
    Object.assign(this.ula.state, state.ula);
    for (let echo = RAM_START; echo < MEMORY_SIZE; echo += this.ramSize) this.memory.set(state.ram, echo);
    this.frameStart = state.frameStart;
    this.printer.restoreState(state.printer);
    this.deck.restoreState(state.deck);
    this.ula.connect(this.ula.television, this.cpu.t);
    this.sampler?.jumpTo(this.cycles);
  }

  private setLimit(): void {
    const { nmiOn, nextLineSync } = this.ula.state;
    this.cpu.limit = nmiOn && nextLineSync < this.frameLength ? nextLineSync : this.frameLength;
  }

  /** The tape is heard alone while it plays. */
  private sound(time: number, level: number): void {
    if (!this.deck.playing) this.sampler?.setLevel(this.frameStart + time, level);
  }
}
