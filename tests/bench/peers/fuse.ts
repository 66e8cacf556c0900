import { findProgram } from "../../support/requirements.ts";
import { inScratchFolder, isolatedEnvironment, measureProcess } from "../processes.ts";
import { between, type Stretch } from "../stretch.ts";
import type { Workload } from "../workloads.ts";
import { imageOf, type Peer, rom } from "./peer.ts";

const OPTIONS = "--machine 48 --rom-48 ./48.rom --no-sound --speed 1000000 --no-autosave-settings".split(" ");
const FRAMES_PER_SECOND = 3_500_000 / 69_888;
const FRAMES = { short: 100, long: 8000 };
const path = findProgram("fuse-sdl");

/** A whole process, which Fuse's debugger ends at that frame. */
function readingAt(frames: number, { counter }: Workload, folder: string): Stretch {
  const commands = [
    `breakpoint time 0 if spectrum:frames >= ${frames}`,
    "commands 1",
    `print [${counter}] + 256 * [${counter + 1}]`,
    "exit 0",
    "end",
  ];
  const command = [path, ...OPTIONS, "--debugger-command", commands.join("\n"), "program.z80"];
  const { stdout, cpuSeconds } = measureProcess(command, folder, isolatedEnvironment(folder));
  return { cpuSeconds, emulatedSeconds: frames / FRAMES_PER_SECOND, rounds: Number(/^0x\w+$/m.exec(stdout)?.[0]) };
}

async function run(workload: Workload): Promise<Stretch> {
  const files = { "48.rom": rom("spectrum-48"), "program.z80": await imageOf(workload, "z80") };
  return inScratchFolder(files, (folder) =>
    between(readingAt(FRAMES.short, workload, folder), readingAt(FRAMES.long, workload, folder)),
  );
}

export const fuse: Peer = {
  name: "Fuse",
  path,
  machines: ["spectrum48"],
  targets: { headless: 1.5, drawn: 1 },
  hasDrawnMode: false,
  run,
};
