import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { read } from "../../../src/node/library.ts";
import { serveFiles } from "../../../src/node/server.ts";
import { type Score, scoreOf, TRANSCRIBED_PAGES, totalOf, transcribedLines } from "../../support/book-pages.ts";
import {
  asJpeg,
  type Camera,
  magazinePages,
  ownListing,
  type PageStyle,
  pictured,
  scannedPages,
} from "../../support/made-pages.ts";
import { WHOLE_PAGE_SCAN, writePdf } from "../../support/pdf-writer.ts";
import { findChromium, projectRoot, sharedBytes, sharedPath } from "../../support/requirements.ts";
import { inScratchFolder, measureTypein } from "../processes.ts";
import { median, printHeading, printSkip, printTarget, startTable } from "../report.ts";

const LIMITS = { seconds: 4, megabytes: 500, exact: 0.95, wrongInDoubt: 0.9, rightInDoubt: 0.15 };
const RUNS = 3;
/** Peak memory counts as flat if it grows by no more than this factor. */
const FLAT = 1.15;
/** Pages in the file, and pages read: the file's size and the pages' number each have their own cost. */
const PDF_READINGS = [
  [10, 10],
  [100, 10],
  [100, 100],
];
const FULL_PAGE: PageStyle = { columns: 2, width: 40, rowsPerColumn: 52 };

const MADE_PAGES: [string, PageStyle, Camera][] = [
  [
    "Three columns, 7 point",
    { columns: 3, width: 38, gutter: 2, size: 7, wrap: "column", rowsPerColumn: 25 },
    { dpi: 300 },
  ],
  ["Tint, marks, on its side", { ground: 0.7, isAnnotated: true, width: 52, size: 8 }, { degrees: 92 }],
  ["Photograph at a slant", { width: 64 }, { degrees: 9, slant: [0.1, 0.15], shadow: 0.6, blurs: 1 }],
  ["White on black, 100 dpi", { ground: 0, width: 70, size: 11 }, { dpi: 100 }],
];

async function measureAccuracy(): Promise<void> {
  const printRow = startTable(
    "Page                    ",
    "Lines",
    "Exact",
    "Wrong",
    "Wrong in doubt",
    "Right in doubt",
  );
  const report = (name: string, score: Score): Score => {
    printRow(name, ...Object.values(score).map(String));
    return score;
  };
  const own = ownListing("sabotage").slice(0, 36);
  for (const [name, style, camera] of MADE_PAGES) {
    report(name, scoreOf((await read(await scannedPages(own, style, camera), { machine: "cpc6128" })).lines, own));
  }
  if (!existsSync(sharedPath("samples", "pages"))) {
    printSkip("the books' pages", "there is no test data (set TYPEIN_TEST_DATA)");
    return;
  }
  const scores: Score[] = [];
  for (const { file, transcription, machine } of TRANSCRIBED_PAGES) {
    const { lines } = await read(sharedBytes("samples", "pages", file), { machine, pages: 1 });
    scores.push(report(file, scoreOf(lines, transcribedLines(transcription))));
  }
  const { printed, exact, wrong, wrongInDoubt, rightInDoubt } = totalOf(scores);
  console.log();
  printTarget("95% of the books' lines exact", `${exact} of ${printed}`, exact >= printed * LIMITS.exact);
  printTarget(
    "90% of wrong lines in doubt",
    `${wrongInDoubt} of ${wrong}`,
    wrongInDoubt >= wrong * LIMITS.wrongInDoubt,
  );
  printTarget(
    "at most 15% of right lines in doubt",
    `${rightInDoubt} of ${exact}`,
    rightInDoubt <= exact * LIMITS.rightInDoubt,
  );
}

function printCost(host: string, seconds: number, megabytes: number): void {
  const isMet = seconds < LIMITS.seconds && megabytes < LIMITS.megabytes;
  const figure = `${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB`;
  printTarget(`an A4 page at 300 dpi in ${host} under ${LIMITS.seconds} s and ${LIMITS.megabytes} MB`, figure, isMet);
}

/** From choosing the file to the proofreading view, on a first visit. The memory is the peak of the page's process. */
async function measureInChromium(file: string): Promise<void> {
  const executablePath = findChromium();
  if (!executablePath || process.platform !== "linux") {
    printSkip("reading in the app", "it needs Linux, and Chromium on the PATH (set TYPEIN_CHROMIUM)");
    return;
  }
  const { server, url } = await serveFiles(join(projectRoot, "dist", "web"), new Map(), 0);
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage({ serviceWorkers: "block" });
    await page.goto(url, { waitUntil: "networkidle" });
    const start = performance.now();
    await page.locator("input[type=file]").first().setInputFiles(file);
    // A locator would look only twice a second.
    const isShown = () => document.querySelector("[aria-label=Proofreading]");
    await page.waitForFunction(isShown, undefined, { polling: 20, timeout: 120_000 });
    const seconds = (performance.now() - start) / 1000;
    const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
    const peaks = processInfo
      .filter(({ type }) => type === "renderer")
      .map(({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))[1]));
    printCost("Chromium", seconds, (Math.max(...peaks) * 1024) / 1e6);
  } finally {
    await browser.close();
    server.close();
  }
}

export async function reading(): Promise<void> {
  printHeading("Reading pages");
  const [drawing] = magazinePages(ownListing("sabotage"), FULL_PAGE);
  const page = await asJpeg(await pictured(drawing, { dpi: 300, degrees: 0.5 }));
  await inScratchFolder({ "page.jpg": page }, async (folder) => {
    const costs = Array.from({ length: RUNS }, () => measureTypein(["read", "page.jpg", "--json"], folder));
    const { listing, lines } = JSON.parse(costs[0].stdout);
    console.log(
      `${lines.length} lines and ${listing.length} characters, in ${median(costs.map((cost) => cost.cpuSeconds)).toFixed(1)} CPU s\n`,
    );
    printCost(
      "Node",
      median(costs.map((cost) => cost.wallSeconds)),
      Math.max(...costs.map((cost) => cost.peakMegabytes)),
    );
    await measureInChromium(join(folder, "page.jpg"));
  });
  console.log();
  await measureAccuracy();
}

/** Every page is a scan with a listing on it. */
export async function longReading(): Promise<void> {
  printHeading("typein read of a scanned PDF");
  const scan = await pictured(magazinePages(ownListing("towers").slice(0, 24))[0], { dpi: 300, noise: 0 });
  const printRow = startTable("Pages", "Of them read", "File, MB", "Wall, s", "CPU, s", "Peak, MB");
  const peaks: number[] = [];
  for (const [length, chosen] of PDF_READINGS) {
    const pdf = writePdf(Array.from({ length }, () => ({ drawing: WHOLE_PAGE_SCAN, scan })));
    const { wallSeconds, cpuSeconds, peakMegabytes } = await inScratchFolder({ "a.pdf": pdf }, (folder) =>
      measureTypein(["read", "a.pdf", "--machine", "zx81", "--pages", `1-${chosen}`, "--file", `${chosen}`], folder),
    );
    printRow(...[length, chosen, pdf.length / 1e6, wallSeconds, cpuSeconds, peakMegabytes].map((n) => n.toFixed(0)));
    peaks.push(peakMegabytes);
  }
  const [, few, all] = peaks;
  console.log();
  printTarget(
    `100 pages within ${FLAT} × the memory of 10 from the same file, and under ${LIMITS.megabytes} MB`,
    `${(all / few).toFixed(2)} ×, ${all.toFixed(0)} MB`,
    all <= few * FLAT && all < LIMITS.megabytes,
  );
}
