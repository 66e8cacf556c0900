import type { Display } from "../../chips/spectrum-ula.ts";
import { PICTURE_WIDTH } from "../../chips/spectrum-video.ts";
import type { Firmware } from "../../firmware/firmware.ts";
import { JOYSTICK, type Picture } from "../machine.ts";
import { CHUNK_SIZE, CHUNKS, NOTHING, SECOND_ROM } from "./memory-layout.ts";
import type { Model } from "./models.ts";
import { PagedBoard } from "./paged-board.ts";

/** The low byte of each is fully decoded. */
const PORT = { pages: 0xf4, soundRegister: 0xf5, soundData: 0xf6, printer: 0xfb, ula: 0xfe, mode: 0xff } as const;
const MODE = { secondScreen: 1, attributesByLine: 2, wide: 4, noInterrupts: 0x40, extensionRom: 0x80 } as const;
const WIDE_INK_SHIFT = 3;
const SECOND_SCREEN = 0x2000;
const DIRECTIONS = JOYSTICK.up | JOYSTICK.down | JOYSTICK.left | JOYSTICK.right;
const FIRE_BIT = 0x80;

/** The Timex Sinclair 2068, whose SCLD stands for the ULA. Its cartridge dock is empty. */
export class Board2068 extends PagedBoard {
  private readonly joysticks = new Uint8Array(2);

  constructor(model: Model, roms: Firmware, ramKb: number) {
    super(model, roms, ramKb);
    Object.assign(this.parts, { joysticks: this.joysticks });
  }

  override picture(): Picture {
    return { ...super.picture(), fullWidth: 2 * PICTURE_WIDTH };
  }

  override setJoystick(port: number, held: number): void {
    this.joysticks[port] = (held & DIRECTIONS) | (held & JOYSTICK.fire ? FIRE_BIT : 0);
  }

  protected override get masksInterrupt(): boolean {
    return (this.paging.mode & MODE.noInterrupts) !== 0;
  }

  /** Each bit of `pages` gives a chunk to the dock or to the extension ROM, which repeats in every chunk. */
  protected mapChunks(): Display {
    const { pages, mode } = this.paging;
    const away = mode & MODE.extensionRom ? SECOND_ROM : NOTHING;
    for (let chunk = 0; chunk < CHUNKS; chunk++) {
      const isHome = (pages & (1 << chunk)) === 0;
      this.mapChunk(chunk, isHome ? chunk * CHUNK_SIZE : away, isHome && chunk >> 1 === 1);
    }
    return {
      bitmap: mode & MODE.secondScreen ? SECOND_SCREEN : 0,
      attributes: mode & (MODE.secondScreen | MODE.attributesByLine) ? SECOND_SCREEN : 0,
      attributesByLine: (mode & MODE.attributesByLine) !== 0,
      wideInk: mode & MODE.wide ? (mode >> WIDE_INK_SHIFT) & 7 : undefined,
    };
  }

  /** BASIC never sees the extension ROM, which its own tape commands page in. */
  protected override placeSeenAt(address: number): number {
    return address < CHUNK_SIZE ? address : this.placeOf(address);
  }

  protected override isKeyboardPort(port: number): boolean {
    return (port & 0xff) === PORT.ula;
  }

  protected override isUlaPort(port: number): boolean {
    const low = port & 0xff;
    return low === PORT.ula || low === PORT.pages || low === PORT.mode;
  }

  protected override readDevice(port: number): number {
    switch (port & 0xff) {
      case PORT.pages:
        return this.paging.pages;
      case PORT.mode:
        return this.paging.mode;
      case PORT.printer:
        return this.printer.read();
      case PORT.soundRegister:
        return this.sound.read(0xff);
      case PORT.soundData:
        // A8 and A9 each put a joystick on the AY's port.
        return this.sound.read(
          ~((port & 0x100 ? this.joysticks[0] : 0) | (port & 0x200 ? this.joysticks[1] : 0)) & 0xff,
        );
      default:
        return 0xff;
    }
  }

  protected override writeDevice(port: number, value: number, t: number): void {
    const low = port & 0xff;
    if (low === PORT.soundRegister) this.sound.select(value);
    else if (low === PORT.soundData) this.sound.write(this.latches.frameStart + t, value);
    else if (low === PORT.printer) this.printer.write(value);
    else if (low === PORT.pages || low === PORT.mode) {
      this.drawUpTo(t);
      this.paging[low === PORT.pages ? "pages" : "mode"] = value;
      this.mapMemory();
    }
  }
}
