/**
 * The memory map. The CPU sees one flat image, into which ROMs are copied as they are switched in; whatever is not
 * plain memory is guarded, which sends the access to the board's bus.
 */

import type { AnticMemory } from "../../chips/antic/state.ts";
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
export const KIND = { fetched: 0x08, rom: 0x10, chip: 0x20, breakpoint: 0x40, watched: 0x80 } as const;

export const CHIP_PAGE = { gtia: 0xd0, pokey: 0xd2, pia: 0xd3, antic: 0xd4 } as const;
const IO_START = 0xd000;
const IO_END = 0xd800;
const XL_OS = 0xc000;
const SELF_TEST = 0x5000;
const FIRST_GUARDABLE = 0x200;
const NOTHING_THERE = 0xff;

/** The XL's PORTB. BASIC and the self-test are on when their bits are low. */
const BANK = { os: 0x01, basicOff: 0x02, selfTestOff: 0x80 };

const EMPTY_SLOT = 0;
const LONGEST_INSTRUCTION = 3;

interface Overlay {
  start: number;
  bytes: Uint8Array;
  shows(banks: number): boolean;
}

interface MemoryState {
  ram: Uint8Array;
  banks: number;
  copied: number[];
}

export class Memory extends AddressSpace implements AnticMemory {
  readonly image: Uint8Array;
  private readonly guards: Uint8Array;
  /** The RAM that lies under an overlay. */
  private readonly covered = new Uint8Array(ADDRESS_SPACE);
  /** What the overlays hold, where the image may have a breakpoint. */
  private readonly rom = new Uint8Array(ADDRESS_SPACE);
  private readonly overlays: Overlay[];
  private readonly shown = new Set<Overlay>();
  private readonly breakpoints = new Set<number>();
  private readonly xlSystem: Uint8Array;
  /** The system's routines whose breakpoints are to hold in a copy, and those of them that have been copied. */
  private readonly followed: number[] = [];
  private copied = new Set<number>();
  private banks = 0xff;
  private fetched = { start: 0, end: 0 };

  constructor(cpu: Cpu6502, config: MemoryConfig) {
    super();
    this.image = cpu.memory;
    this.guards = cpu.guards;
    this.xlSystem = config.xl ? config.os : new Uint8Array(0);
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
    if (this.guards[address] & KIND.breakpoint && !(this.banks & BANK.os) && this.copied.delete(address)) this.remap();
    if (!(this.guards[address] & (KIND.rom | KIND.chip))) this.image[address] = value;
  }

  /** Puts bytes in a part of the I/O area that no chip uses. */
  addRom(address: number, bytes: ArrayLike<number>): void {
    this.rom.set(bytes, address);
    this.image.set(bytes, address);
  }

  /** Makes a byte of the RAM under the XL's system read-only, so that it can have a breakpoint. */
  fixUnderSystem(address: number, value: number): void {
    this.overlays.push({ start: address, bytes: Uint8Array.of(value), shows: (banks) => !(banks & BANK.os) });
    this.remap();
  }

  /** Programs copy the XL's system to the RAM under it, so as to patch it or its font, and then run the copy. */
  isCopyOfSystem(address: number): boolean {
    for (let at = address; at < address + LONGEST_INSTRUCTION; at++) {
      if ((this.isRom(at) ? this.covered : this.image)[at] !== this.xlSystem[at - XL_OS]) return false;
    }
    return true;
  }

  /** Makes the breakpoint on one of the system's routines hold in such a copy too, until a write patches it. */
  followIntoCopy(address: number): void {
    const shows = (banks: number): boolean => !(banks & BANK.os) && this.copied.has(address);
    this.followed.push(address);
    this.overlays.push({ start: address, bytes: this.peekBytes(address, 1), shows });
  }

  /** Call it once a frame. */
  findCopiedRoutines(): void {
    for (const address of this.followed) {
      if (this.copied.has(address) || !this.isCopyOfSystem(address)) continue;
      this.copied.add(address);
      this.remap();
    }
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

  isRom(address: number): boolean {
    return (this.guards[address] & KIND.rom) !== 0;
  }

  isSelfTest(address: number): boolean {
    return [...this.shown].some(({ start, bytes }) => start === SELF_TEST && bytes[address - start] !== undefined);
  }

  guardFetches(start: number, length: number): boolean {
    const isPossible = start >= FIRST_GUARDABLE;
    const end = isPossible ? start + length : start;
    if (start !== this.fetched.start || end !== this.fetched.end) {
      this.markFetched(false);
      this.fetched = { start, end };
      this.markFetched(true);
    }
    return isPossible;
  }

  setBanks(portB: number): void {
    if (portB === this.banks) return;
    this.banks = portB;
    this.remap();
  }

  /** The 800 has no PORTB to switch, so its `banks` say whether BASIC's slot is empty. */
  removeCartridge(): void {
    this.setBanks(EMPTY_SLOT);
  }

  saveState(): MemoryState {
    const ram = this.image.slice();
    for (const { start, bytes } of this.shown) ram.set(this.covered.subarray(start, start + bytes.length), start);
    return { ram, banks: this.banks, copied: [...this.copied] };
  }

  restoreState({ ram, banks, copied }: MemoryState): void {
    this.banks = banks;
    this.copied = new Set(copied);
    this.remap();
    const shown = [...this.shown].map(
      ({ start, bytes }) => [start, this.image.slice(start, start + bytes.length)] as const,
    );
    this.covered.set(ram);
    this.image.set(ram);
    for (const [start, bytes] of shown) this.image.set(bytes, start);
  }

  private markFetched(wanted: boolean): void {
    const { guards } = this;
    for (let address = this.fetched.start; address < this.fetched.end; address++) {
      if (guards[address] & (KIND.rom | KIND.chip | KIND.watched)) continue;
      guards[address] = wanted ? GUARD.write | KIND.fetched : 0;
    }
  }

  private remap(): void {
    // One may take another's place, so those that go come first.
    for (const overlay of this.shown) if (!overlay.shows(this.banks)) this.hide(overlay);
    for (const overlay of this.overlays) if (overlay.shows(this.banks) && !this.shown.has(overlay)) this.show(overlay);
  }

  private show(overlay: Overlay): void {
    const { start, bytes } = overlay;
    const end = start + bytes.length;
    this.shown.add(overlay);
    this.covered.set(this.image.subarray(start, end), start);
    this.rom.set(bytes, start);
    this.image.set(bytes, start);
    this.guards.fill(GUARD.write | KIND.rom, start, end);
    for (const address of this.breakpoints) if (address >= start && address < end) this.setBreakpoint(address, true);
  }

  private hide(overlay: Overlay): void {
    const { start, bytes } = overlay;
    const end = start + bytes.length;
    this.shown.delete(overlay);
    this.image.set(this.covered.subarray(start, end), start);
    this.guards.fill(0, start, end);
    if (start < this.fetched.end && end > this.fetched.start) this.markFetched(true);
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
    { start: BASIC_ROM, bytes: basic, shows: (banks) => banks !== EMPTY_SLOT },
    { ...emptySpace(BASIC_ROM, XL_OS), shows: (banks) => banks === EMPTY_SLOT && ramKb * 1024 < XL_OS },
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
