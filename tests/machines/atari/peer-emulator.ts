/** Runs programs in Debian's atari800, on the same firmware as ours. They answer by writing to `H6:OUT.TXT`. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { atari800 } from "../../../src/machines/atari/definition.ts";
import { atr } from "../../../src/media/atari/atr.ts";
import { programOf } from "../../support/machines.ts";
import { findProgram } from "../../support/requirements.ts";

const OPTIONS = "-config config -no-autosave-config -nosound -no-video-accel -basic -turbo -H1 . -hreadwrite";
const PATIENCE_MS = 90_000;

/** Boots a disk that runs `listing`, with `files` on `H1:`, and returns the first line written to OUT.TXT. */
export async function peerAnswer(listing: string, flags: string, files: Record<string, Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "typein-atari800-"));
  const disk = atr.write([programOf(atari800, listing)]);
  for (const [name, bytes] of Object.entries({ ...files, "disk.atr": disk })) writeFileSync(join(folder, name), bytes);
  const emulator = spawn(findProgram("atari800"), `${OPTIONS} ${flags} disk.atr`.split(" "), {
    cwd: folder,
    env: { ...process.env, SDL_VIDEODRIVER: "dummy", SDL_AUDIODRIVER: "dummy" },
    stdio: "ignore",
  });
  const exited = once(emulator, "exit");
  const output = join(folder, "OUT.TXT");
  try {
    for (let waited = 0; waited < PATIENCE_MS; waited += 20) {
      const text = existsSync(output) ? readFileSync(output, "latin1") : "";
      if (text.endsWith("\n")) return text.trimEnd();
      await sleep(20);
    }
    throw new Error("atari800 gave no answer");
  } finally {
    emulator.kill("SIGKILL");
    await exited;
    rmSync(folder, { recursive: true });
  }
}
