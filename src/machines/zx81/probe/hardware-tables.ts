import { FIRST_RAM_PAGE } from "../../../chips/zx81-ula.ts";
import { PROGRAM_START, SCREEN_COLUMNS, SCREEN_ROWS, SYSTEM } from "../../../media/zx81/system-variables.ts";
import type { HardwareRow, HardwareTable } from "../../machine.ts";
import type { Board } from "../board.ts";
import { FONT, PICTURE_ROUTINE, SLOW_MODE, SYNC_ROUTINE } from "../models.ts";

const FULL_DISPLAY_SIZE = 1 + SCREEN_ROWS * (SCREEN_COLUMNS + 1);

export function hardwareTables(board: Board): HardwareTable[] {
  return [
    { title: "Display", rows: displayRows(board) },
    { title: "Memory", rows: memoryRows(board) },
  ];
}

function displayRows(board: Board): HardwareRow[] {
  const { i, ix } = board.cpu;
  const slow = (board.peek(SYSTEM.CDFLAG) & SLOW_MODE) !== 0;
  const ownRoutine = slow && ix !== PICTURE_ROUTINE && ix !== SYNC_ROUTINE;
  const font = (i & 0xfe) << 8;
  const size = board.peekWord(SYSTEM.VARS) - board.peekWord(SYSTEM.D_FILE);
  return [
    { label: "Mode", value: slow ? "SLOW" : "FAST" },
    { label: "NMI generator", value: board.ula.state.nmiOn ? "on" : "off" },
    { label: "Display routine", value: ownRoutine ? `at ${ix}` : "the ROM's", notable: ownRoutine },
    { label: "Dots from", value: i & FIRST_RAM_PAGE ? "RAM (WRX)" : `ROM at ${font}`, notable: font !== FONT },
    { label: "Display file", value: size < FULL_DISPLAY_SIZE ? "collapsed" : "full" },
    { label: "Margin", value: `${board.peek(SYSTEM.MARGIN)} lines` },
    { label: "FRAMES", value: String(board.peekWord(SYSTEM.FRAMES)) },
  ];
}

function memoryRows(board: Board): HardwareRow[] {
  const [display, variables, editLine, free, top] = [
    SYSTEM.D_FILE,
    SYSTEM.VARS,
    SYSTEM.E_LINE,
    SYSTEM.STKEND,
    SYSTEM.RAMTOP,
  ].map((variable) => board.peekWord(variable));
  const area = (label: string, start: number, end: number): HardwareRow => ({
    label,
    value: `${Math.max(0, end - start)} bytes at ${start}`,
  });
  return [
    area("Program", PROGRAM_START, display),
    area("Screen", display, variables),
    area("Variables", variables, editLine),
    area("Free", free, board.cpu.sp),
    { label: "RAMTOP", value: String(top) },
  ];
}
