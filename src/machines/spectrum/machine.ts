/**
 * The ZX Spectrum (16K or 48K, issue 3), the Spectrum 128 and the Timex Sinclair 2068, each with a printer. The
 * Spectrums have a Kempston joystick.
 *
 * Known gaps:
 * - No snow when I points into the display's memory, and no ghosting when three keys are held.
 * - Only what goes through the ROM's SA-BYTES is saved; a custom saver is heard but not kept.
 * - The tape starts by itself only for a loader that counts in B, as the ROM's and nearly all others do.
 * - On a 16K machine the missing memory reads FF, and not the floating bus.
 * - The 128 has no keypad or MIDI, and its serial socket only sends. The 2068's cartridge dock is empty.
 */
import { writeSnapshot } from "../../media/spectrum/snapshot.ts";
import { Computer } from "../common/computer.ts";
import type { MachineDefinition } from "../definition.ts";
import type { Machine } from "../machine.ts";
import { addressOf } from "./addresses.ts";
import { BasicWatch } from "./basic-watch.ts";
import type { Board } from "./board.ts";
import { KeyListener } from "./key-listener.ts";
import { leaveMenu, load, sow } from "./loader.ts";
import { createProbe } from "./probe/probe.ts";
import { filesOfBlocks, loadBlockAtOnce, recordBlock } from "./rom-tape.ts";
import { takeSnapshot } from "./snapshot.ts";

export function createMachine(definition: MachineDefinition, board: Board): Machine {
  const { cpu, cassette, model } = board;
  const watch = new BasicWatch(board);
  const keys = new KeyListener(board, watch);
  for (const [rom, places] of Object.entries(model.traps)) {
    board.traps.setEach(rom, places, {
      line: () => watch.enterLine(),
      report: () => watch.startReport(),
      editor: () => watch.enterEditor(),
      menu: () => watch.enterEditor(),
      peekFunction: () => cpu.bc >= addressOf("KSTATE") && cpu.bc <= addressOf("LAST_K") && keys.noticePoll(),
      inFunction: () => (cpu.bc & 1) === 0 && keys.noticePoll(),
      inkeyFunction: () => keys.noticePoll(),
      tapeCommand: () => cassette.startCommand(),
      loadBlock: () => loadBlockAtOnce(board),
      saveBlock: () => recordBlock(board),
    });
  }
  return new Computer(definition, {
    board,
    keys,
    parts: { watch: watch.state },
    probe: createProbe(board, () => watch.status(keys.keysPending)),
    hasBooted: () => watch.atPrompt,
    *afterBoot() {
      if (model.editor) yield* leaveMenu({ board, watch, keys });
    },
    load: (request) => load({ board, watch, keys }, request),
    seed: (seed) => sow(board, seed),
    savedFiles: () => filesOfBlocks(cassette.state.saved),
    snapshot: (format) => writeSnapshot(format, takeSnapshot(board)),
  });
}
