import { PALETTE } from "../../../chips/spectrum-video.ts";
import { registersOf } from "../../../cpu/z80/state.ts";
import type { HardwareRow, HardwareTable } from "../../machine.ts";
import { addressOf, type SystemVariable } from "../addresses.ts";
import type { Board } from "../board.ts";
import { pagedTables } from "./paged-tables.ts";

const COLOURS = ["black", "blue", "red", "magenta", "green", "cyan", "yellow", "white"];
const NO_JUMP = 0xff;

const hexWord = (value: number): string => value.toString(16).toUpperCase().padStart(4, "0");
const colourRow = (label: string, index: number): HardwareRow => ({
  label,
  value: `${index & 7} ${index & 8 ? "bright " : ""}${COLOURS[index & 7]}`,
  colour: PALETTE[index],
});

export function hardwareTables(board: Board): HardwareTable[] {
  const { cpu, system } = board;
  const attribute = system.get("ATTR_P");
  const registers = registersOf(cpu);
  const row = (name: Exclude<SystemVariable, "KSTATE">, notable = false): HardwareRow => ({
    label: `${name} (${addressOf(name)})`,
    value: `${system.get(name)}`,
    notable,
  });
  return [
    {
      title: "Colours",
      rows: [
        colourRow("Border", board.border),
        colourRow("Paper", (attribute >> 3) & 15),
        colourRow("Ink", (attribute & 7) | ((attribute >> 3) & 8)),
      ],
    },
    {
      title: "System variables",
      rows: [
        ...(["PPC", "SUBPPC", "NEWPPC"] as const).map((name) => row(name)),
        row("NSPPC", system.get("NSPPC") !== NO_JUMP),
        row("CHARS", system.get("CHARS") !== board.model.rom.font - 256),
        ...(["UDG", "LAST_K", "SEED", "FRAMES", "DF_SZ", "SCR_CT", "FLAGS2"] as const).map((name) => row(name)),
      ],
    },
    {
      title: "Memory",
      rows: [
        ...(["PROG", "VARS", "E_LINE", "STKEND", "RAMTOP"] as const).map((name) => row(name)),
        { label: "Free", value: `${Math.max(0, system.get("ERR_SP") - system.get("STKEND"))} bytes` },
      ],
    },
    ...pagedTables(board),
    {
      title: "Z80",
      rows: [
        ...(["pc", "sp", "af", "bc", "de", "hl", "ix", "iy"] as const).map((name) => ({
          label: name.toUpperCase(),
          value: hexWord(registers[name]),
        })),
        { label: "Interrupts", value: `mode ${cpu.im}, ${cpu.iff1 ? "on" : "off"}`, notable: cpu.im === 2 },
      ],
    },
  ];
}
