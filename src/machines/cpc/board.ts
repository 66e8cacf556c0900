import { Ay38912 } from "../../chips/ay-3-8912.ts";
import { Crtc6845 } from "../../chips/crtc-6845.ts";
import { rgbOf } from "../../chips/gate-array/colours.ts";
import { GateArray } from "../../chips/gate-array/gate-array.ts";
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../chips/gate-array/screen.ts";
import { PPI_PORT, Ppi8255 } from "../../chips/ppi-8255.ts";
import type { SoundSampler } from "../../chips/sound-sampler.ts";
import { TapeDeck } from "../../chips/tape-deck.ts";
import { Upd765 } from "../../chips/upd765.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { diskOfFiles } from "../../media/cpc/amsdos-disk.ts";
import { type Hardware, Z80Board } from "../common/hardware.ts";
import { KeyMatrix } from "../common/key-matrix.ts";
import type { Parts, SavedParts } from "../common/parts.ts";
import { Traps } from "../common/traps.ts";
import type { Picture } from "../machine.ts";
import { KEY_LINES } from "./keyboard.ts";
import { Memory } from "./memory.ts";
import type { Model } from "./models.ts";
import { createZ80, newZ80Arrays } from "./z80.generated.ts";

export const CYCLES_PER_SECOND = 4_000_000;
/** The CRTC and the sound chip run at 1 MHz. */
const CYCLES_PER_CHARACTER = 4;
/** As the firmware sets the CRTC: 312 lines of 64 characters. */
const CYCLES_PER_FRAME = 312 * 64 * CYCLES_PER_CHARACTER;

/** A device answers when its address line is low. */
const SELECT = { gateArray: 0x8000, crtc: 0x4000, upperRom: 0x2000, printer: 0x1000, ppi: 0x0800, disk: 0x0480 };
const GATE_ARRAY = { setInk: 1, modeAndRoms: 2, ramConfiguration: 3 };
const RESET_INTERRUPT_COUNTER = 0x10;
const CRTC = { select: 0, write: 1, read: 3 };
const DISK_CONTROLLER = 0x100;
const DISK_DATA = 1;
/** Port B: a 50 Hz Amstrad, with its printer ready. */
const PORT_B = { verticalSync: 0x01, links: 0x1e, tape: 0x80 };
const PORT_C = { keyboardLine: 0x0f, tapeMotor: 0x10, sound: 0xc0 };
const SOUND = { read: 0x40, write: 0x80, select: 0xc0 };
const PRINTER_STROBE = 0x80;
const CARRIAGE_RETURN = 13;
/** The second joystick shares its line with keys. */
const JOYSTICK_LINES = [9, 6];
const PALETTE = Uint32Array.from({ length: 32 }, (_, colour) => rgbOf(colour));

/** The chips and the wires between them. The video chips catch up only when something depends on them. */
export class Board extends Z80Board implements Hardware {
  readonly cyclesPerSecond = CYCLES_PER_SECOND;
  readonly framesPerSecond = CYCLES_PER_SECOND / CYCLES_PER_FRAME;
  readonly model: Model;
  readonly arrays = newZ80Arrays();
  readonly memory: Memory;
  readonly gateArray: GateArray;
  readonly crtc: Crtc6845;
  readonly ppi = new Ppi8255();
  readonly sound = new Ay38912(CYCLES_PER_CHARACTER);
  readonly diskController: Upd765;
  readonly deck = new TapeDeck(CYCLES_PER_SECOND);
  readonly traps = new Traps(this.arrays.stops, (address) => this.memory.romAt(address));
  readonly keys = new KeyMatrix(KEY_LINES);
  readonly wiring = {
    /** The cycle from which `cpu.t` counts. */
    origin: 0,
    /** The video chips have run up to this `cpu.t`. */
    videoTime: 0,
    /** A bit for each line of the keyboard that has been scanned since the typist last looked. */
    scanned: 0,
    printerLatch: 0,
    printed: "",
  };
  /** By line of the keyboard, whose decoder has sixteen outputs. */
  private readonly joysticks = new Uint8Array(16);
  protected readonly parts: Parts;
  private readonly runCpu: () => boolean;

  constructor(model: Model, firmware: Firmware) {
    super();
    this.model = model;
    this.memory = new Memory(model, firmware, this.arrays);
    this.gateArray = new GateArray(this.memory.ram);
    this.crtc = new Crtc6845(this.gateArray);
    this.diskController = new Upd765(diskOfFiles([]));
    this.parts = {
      wiring: this.wiring,
      cpu: this.cpu,
      ram: this.memory.ram,
      paging: this.memory.state,
      crtc: this.crtc.state,
      gateArray: this.gateArray.state,
      inks: this.gateArray.inks,
      ppi: this.ppi.state,
      sound: this.sound.state,
      diskController: this.diskController.state,
      keys: this.keys.down,
      joysticks: this.joysticks,
    };
    this.runCpu = createZ80(this.cpu, this);
  }

  get cycles(): number {
    return this.wiring.origin + this.cpu.t;
  }

  get drawing(): boolean {
    return this.gateArray.drawing;
  }

  set drawing(drawing: boolean) {
    this.settle();
    this.gateArray.drawing = drawing;
  }

  get tapeMotor(): boolean {
    return (this.ppi.read(PPI_PORT.c, 0) & PORT_C.tapeMotor) !== 0;
  }

  run(): boolean {
    const { cpu, crtc, gateArray, wiring } = this;
    for (;;) {
      if (cpu.t >= cpu.limit) {
        this.catchUpVideo(cpu.t);
        if (gateArray.state.frameEnded) break;
        let characters = gateArray.quietCharacters(crtc);
        // The beam has to see the screen's memory as it stands line by line.
        if (gateArray.drawing) characters = Math.min(characters, crtc.charactersToHorizontalSyncEnd(1));
        cpu.limit = wiring.videoTime + characters * CYCLES_PER_CHARACTER;
      }
      if (this.runCpu() && this.traps.fire(cpu.pc)) return false;
    }
    gateArray.state.frameEnded = false;
    wiring.origin += wiring.videoTime;
    cpu.t -= wiring.videoTime;
    cpu.limit = cpu.stop = wiring.videoTime = 0;
    this.catchUpSound(this.cycles);
    return true;
  }

  /** Brings every chip up to the processor, so that their state can be read or changed from outside. */
  settle(): void {
    this.catchUpVideo(this.cpu.t);
    this.catchUpSound(this.cycles);
    this.cpu.limit = this.cpu.stop = 0;
  }

  /** The tape goes first, since its edges are mixed into the sound chip's output. */
  catchUpSound(cycle: number): void {
    this.deck.levelAt(cycle);
    this.sound.catchUp(cycle);
  }

  connectSound(sampler: SoundSampler | null): void {
    this.sound.sampler = sampler;
  }

  picture(): Picture {
    const { pixels } = this.gateArray.screen;
    return { width: SCREEN_WIDTH, height: SCREEN_HEIGHT, pixels, palette: PALETTE, pixelAspect: 0.5 };
  }

  /** The bits of `JOYSTICK` are in the order of the line's own. */
  setJoystick(port: number, held: number): void {
    this.joysticks[JOYSTICK_LINES[port]] = held;
  }

  peek(address: number): number {
    return this.memory.peek(address);
  }

  poke(address: number, value: number): void {
    this.memory.poke(address, value);
  }

  input(port: number, t: number): number {
    const selected = ~port;
    let value = 0xff;
    if (selected & SELECT.crtc && ((port >> 8) & 3) === CRTC.read) value &= this.crtc.read();
    if (selected & SELECT.ppi) value &= this.readPpi((port >> 8) & 3, t);
    if ((port & SELECT.disk) === 0 && port & DISK_CONTROLLER && this.model.hasDisk) {
      value &= port & DISK_DATA ? this.diskController.readData() : this.diskController.readStatus();
    }
    return value;
  }

  output(port: number, value: number, t: number): void {
    const selected = ~port;
    if (selected & SELECT.gateArray) {
      if (value >> 6 === GATE_ARRAY.ramConfiguration) this.memory.configureRam(value);
      else if (port & SELECT.crtc) this.writeGateArray(value, t);
    }
    if (selected & SELECT.crtc) this.writeCrtc((port >> 8) & 3, value, t);
    if (selected & SELECT.upperRom) this.memory.selectUpperRom(value);
    if (selected & SELECT.printer) this.writePrinter(value);
    if (selected & SELECT.ppi) this.writePpi((port >> 8) & 3, value, t);
    if ((port & SELECT.disk) === 0 && this.model.hasDisk) {
      if (port & DISK_CONTROLLER) this.diskController.writeData(value);
      else this.diskController.state.motor = (value & 1) !== 0;
    }
  }

  acknowledgeInterrupt(t: number): void {
    this.catchUpVideo(t);
    this.gateArray.acknowledgeInterrupt();
    this.cpu.interrupt = false;
  }

  override saveState(): SavedParts {
    this.settle();
    return super.saveState();
  }

  override restoreState(state: SavedParts): void {
    super.restoreState(state);
    this.memory.remap();
    this.gateArray.screen.restyle();
    this.sound.jumpTo(this.cycles);
  }

  /** Goes back to a state, but for the time and what the user holds. */
  returnTo(state: SavedParts): void {
    const { cycles } = this;
    this.restoreState({ ...state, keys: this.keys.down, joysticks: this.joysticks });
    this.wiring.origin = cycles - this.cpu.t;
    this.sound.jumpTo(cycles);
  }

  private catchUpVideo(t: number): void {
    const characters = (t - this.wiring.videoTime) >> 2;
    this.wiring.videoTime += characters * CYCLES_PER_CHARACTER;
    this.crtc.run(characters);
    this.gateArray.holdVertical();
    this.cpu.interrupt = this.gateArray.state.interruptRequested;
  }

  private writeGateArray(value: number, t: number): void {
    const { gateArray } = this;
    if (value >> 6 === GATE_ARRAY.modeAndRoms) {
      this.memory.switchRoms(value);
      // The firmware comes here thousands of times a second, only to switch its ROMs.
      if ((value & (RESET_INTERRUPT_COUNTER | 3)) === gateArray.state.nextMode) return;
      this.catchUpVideo(t);
      gateArray.state.nextMode = value & 3;
      if (value & RESET_INTERRUPT_COUNTER) gateArray.resetInterruptCounter();
      this.cpu.interrupt = gateArray.state.interruptRequested;
    } else if (value >> 6 === GATE_ARRAY.setInk) {
      this.catchUpVideo(t);
      gateArray.setInk(value);
    } else {
      gateArray.selectPen(value);
    }
  }

  private writeCrtc(operation: number, value: number, t: number): void {
    if (operation === CRTC.select) this.crtc.select(value);
    if (operation !== CRTC.write) return;
    this.catchUpVideo(t);
    this.crtc.write(value);
    // The next interrupt may have moved.
    this.cpu.limit = 0;
  }

  private readPpi(port: number, t: number): number {
    const { ppi, deck } = this;
    if (port === PPI_PORT.b) {
      this.catchUpVideo(t);
      const tape = deck.levelAt(this.wiring.origin + t) && deck.playing ? PORT_B.tape : 0;
      return ppi.read(port, PORT_B.links | tape | (this.crtc.verticalSync ? PORT_B.verticalSync : 0));
    }
    const control = ppi.read(PPI_PORT.c, 0);
    if (port !== PPI_PORT.a || (control & PORT_C.sound) !== SOUND.read) return ppi.read(port, 0xff);
    const line = control & PORT_C.keyboardLine;
    this.wiring.scanned |= 1 << line;
    return ppi.read(port, this.sound.read(~(this.keys.read(1 << line) | this.joysticks[line]) & 0xff));
  }

  private writePpi(port: number, value: number, t: number): void {
    const { ppi, sound } = this;
    const cycle = this.wiring.origin + t;
    const motorWasOn = this.tapeMotor;
    ppi.write(port, value);
    const operation = ppi.read(PPI_PORT.c, 0) & PORT_C.sound;
    if (operation === SOUND.select) sound.select(ppi.read(PPI_PORT.a, 0xff));
    if (operation === SOUND.write) {
      this.catchUpSound(cycle);
      sound.write(cycle, ppi.read(PPI_PORT.a, 0xff));
    }
    if (this.tapeMotor === motorWasOn) return;
    if (motorWasOn) this.deck.stop(cycle);
    else this.deck.play(cycle);
  }

  /** The port has seven data lines, and the strobe in place of the eighth. */
  private writePrinter(value: number): void {
    const { wiring } = this;
    const code = value & ~PRINTER_STROBE;
    if (value & ~wiring.printerLatch & PRINTER_STROBE && code !== CARRIAGE_RETURN) {
      wiring.printed += String.fromCharCode(code);
    }
    wiring.printerLatch = value;
  }
}
