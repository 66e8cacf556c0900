/** The chips, wired together, and the loop that runs them. */

import { Antic } from "../../chips/antic/antic.ts";
import { CYCLES_PER_LINE } from "../../chips/antic/modes.ts";
import { Playfield } from "../../chips/antic/playfield.ts";
import { initialAnticState } from "../../chips/antic/state.ts";
import { Gtia } from "../../chips/gtia/gtia.ts";
import { PICTURE_HEIGHT, PICTURE_WIDTH } from "../../chips/gtia/painter.ts";
import { buildPalette } from "../../chips/gtia/palette.ts";
import { GTIA } from "../../chips/gtia/registers.ts";
import { Pia } from "../../chips/pia-6520.ts";
import { POT_LIMIT, Pokey, type PokeyState } from "../../chips/pokey/pokey.ts";
import { Voices } from "../../chips/pokey/voices.ts";
import type { SoundSampler } from "../../chips/sound-sampler.ts";
import { type Bus, Cpu6502, isJam, VECTOR } from "../../cpu/6502/cpu.ts";
import { REGISTER } from "../../cpu/6502/layout.ts";
import { TypeinError } from "../../errors.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import type { Hardware } from "../common/hardware.ts";
import { type Parts, restoreParts, type SavedParts, saveParts } from "../common/parts.ts";
import { Traps } from "../common/traps.ts";
import type { MachineConfig } from "../definition.ts";
import { type Hang, JOYSTICK, type Picture } from "../machine.ts";
import { CassetteDeck } from "./cassette.ts";
import { SerialCable } from "./devices/serial-cable.ts";
import { CHIP_PAGE, KIND, Memory } from "./memory.ts";
import { type Model, TIMING } from "./models.ts";

const PORT = { a: 0, b: 1 } as const;
/** On the XL this trigger senses a cartridge, and reads as held when there is none. */
const CARTRIDGE_SENSE = 3;

/** Hears of the CPU's accesses to the watched byte of RAM, and of its reads from POKEY. */
export interface BusWatcher {
  beginFrame(): void;
  watchedRead(value: number): void;
  watchedWrite(): void;
  pokeyRead(register: number): void;
}

export class Board implements Bus, Hardware {
  readonly cyclesPerSecond: number;
  readonly framesPerSecond: number;
  readonly model: Model;
  readonly cpu = new Cpu6502();
  readonly memory: Memory;
  readonly antic: Antic;
  readonly gtia: Gtia;
  readonly pokey: Pokey;
  readonly pia = new Pia();
  readonly deck: CassetteDeck;
  readonly cable: SerialCable;
  watcher: BusWatcher | null = null;
  readonly traps = new Traps((address) => this.memory.setBreakpoint(address, true));
  /** `atTrap` while the CPU stands at a trap whose action has already paused it. */
  readonly pause = { betweenFrames: true, atTrap: false };
  /** The CPU stands at this trap for this many cycles before it goes on. It takes interrupts meanwhile. */
  readonly hold = { address: 0, cycles: 0 };
  private readonly beam = initialAnticState();
  private readonly frame: Picture;
  private readonly parts: Parts;

  constructor(model: Model, { os, basic }: Firmware, { video, ramKb, artifacts = false }: MachineConfig) {
    const { cpu } = this;
    const { cyclesPerSecond, lines, pixelAspect } = TIMING[video];
    this.cyclesPerSecond = cyclesPerSecond;
    this.framesPerSecond = cyclesPerSecond / (lines * CYCLES_PER_LINE);
    this.model = model;
    this.memory = new Memory(cpu, { xl: model.xl, ramKb, os: os.bytes, basic: basic.bytes });
    const playfield = new Playfield(this.memory, this.beam);
    this.gtia = new Gtia(playfield, video === "pal", artifacts);
    this.antic = new Antic(this.beam, this.memory, playfield.buffer, this.gtia, lines);
    this.deck = new CassetteDeck(cyclesPerSecond);
    this.cable = new SerialCable(this.deck);
    this.pokey = new Pokey(this.cable);
    this.gtia.setTrigger(CARTRIDGE_SENSE, model.xl);
    const { memory, antic, gtia, pia, deck, pause, hold } = this;
    this.frame = {
      width: PICTURE_WIDTH,
      height: PICTURE_HEIGHT,
      pixels: gtia.picture,
      palette: buildPalette(video),
      pixelAspect,
    };
    this.parts = { cpu, memory, gtia, antic, pia: pia.ports, deck, cable: this.cable.state, pause, hold };
    cpu.interrupt(this, VECTOR.reset);
  }

  get cycles(): number {
    return this.antic.now;
  }

  get hang(): Hang | null {
    const address = this.cpu.registers[REGISTER.pc];
    if (!isJam(this.peek(address))) return null;
    return {
      cause: "jam",
      address,
      message: `the 6502 has jammed on the byte ${this.peek(address)} at address ${address}`,
    };
  }

  get drawing(): boolean {
    return this.gtia.drawing;
  }

  set drawing(drawing: boolean) {
    this.gtia.drawing = drawing;
  }

  /** A frame ends where the vertical blank starts. */
  run(): boolean {
    const { antic, beam, cpu, pokey, pause } = this;
    if (pause.betweenFrames) this.watcher?.beginFrame();
    if (pause.atTrap) cpu.step(this);
    pause.betweenFrames = pause.atTrap = false;
    for (;;) {
      antic.catchUp();
      if (beam.frameEnded) {
        beam.frameEnded = false;
        pause.betweenFrames = true;
        if (this.drawing) this.gtia.endFrame();
        return true;
      }
      if (antic.now >= pokey.nextEvent) pokey.catchUp(antic.now);
      const irqWaits = this.irqSince !== Infinity;
      if ((irqWaits || beam.nmiDue !== 0 || beam.nmiPending) && this.takeInterrupt()) continue;
      let budget = antic.cpuBudget(pokey.nextEvent);
      // A masked IRQ must be taken as soon as the mask falls, so the CPU then goes an instruction at a time.
      if (irqWaits && budget > 1) budget = 1;
      const spent = cpu.runFast(budget);
      beam.cpuCycle += spent;
      if ((spent < budget || budget <= 0) && !this.step(Math.max(1, budget - spent))) return false;
    }
  }

  holdProgram(): void {
    this.pause.atTrap = false;
    Object.assign(this.hold, { address: this.cpu.registers[REGISTER.pc], cycles: Number.POSITIVE_INFINITY });
  }

  read(address: number): number {
    const { antic } = this;
    if (antic.watchesBus) antic.awaitRead(this.memory.peek(address));
    const kind = this.cpu.guards[address];
    const value = kind & KIND.chip ? this.readChip(address) : this.memory.peek(address);
    if (kind & KIND.watched) this.watcher?.watchedRead(value);
    if (antic.watchesBus) antic.hearBus(value);
    this.beam.cpuCycle++;
    return value;
  }

  write(address: number, value: number): void {
    const kind = this.cpu.guards[address];
    if (kind & KIND.fetched) this.antic.catchUp();
    this.poke(address, value);
    if (kind & KIND.watched) this.watcher?.watchedWrite();
    if (this.antic.watchesBus) this.antic.hearBus(value);
    this.beam.cpuCycle++;
  }

  /** An NMI takes over a BRK or an IRQ before its vector is fetched, but one that comes only a cycle before is lost. */
  irqVector(): number {
    const { antic } = this;
    antic.catchUp();
    const waited = antic.now - antic.nmiSince;
    if (waited > 0) antic.acknowledgeNmi();
    return waited > 1 ? VECTOR.nmi : VECTOR.irq;
  }

  peek(address: number): number {
    switch (address >> 8) {
      case CHIP_PAGE.gtia:
        return this.gtia.peek(address & 0x1f);
      case CHIP_PAGE.pokey:
        return this.pokey.read(address & 0x0f, this.antic.now);
      case CHIP_PAGE.pia:
        return this.pia.peek(address & 0x03);
      case CHIP_PAGE.antic:
        return this.antic.read(address & 0x0f);
      default:
        return this.memory.peek(address);
    }
  }

  poke(address: number, value: number): void {
    if (this.cpu.guards[address] & KIND.chip) this.writeChip(address, value);
    else this.memory.poke(address, value);
  }

  /** On the XL the RESET key resets the CPU and the PIA. */
  pressReset(): void {
    if (!this.model.xl) {
      this.antic.pressReset();
      return;
    }
    this.pia.reset();
    this.followPia();
    this.beam.nmien = 0;
    this.pause.atTrap = false;
    this.cpu.interrupt(this, VECTOR.reset);
    this.antic.catchUp();
  }

  setJoystick(port: number, held: number): void {
    const side = this.pia.ports[port >> 1];
    const shift = 4 * (port & 1);
    side.pulledLow = (side.pulledLow & ~(0x0f << shift)) | ((held & 0x0f) << shift);
    this.gtia.setTrigger(port, (held & JOYSTICK.fire) !== 0);
  }

  setPaddle(index: number, position: number): void {
    const paddles = 2 * this.model.joystickPorts;
    if (!(index >= 0 && index < paddles)) throw new TypeinError("usage", `this Atari has paddles 0 to ${paddles - 1}`);
    this.pokey.setPot(index, Math.min(Math.max(Math.round(position), 0), POT_LIMIT));
  }

  picture(): Picture {
    return this.frame;
  }

  connectSound(sampler: SoundSampler | null): void {
    this.pokey.voices = sampler && new Voices(sampler);
    this.pokey.setSpeaker(this.gtia.speakerOn, this.cycles);
  }

  catchUpSound(cycle: number): void {
    this.pokey.catchUp(cycle);
  }

  saveState(): SavedParts {
    return { ...saveParts(this.parts), pokey: this.pokey.saveState(this.cycles) };
  }

  restoreState(state: SavedParts): void {
    restoreParts(this.parts, state);
    this.pokey.restoreState(state.pokey as PokeyState);
    this.pokey.voices?.sampler.jumpTo(this.cycles);
    this.pokey.setSpeaker(this.gtia.speakerOn, this.cycles);
  }

  /** The first cycle in which the IRQ line is low, or Infinity while it is high. */
  private get irqSince(): number {
    return this.pia.irqAsserted ? -Infinity : this.pokey.irqSince;
  }

  private takeInterrupt(): boolean {
    const { antic, cpu } = this;
    const { nmiSince } = antic;
    if (cpu.polledAgo === 0) return false;
    const polled = antic.timeAgo(cpu.polledAgo);
    if (nmiSince <= polled) {
      antic.acknowledgeNmi();
      cpu.interrupt(this, VECTOR.nmi);
      return true;
    }
    if (this.irqSince > polled || !cpu.acceptsIrq) return false;
    cpu.interrupt(this, VECTOR.irq);
    return true;
  }

  /** Returns false if a trap pauses the CPU instead. */
  private step(budget: number): boolean {
    const pc = this.cpu.registers[REGISTER.pc];
    if (this.cpu.guards[pc] & KIND.breakpoint) {
      if (this.hold.cycles > 0 && pc === this.hold.address) {
        const held = Math.min(this.hold.cycles, budget);
        this.hold.cycles -= held;
        this.beam.cpuCycle += held;
        return true;
      }
      this.antic.catchUp();
      this.pause.atTrap = this.traps.fire(pc);
      if (this.pause.atTrap) return false;
    }
    this.cpu.step(this);
    return true;
  }

  private readChip(address: number): number {
    this.antic.catchUp();
    if (address >> 8 === CHIP_PAGE.gtia) return this.gtia.read(address & 0x1f, this.antic.place);
    if (address >> 8 === CHIP_PAGE.pia) return this.pia.read(address & 0x03);
    if (address >> 8 === CHIP_PAGE.pokey) this.watcher?.pokeyRead(address & 0x0f);
    return this.peek(address);
  }

  private writeChip(address: number, value: number): void {
    const { antic, gtia, pokey } = this;
    antic.catchUp();
    switch (address >> 8) {
      case CHIP_PAGE.gtia:
        gtia.write(address & 0x1f, value, antic.place);
        if ((address & 0x1f) === GTIA.consol) pokey.setSpeaker(gtia.speakerOn, antic.now);
        if ((address & 0x1f) === GTIA.gractl) antic.refreshWatch();
        break;
      case CHIP_PAGE.pokey:
        pokey.write(address & 0x0f, value, antic.now);
        break;
      case CHIP_PAGE.pia:
        this.pia.write(address & 0x03, value);
        this.followPia();
        break;
      default:
        antic.write(address & 0x0f, value);
    }
  }

  /** Port A's control line runs the cassette's motor and port B's announces a command. On the XL port B switches the ROMs. */
  private followPia(): void {
    const { now } = this.antic;
    if (this.model.xl) this.memory.setBanks(this.pia.pins(PORT.b));
    const { deck, cable } = this;
    const motorOn = this.pia.controlLineLow(PORT.a);
    const commands = this.pia.controlLineLow(PORT.b);
    if (motorOn === deck.motorOn && commands === cable.state.commandAsserted) return;
    this.pokey.catchUp(now);
    if (motorOn !== deck.motorOn) deck.setMotor(motorOn, now);
    if (commands !== cable.state.commandAsserted) cable.setCommandLine(commands, now);
    this.pokey.serialInputChanged(now);
  }
}
