import { SoundSampler } from "../../chips/sound-sampler.ts";
import { TypeinError } from "../../errors.ts";
import type { MachineDefinition } from "../definition.ts";
import type {
  BasicStatus,
  LoadRequest,
  Machine,
  MachineState,
  Picture,
  Probe,
  Procedure,
  SavedFile,
} from "../machine.ts";
import type { Hardware } from "./hardware.ts";
import { type Parts, restoreParts, type SavedParts, saveParts } from "./parts.ts";
import type { Typist } from "./typist.ts";
import { type Attempt, waitUntil } from "./waiting.ts";

const BOOT_SECONDS = 30;

/** What is particular to one family of machines, as its `machine.ts` puts it together. */
export interface Wiring extends Pick<Machine, "probe" | "savedFiles"> {
  board: Hardware;
  keys: Typist;
  /** Whatever else has state. */
  parts: Parts;
  beforeRun?(): void;
  afterFrame?(): void;
  hasBooted(): boolean;
  /** Learns the firmware's ways, at its first prompt. */
  afterBoot?(machine: Machine): Procedure;
  /** Ends before the program's first line. Returns false where the seed is not to be used, as in most snapshots. */
  load(request: LoadRequest): Attempt;
  /** Sets all that counts time or makes random numbers, and lets the line's trap fire again for `onLine`. */
  seed(seed: number): void;
  snapshot?(format: string): Uint8Array;
}

/** The `Machine` contract, for every machine. */
export class Computer implements Machine {
  readonly cyclesPerSecond: number;
  readonly framesPerSecond: number;
  readonly probe: Probe;
  readonly setPaddle: Machine["setPaddle"];
  private readonly definition: MachineDefinition;
  private readonly wiring: Wiring;
  private readonly board: Hardware;
  private readonly parts: Parts;
  private sound: { rate: number; sampler: SoundSampler | null } = { rate: 0, sampler: null };

  constructor(definition: MachineDefinition, wiring: Wiring) {
    const { board, keys, parts, probe } = wiring;
    this.definition = definition;
    this.wiring = wiring;
    this.board = board;
    this.parts = { board, keys: keys.state, ...parts };
    this.cyclesPerSecond = board.cyclesPerSecond;
    this.framesPerSecond = board.framesPerSecond;
    this.probe = { ...probe, status: () => this.status() };
    this.setPaddle = board.setPaddle?.bind(board);
  }

  get cycles(): number {
    return this.board.cycles;
  }

  get drawing(): boolean {
    return this.board.drawing;
  }

  set drawing(drawing: boolean) {
    if (drawing !== this.board.drawing) this.board.drawing = drawing;
  }

  get sampleRate(): number {
    return this.sound.rate;
  }

  set sampleRate(rate: number) {
    if (rate === this.sound.rate) return;
    this.board.catchUpSound?.(this.cycles);
    this.sound = { rate, sampler: rate > 0 ? new SoundSampler(this.cyclesPerSecond, rate, this.cycles) : null };
    this.board.connectSound(this.sound.sampler);
  }

  get onLine(): Machine["onLine"] {
    return this.board.traps.onLine;
  }

  set onLine(listener: Machine["onLine"]) {
    this.board.traps.onLine = listener;
  }

  get typing(): boolean {
    return this.wiring.keys.typing;
  }

  runFrame(): boolean {
    this.wiring.beforeRun?.();
    if (!this.board.run()) return false;
    this.wiring.keys.endFrame();
    this.wiring.afterFrame?.();
    return true;
  }

  holdProgram(): void {
    // The Atari's trap at each line is in force only while someone listens.
    this.onLine ??= () => false;
    this.board.holdProgram();
  }

  *boot(): Procedure {
    if (!(yield* waitUntil(this.board, BOOT_SECONDS, this.wiring.hasBooted))) {
      throw new TypeinError("firmware", `the ${this.definition.title}'s firmware did not reach BASIC's prompt`);
    }
    yield* this.wiring.afterBoot?.(this) ?? [];
  }

  *start(request: LoadRequest): Procedure {
    this.board.traps.starting = true;
    try {
      if (yield* this.wiring.load(request)) this.wiring.seed(request.seed);
    } finally {
      this.board.traps.starting = false;
    }
  }

  picture(): Picture {
    return this.board.picture();
  }

  takeSound(): Float32Array {
    if (!this.sound.sampler) return new Float32Array(0);
    this.board.catchUpSound?.(this.cycles);
    return this.sound.sampler.take(this.cycles);
  }

  setKey(name: string, down: boolean): void {
    const { keyboard, title } = this.definition;
    const key = keyboard.rows.flat().find((each) => each.name === name || each.aliases?.includes(name));
    if (!key) throw new TypeinError("usage", `the ${title} has no key "${name}"`);
    this.wiring.keys.setKey(key.name, down);
  }

  type(text: string): void {
    this.wiring.keys.type(text);
  }

  cancelTyping(): void {
    this.wiring.keys.cancel();
  }

  pressBreak(): void {
    this.wiring.keys.pressBreak();
  }

  setJoystick(port: number, held: number): void {
    const { joystickPorts, title } = this.definition;
    if (!(port >= 0 && port < joystickPorts))
      throw new TypeinError("usage", `the ${title} has no joystick ${port + 1}`);
    this.board.setJoystick?.(port, held);
  }

  peek(address: number): number {
    return this.board.peek(address & 0xffff);
  }

  poke(address: number, value: number): void {
    this.board.poke(address & 0xffff, value & 0xff);
  }

  savedFiles(): SavedFile[] {
    return this.wiring.savedFiles();
  }

  snapshot(format: string): Uint8Array {
    const { formats, title } = this.definition;
    if (this.wiring.snapshot && formats.some(({ name, medium }) => name === format && medium === "snapshot")) {
      return this.wiring.snapshot(format);
    }
    throw new TypeinError("usage", `the ${title} has no snapshot format "${format}"`);
  }

  saveState(): MachineState {
    return saveParts(this.parts);
  }

  restoreState(state: MachineState): void {
    restoreParts(this.parts, state as SavedParts);
  }

  private status(): BasicStatus {
    const [status, { hang }] = [this.wiring.probe.status(), this.board];
    return hang ? { ...status, hang } : status;
  }
}
