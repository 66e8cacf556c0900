import { TypeinError } from "../../../src/errors.ts";
import type { Source } from "../../../src/intake/source.ts";
import type { SavedFile } from "../../../src/machines/machine.ts";
import { type MissingFile, missingFile } from "../../../src/session/missing-file.ts";
import type { Moment } from "../../../src/session/recorder/moment.ts";
import { type FirmwareSource, Session } from "../../../src/session/session.ts";
import type { EngineEvent, InputFile, Internals, Replay, ReplayResult, RunOptions, Saves } from "../protocol.ts";
import { LiveRun, type Outputs } from "./live-run.ts";
import { openInput } from "./open-listing.ts";
import { SaveWatch } from "./save-watch.ts";

/** What a page can ask of the machine in its worker. */
export class Engine {
  private readonly roms: FirmwareSource;
  private readonly outputs: Outputs;
  private run?: LiveRun;
  private saveWatch?: SaveWatch;
  /** What a run that has ended saved at its last moment. */
  private lateSaves: Saves[] = [];
  private latestStart = 0;
  private endGif?: () => void;

  constructor(roms: FirmwareSource, events: MessagePort) {
    this.roms = roms;
    this.outputs = { events };
  }

  /** Samples go straight to the audio thread, so a busy page cannot starve it. */
  connectSound(port: MessagePort, sampleRate: number): void {
    this.outputs.sound = { port, sampleRate };
  }

  async start(input: InputFile, options: RunOptions): Promise<void> {
    const run = await this.begin(openInput(input), options);
    if (run && input.home) this.saveWatch = new SaveWatch(run.session, input.home.id);
  }

  /** Ends with the claim's verdict, or with `undefined` if the replay is cut short. */
  async replay(request: Replay): Promise<ReplayResult | undefined> {
    const { seed, pace } = request.claim;
    const loading = import("./replay.ts");
    const opening = loading.then(({ sourceForReplay }) => sourceForReplay(request));
    const run = await this.begin(opening, { seed, pace });
    return run && (await loading).playReplay(run, request);
  }

  stop(): void {
    this.endRun();
    this.outputs.events.postMessage({ kind: "stopped" } satisfies EngineEvent);
  }

  pause(): void {
    this.run?.pause();
  }

  resume(stepping = false): void {
    this.run?.resume(stepping);
  }

  setTurbo(isTurbo: boolean): void {
    if (this.run) this.run.isTurbo = isTurbo;
  }

  rewindTo(seconds: number): void {
    if (this.run?.recorder) throw new TypeinError("usage", "A recording cannot be rewound. Reset starts it again.");
    this.run?.rewindTo(seconds);
  }

  setBreakpoints(lines: number[]): void {
    if (this.run) this.run.debugger.breakpoints = new Set(lines);
  }

  pressBreak(): void {
    this.run?.takeOver().controls.pressBreak();
  }

  pressCharacter(id: string, hostKey: string): void {
    this.run?.takeOver().pressCharacter(id, hostKey);
  }

  pressKeys(id: string, keys: readonly string[]): void {
    this.run?.takeOver().pressKeys(id, keys);
  }

  pressInTurn(chords: readonly (readonly string[])[]): void {
    this.run?.takeOver().pressInTurn(chords);
  }

  /** For a key that does not reach the machine, and must still end a replay. */
  takeOver(): void {
    this.run?.takeOver();
  }

  /** With no `id`, releases every key. */
  release(id?: string): void {
    if (id === undefined) this.run?.input.releaseAll();
    else this.run?.input.release(id);
  }

  typeText(text: string): void {
    this.run?.takeOver().typeText(text);
  }

  setJoystick(port: number, held: number): void {
    // A stick that was held before a replay began is let go during it.
    if (held || !this.run?.isScripted) this.run?.takeOver().setJoystick(port, held);
  }

  internals(): Internals | undefined {
    if (!this.run) return undefined;
    const { probe } = this.run.session.machine;
    const timeByLine = this.run.debugger.timeByLine();
    return {
      variables: probe.variables({ inNotation: true }),
      timeByLine,
      hardware: probe.hardware(),
      printer: probe.printerText(),
    };
  }

  /** Stops a recorded run at the nearest moment that its script can reach. */
  async markMoment(): Promise<Moment | undefined> {
    const { momentOf } = await import("../../../src/session/recorder/moment.ts");
    const { run } = this;
    const setup = run?.recorder?.mark();
    if (!run || setup === undefined) return undefined;
    run.pause();
    return momentOf(run.session, setup);
  }

  savedFiles(): SavedFile[] {
    return this.run?.session.machine.savedFiles() ?? [];
  }

  /** What listings' programs have saved since the last call. */
  takeSaves(): Saves[] {
    return [...this.lateSaves.splice(0), ...(this.saveWatch?.take() ?? [])];
  }

  missingFile(): MissingFile | null {
    return this.run ? missingFile(this.run.session) : null;
  }

  async screenshot(): Promise<Uint8Array | undefined> {
    const picture = this.run?.picture();
    return picture && (await import("../../../src/session/screenshot.ts")).pictureAsPng(picture);
  }

  /** Records until `stopGif`, the end of the run or the limit, of which `note` then tells. */
  async recordGif(): Promise<{ gif: Uint8Array; note?: string } | undefined> {
    const session = this.run?.session;
    if (!session) return undefined;
    let end: (note?: string) => void = () => {};
    const ended = new Promise<string | undefined>((resolve) => {
      end = resolve;
    });
    this.endGif = end;
    const { MovingPicture } = await import("../../../src/session/gif/moving-picture.ts");
    const recording = new MovingPicture(session, end);
    const note = await ended;
    recording.stop();
    return { gif: recording.gif(), note };
  }

  stopGif(): void {
    this.endGif?.();
  }

  private endRun(): void {
    this.latestStart++;
    this.stopGif();
    this.lateSaves = this.takeSaves();
    this.saveWatch = undefined;
    this.run?.stop();
    this.run = undefined;
  }

  /** Gives `undefined` if another start has overtaken this one. */
  private async begin(opening: Promise<Source>, options: RunOptions): Promise<LiveRun | undefined> {
    this.endRun();
    const start = this.latestStart;
    const session = await Session.open(await opening, this.roms, options);
    const recording = options.isRecorded && (await import("../../../src/session/recorder/recorder.ts"));
    if (start !== this.latestStart) return undefined;
    if (!options.realTape) session.finishLoading();
    this.run = new LiveRun(session, this.outputs, recording ? new recording.Recorder(session) : undefined);
    this.setBreakpoints(options.breakpoints ?? []);
    this.run.resume(false);
    return this.run;
  }
}
