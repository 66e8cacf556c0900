import { TypeinError } from "../../../src/errors.ts";
import type { Source } from "../../../src/intake/source.ts";
import type { SavedFile } from "../../../src/machines/machine.ts";
import { type MissingFile, missingFile } from "../../../src/session/missing-file.ts";
import { type FirmwareSource, Session } from "../../../src/session/session.ts";
import { machinesOf, playTrial, sourceForClaim } from "../../../src/verify/trial.ts";
import { verdictOf } from "../../../src/verify/verdicts.ts";
import type { InputFile, Internals, Replay, ReplayResult, RunOptions, Saves } from "../protocol.ts";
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
  async replay({ exhibit, claim, article }: Replay): Promise<ReplayResult | undefined> {
    const source = await sourceForClaim(exhibit, claim, machinesOf(exhibit, claim)[0], article);
    if (!source)
      throw new TypeinError("input", "This claim needs the article's own listing: drop the article on the page.");
    const run = await this.begin(source, { seed: claim.seed, pace: claim.pace });
    const outcome = await run?.follow(playTrial(run.session, claim));
    return outcome && { verdict: verdictOf(claim, [outcome]), evidence: outcome.evidence };
  }

  stop(): void {
    this.latestStart++;
    this.lateSaves = this.takeSaves();
    this.saveWatch = undefined;
    this.run?.stop();
    this.run = undefined;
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
    this.run?.rewindTo(seconds);
  }

  setBreakpoints(lines: number[]): void {
    if (this.run) this.run.debugger.breakpoints = new Set(lines);
  }

  pressBreak(): void {
    this.run?.session.machine.pressBreak();
  }

  pressCharacter(id: string, hostKey: string): void {
    this.run?.input.pressCharacter(id, hostKey);
  }

  pressKeys(id: string, keys: readonly string[]): void {
    this.run?.input.pressKeys(id, keys);
  }

  pressInTurn(chords: readonly (readonly string[])[]): void {
    this.run?.input.pressInTurn(chords);
  }

  /** With no `id`, releases every key. */
  release(id?: string): void {
    if (id === undefined) this.run?.input.releaseAll();
    else this.run?.input.release(id);
  }

  typeText(text: string): void {
    this.run?.input.typeText(text);
  }

  setJoystick(port: number, held: number): void {
    this.run?.input.setJoystick(port, held);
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

  /** Gives `undefined` if another start has overtaken this one. */
  private async begin(opening: Source | Promise<Source>, options: RunOptions): Promise<LiveRun | undefined> {
    this.stop();
    const start = this.latestStart;
    const session = await Session.open(await opening, this.roms, options);
    if (start !== this.latestStart) return undefined;
    if (!options.realTape) session.finishLoading();
    this.run = new LiveRun(session, this.outputs);
    this.setBreakpoints(options.breakpoints ?? []);
    this.run.resume(false);
    return this.run;
  }
}
