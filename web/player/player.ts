import { proxy, type Remote, transfer } from "comlink";
import type { MachineDefinition } from "../../src/machines/definition.ts";
import type { Picture } from "../../src/machines/machine.ts";
import { machineNamed } from "../../src/machines/registry.ts";
import type { FirmwareSource } from "../../src/session/session.ts";
import { messageOf } from "./failures.ts";
import { FrameQueue } from "./frame-queue.ts";
import { actionFor, type JoystickKeys, joystickPartOf } from "./host-keys.ts";
import { Joysticks } from "./joysticks.ts";
import type { EngineEvent, InputFile, RunOptions, Started, Status } from "./protocol.ts";
import { ScreenPainter } from "./screen-painter.ts";
import { SoundOutput, type SoundState } from "./sound-output.ts";
import { TouchJoystick } from "./touch-joystick.ts";
import type { Engine } from "./worker/engine.ts";
import { startWorker } from "./workers.ts";

const LARGEST_SEED = 0xffffffff;

export interface PlayerListener {
  onStarted(started: Started): void;
  onStatus(status: Status): void;
  onSound(state: SoundState): void;
  onFailure(message: string): void;
}

/** A machine on a page: its worker, picture, sound and controls. The app and the `<type-in>` element both use it. */
export class Player {
  readonly canvas = document.createElement("canvas");
  readonly sound: SoundOutput;
  readonly joysticks = new Joysticks((port, held) => this.tell((engine) => engine.setJoystick(port, held)));
  readonly touchJoystick = new TouchJoystick(this.joysticks);
  keysByPosition = false;
  joystickKeys: JoystickKeys = "automatic";
  private readonly engine: Promise<Remote<Engine>>;
  private readonly terminate: () => void;
  private readonly listener: PlayerListener;
  private readonly frames = new FrameQueue<Picture>();
  private readonly painter = new ScreenPainter(this.canvas);
  private machine?: MachineDefinition;
  private status?: Status;
  private animation = 0;
  private hasPainted = false;
  private unansweredStops = 0;

  constructor(base: URL, roms: FirmwareSource, listener: PlayerListener) {
    const { services, failed, terminate } = startWorker(base);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }: MessageEvent<EngineEvent>) => this.receive(data);
    this.engine = Promise.race([services.engine(proxy(roms), transfer(port2, [port2])), failed]);
    this.terminate = terminate;
    this.listener = listener;
    const connect = (port: MessagePort, rate: number): void =>
      this.tell((engine) => engine.connectSound(transfer(port, [port]), rate));
    this.sound = new SoundOutput(base, connect, (state) => listener.onSound(state));
    this.canvas.setAttribute("aria-hidden", "true");
    this.animate();
  }

  async ask<Result>(request: (engine: Remote<Engine>) => Promise<Result>): Promise<Result> {
    return request(await this.engine);
  }

  /** For a request whose only answer can be a failure. */
  tell(request: (engine: Remote<Engine>) => Promise<unknown>): void {
    this.ask(request).catch((error) => this.listener.onFailure(messageOf(error)));
  }

  /** Unless they are given, the seed is random and the pace is the period's. */
  start(input: InputFile, options: RunOptions = {}): Promise<void> {
    const { seed = Math.floor(Math.random() * LARGEST_SEED), pace = "period" } = options;
    performance.mark("typein-run");
    return this.ask((engine) => engine.start(input, { ...options, seed, pace }));
  }

  /** Nothing more is heard of this run, so it cannot seem to wait for keys while the next is made ready. */
  stop(): void {
    this.unansweredStops++;
    this.tell((engine) => engine.stop());
  }

  /** Whether the key starts a command at a Sinclair's prompt, where the machine would take a letter for a whole keyword. */
  startsCommand({ key, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const hasEnded = this.status?.state === "stopped" || this.status?.state === "error";
    const isSpelling = this.machine?.keyboard.hasKeywordKeys === true && !this.keysByPosition;
    return hasEnded && isSpelling && /^[a-z\d]$/i.test(key) && !ctrlKey && !metaKey;
  }

  keyDown(event: KeyboardEvent): void {
    if (!this.machine) return;
    const part = joystickPartOf(event.code, this.machine, this.joystickKeys, this.status);
    const action = actionFor(event, this.machine.keyboard, this.keysByPosition);
    if (action) event.preventDefault();
    // The firmware repeats a held key by itself.
    if (event.repeat) return;
    const id = event.code || event.key;
    if (part) this.joysticks.set(id, part.controller, part.held);
    if (!action || part?.isExclusive) return;
    this.tell((engine) =>
      "keys" in action ? engine.pressKeys(id, action.keys) : engine.pressCharacter(id, action.character),
    );
  }

  keyUp(event: KeyboardEvent): void {
    const id = event.code || event.key;
    this.joysticks.set(id, 0, 0);
    this.tell((engine) => engine.release(id));
  }

  /** For when the focus leaves, after which no release would be heard. */
  releaseAll(): void {
    this.joysticks.releaseAll();
    this.tell((engine) => engine.release());
  }

  close(): void {
    cancelAnimationFrame(this.animation);
    this.sound.close();
    this.terminate();
  }

  private receive(event: EngineEvent): void {
    if (event.kind === "stopped") this.unansweredStops--;
    if (this.unansweredStops > 0 && event.kind !== "failure") return;
    switch (event.kind) {
      case "started":
        this.machine = machineNamed(event.started.machine);
        this.status = undefined;
        this.touchJoystick.setPorts(this.machine.joystickPorts);
        this.hasPainted = false;
        this.frames.clear();
        this.listener.onStarted(event.started);
        break;
      case "frame":
        this.frames.push(event.picture);
        break;
      case "status":
        this.status = event.status;
        this.listener.onStatus(event.status);
        break;
      case "failure":
        this.listener.onFailure(event.message);
    }
  }

  private animate(): void {
    this.animation = requestAnimationFrame(() => this.animate());
    if (this.machine) this.joysticks.readGamepads(connectedGamepads());
    const picture = this.frames.next();
    if (!picture) return;
    this.painter.paint(picture);
    if (!this.hasPainted) performance.mark("typein-first-frame");
    this.hasPainted = true;
  }
}

function connectedGamepads(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    // Absent without HTTPS, and forbidden in some frames.
    return [];
  }
}
