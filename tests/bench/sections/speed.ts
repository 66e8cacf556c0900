import { basename, dirname, isAbsolute, join } from "node:path";
import { build } from "rolldown";
import { projectRoot } from "../../support/requirements.ts";
import { atari800 } from "../peers/atari800.ts";
import { fuse } from "../peers/fuse.ts";
import { mame } from "../peers/mame.ts";
import type { Mode, Peer } from "../peers/peer.ts";
import { measureProcess } from "../processes.ts";
import { printHeading, printSkip, printTarget, startTable } from "../report.ts";
import type { Stretch } from "../stretch.ts";
import { WORKLOADS, type Workload } from "../workloads.ts";

const PEERS = [mame, fuse, atari800];
const MODES: Mode[] = ["headless", "drawn"];
/** Inside the project, where the bundle finds the packages and the ROMs. */
const BUNDLE = join(projectRoot, "node_modules/.cache/typein-bench/emulate.mjs");
/** A peer's rounds a second, over ours. Outside this range it is not running the program; MAME's Atari reaches 1.5. */
const PACE = { least: 0.8, most: 1.7 };

type Runs = Record<Mode, Stretch>;

interface Result {
  ours: Runs;
  theirs: Map<Peer, Runs>;
}

const speedOf = ({ emulatedSeconds, cpuSeconds }: Stretch): number => emulatedSeconds / cpuSeconds;
const paceOf = ({ rounds, emulatedSeconds }: Stretch): number => rounds / emulatedSeconds;
const ratioTo = (peer: Peer, { ours, theirs }: Result, mode: Mode): number =>
  speedOf(ours[mode]) / speedOf(theirs.get(peer)[mode]);

async function bundleEmulation(): Promise<void> {
  await build({
    input: join(import.meta.dirname, "../emulate.ts"),
    platform: "node",
    transform: { target: "node20" },
    external: (id) => !id.startsWith(".") && !isAbsolute(id),
    output: { dir: dirname(BUNDLE), entryFileNames: basename(BUNDLE), chunkFileNames: "[name].mjs" },
  });
}

function runOurs(workload: Workload, mode: Mode): Stretch {
  return JSON.parse(measureProcess([process.execPath, BUNDLE, JSON.stringify(workload), mode], projectRoot).stdout);
}

async function runPeer(peer: Peer, workload: Workload, ours: Runs): Promise<Runs> {
  const headless = await peer.run(workload, "headless");
  const drawn = peer.hasDrawnMode ? await peer.run(workload, "drawn") : headless;
  for (const pace of [headless, drawn].map(paceOf)) {
    if (pace >= PACE.least * paceOf(ours.headless) && pace <= PACE.most * paceOf(ours.headless)) continue;
    const paces = `${pace.toFixed(2)} rounds a second, against our ${paceOf(ours.headless).toFixed(2)}`;
    throw new Error(`it is not running the ${workload.task} program: ${paces}`);
  }
  return { headless, drawn };
}

function peerCells(peer: Peer, result: Result): string[] {
  const runs = result.theirs.get(peer);
  if (!runs) return ["", "", ""];
  const speeds = (peer.hasDrawnMode ? MODES : MODES.slice(0, 1)).map((mode) => speedOf(runs[mode]).toFixed(1));
  const ratios = MODES.map((mode) => ratioTo(peer, result, mode).toFixed(1));
  return [speeds.join(" / "), ratios.join(" / "), (paceOf(runs.headless) / paceOf(result.ours.headless)).toFixed(2)];
}

function printTargets(machine: string, peer: Peer, results: Result[]): void {
  for (const mode of MODES) {
    const least = Math.min(...results.map((result) => ratioTo(peer, result, mode)));
    const target = `${machine} ${mode}, at least ${peer.targets[mode]} × ${peer.name}`;
    printTarget(target, `${least.toFixed(1)} on the worst program`, least >= peer.targets[mode]);
  }
}

export async function speed(machine: string): Promise<void> {
  await bundleEmulation();
  printHeading(`${machine}: emulated seconds a CPU second, headless / drawn`);
  const rivals = PEERS.filter((peer) => peer.machines.includes(machine));
  for (const { name } of rivals.filter(({ path }) => !path)) printSkip(`${name} as ${machine}`, "it is not installed");
  const peers = rivals.filter(({ path }) => path);
  const printRow = startTable(
    "Program",
    "typein     ",
    ...peers.flatMap(({ name, hasDrawnMode }) => [name.padEnd(hasDrawnMode ? 13 : 5), `× ${name}`.padEnd(13), "Pace"]),
  );
  const results: Result[] = [];
  const failures = new Map<Peer, string>();
  for (const workload of WORKLOADS.filter((candidate) => candidate.machine === machine)) {
    const ours = { headless: runOurs(workload, "headless"), drawn: runOurs(workload, "drawn") };
    const result: Result = { ours, theirs: new Map() };
    for (const peer of peers.filter((candidate) => !failures.has(candidate))) {
      await runPeer(peer, workload, ours).then(
        (runs) => result.theirs.set(peer, runs),
        (error) => failures.set(peer, error.message),
      );
    }
    const speeds = MODES.map((mode) => speedOf(ours[mode]).toFixed(0)).join(" / ");
    printRow(workload.task, speeds, ...peers.flatMap((peer) => peerCells(peer, result)));
    results.push(result);
  }
  console.log();
  for (const peer of peers) {
    if (failures.has(peer)) printSkip(`${peer.name} as ${machine}`, failures.get(peer));
    else printTargets(machine, peer, results);
  }
}
