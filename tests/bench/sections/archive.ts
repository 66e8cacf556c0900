import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { sharedPath } from "../../support/requirements.ts";
import { inScratchFolder, measureTypein, type ProcessCost } from "../processes.ts";
import { printHeading, printSkip, printTarget, startTable } from "../report.ts";

const CORPUS = sharedPath("corpus");
const OPTIONS = ["--jobs", "2", "--seconds", "10"];
const LEAST_PROGRAMS_A_SECOND = 5;
const MANY_COPIES = 10;
/** Peak memory counts as flat if it grows by no more than this factor. */
const FLAT = 1.25;

interface ArchiveCost extends ProcessCost {
  files: number;
  programs: number;
}

function measureArchive(copies: number): Promise<ArchiveCost> {
  return inScratchFolder({}, (folder) => {
    for (let copy = 1; copy <= copies; copy++) cpSync(CORPUS, join(folder, "in", `${copy}`), { recursive: true });
    const cost = measureTypein(["archive", "in", "-o", "out", ...OPTIONS], folder);
    const [, files, programs] = /(\d+) files with (\d+) programs/.exec(cost.stdout).map(Number);
    return { ...cost, files, programs };
  });
}

/** `isLong` adds a collection of ten times the size. */
export async function archive(isLong: boolean): Promise<void> {
  printHeading(`typein archive ${OPTIONS.join(" ")}`);
  if (!existsSync(CORPUS)) {
    printSkip("the archive", `there is no ${CORPUS} (set TYPEIN_TEST_DATA)`);
    return;
  }
  const printRow = startTable("Files", "Programs", "Wall, s", "CPU, s", "Programs a second", "Peak, MB");
  const costs: ArchiveCost[] = [];
  for (const copies of isLong ? [1, MANY_COPIES] : [1]) {
    const cost = await measureArchive(copies);
    const { files, programs, wallSeconds, cpuSeconds, peakMegabytes } = cost;
    printRow(
      ...[files, programs, wallSeconds, cpuSeconds, programs / wallSeconds, peakMegabytes].map((n) => n.toFixed(0)),
    );
    costs.push(cost);
  }
  const [small, large] = costs;
  const rate = small.programs / small.wallSeconds;
  console.log();
  printTarget(
    `at least ${LEAST_PROGRAMS_A_SECOND} programs a second`,
    rate.toFixed(1),
    rate >= LEAST_PROGRAMS_A_SECOND,
  );
  if (!large) return;
  const growth = large.peakMegabytes / small.peakMegabytes;
  printTarget(
    `flat memory, within ${FLAT} ×, at ${MANY_COPIES} times the corpus`,
    `${growth.toFixed(2)} ×`,
    growth <= FLAT,
  );
}
