/** Starts the machine afresh with its disk or tape in place, and holds the keys that its owner would. */

import { splitSaveFile } from "../../../tokenizers/atari/save-file.ts";
import { sameBytes } from "../../../tokenizers/same-bytes.ts";
import { REGISTER } from "../../cpu/6502/layout.ts";
import { TypeinError } from "../../errors.ts";
import { type Attempt, waitUntil } from "../common/waiting.ts";
import type { LoadRequest, Procedure } from "../machine.ts";
import type { BootPlan } from "./boot-plan.ts";
import { diskFor, tapeFrom } from "./load-plan.ts";
import type { Atari } from "./loader.ts";
import { OS } from "./locations.ts";
import { programIn } from "./probe/basic-memory.ts";
import { placesIn } from "./turbo-places.ts";

const COLD_START_SECONDS = 30;
const INTERPRETER_SECONDS = 120;

/** It ends before any of the program has run: at the system's first call to SIO, or at Turbo-BASIC's first line. */
export function* coldStart(atari: Atari, plan: BootPlan, { media, realTape }: LoadRequest): Attempt {
  const { board, watch, keys, peripherals } = atari;
  const { drive, files, bus, binary } = peripherals;
  const places = plan.turbo && placesIn(plan.turbo.interpreter);
  if (places && !board.model.xl) {
    throw new TypeinError("usage", "this Turbo-BASIC XL needs the 64 KB of the Atari 800XL; choose atari800xl");
  }
  if (places) watch.followTurbo(places);
  if (media.image?.format === "cas") {
    const { records, restOfTape } = tapeFrom(media.image.bytes, plan.from === "tape" ? plan.file : media.chosen);
    board.deck.insert(plan.from === "tape" ? [...records, ...restOfTape] : restOfTape, realTape);
  }
  drive.insert(diskFor(media));
  // A disk brings its own DOS, or wants none.
  files.state.isOffered = plan.from === "executable";
  watch.state.isOff = !plan.hasBasic;
  if (!plan.keepsBasicOn && !board.model.xl) board.memory.removeCartridge();

  const held = [
    ...(plan.from === "tape" ? ["START"] : []),
    ...(!plan.keepsBasicOn && board.model.xl ? ["OPTION"] : []),
  ];
  for (const key of held) keys.setKey(key, true);
  bus.state.awaitsBoot = true;
  board.cpu.registers[REGISTER.pc] = OS.coldsv;
  yield;
  // It answers the beep that asks for PLAY.
  if (plan.from === "tape") keys.type("\n");
  if (!(yield* waitUntil(board, COLD_START_SECONDS, () => !bus.state.awaitsBoot))) {
    throw new TypeinError("firmware", "the system never asked for a disk or a tape to boot");
  }
  for (const key of held) keys.setKey(key, false);
  keys.cancel();
  // Whatever trap the CPU now stands at is still to fire.
  board.pause.atTrap = false;
  if (plan.from === "executable") {
    files.state.staged = plan.turbo?.program ?? null;
    files.state.folder = media.image?.format === "atr" ? media.files[media.chosen].name.replace(/[^/]*$/, "") : "";
    binary.begin(plan.executable);
  }
  if (places) yield* reachProgram(atari, plan);
  return true;
}

/** The interpreter first runs two lines of its own, which load the program. With none, it comes to its prompt. */
function* reachProgram({ board, watch }: Atari, { from, turbo }: BootPlan): Procedure {
  const firstLineOf = (saved: Uint8Array): Uint8Array | undefined => splitSaveFile(saved).lines.at(0)?.body;
  const first = turbo?.program && firstLineOf(turbo.program);
  const isThere = (): boolean =>
    !!first && board.pause.atTrap && sameBytes(firstLineOf(programIn(board.memory, true).bytes) ?? [], first);
  yield* waitUntil(board, INTERPRETER_SECONDS, () => isThere() || watch.blocked);
  // A disk's DOS may stop at a menu of its own, which is then for the user to see.
  if (first && !isThere() && (watch.atPrompt || from !== "disk")) {
    throw new TypeinError("input", "the program did not load: Turbo-BASIC XL has no room for it, or cannot read it");
  }
}
