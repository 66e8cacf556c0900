import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as library from "../../../src/node/library.ts";
import { inScratchFolder, measureTypein } from "../processes.ts";
import { median, printHeading, printTarget, startTable } from "../report.ts";

const LINES = 2000;
const LIMIT_SECONDS = 1;
const RUNS = 3;
const EDITED_EVERY = 40;
const MACHINES = { spectrum48: "tap", atari800: "bas", cpc6128: "dsk" };

/** Short lines, so that 2,000 fit each machine. Many are alike, which is the hard case for pairing them. */
function program(step: number, isEdited: boolean): string {
  let seed = 1;
  const random = (below: number): number => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const name = (): string => "ABCDXY"[random(6)];
  const statements = [
    () => `LET ${name()}=${name()}+${random(200)}`,
    () => `PRINT "AT ${random(100)}";${name()}`,
    () => `GOSUB ${step * (1 + random(LINES))}`,
    () => `POKE ${name()},${name()}`,
    () => `IF ${name()}>${name()} THEN RETURN`,
  ];
  return Array.from({ length: LINES }, (_, at) => {
    const statement = statements[random(statements.length)]();
    return `${step * (at + 1)} ${statement}${isEdited && at % EDITED_EVERY === 0 ? ":STOP" : ""}\n`;
  }).join("");
}

/** Opening both from their bytes included. */
async function secondsInLibrary(paths: string[]): Promise<number> {
  const [a, b] = paths.map((path) => new Uint8Array(readFileSync(path)));
  const seconds: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    await library.diff(a, b);
    seconds.push((performance.now() - start) / 1000);
  }
  return median(seconds);
}

export async function diff(): Promise<void> {
  const edits = LINES / EDITED_EVERY;
  printHeading(`diff of an image and a listing of ${LINES} lines, ${edits} of them edited`);
  const printRow = startTable("Machine", "The listing is", "Found", "Library, s", "Command, s", "CPU, s", "Peak, MB");
  const files = { "first.txt": program(2, false), "edited.txt": program(2, true), "renumbered.txt": program(4, true) };
  const slowest = { "by the library": 0, "by the command, as a whole process": 0 };
  let isRight = true;
  await inScratchFolder(files, async (folder) => {
    for (const [machine, format] of Object.entries(MACHINES)) {
      const image = `image.${format}`;
      measureTypein(["build", "first.txt", "--machine", machine, "-o", image], folder);
      for (const other of ["edited", "renumbered"]) {
        const names = [image, `${other}.txt`];
        const costs = Array.from({ length: RUNS }, () => measureTypein(["diff", ...names, "--json"], folder, 1));
        const found = JSON.parse(costs[0].stdout).differences.length;
        const [wall, cpu, peak] = ["wallSeconds", "cpuSeconds", "peakMegabytes"].map((figure) =>
          median(costs.map((cost) => cost[figure])),
        );
        const times = [await secondsInLibrary(names.map((name) => join(folder, name))), wall];
        printRow(machine, other, `${found}`, ...[...times, cpu].map((it) => it.toFixed(2)), peak.toFixed(0));
        for (const [at, way] of Object.keys(slowest).entries()) slowest[way] = Math.max(slowest[way], times[at]);
        isRight &&= found === edits;
      }
    }
  });
  console.log();
  for (const [way, seconds] of Object.entries(slowest)) {
    const target = `just the edits of ${LINES} lines found in under ${LIMIT_SECONDS} s ${way}`;
    printTarget(target, `${seconds.toFixed(2)} s at most`, isRight && seconds < LIMIT_SECONDS);
  }
}
