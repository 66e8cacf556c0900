import { spectrumCharacters } from "../../../tokenizers/spectrum/characters.ts";
import { SerialPrinter } from "../../chips/serial-printer.ts";
import { type Display, USUAL_DISPLAY } from "../../chips/spectrum-ula.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { PAGING_OF_128 as PAGING } from "../../media/spectrum/snapshot-record.ts";
import { CHUNK_SIZE, placeOfBank, SECOND_ROM } from "./memory-layout.ts";
import { isWithin, type Model } from "./models.ts";
import { PagedBoard } from "./paged-board.ts";

/** A1 is low for all three. Paging (32765) looks only at A15 besides, and the AY (65533 and 49149) at A14 too. */
const isPagingPort = (port: number): boolean => (port & 0x8002) === 0;
const isRegisterPort = (port: number): boolean => (port & 0xc002) === 0xc000;
const isSoundDataPort = (port: number): boolean => (port & 0xc002) === 0x8000;

const SECOND_SCREEN = placeOfBank(7) - placeOfBank(5);
const SECOND_DISPLAY: Display = { bitmap: SECOND_SCREEN, attributes: SECOND_SCREEN, attributesByLine: false };
const AY_PORT = 14;
/** The AY's port carries the serial socket. The printer there is always ready, and there is no keypad. */
const SERIAL = { data: 0x08, busy: 0x40 } as const;
/** TSTACK, which the editor and the RAM disk use while they have their own banks at the top of memory. */
const WORKSPACE_STACK = { start: 0x5b98, end: 0x5c00 };

/** The Spectrum 128: eight banks of RAM, of which the odd ones are contended, and a printer on the serial socket. */
export class Board128 extends PagedBoard {
  private readonly serialPrinter = new SerialPrinter((code) => spectrumCharacters.glyph(code));

  constructor(model: Model, roms: Firmware, ramKb: number) {
    super(model, roms, ramKb);
    Object.assign(this.parts, { serialPrinter: this.serialPrinter.state });
  }

  override get printerText(): string {
    return this.serialPrinter.state.text + super.printerText;
  }

  override get isInWorkspace(): boolean {
    return (this.paging.pages & PAGING.bank) !== 0 && isWithin(WORKSPACE_STACK, this.cpu.sp);
  }

  /** BASIC never sees the editor's ROM or its workspace. */
  protected override placeSeenAt(address: number): number {
    return address < 0xc000 || this.isInWorkspace ? address : this.placeOf(address);
  }

  protected mapChunks(): Display {
    const { pages } = this.paging;
    this.mapPage(0, pages & PAGING.basicRom ? 0 : SECOND_ROM, false);
    this.mapPage(1, placeOfBank(5), true);
    this.mapPage(2, placeOfBank(2), false);
    this.mapPage(3, placeOfBank(pages & PAGING.bank), (pages & 1) !== 0);
    return pages & PAGING.secondScreen ? SECOND_DISPLAY : USUAL_DISPLAY;
  }

  protected override readDevice(port: number, t: number): number {
    if (isRegisterPort(port)) return this.sound.read(0xff & ~SERIAL.busy);
    const value = super.readDevice(port, t);
    // The paging latch cannot tell a read from a write, and takes whatever is on the bus.
    if (isPagingPort(port)) this.page(value, t);
    return value;
  }

  protected override writeDevice(port: number, value: number, t: number): void {
    super.writeDevice(port, value, t);
    if (isPagingPort(port)) this.page(value, t);
    else if (isRegisterPort(port)) this.sound.select(value);
    else if (isSoundDataPort(port)) {
      this.sound.write(this.latches.frameStart + t, value);
      if (this.sound.state.selected === AY_PORT) this.serialPrinter.drive((value & SERIAL.data) !== 0);
    }
  }

  private mapPage(page: number, place: number, isContended: boolean): void {
    this.mapChunk(2 * page, place, isContended);
    this.mapChunk(2 * page + 1, place + CHUNK_SIZE, isContended);
  }

  private page(value: number, t: number): void {
    const { paging } = this;
    if (paging.pages & PAGING.locked) return;
    const changed = paging.pages ^ value;
    if (changed & PAGING.secondScreen) this.drawUpTo(t);
    paging.pages = value;
    // BASIC changes ROMs several times in each statement.
    if (changed === PAGING.basicRom) this.mapPage(0, value & PAGING.basicRom ? 0 : SECOND_ROM, false);
    else this.mapMemory();
  }
}
