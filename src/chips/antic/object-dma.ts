/** Fetches the players' and missiles' shapes for GTIA. */
import { GRACTL, type Gtia } from "../gtia/gtia.ts";
import { GTIA } from "../gtia/registers.ts";
import { FETCH } from "./dma.ts";
import { DMACTL, shows } from "./modes.ts";
import type { AnticMemory, AnticState } from "./state.ts";

/** The missiles' strip is the fourth in the table, and the four players' follow it. */
const STRIPS_BEFORE = 3;
const STRIPS = 5;
/** By this place GTIA has taken whatever it will from the bus. */
export const SHAPES_TAKEN = 8;

export class ObjectDma {
  /** Whether ANTIC will be brought up to date before the table changes, so that it can be read late. */
  isGuarded = false;
  private missiles = 0;
  private strip = 0;
  private lineShift = 0;
  private readonly state: AnticState;
  private readonly memory: AnticMemory;
  private readonly bytes: Uint8Array;
  private readonly gtia: Gtia;

  constructor(state: AnticState, memory: AnticMemory, gtia: Gtia) {
    this.state = state;
    this.memory = memory;
    this.bytes = memory.image;
    this.gtia = gtia;
  }

  /** Whether GTIA expects shapes that ANTIC does not fetch. It then takes what is on the bus after ANTIC's first fetch. */
  get isPhantom(): boolean {
    const { dmactl } = this.state;
    const expected = this.gtia.registers[GTIA.gractl] & (GRACTL.missiles | GRACTL.players);
    if (expected === 0 || dmactl & DMACTL.players) return false;
    return dmactl & DMACTL.missiles ? expected >= GRACTL.players : (dmactl & DMACTL.list) !== 0;
  }

  /** Call it when DMACTL or PMBASE has changed. */
  refresh(): void {
    const { dmactl, pmbase } = this.state;
    const single = (dmactl & DMACTL.singleLine) !== 0;
    this.strip = single ? 0x100 : 0x80;
    this.lineShift = single ? 0 : 1;
    this.missiles = ((pmbase & (single ? 0xf8 : 0xfc)) << 8) + STRIPS_BEFORE * this.strip;
    const strips = dmactl & DMACTL.players ? STRIPS : dmactl & DMACTL.missiles ? 1 : 0;
    this.isGuarded = this.memory.guardFetches(this.missiles, strips * this.strip);
  }

  /** Player DMA fetches missiles too. */
  fetch(): void {
    const { dmactl, line } = this.state;
    const address = this.missiles + (line >> this.lineShift);
    const players = dmactl & DMACTL.players ? this.playersAfter(address) : null;
    this.gtia.receiveShapes(this.bytes[address], players, (line & 1) !== 0);
  }

  /** The first fetch is taken for the missiles', and the players' for two cycles after it. */
  takePhantom(bus: Int16Array): void {
    const { dmaKey, instruction, line, rowAddress, listAddress } = this.state;
    const hasMissiles = (dmaKey & DMACTL.objects) !== 0;
    const first = hasMissiles ? 2 : 3;
    // The last of those cycles may be the one that fetches the low byte of the instruction's address.
    const isAddress = !hasMissiles && (dmaKey & FETCH.address) !== 0;
    const last = isAddress ? (shows(instruction) ? rowAddress : listAddress) : bus[first + 3];
    const players =
      (bus[first] & 0xff) | ((bus[first + 1] & 0xff) << 8) | ((bus[first + 2] & 0xff) << 16) | (last << 24);
    const missiles = hasMissiles ? this.bytes[this.missiles + (line >> this.lineShift)] : instruction;
    this.gtia.receiveShapes(missiles, players, (line & 1) !== 0);
  }

  /** How many of the next lines have no shape, up to `most`. */
  emptyLines(most: number): number {
    const { dmactl, line } = this.state;
    for (let lines = 0; lines < most; lines++) {
      const address = this.missiles + ((line + 1 + lines) >> this.lineShift);
      if (this.bytes[address] !== 0 || (dmactl & DMACTL.players && this.playersAfter(address) !== 0)) return lines;
    }
    return most;
  }

  private playersAfter(address: number): number {
    const { bytes, strip } = this;
    const firstTwo = bytes[address + strip] | (bytes[address + 2 * strip] << 8);
    return firstTwo | (bytes[address + 3 * strip] << 16) | (bytes[address + 4 * strip] << 24);
  }
}
