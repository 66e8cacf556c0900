import { type ChildProcess, spawn } from "node:child_process";
import { on, once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { findProgram } from "../../support/requirements.ts";
import { inScratchFolder, isolatedEnvironment } from "../processes.ts";
import { between, type Stretch } from "../stretch.ts";
import type { Workload } from "../workloads.ts";
import { imageOf, type Mode, type Peer, rom } from "./peer.ts";

const OPTIONS = [
  "-config config -no-autosave-config -no-video-accel -turbo",
  "-atari -ntsc -osb_rom os.rom -800-rev custom -basic -basic_rom basic.rom -basic-rev custom",
].join(" ");
const SOUND: Record<Mode, string> = { headless: "-nosound", drawn: "-sound -dsprate 44100" };
/** The operating system counts frames here, in three bytes, high byte first. */
const FRAME_CLOCK = 0x12;
const FRAMES_PER_SECOND = 59.92;
const CPU_SECONDS = { warmUp: 0.5, measured: 1.5 };
const PROC_TICKS_PER_SECOND = 100;
const path = findProgram("atari800");

function cpuSecondsOf({ pid }: ChildProcess): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15).map(Number);
  return (user + system) / PROC_TICKS_PER_SECOND;
}

/** SIGINT opens the emulator's monitor, which takes commands on standard input. */
async function bytesAt(emulator: ChildProcess, addresses: number[]): Promise<number[][]> {
  const output = on(emulator.stdout, "data", { signal: AbortSignal.timeout(30_000) });
  emulator.stdin.write(`${addresses.map((address) => `m ${address.toString(16)}\n`).join("")}cont\n`);
  emulator.kill("SIGINT");
  let text = "";
  for await (const [data] of output) {
    text += data;
    const rows = addresses.map((address) =>
      new RegExp(`${address.toString(16).padStart(4, "0")}:(?<bytes>( \\w\\w){3})`, "i").exec(text),
    );
    if (!rows.includes(null)) return rows.map((row) => [...Buffer.from(row.groups.bytes.replaceAll(" ", ""), "hex")]);
  }
}

async function readingAfter(seconds: number, emulator: ChildProcess, { counter }: Workload): Promise<Stretch> {
  while (cpuSecondsOf(emulator) < seconds) await sleep(50);
  const [clock, count] = await bytesAt(emulator, [FRAME_CLOCK, counter]);
  return {
    cpuSeconds: cpuSecondsOf(emulator),
    emulatedSeconds: ((clock[0] << 16) | (clock[1] << 8) | clock[2]) / FRAMES_PER_SECOND,
    rounds: count[0] + 256 * count[1],
  };
}

async function run(workload: Workload, mode: Mode): Promise<Stretch> {
  const files = {
    "os.rom": rom("altirra-os-800"),
    "basic.rom": rom("altirra-basic"),
    "program.atr": await imageOf(workload, "atr"),
  };
  return inScratchFolder(files, async (folder) => {
    const emulator = spawn(path, `${OPTIONS} ${SOUND[mode]} program.atr`.split(" "), {
      cwd: folder,
      env: isolatedEnvironment(folder),
      stdio: ["pipe", "pipe", "ignore"],
    });
    const exited = once(emulator, "exit");
    try {
      const first = await readingAfter(CPU_SECONDS.warmUp, emulator, workload);
      return between(first, await readingAfter(first.cpuSeconds + CPU_SECONDS.measured, emulator, workload));
    } finally {
      emulator.kill("SIGKILL");
      await exited;
    }
  });
}

export const atari800: Peer = {
  name: "atari800",
  path,
  machines: ["atari800"],
  targets: { headless: 1.5, drawn: 1 },
  hasDrawnMode: true,
  run,
};
