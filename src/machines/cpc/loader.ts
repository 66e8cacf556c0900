import { PROGRAM_ADDRESS } from "../../../tokenizers/locomotive/stored-lines.ts";
import { NO_TRAP } from "../../cpu/z80/state.ts";
import { TypeinError } from "../../errors.ts";
import { readSna } from "../../media/cpc/sna.ts";
import type { LoadRequest, Procedure } from "../machine.ts";
import { CYCLES_PER_SECOND } from "./board.ts";
import { type LoadPlan, planLoad } from "./load-plan.ts";
import type { CpcMachine } from "./machine.ts";
import { whyTooBig } from "./models.ts";
import { restoreSnapshot } from "./snapshot.ts";

/** With the tape still, nothing that the firmware does to load a file takes as long as this. */
const PATIENCE_SECONDS = 120;
/** A tape can loop for ever. */
const LONGEST_LOAD_SECONDS = 3600;
const TIME_SIZE = 4;
/** TIME starts low enough to fit an integer variable for the first minute. */
const TIME_SEED_MASK = 0x3fff;
/** Odd, so that every 32-bit seed gives its own state. */
const SEED_MULTIPLIER = 0x9e3779b1;
const INTERRUPTS_PER_SCAN = 6;
const FLASH_FRAMES = 10;

/**
 * However a BASIC program gets into memory, it is then run from the prompt as that stood before, so that every route
 * gives the same screen, the same memory and the same run.
 */
export function* start(machine: CpcMachine, request: LoadRequest): Procedure {
  const { board, watch, cassette } = machine;
  if ("image" in request.media && request.media.image.format === "sna") {
    restoreSnapshot(board, readSna(request.media.image.bytes));
    watch.resume();
    if (wasBuiltUnseeded(machine)) sow(machine, request.seed);
    return;
  }

  const plan = planLoad(board.model, request);
  if (plan.disk) machine.mountDisk(plan.disk);
  cassette.insert(plan.tape?.blocks ?? [], plan.tape?.startBlock ?? 0, request.realTape);
  const selectTape = board.model.hasDisk ? "|TAPE:" : "";
  let program = plan.file.data;

  if (plan.from !== "memory") {
    const prompt = board.saveState();
    yield* runCommand(machine, plan.from === "tape" ? `${selectTape}RUN"` : `RUN"${plan.file.name}`, plan);
    if (watch.state.machineCode) {
      sow(machine, request.seed);
      return;
    }
    const end = board.memory.peekWord(board.model.variables.programEnd);
    program = board.memory.peekBytes(PROGRAM_ADDRESS, Math.max(0, end - PROGRAM_ADDRESS));
    board.deck.stop(board.cycles);
    const keys = structuredClone(board.keys.state);
    board.restoreState({ ...prompt, parts: { ...prompt.parts, keys } }, board.cycles);
  }

  placeProgram(machine, program);
  yield* runCommand(machine, `${plan.tape?.hasOtherFiles ? selectTape : ""}RUN`, plan);
  sow(machine, request.seed);
}

/** Only `build` leaves a machine about to enter a line with TIME at 0. */
function wasBuiltUnseeded({ board: { cpu, memory, model } }: CpcMachine): boolean {
  const isEnteringLine = cpu.pc === model.basic.enterLine && memory.romAt(cpu.pc) === "basic";
  return isEnteringLine && memory.peekBytes(model.variables.time, TIME_SIZE).every((byte) => byte === 0);
}

function placeProgram({ board: { memory, model } }: CpcMachine, program: Uint8Array): void {
  const tooBig = whyTooBig(model, program.length);
  if (tooBig) throw new TypeinError("listing", tooBig);
  memory.pokeBytes(PROGRAM_ADDRESS, program);
  // RUN sets the other pointers from this one.
  memory.pokeWord(model.variables.programEnd, PROGRAM_ADDRESS + program.length);
}

/** Ends before the first line or the machine code runs, or at the prompt if the program has no lines. */
function* runCommand(machine: CpcMachine, command: string, { file, from }: LoadPlan): Procedure {
  const { board, watch } = machine;
  const { state } = watch;
  const failure = (cause: string): TypeinError => {
    const said = machine.probe.screenText().findLast((row) => row !== "" && row !== "Ready");
    return new TypeinError("input", `"${file.name}" ${cause}; the machine last said "${said?.trim() ?? ""}"`);
  };
  const began = board.cycles;
  let lastProgress = began;
  Object.assign(state, { phase: "prompt", ending: null, waiting: false, command: `${command}\r`, awaitingStart: true });

  while (state.awaitingStart) {
    yield;
    if (board.deck.playing) lastProgress = board.cycles;
    const stalled = board.cycles - lastProgress > PATIENCE_SECONDS * CYCLES_PER_SECOND;
    if (stalled || board.cycles - began > LONGEST_LOAD_SECONDS * CYCLES_PER_SECOND || state.waiting) {
      state.awaitingStart = false;
      if (state.phase === "prompt" && state.ending === null) return;
      throw failure(from === "memory" ? "does not start" : `does not load from the ${from}`);
    }
  }
  // The trap is to fire again, so that a watcher hears of the first line.
  board.cpu.trappedAt = NO_TRAP;
}

/** Sets all that counts time or makes random numbers. Seed 0 leaves RND as it is at power-on. */
function sow({ board }: CpcMachine, seed: number): void {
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
  board.settle();
  board.gateArray.restartFrame(board.crtc);
  board.settle();
}
