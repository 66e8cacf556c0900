/** The hardware panel: the display list, the colours, and the players. */
import type { DisplayListEntry } from "../../../chips/antic/display-list.ts";
import { BLANK, INSTRUCTION, JUMP, scanLinesOf } from "../../../chips/antic/modes.ts";
import { GTIA, PRIOR } from "../../../chips/gtia/registers.ts";
import type { HardwareRow, HardwareTable } from "../../machine.ts";
import type { Board } from "../board.ts";
import { OS } from "../locations.ts";
import { screenOf } from "./screen.ts";

/** The GRAPHICS mode that is made of each of ANTIC's, from mode 2. */
const GRAPHICS_MODES = [0, null, 12, 13, 1, 2, 3, 4, 5, 6, 14, 7, 15, 8];
const COLOUR_NAMES = ["COLPM0", "COLPM1", "COLPM2", "COLPM3", "COLPF0", "COLPF1", "COLPF2", "COLPF3", "COLBK"];
const GTIA_BASE = 0xd000;

const hex = (value: number, digits: number): string => `$${value.toString(16).toUpperCase().padStart(digits, "0")}`;

function describe({ instruction, mode, operand }: DisplayListEntry): string {
  const address = hex(operand ?? 0, 4);
  if (mode === BLANK) return `${scanLinesOf(instruction)} blank`;
  if (mode === JUMP)
    return instruction & INSTRUCTION.load ? `wait for the next frame, at ${address}` : `jump to ${address}`;
  const graphics = GRAPHICS_MODES[mode - 2];
  return [
    `mode ${mode.toString(16).toUpperCase()}${graphics === null ? "" : ` (GRAPHICS ${graphics})`}`,
    ...(operand === null ? [] : [`screen at ${address}`]),
    ...(instruction & INSTRUCTION.horizontalScroll ? ["scrolls sideways"] : []),
    ...(instruction & INSTRUCTION.verticalScroll ? ["scrolls vertically"] : []),
  ].join(", ");
}

/** Equal instructions in a run share a row. */
function displayListRows(board: Board): HardwareRow[] {
  const runs: { entry: DisplayListEntry; count: number }[] = [];
  for (const entry of screenOf(board).entries) {
    const last = runs.at(-1);
    if (last?.entry.instruction === entry.instruction && entry.operand === null) last.count++;
    else runs.push({ entry, count: 1 });
  }
  return runs.map(({ entry, count }) => {
    const notable = (entry.instruction & INSTRUCTION.dli) !== 0;
    const value = `${count > 1 ? `${count} × ` : ""}${describe(entry)}${notable ? ", DLI" : ""}`;
    return { label: hex(entry.address, 4), value, notable };
  });
}

/** A register that differs from its shadow has been written directly, as a DLI does. */
function shadowedRow(board: Board, name: string, register: number, shadow: number, mask: number): HardwareRow {
  const [wanted, actual] = [board.memory.peek(shadow), board.gtia.registers[register]];
  const notable = (wanted & mask) !== actual;
  return { label: `${shadow} ${name}`, value: `${wanted}; ${GTIA_BASE + register} holds ${actual}`, notable };
}

function colourRows(board: Board, palette: Uint32Array): HardwareRow[] {
  const colours = COLOUR_NAMES.map((name, index) => ({
    ...shadowedRow(board, name, GTIA.colpm0 + index, OS.pcolr0 + index, 0xfe),
    colour: palette[board.memory.peek(OS.pcolr0 + index) & 0xfe],
  }));
  const prior = shadowedRow(board, "PRIOR", GTIA.prior, OS.gprior, 0xff);
  const mode = (board.memory.peek(OS.gprior) & PRIOR.mode) >> 6;
  return [
    ...colours,
    mode === 0 ? prior : { ...prior, value: `${prior.value} (GTIA mode ${8 + mode})`, notable: true },
  ];
}

function objectRows({ gtia, antic }: Board): HardwareRow[] {
  const positions = (first: number): string => gtia.registers.subarray(first, first + 4).join(", ");
  return [
    { label: "PMBASE", value: hex(antic.state.pmbase << 8, 4) },
    { label: "GRACTL", value: String(gtia.registers[GTIA.gractl]) },
    { label: "Players at", value: positions(GTIA.hposp0) },
    { label: "Missiles at", value: positions(GTIA.hposm0) },
  ];
}

export function hardwareTables(board: Board, palette: Uint32Array): HardwareTable[] {
  return [
    { title: "Display list", rows: displayListRows(board) },
    { title: "Colour registers", rows: colourRows(board, palette) },
    { title: "Players and missiles", rows: objectRows(board) },
  ];
}
