import type { MachineState } from "../../machines/machine.ts";
import type { Session } from "../session.ts";

/** A wait gives up after 120 seconds, and another firmware may take twice as long as this one. */
const LONG_WAIT_SECONDS = 60;

/** The program is at a prompt or has ended, and stays so until something is typed. */
export interface Rest {
  condition: "input" | "stop";
  /** The machine as a `wait` for that condition leaves it. */
  state: MachineState;
  cycles: number;
}

/** How far the program has got since the script's last step, and the waits that take a replay to the same place. */
export class Progress {
  rest?: Rest;
  /** `wait line` counts each of these once, without waiting. */
  readonly linesDuringInput: ReadonlySet<number>;
  private readonly session: Session;
  private readonly startCycles: number;
  private readonly visits = new Map<number, number>();
  private readonly restsPassed = { input: 0, stop: 0 };
  private latest?: { line: number; cycles: number };

  constructor(session: Session, linesDuringInput: ReadonlySet<number>) {
    this.session = session;
    this.startCycles = session.machine.cycles;
    this.linesDuringInput = linesDuringInput;
  }

  get hasRunLines(): boolean {
    return this.latest !== undefined;
  }

  /** Whether the machine is where the last step left it, or is about to run a line. */
  get isAtLandmark(): boolean {
    return this.session.machine.cycles === (this.latest?.cycles ?? this.startCycles);
  }

  /** Until the rest began, or else until now. */
  get framesRun(): number {
    return this.framesBetween(this.startCycles, this.rest?.cycles ?? this.session.machine.cycles);
  }

  enterLine(line: number): void {
    this.visits.set(line, (this.visits.get(line) ?? 0) + 1);
    this.latest = { line, cycles: this.session.machine.cycles };
  }

  /** Call it whenever the machine has paused, as a `wait` would look. */
  look(): void {
    const { machine } = this.session;
    const { state } = machine.probe.status();
    const condition = ({ running: undefined, input: "input", stopped: "stop", error: "stop" } as const)[state];
    if (condition === this.rest?.condition) return;
    if (this.rest) this.restsPassed[this.rest.condition]++;
    this.rest = condition && { condition, state: machine.saveState(), cycles: machine.cycles };
  }

  /** To the start of the rest, or else to now. Frames are counted only from the last line, where there is no other sign. */
  waits(): string[] {
    const { rest, latest } = this;
    if (rest) {
      const wait = `wait ${rest.condition}${this.limit}`;
      const passed = this.restsPassed[rest.condition];
      return passed > 0 ? [`repeat ${passed} { ${wait}; wait no ${rest.condition}${this.limit} }`, wait] : [wait];
    }
    const frames = this.framesBetween(latest?.cycles ?? this.startCycles, this.session.machine.cycles);
    return [...(latest ? [this.waitForLine(latest.line)] : []), ...(frames > 0 ? [`wait ${frames}f`] : [])];
  }

  private waitForLine(line: number): string {
    const count = (this.visits.get(line) ?? 0) + Number(this.linesDuringInput.has(line));
    const wait = `wait line ${line}${this.limit}`;
    return count > 1 ? `repeat ${count} { ${wait} }` : wait;
  }

  private get limit(): string {
    const seconds = this.framesRun / this.session.machine.framesPerSecond;
    return seconds > LONG_WAIT_SECONDS ? ` within ${Math.ceil((2 * seconds) / 60)}m` : "";
  }

  private framesBetween(from: number, to: number): number {
    const { cyclesPerSecond, framesPerSecond } = this.session.machine;
    return Math.round(((to - from) / cyclesPerSecond) * framesPerSecond);
  }
}
