import { COPYRIGHT, FIRST_BLOCK, spectrumCharacters } from "../../../../tokenizers/spectrum/characters.ts";
import {
  attributesOfLine,
  bitmapOfLine,
  DISPLAY_COLUMNS,
  DISPLAY_LINES,
  type Display,
} from "../../../chips/spectrum-ula.ts";
import type { SystemVariables } from "../addresses.ts";

const TEXT_ROWS = DISPLAY_LINES / 8;
const SPACE = 0x20;
const SOLID = "█";

interface Shape {
  character: string;
  inverse: boolean;
}

const NO_CHARACTER: Shape = { character: "\ufffd", inverse: false };

type Font = Map<string, Shape>;

const keyOf = (lines: Iterable<number>): string => String.fromCharCode(...lines);
const glyphOf = (code: number): string => spectrumCharacters.glyph(code) ?? " ";

/** Reads text from pixels, as SCREEN$ does: in the ROM's font and block graphics, or in the font that CHARS names. */
export class ScreenReader {
  private readonly memory: Uint8Array;
  private readonly system: SystemVariables;
  private readonly romFont: number;
  private readonly display: () => Display;
  private builtIn: Font | undefined;

  constructor(memory: Uint8Array, system: SystemVariables, romFont: number, display: () => Display) {
    this.display = display;
    this.memory = memory;
    this.system = system;
    this.romFont = romFont;
  }

  characterOf(cell: Uint8Array): string {
    return this.matcher()(keyOf(cell)).character;
  }

  rows(): string[] {
    const match = this.matcher();
    return Array.from({ length: TEXT_ROWS }, (_, row) => {
      const shapes = this.cellsOf(row).map((top) => match(this.cellAt(top)));
      const text = shapes.map(({ character }) => character).join("");
      // Next to inverse text, a solid block is an inverse space.
      const spaced = text.replace(new RegExp(`${SOLID}+`, "g"), (run, start: number) =>
        shapes[start - 1]?.inverse || shapes[start + run.length]?.inverse ? " ".repeat(run.length) : run,
      );
      return spaced.trimEnd();
    });
  }

  /** With 512 pixels to a line, the two display files take turns. */
  private cellsOf(row: number): number[] {
    const display = this.display();
    const [first, second] = [bitmapOfLine(display, row * 8), attributesOfLine(display, row * 8)];
    if (display.wideInk === undefined) return Array.from({ length: DISPLAY_COLUMNS }, (_, column) => first + column);
    return Array.from({ length: 2 * DISPLAY_COLUMNS }, (_, column) => (column & 1 ? second : first) + (column >> 1));
  }

  private cellAt(top: number): string {
    const line = (index: number): number => this.memory[top + (index << 8)];
    return String.fromCharCode(line(0), line(1), line(2), line(3), line(4), line(5), line(6), line(7));
  }

  private matcher(): (cell: string) => Shape {
    this.builtIn ??= this.builtInFont();
    const { builtIn } = this;
    const start = (this.system.get("CHARS") + SPACE * 8) & 0xffff;
    let own = start === this.romFont ? builtIn : undefined;
    return (cell) => {
      const shape = builtIn.get(cell);
      if (shape) return shape;
      own ??= this.fontAt(start);
      return own.get(cell) ?? NO_CHARACTER;
    };
  }

  private builtInFont(): Font {
    const font = this.fontAt(this.romFont);
    // A block's code has a bit for each quarter: top right, top left, bottom right, bottom left.
    const half = (bits: number): number[] => new Array(4).fill((bits & 1 ? 0x0f : 0) | (bits & 2 ? 0xf0 : 0));
    for (let quarters = 0; quarters < 16; quarters++) {
      const shape = { character: glyphOf(FIRST_BLOCK + quarters), inverse: false };
      font.set(keyOf([...half(quarters), ...half(quarters >> 2)]), shape);
    }
    return font;
  }

  /** Where two characters look alike, the lower code wins, and any plain one wins over an inverse one. */
  private fontAt(start: number): Font {
    const font: Font = new Map();
    for (const inverse of [true, false]) {
      for (let code = COPYRIGHT; code >= SPACE; code--) {
        const address = start + (code - SPACE) * 8;
        const lines = this.memory.subarray(address, address + 8).map((line) => (inverse ? ~line : line));
        font.set(keyOf(lines), { character: glyphOf(code), inverse });
      }
    }
    return font;
  }
}
