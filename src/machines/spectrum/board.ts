import { SoundSampler } from "../../chips/sound-sampler.ts";
import {
  CYCLES_PER_SECOND,
  DISPLAY_END,
  FRAME_CYCLES,
  fillContentionTable,
  floatingBus,
  INTERRUPT_CYCLES,
  portCycleEnding,
  portCycleUnderWay,
} from "../../chips/spectrum-ula.ts";
import { SpectrumVideo } from "../../chips/spectrum-video.ts";
import { ZxPrinter, type ZxPrinterState } from "../../chips/zx-printer.ts";
import { newZ80, type Z80 } from "../../cpu/z80/state.ts";
import { SystemVariables } from "./addresses.ts";
import { Cassette, type CassetteState } from "./cassette.ts";
import { MATRIX } from "./keyboard.ts";
import { isWithin, ROM, ROM_SIZE, TRAP } from "./models.ts";
import { ScreenReader } from "./probe/screen.ts";
import { createZ80, newZ80Arrays } from "./z80.generated.ts";

/** The ULA answers any port with A0 low, the printer any with A2 low, and the joystick any with A5 to A7 low. */
const PORT_LINES = { ula: 0x01, printer: 0x04, kempston: 0xe0 } as const;
const ULA = { border: 0x07, mic: 0x08, speaker: 0x10, ear: 0x40 } as const;
const LOUDNESS = { speaker: 0.6, mic: 0.06, ear: 0.15 } as const;
/** FLASH changes over every 16 frames. */
const FLASH_BIT = 16;

interface Latches {
  /** The cycle, since power-on, at which the current frame began. */
  frameStart: number;
  flashCounter: number;
  /** The last byte written to the ULA. */
  output: number;
  kempston: number;
  /** The cycle at which code in RAM last read the keyboard. */
  lastScanFromRam: number;
}

export interface BoardState {
  cpu: Z80;
  ram: Uint8Array;
  keyRows: Uint8Array;
  latches: Latches;
  cassette: CassetteState;
  printer: ZxPrinterState;
}

/** The hardware: the Z80, its memory, and what answers its ports. It knows nothing of BASIC. */
export class Board {
  readonly cpu = newZ80();
  private readonly arrays = newZ80Arrays();
  readonly memory = this.arrays.memory;
  readonly ramEnd: number;
  readonly contention = this.arrays.contention;
  readonly traps = this.arrays.traps;
  /** Its one element is the address from which the interpreter writes to RAM without telling the board. */
  readonly unwatched = this.arrays.unwatched;
  readonly system = new SystemVariables(this.memory);
  readonly screenReader = new ScreenReader(this.memory, this.system);
  readonly video = new SpectrumVideo(this.memory);
  readonly printer = new ZxPrinter((cell) => this.screenReader.characterOf(cell));
  readonly cassette = new Cassette();
  readonly latches: Latches = { frameStart: 0, flashCounter: 0, output: 0, kempston: 0, lastScanFromRam: 0 };
  private sampler: SoundSampler | null = null;
  private tapeIsHigh = false;
  /** The keys held in each half-row. */
  private readonly keyRows = new Uint8Array(MATRIX.length);
  private readonly runZ80: () => boolean;

  constructor(rom: Uint8Array, ramKb: number) {
    this.ramEnd = ROM_SIZE + ramKb * 1024;
    this.memory.fill(0xff, this.ramEnd).set(rom);
    fillContentionTable(this.contention);
    this.drawing = false;
    for (const address of Object.values(TRAP)) this.traps[address] = 1;
    this.cassette.deck.onEdge = (cycle, high) => {
      this.tapeIsHigh = high;
      this.updateSound(cycle);
    };
    this.runZ80 = createZ80(this.cpu, this);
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

  /** Runs until the frame is over, and returns false; or until a trap, and returns true. */
  runToTrap(): boolean {
    const { cpu } = this;
    while (cpu.t < FRAME_CYCLES) {
      cpu.interrupt = cpu.t < INTERRUPT_CYCLES;
      cpu.limit = cpu.interrupt ? INTERRUPT_CYCLES : FRAME_CYCLES;
      if (this.runZ80()) return true;
    }
    return false;
  }

  endFrame(): void {
    this.cassette.endFrame(this.cycles, isWithin(ROM.loader, this.cpu.pc));
    if (this.drawing) this.video.finishFrame(this.border, this.flashInverted);
    this.latches.flashCounter = (this.latches.flashCounter + 1) % (2 * FLASH_BIT);
    this.moveBeamTo(this.cpu.t - FRAME_CYCLES);
  }

  /** Changes the place in the frame, and not the count of cycles. */
  moveBeamTo(t: number): void {
    this.latches.frameStart += this.cpu.t - t;
    this.cpu.t = t;
    this.video.restartFrame();
  }

  setSampleRate(sampleRate: number): void {
    this.sampler = sampleRate > 0 ? new SoundSampler(CYCLES_PER_SECOND, sampleRate, this.cycles) : null;
    this.updateSound(this.cycles);
  }

  takeSound(): Float32Array {
    return this.sampler?.take(this.cycles) ?? new Float32Array(0);
  }

  holdKeys(names: readonly string[]): void {
    for (const [row, keys] of MATRIX.entries()) {
      this.keyRows[row] = keys.reduce((bits, key, bit) => (names.includes(key) ? bits | (1 << bit) : bits), 0);
    }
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
    return floatingBus(this.memory, t);
  }

  /** Returns the time at which the cycle ends. */
  writePort(port: number, value: number, start: number): number {
    const t = portCycleUnderWay(this.contention, port, start);
    if ((port & PORT_LINES.ula) === 0) this.writeUla(value, t);
    if ((port & PORT_LINES.printer) === 0) this.printer.write(value);
    return portCycleEnding(this.contention, port, t) + 1;
  }

  saveState(): BoardState {
    return {
      cpu: { ...this.cpu },
      ram: this.memory.slice(ROM_SIZE, this.ramEnd),
      keyRows: this.keyRows.slice(),
      latches: { ...this.latches },
      cassette: this.cassette.saveState(),
      printer: this.printer.saveState(),
    };
  }

  restoreState(state: BoardState): void {
    Object.assign(this.cpu, state.cpu);
    Object.assign(this.latches, state.latches);
    this.memory.set(state.ram, ROM_SIZE);
    this.keyRows.set(state.keyRows);
    this.cassette.restoreState(state.cassette);
    this.printer.restoreState(state.printer);
    this.video.restartFrame();
    this.sampler?.jumpTo(this.cycles);
    this.updateSound(this.cycles);
  }

  private readUla(port: number, cycle: number, bc: number, pc: number): number {
    let held = 0;
    for (let row = 0; row < MATRIX.length; row++) if ((port & (0x100 << row)) === 0) held |= this.keyRows[row];
    const { deck } = this.cassette;
    this.cassette.noticeRead(cycle, bc >> 8);
    if (pc >= ROM_SIZE && !deck.playing) this.latches.lastScanFromRam = cycle;
    // With no signal, an issue 3 board hears its own speaker.
    const ear = deck.playing ? deck.levelAt(cycle) : (this.latches.output & ULA.speaker) !== 0;
    return ~(held | (ear ? 0 : ULA.ear)) & 0xff;
  }

  private writeUla(value: number, t: number): void {
    const cycle = this.latches.frameStart + t;
    if (this.drawing && (value & ULA.border) !== this.border) this.video.catchUp(t, this.border, this.flashInverted);
    this.cassette.deck.levelAt(cycle);
    this.latches.output = value;
    this.updateSound(cycle);
  }

  private updateSound(cycle: number): void {
    const { output } = this.latches;
    const own = (output & ULA.speaker ? LOUDNESS.speaker : 0) + (output & ULA.mic ? LOUDNESS.mic : 0);
    this.sampler?.setLevel(cycle, own + (this.tapeIsHigh ? LOUDNESS.ear : 0));
  }
}
