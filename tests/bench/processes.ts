import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BIN, writeFiles } from "../support/cli.ts";

export interface ProcessCost {
  stdout: string;
  wallSeconds: number;
  /** Of all its threads, user and system. */
  cpuSeconds: number;
  peakMegabytes: number;
}

const PATIENCE_MS = 3 * 3_600_000;

export async function inScratchFolder<Result>(
  files: Record<string, string | Uint8Array>,
  work: (folder: string) => Result | Promise<Result>,
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "typein-bench-"));
  try {
    writeFiles(folder, files);
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Keeps an emulator away from the display, the speakers and the user's own settings. */
export function isolatedEnvironment(folder: string): NodeJS.ProcessEnv {
  return { ...process.env, HOME: folder, SDL_VIDEODRIVER: "dummy", SDL_AUDIODRIVER: "dummy" };
}

/**
 * The shell in between reports the CPU time. It also keeps this process's size out of the peak memory, which on Linux
 * a child inherits.
 */
export function measureProcess(command: string[], cwd: string, env = process.env, expectedStatus = 0): ProcessCost {
  const start = performance.now();
  const { status, output } = spawnSync("sh", ["-c", '"$@"; status=$?; times >&4; exit $status', "sh", ...command], {
    cwd,
    env,
    stdio: ["ignore", "pipe", "pipe", "pipe", "pipe"],
    encoding: "utf8",
    timeout: PATIENCE_MS,
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  const wallSeconds = (performance.now() - start) / 1000;
  const [, stdout, stderr, peak, times] = output;
  if (status !== expectedStatus) throw new Error(`${command.join(" ")} failed:\n${stderr}`);
  const [, , user, system] = [...times.matchAll(/(\d+)m([\d.]+)s/g)].map(([, minutes, rest]) => +minutes * 60 + +rest);
  return { stdout, wallSeconds, cpuSeconds: user + system, peakMegabytes: (Number(peak) * 1024) / 1e6 };
}

export function measureNode(parameters: string[], cwd: string, expectedStatus = 0): ProcessCost {
  return measureProcess(
    [process.execPath, "--require", join(import.meta.dirname, "peak-memory.cjs"), ...parameters],
    cwd,
    process.env,
    expectedStatus,
  );
}

export function measureTypein(parameters: string[], cwd: string, expectedStatus = 0): ProcessCost {
  return measureNode([BIN, ...parameters], cwd, expectedStatus);
}
