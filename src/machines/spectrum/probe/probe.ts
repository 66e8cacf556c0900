import type { Program } from "../../../../tokenizers/dialect.ts";
import { sameBytes } from "../../../../tokenizers/same-bytes.ts";
import { spectrumCharacters } from "../../../../tokenizers/spectrum/characters.ts";
import { DISPLAY_COLUMNS, DISPLAY_LINES } from "../../../chips/spectrum-ula.ts";
import { BORDER_HEIGHT, BORDER_WIDTH, PALETTE } from "../../../chips/spectrum-video.ts";
import { registersOf } from "../../../cpu/z80/state.ts";
import { programInRam } from "../../../media/spectrum/snapshot.ts";
import type { BasicStatus, BasicValue, HardwareRow, HardwareTable, Probe, TextLayout } from "../../machine.ts";
import { readVariables } from "../../sinclair/variables.ts";
import { addressOf, type SystemVariable } from "../addresses.ts";
import type { Board } from "../board.ts";
import { ROM, ROM_SIZE } from "../models.ts";
import { TEXT_ROWS } from "./screen.ts";
import { spellingsIn } from "./spellings.ts";

const VARIABLE_LAYOUT = { characters: spectrumCharacters, letterBase: 0x60, loopSize: 18 };
const COLOURS = ["black", "blue", "red", "magenta", "green", "cyan", "yellow", "white"];
const NO_JUMP = 0xff;

const hexWord = (value: number): string => value.toString(16).toUpperCase().padStart(4, "0");
const colourRow = (label: string, index: number): HardwareRow => ({
  label,
  value: `${index & 7} ${index & 8 ? "bright " : ""}${COLOURS[index & 7]}`,
  colour: PALETTE[index],
});

export class SpectrumProbe implements Probe {
  readonly status: () => BasicStatus;
  private readonly board: Board;
  private spelled = { program: new Uint8Array(0), spellings: new Map<string, string>() };

  constructor(board: Board, status: () => BasicStatus) {
    this.board = board;
    this.status = status;
  }

  screenText(): string[] {
    return this.board.screenReader.rows();
  }

  textLayout(): TextLayout {
    return {
      area: { x: BORDER_WIDTH, y: BORDER_HEIGHT, width: DISPLAY_COLUMNS * 8, height: DISPLAY_LINES },
      firstCells: Array.from({ length: TEXT_ROWS }, (_, row) => ({
        x: BORDER_WIDTH,
        y: BORDER_HEIGHT + row * 8,
        width: 8,
        height: 8,
      })),
    };
  }

  variables(): Record<string, BasicValue> {
    const { memory, system } = this.board;
    const program = memory.subarray(system.get("PROG"), system.get("VARS"));
    if (!sameBytes(program, this.spelled.program)) {
      this.spelled = { program: program.slice(), spellings: spellingsIn(program) };
    }
    const variables = readVariables(memory.subarray(system.get("VARS"), system.get("E_LINE")), VARIABLE_LAYOUT);
    const spelled = (name: string): string =>
      name.replace(/^[^(]+/, (word) => this.spelled.spellings.get(word) ?? word);
    return Object.fromEntries(Object.entries(variables).map(([name, value]) => [spelled(name), value]));
  }

  printerText(): string {
    return this.board.printer.text;
  }

  program(): Program {
    return programInRam(this.board.memory.subarray(ROM_SIZE)) ?? { name: "", bytes: new Uint8Array() };
  }

  hardware(): HardwareTable[] {
    const { board } = this;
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
          row("CHARS", system.get("CHARS") !== ROM.font - 256),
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
}
