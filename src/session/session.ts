import { TypeinError } from "../errors.ts";
import type { Erratum } from "../exhibits/erratum.ts";
import type { Firmware, FirmwareSlots } from "../firmware/firmware.ts";
import { bootOf } from "../intake/medium/booting.ts";
import type { Source } from "../intake/source.ts";
import type { Boot, MachineConfig, Pace } from "../machines/definition.ts";
import type { BasicState, BasicValue, Hang, Machine, Picture, Procedure } from "../machines/machine.ts";
import { bootedMachine, firmwareNames } from "./booted-machine.ts";
import { configFor } from "./machine-config.ts";
import { mediumOf, requireRunnable } from "./runnable.ts";

/** How a host supplies ROM images. It throws a `TypeinError` ("firmware") when it cannot. */
export interface FirmwareSource {
  firmwareFor(slots: FirmwareSlots): Promise<Firmware>;
}

export interface SessionOptions extends Partial<MachineConfig> {
  seed?: number;
  realTape?: boolean;
  /** As in `SourceOptions`, for a source that is open already. */
  boot?: boolean;
}

/** What `run --json` prints. */
export interface Observation {
  machine: string;
  firmware: string[];
  pace: Pace;
  errata: Erratum[];
  seconds: number;
  state: BasicState;
  line: number | null;
  report: string | null;
  hang: Hang | null;
  screen: string[];
  printer: string;
  variables: Record<string, BasicValue>;
  /** Where BASIC is off: the fields that are empty because they cannot be known. */
  unknown?: string[];
}

/** Hears of each BASIC line as it is entered, and returns true to pause there. */
export type LineWatcher = (line: number) => boolean;

/** One program on one machine: the door through which every host runs it. */
export class Session {
  readonly source: Source;
  readonly machine: Machine;
  readonly firmware: string[];
  readonly pace: Pace;
  /** Set where the machine is started from power-on. */
  readonly boot?: Boot;
  /** Hears of each whole frame. While it is set, hosts leave drawing on. */
  onFrame: ((isSpoilt: boolean) => void) | null = null;
  /** `picture` has drawn over the frame that is under way. */
  private isFrameSpoilt = false;
  private loader: Procedure | null;
  private startCycle = 0;
  private watchers: LineWatcher[] = [];

  private constructor(
    source: Source,
    machine: Machine,
    firmware: Firmware,
    pace: Pace,
    loader: Procedure,
    boot?: Boot,
  ) {
    this.boot = boot;
    this.source = source;
    this.machine = machine;
    this.firmware = firmwareNames(firmware);
    this.pace = pace;
    this.loader = loader;
  }

  /** The program has yet to load: `advance` shows that happening, and `finishLoading` skips to its end. */
  static async open(given: Source, roms: FirmwareSource, options: SessionOptions = {}): Promise<Session> {
    const source = options.boot ? { ...given, boot: true } : given;
    const config = configFor(source.machine, options);
    const media = mediumOf(source);
    requireRunnable(source);
    const boot = bootOf(source);
    const firmware = await roms.firmwareFor(source.machine.firmware);
    const machine = await bootedMachine(source.machine, firmware, config);
    const loader = machine.start({
      media,
      realTape: options.realTape ?? false,
      seed: options.seed ?? 0,
      boot: source.boot,
    });
    return new Session(source, machine, firmware, config.pace, loader, boot);
  }

  get loading(): boolean {
    return this.loader !== null;
  }

  /** Emulated time since the program started. */
  get seconds(): number {
    return this.loader ? 0 : (this.machine.cycles - this.startCycle) / this.machine.cyclesPerSecond;
  }

  get hasEnded(): boolean {
    const { state } = this.machine.probe.status();
    return !this.loader && (state === "stopped" || state === "error");
  }

  /** Runs to the end of the frame and returns true, or returns false at a pause or at the program's start. */
  advance(): boolean {
    if (this.loader && this.loaderIsDone(this.loader)) {
      this.loader = null;
      this.startCycle = this.machine.cycles;
      this.connectWatchers();
      return false;
    }
    if (!this.machine.runFrame()) return false;
    this.onFrame?.(this.isFrameSpoilt);
    this.isFrameSpoilt = false;
    return true;
  }

  finishLoading(): void {
    while (this.loader) this.advance();
  }

  /** Returns the function that ends the watch. */
  watchLines(watcher: LineWatcher): () => void {
    this.watchers = [...this.watchers, watcher];
    this.connectWatchers();
    return () => {
      this.watchers = this.watchers.filter((other) => other !== watcher);
      this.connectWatchers();
    };
  }

  observe(): Observation {
    const { probe } = this.machine;
    const { state, line, report, hang = null, isWithoutBasic } = probe.status();
    return {
      machine: this.source.machine.name,
      firmware: this.firmware,
      pace: this.pace,
      errata: this.source.errata,
      seconds: Math.round(this.seconds * 1000) / 1000,
      state,
      line,
      report,
      hang,
      screen: probe.screenText(),
      printer: probe.printerText(),
      variables: probe.variables(),
      ...(isWithoutBasic && { unknown: ["line", "variables"] }),
    };
  }

  /**
   * The next whole frame. The machine runs ahead to draw it and is put back, so looking changes nothing. At a pause
   * `beforeLine`, BASIC stands still meanwhile.
   */
  picture({ beforeLine = false } = {}): Picture {
    const { machine } = this;
    const { drawing, onLine } = machine;
    const state = machine.saveState();
    machine.drawing = true;
    machine.onLine = null;
    if (beforeLine) machine.holdProgram();
    for (let frames = 0; frames < 2; ) if (machine.runFrame()) frames++;
    const drawn = machine.picture();
    const picture = { ...drawn, pixels: drawn.pixels.slice(), palette: drawn.palette.slice() };
    machine.takeSound();
    machine.restoreState(state);
    machine.drawing = drawing;
    machine.onLine = onLine;
    this.isFrameSpoilt = true;
    return picture;
  }

  private loaderIsDone(loader: Procedure): boolean {
    try {
      return loader.next().done === true;
    } catch (error) {
      if (!(error instanceof TypeinError)) throw error;
      throw new TypeinError(error.fault, `${this.source.file}: ${error.message}`, { cause: error });
    }
  }

  private connectWatchers(): void {
    if (this.loader) return;
    this.machine.onLine = this.watchers.length === 0 ? null : (line) => this.tellWatchers(line);
  }

  private tellWatchers(line: number): boolean {
    let pause = false;
    for (const watcher of this.watchers) pause = watcher(line) || pause;
    return pause;
  }
}
