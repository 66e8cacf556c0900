/**
 * The Atari 800 and 800XL. Known gaps, beyond those at the top of each chip's file: the disk drive has no high speed and
 * takes no time to turn; an address with nothing behind it reads 255, not what was last on the bus; there is no
 * cartridge but BASIC, and a tape's audio track is not played; there is no drive but `D1:`, no `R:` or `N:`, and none
 * of MyDOS's XIO commands.
 */
import type { Firmware } from "../../firmware/firmware.ts";
import { Computer } from "../common/computer.ts";
import type { MachineConfig, MachineDefinition } from "../definition.ts";
import type { BasicStatus, Machine } from "../machine.ts";
import { BasicWatch } from "./basic-watch.ts";
import { Board } from "./board.ts";
import { Peripherals } from "./devices/peripherals.ts";
import { KeyListener } from "./key-listener.ts";
import { KeyWatch } from "./key-watch.ts";
import { learnBasic, load, sow } from "./loader.ts";
import type { Model } from "./models.ts";
import { PeriodPace } from "./period-pace.ts";
import { createProbe } from "./probe/probe.ts";

export function createMachine(
  definition: MachineDefinition,
  model: Model,
  firmware: Firmware,
  config: MachineConfig,
): Machine {
  const board = new Board(model, firmware, config);
  const keyWatch = new KeyWatch(board);
  const pace = config.pace === "period" ? PeriodPace.of(board, firmware) : undefined;
  const watch = new BasicWatch(board, keyWatch, firmware.basic.bytes, pace);
  const keys = new KeyListener(board, keyWatch);
  const peripherals = new Peripherals(board);
  const atari = { board, watch, keys, peripherals };
  const status = (): BasicStatus => ({
    ...watch.status(keys.typing),
    ...(peripherals.binary.state.hasEnded && { state: "stopped" }),
  });
  return new Computer(definition, {
    board,
    keys,
    parts: { keyWatch, watch: watch.state, pace: pace?.state ?? {}, ...peripherals.parts },
    probe: createProbe(board, watch, peripherals, status),
    beforeRun: () => watch.armLineTrap(),
    afterFrame() {
      peripherals.bus.skipTapeWait();
      board.memory.findCopiedRoutines();
    },
    hasBooted: () => watch.blocked,
    afterBoot: (machine) => learnBasic(atari, firmware.basic.name, machine),
    load: (request) => load(atari, request, definition.isExtended ?? false),
    seed: (seed) => sow(board, seed),
    savedFiles: () => peripherals.savedFiles(),
  });
}
