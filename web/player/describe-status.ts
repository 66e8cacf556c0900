import type { Status } from "./protocol.ts";

export function describeStatus({ isLoading, isPaused, state, line, report, explanation, hang }: Status): string {
  const atLine = line === null ? "" : ` at line ${line}`;
  if (isPaused) return `Paused${atLine}`;
  if (isLoading) return "Loading from tape";
  if (hang) return `Hung${atLine}: ${hang.message}`;
  if (state === "running") return "Running";
  if (state === "input") return "Waiting for you to type";
  const closing = report === null ? "" : `: ${report}${explanation ? ` (${explanation})` : ""}`;
  return `${state === "error" ? "Error" : "Stopped"}${atLine}${closing}`;
}
