import type { Picture } from "../../../src/machines/machine.ts";
import { BasicDebugger } from "../../../src/session/debugger.ts";
import { JoystickWatch } from "../../../src/session/joystick-watch.ts";
import { LiveInput } from "../../../src/session/live-input.ts";
import { Pacer } from "../../../src/session/pacer.ts";
import type { Recorder } from "../../../src/session/recorder/recorder.ts";
import { Rewinder } from "../../../src/session/rewinder.ts";
import type { Session } from "../../../src/session/session.ts";
import { messageOf } from "../failures.ts";
import type { EngineEvent } from "../protocol.ts";

const TICK_MS = 4;
const STATUS_EVERY_MS = 100;
/** Short enough for keys to get through between bursts. */
const TURBO_BURST_MS = 16;
/** A replay starts at true speed and then hurries, since a claim may take a whole game to reach. */
const REPLAY = { trueSpeedMs: 2500, doublesEveryMs: 700 };

export interface Outputs {
  events: MessagePort;
  sound?: { port: MessagePort; sampleRate: number };
}

interface FollowedScript {
  advance(): void;
  abandon(): void;
  startedAt: number;
}

/** Runs a session against the clock. The worker's own timer drives it, so the display's rate has no say in its speed. */
export class LiveRun {
  readonly session: Session;
  readonly input: LiveInput;
  readonly debugger: BasicDebugger;
  readonly recorder?: Recorder;
  isTurbo = false;
  private readonly outputs: Outputs;
  private readonly rewinder: Rewinder;
  private readonly joystickWatch: JoystickWatch;
  private readonly pacer: Pacer;
  private script?: FollowedScript;
  private timer?: ReturnType<typeof setTimeout>;
  private statusSentAt = Number.NEGATIVE_INFINITY;

  constructor(session: Session, outputs: Outputs, recorder?: Recorder) {
    this.session = session;
    this.outputs = outputs;
    this.recorder = recorder;
    this.input = new LiveInput(session, recorder?.controls);
    this.debugger = new BasicDebugger(session);
    this.rewinder = new Rewinder(session, this.debugger);
    this.joystickWatch = new JoystickWatch(session);
    this.pacer = new Pacer(session.machine.framesPerSecond);
    this.rewinder.afterFrame();
    const { source, firmware } = session;
    this.send({
      kind: "started",
      started: { machine: source.machine.name, firmware, errata: source.errata.length, boot: session.boot?.note },
    });
  }

  /** Lets a script work the machine until it ends. To begin with the program, it must come before the first tick. */
  follow<Result>(steps: Generator<void, Result | undefined, void>): Promise<Result | undefined> {
    return new Promise((resolve, reject) => {
      const advance = (): void => {
        try {
          const next = steps.next();
          if (!next.done) return;
          resolve(next.value);
        } catch (error) {
          reject(error);
        }
        this.script = undefined;
      };
      const abandon = (): void => {
        steps.return(undefined);
        resolve(undefined);
      };
      this.script = { advance, abandon, startedAt: performance.now() };
    });
  }

  get isScripted(): boolean {
    return this.script !== undefined;
  }

  /** The controls, for a person. A script that has them is abandoned, since what it found would no longer be its own. */
  takeOver(): LiveInput {
    const { script } = this;
    this.script = undefined;
    script?.abandon();
    if (script) this.input.afterRewind();
    return this.input;
  }

  resume(stepping: boolean): void {
    this.debugger.resume(stepping);
    if (this.timer !== undefined) return;
    this.pacer.restart();
    this.timer = setTimeout(() => this.tick());
  }

  pause(): void {
    this.halt();
    this.sendFrame(this.picture());
    this.sendStatus();
  }

  picture(): Picture {
    return this.session.picture({ beforeLine: this.debugger.pausedAt !== null });
  }

  stop(): void {
    this.halt();
    this.takeOver();
  }

  rewindTo(seconds: number): void {
    this.stop();
    this.rewinder.goTo(seconds);
    this.input.afterRewind();
    this.joystickWatch.forget();
    this.pause();
  }

  private halt(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private speed(now: number): number {
    if (this.input.isInUse) return 1;
    if (this.isTurbo) return Number.POSITIVE_INFINITY;
    const hurried = this.script ? now - this.script.startedAt - REPLAY.trueSpeedMs : 0;
    return 2 ** Math.floor(Math.max(0, hurried) / REPLAY.doublesEveryMs);
  }

  private tick(): void {
    const now = performance.now();
    const speed = this.speed(now);
    const due = this.pacer.framesDue(now);
    this.timer = setTimeout(() => this.tick(), speed > 1 ? 0 : TICK_MS);
    try {
      if (speed === 1) {
        for (let frame = 0; frame < due && this.timer !== undefined; frame++) this.runFrame(true, true);
      } else if (due > 0 || this.isTurbo) {
        const mayGoOn = (): boolean => this.timer !== undefined && this.speed(now) > 1;
        let unseen = this.isTurbo ? speed : due * speed - 1;
        while (unseen-- > 0 && mayGoOn() && performance.now() < now + TURBO_BURST_MS) this.runFrame(false, false);
        if (this.timer !== undefined) this.runFrame(true, false);
      }
    } catch (error) {
      this.stop();
      this.send({ kind: "failure", message: messageOf(error) });
    }
    if (now - this.statusSentAt >= STATUS_EVERY_MS) this.sendStatus();
  }

  private runFrame(isSeen: boolean, isHeard: boolean): void {
    const { session } = this;
    const { machine } = session;
    const sound = isHeard ? this.outputs.sound : undefined;
    const sampleRate = sound?.sampleRate ?? 0;
    machine.drawing = isSeen || session.onFrame !== null;
    if (machine.sampleRate !== sampleRate) machine.sampleRate = sampleRate;
    for (let isWhole = false; !isWhole; ) {
      this.script?.advance();
      this.recorder?.beforeAdvance();
      isWhole = session.advance();
      if (this.debugger.pausedAt !== null) {
        // A script would go on from the middle of a frame, where a headless run does not.
        this.takeOver();
        this.pause();
        return;
      }
    }
    this.input.afterFrame();
    this.recorder?.afterFrame();
    this.debugger.afterFrame();
    this.joystickWatch.afterFrame();
    this.rewinder.afterFrame();
    if (isSeen) this.sendFrame(machine.picture());
    sound?.port.postMessage(machine.takeSound());
  }

  private sendFrame(picture: Picture): void {
    const pixels = picture.pixels.slice();
    this.send({ kind: "frame", picture: { ...picture, pixels } }, [pixels.buffer]);
  }

  private sendStatus(): void {
    const { machine, loading, seconds } = this.session;
    const basic = machine.probe.status();
    this.statusSentAt = performance.now();
    this.send({
      kind: "status",
      status: {
        ...basic,
        line: this.debugger.pausedAt ?? basic.line,
        isLoading: loading,
        isPaused: this.timer === undefined,
        isSteering: this.joystickWatch.isSteering,
        seconds,
        screen: machine.probe.screenText(),
        rewind: this.rewinder.range,
      },
    });
  }

  private send(event: EngineEvent, transfer: Transferable[] = []): void {
    this.outputs.events.postMessage(event, transfer);
  }
}
