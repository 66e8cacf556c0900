import { END_MARKER_SIZE, PROGRAM_ADDRESS, storedLines } from "../../../../tokenizers/locomotive/stored-lines.ts";
import { CRTC_REGISTER } from "../../../chips/crtc-6845.ts";
import {
  FIRST_VISIBLE_CHARACTER,
  FIRST_VISIBLE_LINE,
  VERTICAL_SYNC_DELAY,
} from "../../../chips/gate-array/gate-array.ts";
import { PIXELS_PER_CHARACTER, SCREEN_HEIGHT, SCREEN_WIDTH } from "../../../chips/gate-array/screen.ts";
import { cachedSpellings } from "../../common/spellings.ts";
import type { Probe, TextLayout } from "../../machine.ts";
import type { BasicWatch } from "../basic-watch.ts";
import type { Board } from "../board.ts";
import { hardwareTables } from "./hardware-tables.ts";
import { ScreenReader, TEXT_ROWS } from "./screen.ts";
import { namesIn, readVariables } from "./variables.ts";

export function createProbe(board: Board, { state }: BasicWatch, status: Probe["status"]): Probe {
  const { memory, model } = board;
  const screen = new ScreenReader(memory, model.variables);
  const spellingsIn = cachedSpellings(namesIn);
  return {
    status,
    screenText: () => screen.rows(state.waiting || state.phase === "prompt"),
    textLayout: () => textLayout(board, screen.mode),
    variables: () =>
      state.machineCode ? {} : readVariables(memory.ram, model.variables, spellingsIn(programArea(board))),
    printerText: () => board.wiring.printed,
    program() {
      const bytes = programArea(board);
      const { end, closed } = storedLines(bytes);
      return { name: "", bytes: bytes.slice(0, closed ? end + END_MARKER_SIZE : bytes.length) };
    },
    hardware: () => hardwareTables(board, screen.mode),
  };
}

function programArea({ memory, model }: Board): Uint8Array {
  const end = Math.max(PROGRAM_ADDRESS + END_MARKER_SIZE, memory.peekWord(model.variables.programEnd));
  return memory.ram.subarray(PROGRAM_ADDRESS, end);
}

function textLayout({ crtc }: Board, mode: number): TextLayout {
  const { registers } = crtc.state;
  const rowHeight = crtc.linesPerRow;
  const afterSync = registers[CRTC_REGISTER.horizontalTotal] + 1 - registers[CRTC_REGISTER.horizontalSyncPosition];
  const linesAfterSync = crtc.linesPerFrame - registers[CRTC_REGISTER.verticalSyncPosition] * rowHeight;
  const left = (afterSync - FIRST_VISIBLE_CHARACTER) * PIXELS_PER_CHARACTER;
  const top = linesAfterSync - VERTICAL_SYNC_DELAY - FIRST_VISIBLE_LINE;
  const [x, right] = clip(left, registers[CRTC_REGISTER.horizontalDisplayed] * PIXELS_PER_CHARACTER, SCREEN_WIDTH);
  const [y, bottom] = clip(top, registers[CRTC_REGISTER.verticalDisplayed] * rowHeight, SCREEN_HEIGHT);
  const firstCells = Array.from({ length: TEXT_ROWS }, (_, row) => {
    const cell = { x, y: top + row * rowHeight, width: 32 >> mode, height: rowHeight };
    return cell.y >= y && cell.y + rowHeight <= bottom ? cell : null;
  });
  return { area: { x, y, width: right - x, height: bottom - y }, firstCells };
}

/** Where a stretch starts and ends within 0 to `limit`. */
function clip(start: number, length: number, limit: number): number[] {
  return [start, start + length].map((edge) => Math.max(0, Math.min(edge, limit)));
}
