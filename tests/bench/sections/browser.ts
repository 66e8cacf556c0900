import { mkdtempSync, rmSync } from "node:fs";
import type { Server } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { type Browser, chromium, type Page } from "playwright-core";
import { CATALOGUE } from "../../../src/node/exhibits/catalogue.generated.ts";
import { serveFiles } from "../../../src/node/server.ts";
import { filesBelow } from "../../support/cli.ts";
import { findChromium } from "../../support/requirements.ts";
import { measureTypein } from "../processes.ts";
import { median, printHeading, printSkip, printTarget, startTable } from "../report.ts";
import { WORKLOADS, type Workload } from "../workloads.ts";

const LIMITS = { firstFrameMs: 300, frontPageKilobytes: 500 };
const RERUNS = 5;
const PATIENCE_MS = 120_000;
const TURBO_MS = { warmUp: 1500, measured: 2000 };
/** It leaves out 'wasm-unsafe-eval', so the CPUs run as JavaScript. */
const STRICT_POLICY = "script-src 'self'";

interface Site {
  files: Record<string, Buffer>;
  server: Server;
  url: string;
}

/** `work` begins once the posters are drawn. The service worker, which fetches the rest of the app, is kept out. */
async function visiting<Result>(browser: Browser, url: string, work: (page: Page) => Promise<Result>): Promise<Result> {
  const page = await browser.newPage({ serviceWorkers: "block" });
  try {
    await page.goto(url);
    const lastPoster = page.locator(".poster canvas").nth(CATALOGUE.length - 1);
    await lastPoster.waitFor({ timeout: PATIENCE_MS });
    return await work(page);
  } finally {
    await page.close();
  }
}

function gzippedKilobytes(files: Buffer[]): number {
  return files.reduce((sum, bytes) => sum + gzipSync(bytes).length, 0) / 1000;
}

async function measureFrontPage(browser: Browser, { files, server, url }: Site): Promise<void> {
  const fetched = new Set<string>();
  server.on("request", (request) => fetched.add(request.url.slice(1) || "index.html"));
  await visiting(browser, url, async () => {});
  const weightOf = (paths: string[]): number => gzippedKilobytes(paths.flatMap((path) => files[path] ?? []));
  const weight = weightOf([...fetched]);
  const roms = weightOf([...fetched].filter((path) => path.endsWith(".rom")));
  const whole = weightOf(Object.keys(files));
  printTarget(
    `the front page with its posters under ${LIMITS.frontPageKilobytes} KB gzipped`,
    `${weight.toFixed(0)} KB, of which ROMs are ${roms.toFixed(0)}; the whole site is ${whole.toFixed(0)}`,
    weight < LIMITS.frontPageKilobytes,
  );
}

async function firstFrameMs(page: Page): Promise<number> {
  await page.evaluate("performance.clearMarks()");
  await page.getByRole("button", { name: "Run", exact: true }).click();
  for (;;) {
    const [run, frame] = await page.evaluate(() =>
      ["typein-run", "typein-first-frame"].map((mark) => performance.getEntriesByName(mark)[0]?.startTime),
    );
    if (frame !== undefined) return frame - run;
    await sleep(250);
  }
}

/** By the debugger's clock, against the wall clock. */
async function turboSpeed(page: Page): Promise<number> {
  await page.getByRole("tab", { name: "Debugger" }).click();
  await page.getByRole("button", { name: "Turbo" }).click();
  const readClocksAfter = async (ms: number): Promise<number[]> => {
    await sleep(ms);
    return page.locator(".clock").evaluate((clock) => [parseFloat(clock.textContent), performance.now() / 1000]);
  };
  const [emulatedBefore, wallBefore] = await readClocksAfter(TURBO_MS.warmUp);
  const [emulated, wall] = await readClocksAfter(TURBO_MS.measured);
  return (emulated - emulatedBefore) / (wall - wallBefore);
}

async function measureWorkload(page: Page, { machine, listing }: Workload) {
  await page.getByLabel("Paste a listing").fill(`# machine: ${machine}\n${listing}`);
  const firstMs = await firstFrameMs(page);
  const later: number[] = [];
  for (let run = 0; run < RERUNS; run++) later.push(await firstFrameMs(page));
  return { firstMs, laterMs: median(later), turbo: await turboSpeed(page) };
}

async function measureMachines(browser: Browser, { server, url }: Site): Promise<void> {
  const workloads = WORKLOADS.filter(({ task }) => task === "arithmetic");
  const printRow = startTable("Machine", "CPUs run as", "First Run, ms", "Later Runs, ms", "Turbo, × real time");
  const measureAll = async (language: string): Promise<number> => {
    let slowest = 0;
    for (const workload of workloads) {
      const { firstMs, laterMs, turbo } = await visiting(browser, url, (page) => measureWorkload(page, workload));
      printRow(workload.machine, language, ...[firstMs, laterMs, turbo].map((figure) => figure.toFixed(0)));
      slowest = Math.max(slowest, laterMs);
    }
    return slowest;
  };
  const compiled = await measureAll("WebAssembly");
  server.prependListener("request", (_, response) => response.setHeader("Content-Security-Policy", STRICT_POLICY));
  const slowest = Math.max(compiled, await measureAll("JavaScript"));
  console.log();
  printTarget(
    `under ${LIMITS.firstFrameMs} ms from Run to the first frame, once loaded`,
    `${slowest.toFixed(0)} ms`,
    slowest < LIMITS.firstFrameMs,
  );
}

export async function browser(): Promise<void> {
  printHeading("The app in Chromium");
  const executablePath = findChromium();
  if (!executablePath) {
    printSkip("the app", "Chromium is not on the PATH (set TYPEIN_CHROMIUM)");
    return;
  }
  const folder = mkdtempSync(join(tmpdir(), "typein-site-"));
  measureTypein(["site", "-o", "."], folder);
  const instance = await chromium.launch({ executablePath });
  const site = { files: filesBelow(folder), ...(await serveFiles(folder, new Map(), 0)) };
  try {
    await measureFrontPage(instance, site);
    console.log();
    await measureMachines(instance, site);
  } finally {
    await instance.close();
    site.server.close();
    rmSync(folder, { recursive: true });
  }
}
