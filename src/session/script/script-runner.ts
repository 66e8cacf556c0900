import { TypeinError } from "../../errors.ts";
import type { Picture, Procedure } from "../../machines/machine.ts";
import type { Session } from "../session.ts";
import { describeStatus, nameOf, Observer } from "./conditions.ts";
import { LineTrail } from "./line-trail.ts";
import { allSteps, type Condition, type Duration, needsBasic, type Quantity, type Step } from "./steps.ts";

const STEP_LIMIT: Duration = { amount: 120, unit: "seconds" };
/** The Spectrum's ROM takes five frames to forget a key; pressed sooner, it counts as still held. */
const KEY_RELEASE: Duration = { amount: 6, unit: "frames" };
/** How long a wait goes on after the program has ended, for the firmware to finish printing. */
const AFTER_THE_END: Duration = { amount: 2, unit: "seconds" };
/** The limits on emulated time cannot end loops of steps that take none. */
const MOST_STEPS_IN_A_FRAME = 2_000_000;

export interface ScriptHost {
  saveScreenshot?(file: string, picture: Picture): void;
  onStepBegun?(step: Step): void;
  /** Not for a step that fails. */
  onStepDone?(step: Step): void;
}

/** A step that did not come true. */
export class StepFailure extends TypeinError {
  readonly step: Step;
  readonly reason: string;

  constructor(step: Step, reason: string) {
    super("listing", `${step.place}: ${step.written}: ${reason}`);
    this.step = step;
    this.reason = reason;
  }
}

/** To the digits that a machine keeps, and not the host's 0.30000000004. */
function typedNumber(value: number): string {
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(9))).toUpperCase();
}

/** Unwinds the steps inside a `repeat until stop`. */
class ProgramEnded extends Error {}

interface Deadline {
  cycle: number;
  step: Step;
  reason: string;
}

/**
 * Carries out scripts on a session whose program has started. It never runs the machine itself, so the same steps
 * play headless at full speed and on a page in real time.
 */
export class ScriptRunner {
  readonly observer: Observer;
  private readonly session: Session;
  private readonly host: ScriptHost;
  private readonly deadlines: Deadline[] = [];
  private readonly linesDuringInput = new LineTrail();
  private keysClearAt = 0;
  /** `type` spaces its own keys, so only `key` waits for this. */
  private typedKeyClearAt = 0;
  private stepsInFrame = 0;
  private blocksEndingAtStop = 0;
  private lastCycle = Number.POSITIVE_INFINITY;

  constructor(session: Session, host: ScriptHost = {}) {
    this.session = session;
    this.host = host;
    this.observer = new Observer(session);
  }

  /** Throws a `StepFailure`, also when the steps take more than `seconds` in all. */
  *run(steps: readonly Step[], seconds = Number.POSITIVE_INFINITY): Procedure {
    const unknowable = this.session.boot?.hasBasic === false && allSteps(steps).find(needsBasic);
    if (unknowable) {
      const cause = "Atari BASIC is off, so no line or variable can be known; ask about text or a peek";
      throw new TypeinError("usage", `${unknowable.place}: ${unknowable.written}: ${cause}`);
    }
    this.stepsInFrame = 0;
    this.lastCycle = this.cycleAfter({ amount: seconds, unit: "seconds" });
    yield* this.block(steps);
  }

  private *block(steps: readonly Step[]): Procedure {
    for (const step of steps) {
      this.leaveIfEnded();
      if (++this.stepsInFrame > MOST_STEPS_IN_A_FRAME) {
        throw new TypeinError("usage", `${step.place}: the script goes on and on, and lets no time pass: add a wait`);
      }
      const limit = step.within ?? (step.kind === "wait" || step.kind === "type" ? STEP_LIMIT : undefined);
      const cycle = limit ? this.cycleAfter(limit) : Number.POSITIVE_INFINITY;
      this.deadlines.push({ cycle, step, reason: `gave up after ${limit?.amount} ${limit?.unit}` });
      try {
        this.host.onStepBegun?.(step);
        yield* this.perform(step);
        this.host.onStepDone?.(step);
      } finally {
        this.deadlines.pop();
      }
    }
  }

  private *perform(step: Step): Procedure {
    const { machine } = this.session;
    switch (step.kind) {
      case "pause":
        this.linesDuringInput.clear();
        return yield* this.pass(this.cycleAfter(step.duration));
      case "wait":
        if (step.condition.kind === "line" && this.linesDuringInput.take(step.condition.line)) return;
        this.linesDuringInput.clear();
        return yield* this.wait(step, step.condition);
      case "expect": {
        const { holds, found } = this.observer.judge(step.condition);
        if (!holds) throw new StepFailure(step, found);
        return;
      }
      case "type":
        return yield* this.noticingLines(this.type(step));
      case "key":
        return yield* this.noticingLines(this.key(step));
      case "joy":
        return yield* this.noticingLines(this.joystick(step));
      case "paddle":
        if (!machine.setPaddle) throw new TypeinError("usage", `${step.place}: this machine has no paddles`);
        return machine.setPaddle(step.index, step.position);
      case "break":
        return machine.pressBreak();
      case "poke":
        return machine.poke(step.address, step.value);
      case "screenshot":
        return this.host.saveScreenshot?.(step.file, this.session.picture());
      case "remember":
        return this.remember(step, [step.name], [step.quantity]);
      case "repeat":
        for (let pass = 0; pass < step.count && step.body.length > 0; pass++) yield* this.block(step.body);
        return;
      case "repeatUntil":
        return yield* this.repeatUntil(step.condition, step.body);
      case "if":
        if (this.observer.judge(step.condition).holds) yield* this.block(step.body);
        return;
      case "define":
        return;
      case "call":
        this.remember(step, step.definition.parameters, step.values);
        return yield* this.block(step.definition.body);
    }
  }

  private remember(step: Step, names: readonly string[], quantities: readonly Quantity[]): void {
    if (!this.observer.remember(names, quantities)) throw new StepFailure(step, "that does not exist");
  }

  private *repeatUntil(condition: Condition, body: readonly Step[]): Procedure {
    const endsAtStop = condition.kind === "state" && condition.states.includes("stopped");
    if (endsAtStop) this.blocksEndingAtStop++;
    try {
      while (!this.observer.judge(condition).holds) {
        const start = this.session.machine.cycles;
        yield* this.block(body);
        if (this.session.machine.cycles === start) yield* this.frame();
      }
    } catch (error) {
      if (!(endsAtStop && error instanceof ProgramEnded)) throw error;
    } finally {
      if (endsAtStop) this.blocksEndingAtStop--;
    }
  }

  private *wait(step: Step, condition: Condition): Procedure {
    const { session, observer } = this;
    const holds = (): boolean => condition.kind !== "line" && observer.judge(condition).holds;
    let reached = false;
    // A variable or a byte can come and go within a frame, so those are judged at each line too.
    const isFleeting = condition.kind === "compare" && ["var", "peek"].includes(condition.left.kind);
    // Clocks, memory and the picture go on changing at BASIC's prompt.
    const outlivesProgram = condition.kind === "compare" && condition.left.kind !== "var";
    const watchLine = (line: number): boolean => {
      reached ||= condition.kind === "line" ? line === condition.line : holds();
      return reached;
    };
    const unwatch = condition.kind === "line" || isFleeting ? session.watchLines(watchLine) : undefined;
    try {
      let hopelessAt = this.cycleAfter(AFTER_THE_END);
      while (!reached && !holds()) {
        if (!session.hasEnded || outlivesProgram) hopelessAt = this.cycleAfter(AFTER_THE_END);
        if (session.machine.cycles > hopelessAt && !step.within) throw new StepFailure(step, describeStatus(session));
        yield* this.frame();
      }
    } finally {
      unwatch?.();
    }
  }

  private *type(step: Step & { kind: "type" }): Procedure {
    const { machine } = this.session;
    const characters = step.parts.map((part) => this.charactersOf(step, part)).join("");
    yield* this.pass(this.keysClearAt);
    try {
      machine.type(characters);
    } catch (error) {
      throw error instanceof TypeinError ? new TypeinError(error.fault, `${step.place}: ${error.message}`) : error;
    }
    try {
      while (machine.typing) yield* this.frame();
    } finally {
      if (machine.typing) machine.cancelTyping();
      this.typedKeyClearAt = this.cycleAfter(KEY_RELEASE);
    }
  }

  private charactersOf(step: Step, part: Quantity): string {
    const value = this.observer.read(part);
    if (typeof value === "string") return value;
    if (typeof value === "number") return typedNumber(value);
    if (value === undefined) throw new StepFailure(step, `${nameOf(part)} does not exist`);
    throw new TypeinError("usage", `${step.place}: ${nameOf(part)} is an array: type one of its elements`);
  }

  private *key({ keys, hold }: Step & { kind: "key" }): Procedure {
    const setKeys = (down: boolean): void => {
      for (const key of keys) this.session.machine.setKey(key, down);
      if (!down) this.keysClearAt = this.cycleAfter(KEY_RELEASE);
    };
    if (hold !== false) yield* this.pass(Math.max(this.keysClearAt, this.typedKeyClearAt));
    setKeys(hold !== false);
    if (typeof hold === "boolean") return;
    try {
      yield* this.pass(this.cycleAfter(hold));
    } finally {
      setKeys(false);
    }
  }

  private *joystick({ port, held, duration }: Step & { kind: "joy" }): Procedure {
    const { machine } = this.session;
    machine.setJoystick(port, held);
    if (!duration) return;
    try {
      yield* this.pass(this.cycleAfter(duration));
    } finally {
      machine.setJoystick(port, 0);
    }
  }

  private *noticingLines(input: Procedure): Procedure {
    const unwatch = this.session.watchLines((line) => {
      this.linesDuringInput.add(line);
      return false;
    });
    try {
      yield* input;
    } finally {
      unwatch();
    }
  }

  /** Runs to the frame's end that is nearest to `cycle`. */
  private *pass(cycle: number): Procedure {
    const { machine } = this.session;
    const halfFrame = machine.cyclesPerSecond / machine.framesPerSecond / 2;
    while (machine.cycles + halfFrame <= cycle) yield* this.frame();
  }

  private *frame(): Procedure {
    const { cycles } = this.session.machine;
    const missed = this.deadlines.find((deadline) => cycles >= deadline.cycle);
    if (missed || cycles >= this.lastCycle) {
      const { step } = missed ?? this.deadlines[this.deadlines.length - 1];
      const found = step.kind === "wait" ? this.observer.judge(step.condition).found : describeStatus(this.session);
      throw new StepFailure(step, `${missed?.reason ?? "the run has reached its limit of emulated seconds"}; ${found}`);
    }
    yield;
    this.stepsInFrame = 0;
    this.leaveIfEnded();
  }

  private leaveIfEnded(): void {
    if (this.blocksEndingAtStop > 0 && this.session.hasEnded) throw new ProgramEnded();
  }

  private cycleAfter({ amount, unit }: Duration): number {
    const { cycles, cyclesPerSecond, framesPerSecond } = this.session.machine;
    return cycles + (unit === "frames" ? amount / framesPerSecond : amount) * cyclesPerSecond;
  }
}
