/** Takes the machine from its prompt to the first line of a program, by keying BASIC's own commands. */
import { LONG_NOISE_PERIOD } from "../../chips/pokey/polynomials.ts";
import { TypeinError } from "../../errors.ts";
import { spreadSeed } from "../common/seeding.ts";
import type { Typist } from "../common/typist.ts";
import { type Attempt, waitUntil } from "../common/waiting.ts";
import type { LoadRequest, Machine, Procedure } from "../machine.ts";
import type { BasicWatch } from "./basic-watch.ts";
import type { Board } from "./board.ts";
import { bootPlanFor } from "./boot-plan.ts";
import { coldStart } from "./cold-start.ts";
import type { Peripherals } from "./devices/peripherals.ts";
import { planFor } from "./load-plan.ts";
import { NO_KEY, OS } from "./locations.ts";
import { BASICS } from "./models.ts";

/** ENTER reads about ten lines a second. */
const COMMAND_SECONDS = 120;
const SECONDS_PER_BYTE = 0.1;

export interface Atari {
  board: Board;
  watch: BasicWatch;
  keys: Typist;
  peripherals: Peripherals;
}

/** At the first prompt. An unknown BASIC is given an array to fill, and the machine is then put back. */
export function* learnBasic(atari: Atari, name: string, machine: Machine): Procedure {
  atari.watch.learnPrompt();
  let order = BASICS.get(name)?.arrayOrder;
  if (!order) {
    const prompt = machine.saveState();
    yield* command(atari, "DIM A(1,1):A(0,1)=1:A(1,0)=2\n", COMMAND_SECONDS);
    const readByRows = machine.probe.variables()["A()"] as number[][] | undefined;
    order = readByRows?.[0][1] === 2 ? "by columns" : "by rows";
    machine.restoreState(prompt);
  }
  atari.watch.state.arrayOrder = order;
}

export function* load(atari: Atari, request: LoadRequest, isTurbo: boolean): Attempt {
  const { board, watch, peripherals } = atari;
  const { realTape } = request;
  const boot = bootPlanFor(request.media, request.boot ?? false, isTurbo);
  if (boot) return yield* coldStart(atari, boot, request);
  const plan = planFor(request);
  let keys = plan.isListing ? 'ENTER"D:"\n' : 'LOAD"D:"\n';
  if (realTape) {
    board.deck.insert(plan.records, true);
    // The second RETURN answers the beep that asks for PLAY.
    keys = plan.isListing ? 'ENTER"C:"\n\n' : "CLOAD\n\n";
  } else {
    peripherals.files.state.staged = plan.bytes;
  }
  if (!(yield* command(atari, keys, COMMAND_SECONDS + plan.bytes.length * SECONDS_PER_BYTE))) {
    throw new TypeinError("input", `the program did not load: ${keys.trim()} never came back to the prompt`);
  }
  const { state, report, explanation } = watch.closingStatus(null);
  if (state === "error") {
    throw new TypeinError("input", `the program did not load: ${report}${explanation ? ` (${explanation})` : ""}`);
  }
  board.deck.insert(plan.restOfTape, realTape);
  peripherals.drive.insert(plan.disk);
  peripherals.files.state.folder = plan.folder;
  // An empty program has no first line, and ends at once.
  const run = plan.firstLine === null ? "GR.0:RUN\n" : `GR.0:G.${plan.firstLine}\n`;
  if (!(yield* command(atari, run, COMMAND_SECONDS, () => board.pause.atTrap))) {
    throw new TypeinError("input", "the program loaded, but BASIC never reached its first line");
  }
  atari.keys.cancel();
  return true;
}

/** Whatever loading has left in the clocks, the keyboard's timers and POKEY is replaced. */
export function sow({ memory, antic, pokey, pause }: Board, seed: number): void {
  pause.atTrap = false;
  antic.restartFrame();
  pokey.resetPhase(spreadSeed(seed, LONG_NOISE_PERIOD), antic.now);
  memory.pokeBytes(OS.rtclok, [0, (seed >> 8) & 0xff, seed & 0xff]);
  for (const timer of [OS.cdtmv1, OS.cdtmv1 + 1, OS.atract, OS.srtimr, OS.keydel]) memory.poke(timer, 0);
  memory.poke(OS.ch, NO_KEY);
}

/** Keys the text, and waits for the prompt or for something else to end the command. */
function command({ board, watch, keys }: Atari, text: string, seconds: number, isOver?: () => boolean): Attempt {
  keys.type(text);
  return waitUntil(board, seconds, () => isOver?.() || (!keys.typing && watch.atPrompt));
}
