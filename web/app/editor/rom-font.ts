/** The shapes of a machine's characters, from its own ROM. */
import type { Firmware } from "../../../src/firmware/firmware.ts";

/** Eight rows of eight dots, the leftmost in the top bit. */
export type Shape = number[];
export type Font = (code: number) => Shape | undefined;

const INVERSE = 0x80;
const SPECTRUM_FONT = 0x3d00;
const ZX81_FONT = 0x1e00;
const CPC_FONT = 0x3800;
/** The Atari's font is at $E000, and its ROM ends at the top of memory. */
const ATARI_FONT_FROM_END = 0x2000;

function shapeAt({ bytes }: Firmware[string], start: number, index: number, isInverse = false): Shape {
  return Array.from(bytes.subarray(start + 8 * index, start + 8 * index + 8), (row) => (isInverse ? row ^ 0xff : row));
}

function spectrumShape(firmware: Firmware, code: number): Shape | undefined {
  const half = (quarters: number): number[] => Array(4).fill((quarters & 1 ? 0x0f : 0) | (quarters & 2 ? 0xf0 : 0));
  if (code >= 0x80 && code < 0x90) return [...half(code), ...half(code >> 2)];
  // Of a model's several ROMs, the one with the font has a blank there for the space.
  const rom = Object.values(firmware).find(
    (it) => it.bytes.length > SPECTRUM_FONT && !shapeAt(it, SPECTRUM_FONT, 0).some(Boolean),
  );
  // The user-defined graphics start as copies of the capitals.
  const printed = code >= 0x90 ? code - 0x90 + 0x41 : code;
  return rom && code >= 0x20 ? shapeAt(rom, SPECTRUM_FONT, printed - 0x20) : undefined;
}

const SHAPES: Readonly<Record<string, (firmware: Firmware, code: number) => Shape | undefined>> = {
  spectrum: spectrumShape,
  zx81: ({ rom }, code) => (code & 0x40 ? undefined : shapeAt(rom, ZX81_FONT, code & 0x3f, code >= INVERSE)),
  cpc: ({ os }, code) => shapeAt(os, CPC_FONT, code),
  atari({ os }, code) {
    const plain = code & ~INVERSE;
    // The font has the signs and capitals first, and then the graphics.
    const index = plain < 0x20 ? plain + 0x40 : plain < 0x60 ? plain - 0x20 : plain;
    return shapeAt(os, os.bytes.length - ATARI_FONT_FROM_END, index, code >= INVERSE);
  },
};

export function fontOf(family: string, firmware: Firmware): Font {
  return (code) => SHAPES[family]?.(firmware, code);
}
