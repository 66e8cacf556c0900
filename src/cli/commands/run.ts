import { extname } from "node:path";
import { TypeinError } from "../../errors.ts";
import type { Source } from "../../intake/source.ts";
import type { Picture } from "../../machines/machine.ts";
import { RomStore } from "../../node/roms/rom-store.ts";
import { WavFile } from "../../node/wav-file.ts";
import { drive, SECONDS_WITH_STEPS, SECONDS_WITHOUT_STEPS, untilIdle } from "../../session/headless.ts";
import { describeMissingFile, missingFile } from "../../session/missing-file.ts";
import { formatDiagnostic } from "../../session/runnable.ts";
import { describeStatus } from "../../session/script/conditions.ts";
import { parseScript } from "../../session/script/parse-script.ts";
import { ScriptRunner, StepFailure } from "../../session/script/script-runner.ts";
import { allSteps, type Step } from "../../session/script/steps.ts";
import { Session } from "../../session/session.ts";
import { EXIT, failWith, print, printJson, reportFailure, say } from "../messages.ts";
import { inputOpener, sayNotes, sayWarnings, sessionOptions } from "../open-input.ts";
import type { InputOptions } from "../options.ts";
import { type PlannedOutput, refuseClashes, STANDARD_STREAM, writeOutput } from "../outputs.ts";
import { readNamedText } from "../read-named.ts";

const SAMPLE_RATE = 44_100;

interface RunOptions extends InputOptions {
  do?: string;
  script?: string;
  seconds?: number;
  screenshot?: string;
  record?: string;
  audio?: string;
  json?: boolean;
  saveDir?: string;
}

async function stepsOf({ do: inline, script }: RunOptions, { machine }: Source): Promise<Step[] | undefined> {
  const text = script === undefined ? inline : await readNamedText(script);
  return text === undefined ? undefined : parseScript({ text, file: script ?? "--do", line: 1 }, machine);
}

function plannedOutputs({ screenshot, record, audio }: RunOptions, steps: readonly Step[]): PlannedOutput[] {
  const scripted = new Set(allSteps(steps).flatMap((step) => (step.kind === "screenshot" ? [step.file] : [])));
  return [
    ...[...scripted].map((path) => ({ path, from: "the script's screenshot" })),
    ...(screenshot === undefined ? [] : [{ path: screenshot, from: "--screenshot" }]),
    ...(record === undefined ? [] : [{ path: record, from: "--record" }]),
    ...(audio === undefined ? [] : [{ path: audio, from: "--audio" }]),
  ];
}

/** BASIC's reports are terse, and `check` often knows what is wrong with the line. */
async function explainError(source: Source, line: number | null): Promise<void> {
  if (!source.program) return;
  const { checkSource } = await import("../../intake/check/check-source.ts");
  if (!source.listing) sayNotes(source, (await import("../../intake/list-source.ts")).listSource(source).notes);
  const said = source.diagnostics.map(formatDiagnostic);
  const found = checkSource(source).filter(({ basicLine }) => basicLine === line);
  for (const message of found.map(formatDiagnostic)) if (!said.includes(message)) say(message);
}

/** Returns the function that writes the file. */
async function startRecording(session: Session, path: string): Promise<() => void> {
  const { MovingPicture } = await import("../../session/gif/moving-picture.ts");
  const recording = new MovingPicture(session, (note) => say(`${path}: ${note}`));
  return () => writeOutput(path, recording.gif());
}

export async function run(name: string, options: RunOptions): Promise<void> {
  if (!["", ".gif"].includes(extname(options.record ?? "").toLowerCase())) {
    throw new TypeinError("usage", `${options.record}: --record writes only GIF: name a file that ends in .gif`);
  }
  const { source, paths } = await (await inputOpener(options))(name);
  sayWarnings(source);
  const steps = await stepsOf(options, source);
  const outputs = plannedOutputs(options, steps ?? []);
  const result = { path: STANDARD_STREAM, from: "the screen's text" };
  const inputs = [...paths, options.script, options.errata].filter((path) => typeof path === "string");
  refuseClashes([result, ...outputs], inputs);
  const png = outputs.length > 0 ? await import("../../session/screenshot.ts") : undefined;
  const saveScreenshot = (file: string, picture: Picture): void => png && writeOutput(file, png.pictureAsPng(picture));

  const session = await Session.open(source, new RomStore(options.roms, say), sessionOptions(options));
  const pace = source.machine.hasPaces ? `, at the ${session.pace} pace` : "";
  say(`${source.file}: running on ${source.machine.name} with the firmware ${session.firmware.join(", ")}${pace}`);
  if (session.boot) sayNotes(source, [session.boot.note]);
  session.finishLoading();
  const saveRecording = options.record === undefined ? undefined : await startRecording(session, options.record);
  const sound = options.audio === undefined ? undefined : new WavFile(options.audio, SAMPLE_RATE);
  if (sound) session.machine.sampleRate = SAMPLE_RATE;
  const procedure = steps
    ? new ScriptRunner(session, { saveScreenshot }).run(steps, options.seconds ?? SECONDS_WITH_STEPS)
    : untilIdle(session, options.seconds ?? SECONDS_WITHOUT_STEPS);
  try {
    drive(session, procedure, sound && (() => sound.append(session.machine.takeSound())));
  } catch (error) {
    if (!(error instanceof StepFailure)) {
      sound?.discard();
      throw error;
    }
    reportFailure(error);
  }
  sound?.finish();

  const observation = session.observe();
  if (options.json) printJson(observation);
  else print(observation.screen.join("\n"));
  if (!options.json && observation.printer) say(`${source.file}: the printer has text, which --json shows`);
  say(`${source.file}: after ${observation.seconds} emulated seconds ${describeStatus(session)}`);
  const missing = missingFile(session);
  if (missing) say(`${source.file}: ${describeMissingFile(missing)}`);
  if (options.saveDir !== undefined) {
    const { writeSavedFiles } = await import("../save-dir.ts");
    writeSavedFiles(session, options.saveDir, [...inputs, ...outputs.map(({ path }) => path)]);
  }
  if (observation.state === "error") {
    await explainError(source, observation.line);
    failWith(EXIT.listing);
  }
  if (options.screenshot !== undefined) saveScreenshot(options.screenshot, session.picture());
  saveRecording?.();
  if (sound) say(`wrote ${options.audio}`);
}
