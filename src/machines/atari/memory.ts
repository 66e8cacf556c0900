/**
 * The memory map. The CPU sees one flat image, into which ROMs are copied as they are switched in; whatever is not
 * plain memory is guarded, which sends the access to the board's bus.
 */

import type { Cpu6502 } from "../../cpu/6502/cpu.ts";
import { ADDRESS_SPACE, GUARD, JAM } from "../../cpu/6502/layout.ts";
import { AddressSpace } from "../common/address-space.ts";
import { BASIC_ROM } from "./locations.ts";

interface MemoryConfig {
  xl: boolean;
  ramKb: number;
  os: Uint8Array;
  basic: Uint8Array;
}

/** Our own bits among the guards. */
export const KIND = { rom: 0x10, chip: 0x20, breakpoint: 0x40, watched: 0x80 } as const;

export const CHIP_PAGE = { gtia: 0xd0, pokey: 0xd2, pia: 0xd3, antic: 0xd4 } as const;
const IO_START = 0xd000;
const IO_END = 0xd800;
const XL_OS = 0xc000;
const SELF_TEST = 0x5000;
const NOTHING_THERE = 0xff;

/** The XL's PORTB. BASIC and the self-test are on when their bits are low. */
const BANK = { os: 0x01, basicOff: 0x02, selfTestOff: 0x80 };

interface Overlay {
  start: number;
  bytes: Uint8Array;
  shows(banks: number): boolean;
}

interface MemoryState {
  ram: Uint8Array;
  banks: number;
}

export class Memory extends AddressSpace {
  private readonly image: Uint8Array;
  private readonly guards: Uint8Array;
  /** The RAM that lies under an overlay. */
  private readonly covered = new Uint8Array(ADDRESS_SPACE);
  /** What the overlays hold, where the image may have a breakpoint. */
  private readonly rom = new Uint8Array(ADDRESS_SPACE);
  private readonly overlays: Overlay[];
  private readonly shown = new Set<Overlay>();
  private readonly breakpoints = new Set<number>();
  private banks = 0xff;

  constructor(cpu: Cpu6502, config: MemoryConfig) {
    super();
    this.image = cpu.memory;
    this.guards = cpu.guards;
    this.overlays = [emptySpace(IO_START, IO_END), ...(config.xl ? xlOverlays(config) : fixedOverlays(config))];
    this.remap();
    for (const page of Object.values(CHIP_PAGE)) {
      this.guards.fill(GUARD.read | GUARD.write | KIND.chip, page << 8, (page + 1) << 8);
      this.image.fill(JAM, page << 8, (page + 1) << 8);
    }
  }

  peek(address: number): number {
    return this.guards[address] & KIND.rom ? this.rom[address] : this.image[address];
  }

  poke(address: number, value: number): void {
    if (!(this.guards[address] & (KIND.rom | KIND.chip))) this.image[address] = value;
  }

  /** Puts bytes in a part of the I/O area that no chip uses. */
  addRom(address: number, bytes: ArrayLike<number>): void {
    this.rom.set(bytes, address);
    this.image.set(bytes, address);
  }

  /** A breakpoint is in force while a ROM shows at its address. Reading the address still gives the ROM's byte. */
  setBreakpoint(address: number, wanted: boolean): void {
    if (wanted) this.breakpoints.add(address);
    else this.breakpoints.delete(address);
    if (!(this.guards[address] & KIND.rom)) return;
    this.image[address] = wanted ? JAM : this.rom[address];
    this.guards[address] = GUARD.write | KIND.rom | (wanted ? GUARD.read | KIND.breakpoint : 0);
  }

  /** Sends writes to a byte of RAM through the bus, and reads too if asked. */
  watch(address: number, reads: boolean): void {
    this.guards[address] = KIND.watched | GUARD.write | (reads ? GUARD.read : 0);
  }

  setBanks(portB: number): void {
    if (portB === this.banks) return;
    this.banks = portB;
    this.remap();
  }

  saveState(): MemoryState {
    const ram = this.image.slice();
    for (const { start, bytes } of this.shown) ram.set(this.covered.subarray(start, start + bytes.length), start);
    return { ram, banks: this.banks };
  }

  restoreState({ ram, banks }: MemoryState): void {
    this.setBanks(banks);
    const shown = [...this.shown].map(
      ({ start, bytes }) => [start, this.image.slice(start, start + bytes.length)] as const,
    );
    this.covered.set(ram);
    this.image.set(ram);
    for (const [start, bytes] of shown) this.image.set(bytes, start);
  }

  private remap(): void {
    for (const overlay of this.overlays) {
      const shows = overlay.shows(this.banks);
      if (shows === this.shown.has(overlay)) continue;
      const { start, bytes } = overlay;
      const end = start + bytes.length;
      if (shows) {
        this.covered.set(this.image.subarray(start, end), start);
        this.rom.set(bytes, start);
        this.shown.add(overlay);
      } else {
        this.shown.delete(overlay);
      }
      this.image.set(shows ? bytes : this.covered.subarray(start, end), start);
      this.guards.fill(shows ? GUARD.write | KIND.rom : 0, start, end);
    }
    for (const address of this.breakpoints) this.setBreakpoint(address, true);
  }
}

const always = (): boolean => true;

function emptySpace(start: number, end: number): Overlay {
  return { start, bytes: new Uint8Array(end - start).fill(NOTHING_THERE), shows: always };
}

/** The 800, with the BASIC cartridge in its left slot. */
function fixedOverlays({ ramKb, os, basic }: MemoryConfig): Overlay[] {
  return [
    emptySpace(Math.min(ramKb * 1024, BASIC_ROM), BASIC_ROM),
    { start: BASIC_ROM, bytes: basic, shows: always },
    emptySpace(XL_OS, IO_START),
    { start: IO_END, bytes: os, shows: always },
  ];
}

/** The self-test is the part of the ROM that the chips hide. */
function xlOverlays({ os, basic }: MemoryConfig): Overlay[] {
  const osShows = (banks: number): boolean => (banks & BANK.os) !== 0;
  return [
    {
      start: SELF_TEST,
      bytes: os.subarray(IO_START - XL_OS, IO_END - XL_OS),
      shows: (banks) => osShows(banks) && !(banks & BANK.selfTestOff),
    },
    { start: BASIC_ROM, bytes: basic, shows: (banks) => !(banks & BANK.basicOff) },
    { start: XL_OS, bytes: os.subarray(0, IO_START - XL_OS), shows: osShows },
    { start: IO_END, bytes: os.subarray(IO_END - XL_OS), shows: osShows },
  ];
}
