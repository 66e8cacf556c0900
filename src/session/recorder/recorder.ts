import type { MachineState, Procedure } from "../../machines/machine.ts";
import { drive } from "../headless.ts";
import { modifiersOf } from "../live-input.ts";
import { parseScript } from "../script/parse-script.ts";
import { ScriptRunner, StepFailure } from "../script/script-runner.ts";
import type { Session } from "../session.ts";
import { type Input, InputQueue, writtenJoystick } from "./input-queue.ts";
import { isLandmarkNear } from "./look-ahead.ts";
import { Progress } from "./progress.ts";
import { quoted, writtenChord } from "./written.ts";

/** These are all in frames. An input is kept this long for a line or a prompt to which it can be tied. */
const PATIENCE = 15;
/** A press that was kept back is still held for as long as the player held it, up to this. */
const LONGEST_TAP = 10;
/** A prompt that comes back within this, with no line run, is the same one. */
const SAME_PROMPT = 25;
/** Text that a running program has not taken by now gives way to the player's next input. */
const TYPING_STALLED = 100;

/** The last step, while more characters can join it. */
interface OpenText {
  waits: string[];
  text: string;
  before: MachineState;
  endCycles: number;
}

/**
 * Writes a script from a person's play. Input reaches the machine only through the steps that are written, at a
 * prompt or as a line begins, and time spent at a prompt is taken back. So the player sees just what a replay will
 * show, random numbers included, and the script waits on the program and not on the clock.
 */
export class Recorder {
  readonly controls: InputQueue;
  private readonly session: Session;
  private readonly steps: string[] = [];
  private readonly work: Procedure;
  private readonly modifiers: readonly string[];
  private runner: ScriptRunner;
  private progress: Progress;
  private readonly linesInStep = new Set<number>();
  private openText?: OpenText;
  private heldKeys: readonly string[] = [];
  /** The keys that were down at the last change, which at a prompt are tapped and not held. */
  private playersKeys: readonly string[] = [];
  private latestInput = { frame: 0, deliveredAt: 0 };
  private latestLineFrame = 0;
  private markWantedAt?: number;
  private isLandmarkNear?: boolean;
  private isAtMark = false;
  private isPerforming = false;

  /** The session's program must be about to start. */
  constructor(session: Session) {
    this.session = session;
    this.controls = new InputQueue(session);
    this.runner = new ScriptRunner(session);
    this.progress = new Progress(session, new Set());
    this.modifiers = modifiersOf(session.source.machine.keyboard);
    this.work = this.record();
    session.watchLines((line) => this.enterLine(line));
  }

  /** The host calls this before each `Session.advance`. */
  beforeAdvance(): void {
    this.work.next();
  }

  afterFrame(): void {
    this.controls.frame++;
  }

  /** Runs on to the nearest place that a script can wait for, and gives the script that leads there. Play can go on. */
  mark(): string {
    this.markWantedAt = this.controls.frame;
    this.isLandmarkNear = undefined;
    for (this.beforeAdvance(); this.markWantedAt !== undefined; this.beforeAdvance()) {
      if (this.session.advance()) this.afterFrame();
    }
    return this.steps.join("\n");
  }

  private enterLine(line: number): boolean {
    this.latestLineFrame = this.controls.frame;
    this.progress.enterLine(line);
    this.linesInStep.add(line);
    return !this.isPerforming && (this.controls.waiting.length > 0 || this.markWantedAt !== undefined);
  }

  private *record(): Procedure {
    const { waiting } = this.controls;
    for (;;) {
      this.progress.look();
      const input = waiting.at(0);
      if (input && this.isDue(input)) {
        waiting.shift();
        this.isPerforming = true;
        yield* this.deliver(input);
        this.isPerforming = false;
        this.latestInput = { frame: input.frame, deliveredAt: this.controls.frame };
        continue;
      }
      if (!input && this.markWantedAt !== undefined && this.isFitForMark(this.markWantedAt)) this.settle();
      yield;
    }
  }

  private isDue(input: Input): boolean {
    // The next prompt is the best place for text, and is often a few lines away.
    if (input.kind === "text") return this.isFitMoment(Math.max(input.frame, this.latestInput.deliveredAt) + PATIENCE);
    const gap = Math.min(LONGEST_TAP, input.frame - this.latestInput.frame);
    const isHolding = this.heldKeys.length > 0 || input.kind === "joystick";
    return this.isFitMoment(Math.max(input.frame, isHolding ? this.latestInput.deliveredAt + gap : 0));
  }

  private isFitMoment(earliest: number): boolean {
    const { frame } = this.controls;
    if (this.progress.rest) return true;
    return frame >= earliest && (this.progress.isAtLandmark || frame >= this.latestLineFrame + PATIENCE);
  }

  /** Nobody is watching the clock at a mark, so a slow line is seen out. */
  private isFitForMark(wantedAt: number): boolean {
    if (!this.isFitMoment(wantedAt)) return false;
    if (this.progress.rest || this.progress.isAtLandmark) return true;
    this.isLandmarkNear ??= isLandmarkNear(this.session);
    return !this.isLandmarkNear;
  }

  private *deliver(input: Input): Procedure {
    switch (input.kind) {
      case "text":
        return yield* this.type(input.text);
      case "keys":
        return yield* this.perform(this.keySteps(input.keys));
      case "joystick":
        return yield* this.perform([writtenJoystick(input.port, input.held)]);
      case "break":
        return yield* this.perform(["break"]);
    }
  }

  private keySteps(keys: readonly string[]): string[] {
    const released = this.heldKeys.filter((key) => !keys.includes(key));
    const pressed = keys.filter((key) => !this.playersKeys.includes(key));
    const steps = released.length > 0 ? [`key ${writtenChord(released)} up`] : [];
    this.playersKeys = keys;
    this.heldKeys = this.heldKeys.filter((key) => keys.includes(key));
    if (pressed.length === 0) return steps;
    const isModifier = (key: string): boolean => this.modifiers.includes(key);
    const chord = keys.filter((key) => !this.heldKeys.includes(key) && (pressed.includes(key) || isModifier(key)));
    if (!this.progress.rest) {
      this.heldKeys = [...this.heldKeys, ...chord];
      return [...steps, `key ${writtenChord(chord)} down`];
    }
    return keys.length === 1 && isModifier(keys[0]) ? steps : [...steps, `key ${writtenChord(chord)}`];
  }

  private *perform(steps: readonly string[]): Procedure {
    if (steps.length === 0) return;
    const waits = this.arrive();
    yield* this.run(steps.join("; "));
    this.write(waits, steps);
  }

  /** Characters typed at one prompt make one step, which is played again from its start as it grows. */
  private *type(more: string): Procedure {
    const { machine } = this.session;
    const { rest, hasRunLines, framesRun } = this.progress;
    const open = rest && !hasRunLines && framesRun <= SAME_PROMPT ? this.openText : undefined;
    const waits = open?.waits ?? this.arrive();
    const text = (open?.text ?? "") + more;
    const before = open?.before ?? machine.saveState();
    if (open) machine.restoreState(before);
    const isTaken = yield* this.typeUnlessStalled(text, open?.endCycles ?? 0);
    if (!isTaken && !rest) {
      // The program never looked, so for the script only time has passed.
      this.runner = new ScriptRunner(this.session);
      return;
    }
    const canGrow = this.linesInStep.size === 0 && !text.endsWith("\n");
    if (open) this.steps.pop();
    this.write(waits, [typeStep(text)]);
    if (canGrow) this.openText = { waits, text, before, endCycles: machine.cycles };
  }

  private *typeUnlessStalled(text: string, unseenUntil: number): Generator<void, boolean, void> {
    const { session, controls } = this;
    const { machine } = session;
    let promptSeenAt = controls.frame;
    try {
      for (const _ of this.run(typeStep(text))) {
        if (machine.probe.status().state !== "running") promptSeenAt = controls.frame;
        const isInTheWay = this.markWantedAt !== undefined || controls.waiting.some(({ kind }) => kind !== "text");
        if (isInTheWay && controls.frame > promptSeenAt + TYPING_STALLED) return false;
        if (machine.cycles >= unseenUntil) yield;
        else this.unseen(() => session.advance());
      }
      return true;
    } catch (error) {
      if (error instanceof StepFailure) return false;
      throw error;
    }
  }

  /** The firmware may go on printing after a rest has begun, as it does a closing report. */
  private settle(): void {
    const { session } = this;
    const seen = session.machine.probe.screenText();
    const waits = this.arrive();
    const early = session.machine.probe.screenText();
    const row = seen.findLastIndex((text, at) => text !== early[at] && text.trim() !== "");
    const steps = row < 0 ? [] : [`wait text ${quoted(seen[row].trim())} row ${row}`];
    this.unseen(() => drive(session, this.run(steps.join())));
    if (waits.length + steps.length > 0) this.write(waits, steps);
    this.isAtMark = true;
    this.markWantedAt = undefined;
  }

  /** Gives the waits that lead here. At a rest, here is its first moment. */
  private arrive(): string[] {
    const { rest, framesRun } = this.progress;
    const waits = this.isAtMark && rest && framesRun === 0 ? [] : this.progress.waits();
    if (rest) this.session.machine.restoreState(rest.state);
    return waits;
  }

  private run(script: string): Procedure {
    this.linesInStep.clear();
    return this.runner.run(parseScript({ text: script, file: "recording", line: 1 }, this.session.source.machine));
  }

  private write(waits: readonly string[], steps: readonly string[]): void {
    const earlier = waits.length > 0 ? [] : this.progress.linesDuringInput;
    this.steps.push([...waits, ...steps].join("; "));
    this.progress = new Progress(this.session, new Set([...earlier, ...(this.isPerforming ? this.linesInStep : [])]));
    this.openText = undefined;
    this.isAtMark = false;
  }

  private unseen(work: () => void): void {
    const { machine } = this.session;
    const { drawing } = machine;
    machine.drawing = false;
    work();
    machine.takeSound();
    machine.drawing = drawing;
  }
}

function typeStep(text: string): string {
  return `type ${quoted(text)}`;
}
