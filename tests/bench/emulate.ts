/** A process that runs one workload and prints a `Stretch`. It is bundled, as the command line is, before it runs. */
import { openSource } from "../../src/intake/open-source.ts";
import { RomStore } from "../../src/node/roms/rom-store.ts";
import { drive, untilIdle } from "../../src/session/headless.ts";
import { Session } from "../../src/session/session.ts";
import { between, type Stretch } from "./stretch.ts";
import type { Workload } from "./workloads.ts";

const SAMPLE_RATE = 44_100;
const WARM_UP_CPU_SECONDS = 1;
const MEASURED_CPU_SECONDS = 1;

const workload: Workload = JSON.parse(process.argv[2]);
const isDrawn = process.argv[3] === "drawn";
const source = await openSource(new TextEncoder().encode(workload.listing), {
  file: "bench",
  machine: workload.machine,
});
// Each slot's last image is the published one, which the peers are given too.
const published = Object.entries(source.machine.firmware).map(([slot, names]) => [slot, names.slice(-1)]);
const firmware = await new RomStore(undefined).firmwareFor(Object.fromEntries(published));
const session = await Session.open(source, { firmwareFor: async () => firmware });
const { machine } = session;
session.finishLoading();
machine.drawing = isDrawn;
machine.sampleRate = isDrawn ? SAMPLE_RATE : 0;

function takeOutput(): void {
  machine.picture();
  machine.takeSound();
}

function reading(): Stretch {
  const { user, system } = process.cpuUsage();
  const rounds = machine.peek(workload.counter) + 256 * machine.peek(workload.counter + 1);
  return { cpuSeconds: (user + system) / 1e6, emulatedSeconds: session.seconds, rounds };
}

function runFor(cpuSeconds: number): Stretch {
  const first = reading();
  while (reading().cpuSeconds - first.cpuSeconds < cpuSeconds) {
    drive(session, untilIdle(session, 2), isDrawn ? takeOutput : undefined);
    const { state, report } = machine.probe.status();
    if (state !== "running") throw new Error(`the workload is no longer running: ${report ?? state}`);
  }
  return between(first, reading());
}

runFor(WARM_UP_CPU_SECONDS);
console.log(JSON.stringify(runFor(MEASURED_CPU_SECONDS)));
