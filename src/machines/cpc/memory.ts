import type { Firmware } from "../../firmware/firmware.ts";
import { AddressSpace } from "../common/address-space.ts";
import type { Model } from "./models.ts";

const BANK_SIZE = 0x4000;
const SYSTEM_ROM = 8 * BANK_SIZE;
const BASIC_ROM = 9 * BANK_SIZE;
const DISK_ROM = 10 * BANK_SIZE;
export const MEMORY_SIZE = DISK_ROM + BANK_SIZE;
const DISK_ROM_NUMBER = 7;

/** Bits of the gate array's ROM register. */
const LOWER_ROM_OFF = 4;
const UPPER_ROM_OFF = 8;

/** The four banks that the processor sees in each of the 6128's RAM configurations. */
const RAM_CONFIGURATIONS = [
  [0, 1, 2, 3],
  [0, 1, 2, 7],
  [4, 5, 6, 7],
  [0, 3, 2, 7],
  [0, 4, 2, 3],
  [0, 5, 2, 3],
  [0, 6, 2, 3],
  [0, 7, 2, 3],
];

export type Rom = "system" | "basic" | "disk";

/** What the processor's bus indexes. */
interface MemoryArrays {
  /** Room for 128 KB of RAM, then the ROMs. */
  bytes: Uint8Array;
  /** For each quarter of the address space, what to add to an address to find it in `bytes`. */
  readOffsets: Int32Array;
  writeOffsets: Int32Array;
}

export class Memory extends AddressSpace {
  readonly state = { romsOff: 0, upperRom: 0, ramConfiguration: 0 };
  /** The picture always comes from its first 64 KB. */
  readonly ram: Uint8Array;
  readonly systemRom: Uint8Array;
  private readonly bytes: Uint8Array;
  private readonly readOffsets: Int32Array;
  private readonly writeOffsets: Int32Array;
  private readonly model: Model;

  constructor(model: Model, firmware: Firmware, arrays: MemoryArrays) {
    super();
    this.model = model;
    this.bytes = arrays.bytes;
    this.readOffsets = arrays.readOffsets;
    this.writeOffsets = arrays.writeOffsets;
    this.ram = this.bytes.subarray(0, model.ramKb * 1024);
    this.systemRom = this.bytes.subarray(SYSTEM_ROM, BASIC_ROM);
    this.bytes.set(firmware.os.bytes, SYSTEM_ROM);
    this.bytes.set(firmware.basic.bytes, BASIC_ROM);
    if (model.hasDisk) this.bytes.set(firmware.amsdos.bytes, DISK_ROM);
    this.remap();
  }

  /** The ROM that the processor sees at an address, if any. */
  romAt(address: number): Rom | null {
    const at = this.readOffsets[address >> 14] + address;
    if (at < SYSTEM_ROM) return null;
    if (at < BASIC_ROM) return "system";
    return at < DISK_ROM ? "basic" : "disk";
  }

  switchRoms(value: number): void {
    this.state.romsOff = value & (LOWER_ROM_OFF | UPPER_ROM_OFF);
    this.mapRoms();
  }

  selectUpperRom(rom: number): void {
    this.state.upperRom = rom;
    this.mapRoms();
  }

  configureRam(value: number): void {
    if (this.model.ramKb === 64) return;
    this.state.ramConfiguration = value & 7;
    this.remap();
  }

  /** Makes the offsets follow `state`. */
  remap(): void {
    const banks = RAM_CONFIGURATIONS[this.state.ramConfiguration];
    for (let quarter = 0; quarter < 4; quarter++) {
      this.readOffsets[quarter] = this.writeOffsets[quarter] = (banks[quarter] - quarter) * BANK_SIZE;
    }
    this.mapRoms();
  }

  /** The RAM at an address, whatever ROM lies over it. */
  peek(address: number): number {
    const at = address & 0xffff;
    return this.bytes[this.writeOffsets[at >> 14] + at];
  }

  poke(address: number, value: number): void {
    const at = address & 0xffff;
    this.bytes[this.writeOffsets[at >> 14] + at] = value;
  }

  private mapRoms(): void {
    const { romsOff, upperRom } = this.state;
    // BASIC answers to every number that no other ROM takes.
    const upper = upperRom === DISK_ROM_NUMBER && this.model.hasDisk ? DISK_ROM : BASIC_ROM;
    this.readOffsets[0] = romsOff & LOWER_ROM_OFF ? this.writeOffsets[0] : SYSTEM_ROM;
    this.readOffsets[3] = romsOff & UPPER_ROM_OFF ? this.writeOffsets[3] : upper - 3 * BANK_SIZE;
  }
}
