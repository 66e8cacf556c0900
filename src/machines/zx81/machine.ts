/**
 * The Sinclair ZX81 and Timex 1000.
 *
 * Known gaps:
 * - INT follows A6 in refresh cycles only. The real line also falls for other addresses, which no display routine uses.
 * - A TZX is played from its files' bytes with the ROM's timing, so a custom loader hears nothing.
 * - There is no RAM at 8 to 16 KB or above 32 KB, and no add-on but the printer.
 */

import { SYSTEM } from "../../media/zx81/system-variables.ts";
import { Computer } from "../common/computer.ts";
import { sharing } from "../common/parts.ts";
import type { MachineConfig, MachineDefinition } from "../definition.ts";
import type { Machine } from "../machine.ts";
import { BasicWatch } from "./basic-watch.ts";
import { Board } from "./board.ts";
import { Cassette } from "./cassette.ts";
import { KeyListener } from "./key-listener.ts";
import { load, sow } from "./loader.ts";
import { TRAPS } from "./models.ts";
import { createProbe } from "./probe/probe.ts";

/** `shortcuts` lets the ROM's display handlers be worked out in one step. */
export function createMachine(
  definition: MachineDefinition,
  rom: Uint8Array,
  config: MachineConfig,
  { shortcuts }: { shortcuts: boolean },
): Machine {
  const board = new Board(rom, config, shortcuts);
  const { cpu } = board;
  const watch = new BasicWatch(board);
  const keys = new KeyListener(board, watch);
  const cassette = new Cassette(board);
  board.traps.setEach(null, TRAPS, {
    line: () => watch.enterLine(),
    keyboardScan: () => keys.beforeScan(),
    editorWaits() {
      cassette.stop(false);
      watch.waitInEditor();
      keys.editorFinished();
    },
    editorTakesKey() {
      watch.endWait();
      keys.editorTookKey();
    },
    command() {
      watch.startCommand();
      keys.editorFinished();
    },
    reportPrinted() {
      watch.endCommand();
      keys.endBreak();
    },
    pauseStarts: () => watch.startPause(),
    pauseEnds() {
      watch.endWait();
      keys.waitEnded();
    },
    inkey: () => keys.polled("keys"),
    peek: () => (cpu.bc === SYSTEM.LAST_K || cpu.bc === SYSTEM.LAST_K + 1) && keys.polled("lastScan"),
    usr: () => watch.startMachineCode(),
    save: () => cassette.save(),
    load: () => cassette.load(),
    tapeDone: () => cassette.stop(true),
  });
  return new Computer(definition, {
    board,
    keys,
    parts: { watch: watch.state, cassette: sharing(cassette.state) },
    probe: createProbe(board, () => watch.status(keys.typing)),
    hasBooted: () => watch.atPrompt,
    load: (request) => load({ board, watch, keys, cassette }, request),
    seed: (seed) => sow(board, seed),
    savedFiles: () => cassette.savedFiles(),
  });
}
