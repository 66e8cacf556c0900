/** The screen as its display list describes it. */
import { atasciiOfScreenCode } from "../../../../tokenizers/atari/atascii.ts";
import { type DisplayListEntry, readDisplayList } from "../../../chips/antic/display-list.ts";
import {
  bytesPerLine,
  CLOCKS_PER_BYTE,
  DMACTL,
  FIRST_MAP_MODE,
  FIRST_TEXT_MODE,
  FIRST_WIDE_TEXT_MODE,
  PLAYFIELD_CLOCKS,
  scanLinesOf,
  screenAddressAfter,
} from "../../../chips/antic/modes.ts";
import { PICTURE_WIDTH } from "../../../chips/gtia/painter.ts";
import type { Rectangle, TextLayout } from "../../machine.ts";
import type { Board } from "../board.ts";
import { OS } from "../locations.ts";
import { readableText } from "./readable-text.ts";

const NORMAL_WIDTH = 2;
const VERTICAL_BLANK_ENABLED = 0x40;
const STANDARD_AREA: Rectangle = { x: 8, y: 24, width: 320, height: 192 };
/** Modes 6 and 7 have 64 characters; this bit of CHBASE picks the half of the font with lower case and graphics. */
const SECOND_HALF_OF_FONT = 0x02;

export interface Screen {
  entries: DisplayListEntry[];
  width: number;
  chbase: number;
}

/**
 * Reads the system's shadows while it is copying them to ANTIC, since they are right as soon as GRAPHICS ends. A
 * screen that is switched off is read as if it were on.
 */
export function screenOf({ antic, memory }: Board): Screen {
  const shadowed = (antic.state.nmien & VERTICAL_BLANK_ENABLED) !== 0;
  const start = shadowed ? memory.peekWord(OS.sdlstl) : antic.state.listStart;
  const width = (shadowed ? memory.peek(OS.sdmctl) : antic.state.dmactl) & DMACTL.width || NORMAL_WIDTH;
  const chbase = shadowed ? memory.peek(OS.chbas) : antic.state.chbase;
  return { entries: readDisplayList((address) => memory.peek(address), start, width), width, chbase };
}

const isText = ({ mode }: DisplayListEntry): boolean => mode >= FIRST_TEXT_MODE && mode < FIRST_MAP_MODE;

/** One string for each line in a text mode. Characters are read by their codes, whatever the font makes of them. */
export function screenText(board: Board): string[] {
  const { entries, width, chbase } = screenOf(board);
  return entries.filter(isText).map(({ mode, screenAddress, bytes }) => {
    const shown = bytesPerLine(mode, width);
    const hidden = (bytes - shown) / 2;
    const codes = Array.from({ length: shown }, (_, column) => {
      const name = board.memory.peek(screenAddressAfter(screenAddress, hidden + column));
      return atasciiOfScreenCode(
        mode < FIRST_WIDE_TEXT_MODE ? name : (name & 0x3f) | (chbase & SECOND_HALF_OF_FONT ? 0x40 : 0),
      );
    });
    return readableText(codes).trimEnd();
  });
}

export function textLayout(board: Board): TextLayout {
  const { entries, width } = screenOf(board);
  const x = PICTURE_WIDTH / 2 - PLAYFIELD_CLOCKS[width];
  const firstCells: Rectangle[] = [];
  let y = 0;
  for (const entry of entries) {
    const height = scanLinesOf(entry.instruction);
    if (isText(entry)) firstCells.push({ x, y, width: 2 * CLOCKS_PER_BYTE[entry.mode], height });
    y += height;
  }
  return { area: STANDARD_AREA, firstCells };
}
