/** Takes the machine from power-on to the first line of a program, by keying BASIC's own commands. */
import { TypeinError } from "../../errors.ts";
import type { LoadRequest, Procedure } from "../machine.ts";
import type { BasicMonitor } from "./basic-watch.ts";
import type { Board } from "./board.ts";
import type { Peripherals } from "./devices/peripherals.ts";
import type { Controls } from "./key-listener.ts";
import { planFor } from "./load-plan.ts";
import { NO_KEY, OS } from "./locations.ts";

const BOOT_SECONDS = 30;
/** ENTER reads about ten lines a second; a tape with long gaps gives 25 bytes a second. */
const COMMAND_SECONDS = 120;
const SECONDS_PER_BYTE = 0.1;
const NOISE_PERIOD = 2 ** 17 - 1;
/** Any large step will do to set neighbouring seeds far apart in POKEY's noise. */
const SEED_STRIDE = 40_503;

export class Loader {
  private readonly board: Board;
  private readonly controls: Controls;
  private readonly monitor: BasicMonitor;
  private readonly peripherals: Peripherals;

  constructor(board: Board, controls: Controls, monitor: BasicMonitor, peripherals: Peripherals) {
    this.board = board;
    this.controls = controls;
    this.monitor = monitor;
    this.peripherals = peripherals;
  }

  *boot(): Procedure {
    const failure = new TypeinError("firmware", "the Atari's firmware did not reach BASIC's prompt");
    yield* this.waitFor(() => this.monitor.blocked, BOOT_SECONDS, failure);
    this.monitor.learnPrompt();
  }

  *start(request: LoadRequest): Procedure {
    const { realTape, seed } = request;
    const plan = planFor(request);
    const { deck } = this.board;
    const verb = plan.isListing ? "ENTER" : "LOAD";
    const seconds = COMMAND_SECONDS + plan.bytes.length * SECONDS_PER_BYTE;
    if (realTape) {
      deck.insert(plan.records, true);
      // The second RETURN answers the beep that asks for PLAY.
      yield* this.command(plan.isListing ? 'ENTER"C:"\n\n' : "CLOAD\n\n", seconds);
    } else {
      this.peripherals.files.state.staged = plan.bytes;
      yield* this.command(`${verb}"D:"\n`, seconds);
    }
    const { state, report, explanation } = this.monitor.closingStatus(null);
    if (state === "error") {
      throw new TypeinError("input", `the program did not load: ${report}${explanation ? ` (${explanation})` : ""}`);
    }
    deck.insert(plan.restOfTape, realTape);
    this.peripherals.drive.insert(plan.disk);
    yield* this.run(plan.firstLine);
    this.seed(seed);
  }

  private *command(keys: string, seconds: number): Procedure {
    this.controls.type(keys);
    const failure = new TypeinError("input", `the program did not load: ${keys.trim()} never came back to the prompt`);
    yield* this.waitFor(() => this.isIdle(), seconds, failure);
  }

  /** An empty program has no first line, and ends at once. */
  private *run(firstLine: number | null): Procedure {
    const { board, controls, monitor } = this;
    monitor.watchLines(() => true);
    controls.type(firstLine === null ? "GR.0:RUN\n" : `GR.0:G.${firstLine}\n`);
    const failure = new TypeinError("input", "the program loaded, but BASIC never reached its first line");
    yield* this.waitFor(() => board.pastBreakpoint || this.isIdle(), COMMAND_SECONDS, failure);
    board.pastBreakpoint = false;
    controls.cancelTyping();
  }

  private isIdle(): boolean {
    return !this.controls.state.typist.busy && this.monitor.atPrompt;
  }

  /** Whatever loading has left in the clocks, the keyboard's timers and POKEY is replaced. */
  private seed(seed: number): void {
    const { memory, antic, pokey } = this.board;
    antic.restartFrame();
    pokey.resetPhase((((seed >>> 0) % NOISE_PERIOD) * SEED_STRIDE) % NOISE_PERIOD, antic.now);
    memory.writeBytes(OS.rtclok, [0, (seed >> 8) & 0xff, seed & 0xff]);
    for (const timer of [OS.cdtmv1, OS.cdtmv1 + 1, OS.atract, OS.srtimr, OS.keydel]) memory.write(timer, 0);
    memory.write(OS.ch, NO_KEY);
  }

  private *waitFor(condition: () => boolean, seconds: number, failure: TypeinError): Procedure {
    const limit = this.board.antic.now + seconds * this.board.cyclesPerSecond;
    while (!condition()) {
      if (this.board.antic.now > limit) throw failure;
      yield;
    }
  }
}
