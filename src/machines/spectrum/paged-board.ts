import { Ay38912 } from "../../chips/ay-3-8912.ts";
import type { SoundSampler } from "../../chips/sound-sampler.ts";
import { BITMAP, DISPLAY_END, type Display } from "../../chips/spectrum-ula.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import type { PagedHardware } from "../../media/spectrum/snapshot-record.ts";
import type { SavedParts } from "../common/parts.ts";
import { Board } from "./board.ts";
import { CHUNK_BITS, CHUNK_SIZE, NOTHING, SECOND_ROM } from "./memory-layout.ts";
import { type Model, ROM_SIZE } from "./models.ts";
import { createZ80, newZ80Arrays } from "./paged-z80.generated.ts";

const NO_ADDRESS = 0x10000;
/** Both models clock the AY at half the CPU's rate. */
const CYCLES_PER_AY_CLOCK = 2;

/** What the 128 and the 2068 have over the 48K: a second ROM, pages, a choice of displays and an AY. */
export abstract class PagedBoard extends Board {
  /** For each chunk of the address space, what to add for its place in `memory`, and whether the ULA holds it. */
  readonly offsets: Int32Array;
  readonly contended: Uint8Array;
  readonly sound = new Ay38912(CYCLES_PER_AY_CLOCK);
  /** The last bytes written to the ports that choose the pages and, on the 2068, the screen's mode. */
  readonly paging = { pages: 0, mode: 0 };
  private readonly secondRom: string;

  constructor(model: Model, roms: Firmware, ramKb: number) {
    const arrays = newZ80Arrays();
    super(model, roms, ramKb, arrays);
    this.offsets = arrays.offsets;
    this.contended = arrays.contended;
    [this.secondRom] = Object.keys(model.firmware).filter((slot) => slot !== model.rom.slot);
    this.memory.fill(0xff, NOTHING).set(roms[this.secondRom].bytes, SECOND_ROM);
    Object.assign(this.parts, { paging: this.paging, sound: this.sound.state });
    this.mapMemory();
  }

  /** Calls `mapChunk` for every chunk, as `paging` says, and returns the display that it chooses. */
  protected abstract mapChunks(): Display;

  override get pagedHardware(): PagedHardware {
    const { registers, selected } = this.sound.state;
    return { ...this.paging, soundRegisters: registers.slice(), selectedRegister: selected };
  }

  override set pagedHardware({ pages, mode, soundRegisters, selectedRegister }: PagedHardware) {
    for (const [register, value] of soundRegisters.entries()) {
      this.sound.select(register);
      this.sound.write(this.cycles, value);
    }
    this.sound.select(selectedRegister);
    Object.assign(this.paging, { pages, mode });
    this.mapMemory();
  }

  override romAt(address: number): string | null {
    const place = this.placeOf(address);
    if (place < ROM_SIZE) return this.model.rom.slot;
    return place >= SECOND_ROM && place < NOTHING ? this.secondRom : null;
  }

  override connectSound(sampler: SoundSampler | null): void {
    this.sound.sampler = sampler;
    super.connectSound(sampler);
  }

  catchUpSound(cycle: number): void {
    this.sound.catchUp(cycle);
  }

  override saveState(): SavedParts {
    this.sound.catchUp(this.cycles);
    return super.saveState();
  }

  override restoreState(state: SavedParts): void {
    super.restoreState(state);
    this.mapMemory();
  }

  protected placeOf(address: number): number {
    return this.offsets[address >> CHUNK_BITS] + address;
  }

  protected override isContended(address: number): boolean {
    return this.contended[address >> CHUNK_BITS] !== 0;
  }

  protected override newInterpreter(): () => boolean {
    return createZ80(this.cpu, this);
  }

  protected override watchWrites(): void {
    this.mapMemory();
  }

  protected override setSpeaker(cycle: number, level: number): void {
    if (this.sound.sampler) this.sound.mixIn(cycle, level);
  }

  protected override resumeSound(): void {
    this.sound.jumpTo(this.cycles);
  }

  protected mapChunk(chunk: number, place: number, isContended: boolean): void {
    this.offsets[chunk] = place - chunk * CHUNK_SIZE;
    this.contended[chunk] = Number(isContended);
  }

  protected mapMemory(): void {
    const display = this.mapChunks();
    this.video.display = display;
    for (let chunk = 0; chunk < this.offsets.length; chunk++) {
      const start = chunk * CHUNK_SIZE;
      const place = this.offsets[chunk] + start;
      const isShown = this.drawing && (place === BITMAP + display.bitmap || place === BITMAP + display.attributes);
      this.unwatched[chunk] = this.isRam(place) ? start + (isShown ? DISPLAY_END - BITMAP : 0) : NO_ADDRESS;
    }
  }
}
