import { spectrumCharacters } from "../../../../tokenizers/spectrum/characters.ts";
import { DISPLAY_COLUMNS } from "../../../chips/spectrum-ula.ts";
import { BORDER_HEIGHT, BORDER_WIDTH } from "../../../chips/spectrum-video.ts";
import { programInRam } from "../../../media/spectrum/snapshot.ts";
import { cachedSpellings } from "../../common/spellings.ts";
import type { Probe } from "../../machine.ts";
import { textLayoutAt } from "../../sinclair/text-layout.ts";
import { readVariables } from "../../sinclair/variables.ts";
import type { Board } from "../board.ts";
import { ROM_SIZE } from "../models.ts";
import { hardwareTables } from "./hardware-tables.ts";
import { namesIn } from "./spellings.ts";

const VARIABLE_LAYOUT = { characters: spectrumCharacters, letterBase: 0x60, loopSize: 18 };

export function createProbe(board: Board, status: Probe["status"]): Probe {
  const { memory, system } = board;
  const spellingsIn = cachedSpellings(namesIn);
  return {
    status,
    screenText: () => board.screenReader.rows(),
    textLayout: () => {
      const scale = board.video.display.wideInk === undefined ? 1 : 2;
      return textLayoutAt(scale * BORDER_WIDTH, BORDER_HEIGHT, scale * DISPLAY_COLUMNS);
    },
    variables() {
      const spellings = spellingsIn(memory.subarray(system.get("PROG"), system.get("VARS")));
      const variables = readVariables(memory.subarray(system.get("VARS"), system.get("E_LINE")), VARIABLE_LAYOUT);
      const spelled = (name: string): string => name.replace(/^[^(]+/, (word) => spellings.get(word) ?? word);
      return Object.fromEntries(Object.entries(variables).map(([name, value]) => [spelled(name), value]));
    },
    printerText: () => board.printerText,
    program: () => programInRam(memory.subarray(ROM_SIZE)) ?? { name: "", bytes: new Uint8Array() },
    hardware: () => hardwareTables(board),
  };
}
