import { Presets, SingleBar } from "cli-progress";

const MS_BETWEEN_LOG_LINES = 10_000;

/** Redrawn in place on a terminal; a log gets a line now and then. `stop` it when the work ends, however it ends. */
export function startProgress(total: number, unit: string): SingleBar {
  const format = `[{bar}] {value}/{total} ${unit}`;
  const bar = new SingleBar(
    { format, noTTYOutput: true, notTTYSchedule: MS_BETWEEN_LOG_LINES, linewrap: true },
    Presets.legacy,
  );
  bar.start(total, 0);
  return bar;
}
