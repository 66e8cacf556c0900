import { createHash } from "node:crypto";
import { EXIT } from "../../../src/cli/messages.ts";
import { inScratchFolder, measureTypein } from "../processes.ts";
import { printHeading, printTarget } from "../report.ts";

const MEGABYTE = 1 << 20;
const LIMITS = { seconds: 2, megabytes: 300 };

export async function refusals(): Promise<void> {
  printHeading("typein check of an input that it must refuse, as a whole process");
  const inputs = {
    "a 2 MB line": `10 ${"PRINT 1:".repeat(MEGABYTE / 4 - 1)}`,
    "32 MB of random bytes": createHash("shake128", { outputLength: 32 * MEGABYTE })
      .update("seed")
      .digest(),
  };
  await inScratchFolder(inputs, (folder) => {
    for (const name of Object.keys(inputs)) {
      const { wallSeconds, cpuSeconds, peakMegabytes } = measureTypein(["check", name], folder, EXIT.input);
      printTarget(
        `${name} refused in under ${LIMITS.seconds} s and ${LIMITS.megabytes} MB`,
        `${wallSeconds.toFixed(1)} s, ${cpuSeconds.toFixed(1)} CPU s, ${peakMegabytes.toFixed(0)} MB`,
        wallSeconds < LIMITS.seconds && peakMegabytes < LIMITS.megabytes,
      );
    }
  });
}
