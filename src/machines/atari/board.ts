/** The chips, wired together, and the loop that runs them. */
import { Antic } from "../../chips/antic/antic.ts";
import { CYCLES_PER_LINE } from "../../chips/antic/modes.ts";
import { Playfield } from "../../chips/antic/playfield.ts";
import { type AnticState, initialAnticState } from "../../chips/antic/state.ts";
import { Gtia, type GtiaState } from "../../chips/gtia/gtia.ts";
import { GTIA } from "../../chips/gtia/registers.ts";
import { Pia, type PiaState } from "../../chips/pia-6520.ts";
import { Pokey, type PokeyState } from "../../chips/pokey/pokey.ts";
import { type Bus, type Cpu6502, type CpuState, VECTOR } from "../../cpu/6502/cpu.ts";
import { REGISTER } from "../../cpu/6502/layout.ts";
import type { Video } from "../definition.ts";
import { CassetteDeck, type DeckState } from "./cassette.ts";
import { CHIP_PAGE, KIND, Memory, type MemoryConfig, type MemoryState } from "./memory.ts";

export interface BoardConfig extends MemoryConfig {
  video: Video;
  artifacts: boolean;
}

const TIMING = {
  ntsc: { cyclesPerSecond: 1_789_772.5, lines: 262 },
  pal: { cyclesPerSecond: 1_773_447, lines: 312 },
};
const PORT = { a: 0, b: 1 } as const;
/** On the XL this trigger senses a cartridge, and reads as held when there is none. */
const CARTRIDGE_SENSE = 3;

/** Hears of the CPU's accesses to the watched byte of RAM, and of its reads from POKEY. */
export interface BusWatcher {
  watchedRead(value: number): void;
  watchedWrite(): void;
  pokeyRead(register: number): void;
}

export interface BoardState {
  cpu: CpuState;
  memory: MemoryState;
  antic: AnticState;
  gtia: GtiaState;
  pokey: PokeyState;
  pia: PiaState;
  deck: DeckState;
  pastBreakpoint: boolean;
}

export class Board implements Bus {
  readonly cyclesPerSecond: number;
  readonly framesPerSecond: number;
  readonly xl: boolean;
  readonly cpu: Cpu6502;
  readonly memory: Memory;
  readonly antic: Antic;
  readonly gtia: Gtia;
  readonly pokey: Pokey;
  readonly pia = new Pia();
  readonly deck: CassetteDeck;
  watcher: BusWatcher | null = null;
  /** The CPU stands at a breakpoint whose handler has already paused it. */
  pastBreakpoint = false;
  private readonly beam = initialAnticState();
  private readonly traps = new Map<number, () => unknown>();

  constructor(cpu: Cpu6502, config: BoardConfig) {
    const { cyclesPerSecond, lines } = TIMING[config.video];
    this.cyclesPerSecond = cyclesPerSecond;
    this.framesPerSecond = cyclesPerSecond / (lines * CYCLES_PER_LINE);
    this.xl = config.xl;
    this.cpu = cpu;
    this.memory = new Memory(cpu, config);
    const playfield = new Playfield(cpu.memory, this.beam, (address) => (cpu.guards[address] & KIND.rom) !== 0);
    this.gtia = new Gtia(playfield, config.video === "pal", config.artifacts);
    this.antic = new Antic(this.beam, cpu.memory, this.gtia, lines);
    this.deck = new CassetteDeck(cyclesPerSecond);
    this.pokey = new Pokey(this.deck);
    this.gtia.setTrigger(CARTRIDGE_SENSE, config.xl);
    cpu.interrupt(this, VECTOR.reset);
  }

  /** Calls `handler` before the instruction at a ROM's `address`. If it returns true, `run` returns there. */
  setTrap(address: number, handler: (() => unknown) | null): void {
    if (handler) this.traps.set(address, handler);
    else this.traps.delete(address);
    this.memory.setBreakpoint(address, handler !== null);
  }

  /** Runs to the start of the vertical blank and returns true, or returns false where a trap paused it. */
  run(): boolean {
    const { antic, beam, cpu, pokey } = this;
    if (this.pastBreakpoint) cpu.step(this);
    this.pastBreakpoint = false;
    for (;;) {
      antic.catchUp();
      if (beam.frameEnded) {
        beam.frameEnded = false;
        return true;
      }
      if (beam.syncLines > 0) {
        antic.holdCpu();
        continue;
      }
      if (antic.now >= pokey.nextEvent) pokey.catchUp(antic.now);
      if (antic.takeNmi()) {
        cpu.interrupt(this, VECTOR.nmi);
      } else if (pokey.irqAsserted && cpu.acceptsIrq) {
        cpu.interrupt(this, VECTOR.irq);
      } else {
        // A masked IRQ must be taken as soon as the mask falls, so the CPU then goes an instruction at a time.
        const budget = pokey.irqAsserted ? 1 : antic.cpuBudget(pokey.nextEvent);
        const spent = cpu.runFast(budget);
        beam.cpuCycle += spent;
        if (spent < budget && !this.step()) return false;
      }
    }
  }

  read(address: number): number {
    const kind = this.cpu.guards[address];
    const value = kind & KIND.chip ? this.readChip(address) : this.memory.read(address);
    if (kind & KIND.watched) this.watcher?.watchedRead(value);
    this.beam.cpuCycle++;
    return value;
  }

  write(address: number, value: number): void {
    this.poke(address, value);
    if (this.cpu.guards[address] & KIND.watched) this.watcher?.watchedWrite();
    this.beam.cpuCycle++;
  }

  peek(address: number): number {
    switch (address >> 8) {
      case CHIP_PAGE.gtia:
        return this.gtia.peek(address & 0x1f);
      case CHIP_PAGE.pokey:
        return this.pokey.read(address & 0x0f, this.antic.now);
      case CHIP_PAGE.pia:
        return this.pia.read(address & 0x03);
      case CHIP_PAGE.antic:
        return this.antic.read(address & 0x0f);
      default:
        return this.memory.read(address);
    }
  }

  poke(address: number, value: number): void {
    if (this.cpu.guards[address] & KIND.chip) this.writeChip(address, value);
    else this.memory.write(address, value);
  }

  /** On the XL the RESET key resets the CPU and the PIA. */
  pressReset(): void {
    if (!this.xl) {
      this.antic.pressReset();
      return;
    }
    this.pia.reset();
    this.followPia();
    this.beam.nmien = 0;
    this.pastBreakpoint = false;
    this.cpu.interrupt(this, VECTOR.reset);
    this.antic.catchUp();
  }

  saveState(): BoardState {
    return {
      cpu: this.cpu.saveState(),
      memory: this.memory.saveState(),
      antic: { ...this.beam },
      gtia: this.gtia.saveState(),
      pokey: this.pokey.saveState(this.antic.now),
      pia: structuredClone(this.pia.ports),
      deck: this.deck.saveState(),
      pastBreakpoint: this.pastBreakpoint,
    };
  }

  restoreState(state: BoardState): void {
    this.cpu.restoreState(state.cpu);
    this.memory.restoreState(state.memory);
    this.antic.restoreState(state.antic);
    this.gtia.restoreState(state.gtia);
    this.pokey.restoreState(state.pokey);
    this.pia.ports = structuredClone(state.pia);
    this.deck.restoreState(state.deck);
    this.pastBreakpoint = state.pastBreakpoint;
  }

  /** Returns false if a trap pauses the CPU instead. */
  private step(): boolean {
    const pc = this.cpu.registers[REGISTER.pc];
    if (this.cpu.guards[pc] & KIND.breakpoint) {
      this.antic.catchUp();
      this.pastBreakpoint = this.traps.get(pc)?.() === true;
      if (this.pastBreakpoint) return false;
    }
    this.cpu.step(this);
    return true;
  }

  private readChip(address: number): number {
    this.antic.catchUp();
    if (address >> 8 === CHIP_PAGE.gtia) return this.gtia.read(address & 0x1f, this.antic.place);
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

  /** Port A's control line runs the cassette's motor, and on the XL port B switches the ROMs. */
  private followPia(): void {
    const { now } = this.antic;
    if (this.xl) this.memory.setBanks(this.pia.pins(PORT.b));
    if (this.pia.controlLineLow(PORT.a) === this.deck.motorOn) return;
    this.pokey.catchUp(now);
    this.deck.setMotor(!this.deck.motorOn, now);
    this.pokey.serialInputChanged(now);
  }
}
