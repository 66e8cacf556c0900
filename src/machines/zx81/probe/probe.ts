import { NEWLINE } from "../../../../tokenizers/zx81/characters.ts";
import { programOfImage } from "../../../media/zx81/memory-image.ts";
import { RAM_START, SCREEN_COLUMNS, SCREEN_ROWS, SYSTEM } from "../../../media/zx81/system-variables.ts";
import type { Probe } from "../../machine.ts";
import { textLayoutAt } from "../../sinclair/text-layout.ts";
import type { Board } from "../board.ts";
import { glyphOf } from "../glyphs.ts";
import { BORDER } from "../models.ts";
import { hardwareTables } from "./hardware-tables.ts";
import { variablesIn } from "./variables.ts";

export function createProbe(board: Board, status: Probe["status"]): Probe {
  const ramFrom = (address: number): Uint8Array => board.memory.subarray(address, RAM_START + board.ramSize);
  return {
    status,
    screenText: () => screenText(board),
    textLayout: () => textLayoutAt(BORDER.left, BORDER.top),
    variables: () => variablesIn(ramFrom(board.peekWord(SYSTEM.VARS))),
    printerText: () => board.printer.text,
    program() {
      const { bytes = new Uint8Array(), variables } = programOfImage(ramFrom(SYSTEM.VERSN), "") ?? {};
      return { name: "", bytes, ...(variables && { variables }) };
    },
    hardware: () => hardwareTables(board),
  };
}

function screenText(board: Board): string[] {
  let address = board.peekWord(SYSTEM.D_FILE) + 1;
  return Array.from({ length: SCREEN_ROWS }, () => {
    let text = "";
    for (let column = 0; column < SCREEN_COLUMNS && board.peek(address) !== NEWLINE; column++) {
      text += glyphOf(board.peek(address++));
    }
    if (board.peek(address) === NEWLINE) address++;
    return text.trimEnd();
  });
}
