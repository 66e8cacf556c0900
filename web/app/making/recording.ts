/** The machine's part in making a claim. */
import { useEffect } from "preact/hooks";
import type { InputFile } from "../../player/protocol.ts";
import { player, run, runOptions } from "../machine.ts";
import { tell } from "../notices.tsx";
import type { Point } from "./unfinished.ts";

/** Short enough to read in `claims.yaml`. */
const SEEDS = 10_000;

/** A claim can state its pace and its seed, and no other setting. */
function prepare(): void {
  const { pace, realTape, artifacts, video, ramKb } = runOptions.value;
  if (realTape || artifacts || video || ramKb)
    tell("Claims are tried on the standard machine, so that is not changed.");
  runOptions.value = { pace, seed: Math.floor(Math.random() * SEEDS), isRecorded: true };
}

/** Every start is a new recording, Reset's too. */
export function useRecording(original: InputFile | undefined): void {
  useEffect(() => {
    if (!original) return;
    void run(async () => {
      prepare();
      return original;
    });
  }, [original]);
}

export async function stopHere(): Promise<Point | undefined> {
  const { seed = 0 } = runOptions.value;
  const moment = await player.ask((engine) => engine.markMoment());
  return moment && { moment, seed };
}
