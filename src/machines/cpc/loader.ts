import { PROGRAM_ADDRESS } from "../../../tokenizers/locomotive/stored-lines.ts";
import { NO_TRAP } from "../../cpu/z80/state.ts";
import { TypeinError } from "../../errors.ts";
import { readSna } from "../../media/cpc/sna.ts";
import { type Attempt, waitUntil } from "../common/waiting.ts";
import type { LoadRequest, Probe, Procedure } from "../machine.ts";
import type { BasicWatch } from "./basic-watch.ts";
import type { Board } from "./board.ts";
import type { Cassette } from "./cassette.ts";
import type { DiskDrive } from "./disk-drive.ts";
import { type LoadPlan, planLoad } from "./load-plan.ts";
import { whyTooBig } from "./models.ts";
import { restoreSnapshot } from "./snapshot.ts";

/** With the tape still, nothing that the firmware does to load a file takes as long as this. */
const PATIENCE_SECONDS = 120;
/** TIME starts low enough to fit an integer variable for the first minute. */
const TIME_SEED_MASK = 0x3fff;
const ESCAPE = "\xfc";
/** Odd, so that every 32-bit seed gives its own state. */
const SEED_MULTIPLIER = 0x9e3779b1;
const INTERRUPTS_PER_SCAN = 6;
const FLASH_FRAMES = 10;

interface Cpc {
  board: Board;
  watch: BasicWatch;
  cassette: Cassette;
  drive: DiskDrive;
  probe: Probe;
}

/**
 * However a BASIC program gets into memory, it is then run from the prompt as that stood before, so that every route
 * gives the same screen, the same memory and the same run.
 */
export function* load(cpc: Cpc, request: LoadRequest): Attempt {
  const { board, watch, cassette } = cpc;
  if (request.media.image?.format === "sna") {
    const unseeded = longAt(board, "randomState");
    restoreSnapshot(board, readSna(request.media.image.bytes));
    watch.resume();
    const { name, program } = request.media.files[0];
    if (watch.state.phase !== "running" && program) {
      // ESC gives up whatever was half typed.
      yield* runCommand(cpc, `${ESCAPE}RUN`, { file: { name }, from: "memory" });
      return true;
    }
    // Only `build` without a seed leaves a machine about to enter a line with TIME at 0 and RND as at power-on.
    return (
      board.traps.nameAt(board.cpu.pc) === "enterLine" &&
      longAt(board, "randomState") === unseeded &&
      longAt(board, "time") === 0
    );
  }

  const plan = planLoad(board.model, request);
  if (plan.disk) cpc.drive.mount(plan.disk);
  cassette.insert(plan.tape?.blocks ?? [], plan.tape?.startBlock ?? 0, request.realTape);
  const selectTape = board.model.hasDisk ? "|TAPE:" : "";
  let program = plan.file.data;

  if (plan.from !== "memory") {
    const prompt = board.saveState();
    yield* runCommand(cpc, plan.from === "tape" ? `${selectTape}RUN"` : `RUN"${plan.file.name}`, plan);
    if (watch.state.machineCode) return true;
    const end = board.memory.peekWord(board.model.variables.programEnd);
    program = board.memory.peekBytes(PROGRAM_ADDRESS, Math.max(0, end - PROGRAM_ADDRESS));
    board.deck.stop(board.cycles);
    board.returnTo(prompt);
  }

  placeProgram(board, program);
  yield* runCommand(cpc, `${plan.tape?.hasOtherFiles ? selectTape : ""}RUN`, plan);
  return true;
}

function longAt({ memory, model }: Board, name: "time" | "randomState"): number {
  return memory.peekWord(model.variables[name]) | (memory.peekWord(model.variables[name] + 2) << 16);
}

function placeProgram({ memory, model }: Board, program: Uint8Array): void {
  const tooBig = whyTooBig(model, program.length);
  if (tooBig) throw new TypeinError("listing", tooBig);
  memory.pokeBytes(PROGRAM_ADDRESS, program);
  // RUN sets the other pointers from this one.
  memory.pokeWord(model.variables.programEnd, PROGRAM_ADDRESS + program.length);
}

/** Ends before the first line or the machine code runs, or at the prompt if the program has no lines. */
function* runCommand(
  { board, watch: { state }, probe }: Cpc,
  command: string,
  { file, from }: Pick<LoadPlan, "from"> & { file: { name: string } },
): Procedure {
  const hasStarted = (): boolean =>
    ["enterLine", "startProgram"].includes(board.traps.nameAt(board.cpu.trappedAt) ?? "");
  Object.assign(state, { phase: "prompt", ending: null, waiting: false, command: `${command}\r` });
  yield* waitUntil(board, PATIENCE_SECONDS, () => hasStarted() || state.waiting);
  if (hasStarted() || (state.phase === "prompt" && state.ending === null)) return;
  const cause = from === "memory" ? "does not start" : `does not load from the ${from}`;
  const said = probe.screenText().findLast((row) => row !== "" && row !== "Ready");
  throw new TypeinError("input", `"${file.name}" ${cause}; the machine last said "${said?.trim() ?? ""}"`);
}

/** Seed 0 leaves RND as it is at power-on. */
export function sow(board: Board, seed: number): void {
  const { memory, cpu } = board;
  const { time, randomState, scanDivider, flashPhase, flashCountdown } = board.model.variables;
  const scrambled = Math.imul(seed, SEED_MULTIPLIER);
  memory.pokeWord(time, seed & TIME_SEED_MASK);
  memory.pokeWord(time + 2, 0);
  memory.pokeWord(randomState, memory.peekWord(randomState) ^ scrambled);
  memory.pokeWord(randomState + 2, memory.peekWord(randomState + 2) ^ (scrambled >>> 16));
  memory.poke(scanDivider, INTERRUPTS_PER_SCAN);
  memory.poke(flashPhase, 0);
  memory.poke(flashCountdown, FLASH_FRAMES);
  cpu.r = seed & 0x7f;
  cpu.trappedAt = NO_TRAP;
  board.settle();
  board.gateArray.restartFrame(board.crtc);
  board.settle();
}
