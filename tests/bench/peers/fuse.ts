import { romPath } from "../../support/machines.ts";
import { findProgram } from "../../support/requirements.ts";
import { inScratchFolder, isolatedEnvironment, measureProcess } from "../processes.ts";
import { between, type Stretch } from "../stretch.ts";
import type { Workload } from "../workloads.ts";
import { imageOf, type Peer } from "./peer.ts";

const OPTIONS = "--no-sound --speed 1000000 --no-autosave-settings".split(" ");
/** Fuse's name for each model, and its options for our ROMs. */
const MODELS: Record<string, { name: string; framesPerSecond: number; roms: Record<string, string> }> = {
  spectrum48: { name: "48", framesPerSecond: 3_500_000 / 69_888, roms: { "--rom-48": "spectrum-48" } },
  spectrum128: {
    name: "128",
    framesPerSecond: 3_546_900 / 70_908,
    roms: { "--rom-128-0": "spectrum-128-editor", "--rom-128-1": "spectrum-128-basic" },
  },
  ts2068: {
    name: "ts2068",
    framesPerSecond: 3_528_000 / 58_688,
    roms: { "--rom-ts2068-0": "ts2068-home", "--rom-ts2068-1": "ts2068-extension" },
  },
};
const FRAMES = { short: 100, long: 8000 };
const path = findProgram("fuse-sdl");

/** A whole process, which Fuse's debugger ends at that frame. */
function readingAt(frames: number, { counter, machine }: Workload, folder: string): Stretch {
  const { name, framesPerSecond, roms } = MODELS[machine];
  const model = ["--machine", name, ...Object.entries(roms).flatMap(([option, image]) => [option, romPath(image)])];
  const commands = [
    `breakpoint time 0 if spectrum:frames >= ${frames}`,
    "commands 1",
    `print [${counter}] + 256 * [${counter + 1}]`,
    "exit 0",
    "end",
  ];
  const command = [path, ...model, ...OPTIONS, "--debugger-command", commands.join("\n"), "program.z80"];
  const { stdout, cpuSeconds } = measureProcess(command, folder, isolatedEnvironment(folder));
  return { cpuSeconds, emulatedSeconds: frames / framesPerSecond, rounds: Number(/^0x\w+$/m.exec(stdout)?.[0]) };
}

async function run(workload: Workload): Promise<Stretch> {
  const files = { "program.z80": await imageOf(workload, "z80") };
  return inScratchFolder(files, (folder) =>
    between(readingAt(FRAMES.short, workload, folder), readingAt(FRAMES.long, workload, folder)),
  );
}

export const fuse: Peer = {
  name: "Fuse",
  path,
  machines: Object.keys(MODELS),
  targets: { headless: 1.5, drawn: 1 },
  hasDrawnMode: false,
  run,
};
