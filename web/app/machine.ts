import { computed, signal } from "@preact/signals";
import type { Claim } from "../../src/exhibits/exhibit.ts";
import { machineNamed } from "../../src/machines/registry.ts";
import { type Failure, messageOf } from "../player/failures.ts";
import { Player } from "../player/player.ts";
import type { InputFile, Replay, ReplayResult, RunOptions, Started, Status } from "../player/protocol.ts";
import type { SoundState } from "../player/sound-output.ts";
import { SITE } from "./exhibits.ts";
import { reportProblem } from "./notices.tsx";
import { inPageWords } from "./page-wording.ts";
import { roms } from "./roms.tsx";

export const started = signal<Started | undefined>(undefined);
export const status = signal<Status | undefined>(undefined);
/** Why the last start came to nothing. */
export const failure = signal<Pick<Failure, "message" | "fault"> | undefined>(undefined);
export const soundState = signal<SoundState>("blocked");
export const isTurbo = signal(false);
export const breakpoints = signal<readonly number[]>([]);
export const runOptions = signal<RunOptions>({});
/** The claim whose program is on the machine, from its replay until something else is run. */
export const replayed = signal<Claim | undefined>(undefined);
export const runningMachine = computed(() => started.value && machineNamed(started.value.machine));

/** The app has one machine, kept from page to page so that its worker is warm. */
export const player = new Player(SITE, roms, {
  onStarted(details) {
    started.value = details;
    isTurbo.value = false;
    failure.value = undefined;
  },
  onStatus(latest) {
    status.value = latest;
  },
  onSound(state) {
    soundState.value = state;
  },
  onFailure: reportProblem,
});
soundState.value = player.sound.state;

/** A function is asked again at each restart, since a listing and its files change. */
type Runnable = InputFile | (() => Promise<InputFile>);

let lastInput: Runnable | undefined;

/** The last page's program can fail to start after that page has gone. */
function isSwitchedOff(): boolean {
  return !lastInput && !replayed.value;
}

function showFailure(error: unknown): undefined {
  if (isSwitchedOff()) return;
  started.value = undefined;
  status.value = undefined;
  failure.value = { message: inPageWords(messageOf(error)).text, fault: (error as Failure).fault };
}

function stop(): void {
  player.stop();
  status.value = undefined;
}

export async function run(runnable: Runnable): Promise<void> {
  lastInput = runnable;
  stop();
  const input = typeof runnable === "function" ? await runnable() : runnable;
  // The page may have been left meanwhile.
  if (lastInput !== runnable) return;
  replayed.value = undefined;
  const options = { ...runOptions.value, breakpoints: [...breakpoints.value] };
  await player.start({ ...input, ramKb: options.ramKb }, options).catch(showFailure);
}

export function restart(): void {
  if (lastInput) void run(lastInput);
  else if (replayed.value) switchOff();
}

/** Gives `undefined` if the replay is interrupted, or cannot be run. */
export function replay(request: Replay): Promise<ReplayResult | undefined> {
  replayed.value = request.claim;
  stop();
  return player.ask((engine) => engine.replay({ ...request, site: SITE.href })).catch(showFailure);
}

export function setBreakpoints(lines: readonly number[]): void {
  breakpoints.value = [...new Set(lines)].sort((left, right) => left - right);
  player.tell((engine) => engine.setBreakpoints([...breakpoints.value]));
}

export function toggleBreakpoint(line: number): void {
  const lines = breakpoints.value;
  setBreakpoints(lines.includes(line) ? lines.filter((other) => other !== line) : [...lines, line]);
}

/** On leaving a page: what was set for its program must not carry over to the next. */
export function switchOff(): void {
  player.releaseAll();
  stop();
  lastInput = undefined;
  for (const cleared of [started, failure, replayed]) cleared.value = undefined;
  breakpoints.value = [];
  runOptions.value = {};
}
