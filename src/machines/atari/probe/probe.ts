import { textOfCodes } from "../../../../tokenizers/atari/escapes.ts";
import type { Probe } from "../../machine.ts";
import type { BasicWatch } from "../basic-watch.ts";
import type { Board } from "../board.ts";
import type { Peripherals } from "../devices/peripherals.ts";
import { programIn, variablesIn } from "./basic-memory.ts";
import { hardwareTables } from "./hardware-tables.ts";
import { readableText } from "./readable-text.ts";
import { screenText, textLayout } from "./screen.ts";

export function createProbe(
  board: Board,
  watch: BasicWatch,
  { commands }: Peripherals,
  status: Probe["status"],
): Probe {
  return {
    status,
    screenText: () => screenText(board),
    textLayout: () => textLayout(board),
    variables: (options) =>
      watch.state.isOff ? {} : variablesIn(board.memory, watch.state, options?.inNotation ? textOfCodes : readableText),
    printerText: () => commands.state.printed,
    program: () => programIn(board.memory, watch.state.isTurbo),
    hardware: () => hardwareTables(board, board.picture().palette),
  };
}
