import { existsSync } from "node:fs";
import { MACHINES } from "../../../src/machines/registry.ts";
import { sharedPath } from "../../support/requirements.ts";
import { inScratchFolder, measureNode, measureTypein, type ProcessCost } from "../processes.ts";
import { median, printHeading, printSkip, printTarget, startTable } from "../report.ts";

const SHORT_LISTING = '10 FOR I=1 TO 5\n20 PRINT "SQUARE ";I*I\n30 NEXT I\n';
const SHORT_RUNS = 7;
const OTHELLO_STEPS = 'wait input; type "1\\n"; repeat until stop { wait input; type "0\\n" }';
const OTHELLO_RUNS = 3;
const LIMITS = { shortSeconds: 0.5, megabytes: 150, othelloSeconds: 8 };

/** The median times and the highest memory of several runs, each of which must print `expected`. */
function typicalCost(runs: number, expected: RegExp, measure: () => ProcessCost): Omit<ProcessCost, "stdout"> {
  const costs = Array.from({ length: runs }, measure);
  for (const { stdout } of costs) if (!expected.test(stdout)) throw new Error(`expected ${expected} in:\n${stdout}`);
  return {
    wallSeconds: median(costs.map((cost) => cost.wallSeconds)),
    cpuSeconds: median(costs.map((cost) => cost.cpuSeconds)),
    peakMegabytes: Math.max(...costs.map((cost) => cost.peakMegabytes)),
  };
}

function measureShortRuns(folder: string): void {
  const printRow = startTable("Process       ", "Wall, s", "CPU, s", "Peak, MB");
  const measureRow = (name: string, measure: () => ProcessCost): Omit<ProcessCost, "stdout"> => {
    const cost = typicalCost(SHORT_RUNS, /SQUARE +25/, measure);
    printRow(name, cost.wallSeconds.toFixed(2), cost.cpuSeconds.toFixed(2), cost.peakMegabytes.toFixed(0));
    return cost;
  };
  measureRow("Node.js alone", () => measureNode(["--print", '"SQUARE 25"'], folder));
  const costs = MACHINES.map(({ name }) =>
    measureRow(name, () => measureTypein(["run", "short.txt", "--machine", name], folder)),
  );
  const seconds = Math.max(...costs.map((cost) => cost.wallSeconds));
  const megabytes = Math.max(...costs.map((cost) => cost.peakMegabytes));
  console.log();
  printTarget(`a short run under ${LIMITS.shortSeconds} s`, `${seconds.toFixed(2)} s`, seconds < LIMITS.shortSeconds);
  printTarget(`a short run under ${LIMITS.megabytes} MB`, `${megabytes.toFixed(0)} MB`, megabytes < LIMITS.megabytes);
}

export async function startUp(): Promise<void> {
  printHeading("typein run of a short listing, as a whole process");
  await inScratchFolder({ "short.txt": SHORT_LISTING }, measureShortRuns);
}

export function othello(): void {
  printHeading("The whole game of Tenliner Othello, as a whole process");
  const article = sharedPath("articles", "tenliner-othello.txt");
  if (!existsSync(article)) {
    printSkip("Othello", `there is no ${article} (set TYPEIN_TEST_DATA)`);
    return;
  }
  const { wallSeconds, cpuSeconds, peakMegabytes } = typicalCost(OTHELLO_RUNS, /0 OK, 10:3/, () =>
    measureTypein(["run", article, "--do", OTHELLO_STEPS], "."),
  );
  printTarget(
    `the Othello game under ${LIMITS.othelloSeconds} s`,
    `${wallSeconds.toFixed(1)} s, ${cpuSeconds.toFixed(1)} CPU s, ${peakMegabytes.toFixed(0)} MB`,
    wallSeconds < LIMITS.othelloSeconds,
  );
}
