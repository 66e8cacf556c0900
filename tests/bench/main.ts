/** `npm run bench -- [SECTION...]`. docs/performance.md gives the method. */
import { availableParallelism, cpus, loadavg } from "node:os";
import { printSummary } from "./report.ts";
import { archive } from "./sections/archive.ts";
import { browser } from "./sections/browser.ts";
import { diff } from "./sections/diff.ts";
import { longReading, reading } from "./sections/reading.ts";
import { longRecording, wear } from "./sections/recordings.ts";
import { refusals } from "./sections/refusals.ts";
import { repair } from "./sections/repair.ts";
import { screens } from "./sections/screens.ts";
import { speed } from "./sections/speed.ts";
import { othello, startUp } from "./sections/start-up.ts";
import { MACHINE_NAMES } from "./workloads.ts";

type Section = [name: string, measure: () => void | Promise<void>];

const USUAL: Section[] = [
  ...MACHINE_NAMES.map((machine): Section => [machine, () => speed(machine)]),
  ["start-up", startUp],
  ["refusals", refusals],
  ["repair", () => repair(false)],
  ["diff", diff],
  ["othello", othello],
  ["browser", browser],
  ["archive", () => archive(false)],
  ["reading", reading],
  ["screens", screens],
  ["wear", wear],
  ["recording", longRecording],
];
const SECTIONS = new Map([
  ...USUAL,
  ["long-reading", longReading],
  ["long-repair", () => repair(true)],
  ["long-archive", () => archive(true)],
]);

const names = process.argv.length > 2 ? process.argv.slice(2) : USUAL.map(([name]) => name);
const unknown = names.find((name) => !SECTIONS.has(name));
if (unknown !== undefined) {
  console.error(`there is no section "${unknown}": choose among ${[...SECTIONS.keys()].join(", ")}`);
  process.exit(2);
}

const host = `${availableParallelism()} cores of ${cpus()[0]?.model}, load ${loadavg()[0].toFixed(1)}`;
console.log(`Node.js ${process.versions.node} on ${process.platform}, ${host}`);
for (const name of names) await SECTIONS.get(name)();
printSummary();
