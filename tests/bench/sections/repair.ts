import { inScratchFolder, measureTypein, type ProcessCost } from "../processes.ts";
import { printHeading, printTarget, startTable } from "../report.ts";

const LINES = 300;
const LINE_LENGTH = 200;
const LIMITS = { seconds: 10, megabytes: 300 };
const TIMES = 10;
/** Growth counts as in proportion if it is no more than this share above it. */
const SLACK = 1.2;
const MISREAD = { O: "0", "0": "O", "1": "l", S: "5", $: "S", I: "l" };
const ONE_IN = 8;

/** Lines of a CPC program, in which one in eight of the characters that OCR confuses is misread. */
function damagedListing(count: number): string {
  let seed = 1;
  const random = (below: number): number => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const name = (): string => ["x", "y", "dx", "score", "lives", "n"][random(6)];
  const statements = [
    () => `${name()}=${name()}+${random(200)}`,
    () => `LOCATE ${name()},${1 + random(25)}`,
    () => `PRINT CHR$(${100 + random(150)});"SCORE ";${name()}`,
    () => `SOUND 1,${random(1000)},10`,
    () => `GOSUB ${10 * (1 + random(count))}`,
    () => `POKE ${40000 + random(1000)},INT(RND*${name()})`,
  ];
  return Array.from({ length: count }, (_, index) => {
    let body = "M0DE 1";
    while (body.length < LINE_LENGTH - 20) {
      const statement = statements[random(statements.length)]();
      body += `:${statement.replace(/[O01S$I]/g, (character) => (random(ONE_IN) === 0 ? MISREAD[character] : character))}`;
    }
    return `${10 * (index + 1)} ${body}\n`;
  }).join("");
}

/** `isLong` adds a listing of ten times the size, which no machine could hold. */
export async function repair(isLong: boolean): Promise<void> {
  printHeading(`typein repair of damaged lines of ${LINE_LENGTH} characters, as a whole process`);
  const printRow = startTable("Lines", "Repairs", "Wall, s", "CPU, s", "Peak, MB");
  const costs: ProcessCost[] = [];
  for (const count of isLong ? [LINES, LINES * TIMES] : [LINES]) {
    // The repaired listing is too big for the machine, which is an error.
    const cost = await inScratchFolder({ "scan.txt": damagedListing(count) }, (folder) =>
      measureTypein(["repair", "scan.txt", "--machine", "cpc6128", "--json"], folder, 1),
    );
    const { wallSeconds, cpuSeconds, peakMegabytes, stdout } = cost;
    printRow(
      `${count}`,
      `${JSON.parse(stdout).applied.length}`,
      wallSeconds.toFixed(1),
      cpuSeconds.toFixed(1),
      peakMegabytes.toFixed(0),
    );
    costs.push(cost);
  }
  const [small, large] = costs;
  console.log();
  printTarget(
    `${LINES} lines in under ${LIMITS.seconds} s and ${LIMITS.megabytes} MB`,
    `${small.wallSeconds.toFixed(1)} s, ${small.peakMegabytes.toFixed(0)} MB`,
    small.wallSeconds < LIMITS.seconds && small.peakMegabytes < LIMITS.megabytes,
  );
  if (!large) return;
  const [time, memory] = [large.cpuSeconds / small.cpuSeconds, large.peakMegabytes / small.peakMegabytes];
  printTarget(
    `in proportion at ${TIMES} times that`,
    `${time.toFixed(1)} × the CPU time, ${memory.toFixed(1)} × the memory`,
    Math.max(time, memory) <= TIMES * SLACK,
  );
}
