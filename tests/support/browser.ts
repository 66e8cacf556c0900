import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { startServer } from "./cli.ts";
import { describeUnless, findChromium } from "./requirements.ts";

const executablePath = findChromium();
const FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
/** Long enough for a loaded machine. No test waits this long unless it fails. */
const PATIENCE_MS = 90_000;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...PHONE, viewport: { width: 844, height: 390 } };

let browser: Browser;
let app: { url: string; stop(): void };

/** A suite with one Chromium and one `typein serve`. */
export function describeInBrowser(title: string, body: () => void) {
  describeUnless(!executablePath && "Chromium is not on the PATH (set TYPEIN_CHROMIUM)", title, () => {
    beforeAll(async () => {
      [browser, app] = await Promise.all([chromium.launch({ executablePath, args: FLAGS }), startServer()]);
    });
    afterAll(async () => {
      await browser?.close();
      app?.stop();
    });
    // These play games in real time, where a stalled host can miss its moment. A real fault fails both tries.
    describe("in Chromium", { retry: 1 }, body);
  });
}

interface VisitOptions extends BrowserContextOptions {
  /** Runs in the page before its own scripts. */
  prepare?: string | (() => void);
  /** Console errors that the test provokes. */
  expectedErrors?: RegExp;
}

/** Opens an address in a fresh profile. The test fails on any console error, or any request to another host. */
export async function visit(address: string, { prepare, expectedErrors, ...options }: VisitOptions = {}) {
  const url = new URL(address, app.url);
  const context = await browser.newContext({ serviceWorkers: "block", ...options });
  const faults: string[] = [];
  context.setDefaultTimeout(PATIENCE_MS);
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(`${error.error().stack}`));
  context.on("request", (request) => {
    if (/^http/.test(request.url()) && !request.url().startsWith(url.origin)) faults.push(request.url());
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults.filter((fault) => !expectedErrors?.test(fault))).toEqual([]);
  });
  if (prepare) await context.addInitScript(prepare);
  const page = await context.newPage();
  await page.goto(url.href);
  return page;
}

/** Serves a folder as a careful archive would: below a sub-path, under a strict policy, with no cross-origin isolation. */
export async function serveStrictly(folder: string, headers = {}) {
  let isStalled = false;
  const server = createServer((request, response) => {
    if (isStalled) return;
    const [, top, ...parts] = decodeURIComponent(request.url.split("?")[0].replace(/\/$/, "/index.html")).split("/");
    const path = join(folder, ...parts);
    const isThere = top === "below" && existsSync(path) && statSync(path).isFile();
    response.writeHead(isThere ? 200 : 404, {
      "Content-Security-Policy": "default-src 'self'",
      "Content-Type": TYPES[extname(path)] ?? "application/octet-stream",
      ...headers,
    });
    response.end(isThere ? readFileSync(path) : "");
  });
  const stop = () => void server.close().closeAllConnections();
  const stall = () => {
    isStalled = true;
  };
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${server.address().port}/below/`, stop, stall };
}

export const eventually = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: PATIENCE_MS });
export const button = (scope: Page | Locator, name: string | RegExp) =>
  scope.getByRole("button", { name, exact: true });
export const screenText = (scope: Page | Locator) => scope.getByLabel("Screen text").textContent();
export const screenShows = (scope: Page | Locator, text: string | RegExp) =>
  eventually(() => screenText(scope)).toMatch(text);
export const statusShows = (scope: Page | Locator, text: string | RegExp) =>
  eventually(() => scope.getByRole("status").first().textContent()).toMatch(text);
export const openPanel = (page: Page, name: string) => page.getByRole("tab", { name }).click();

/** Types at the machine's next prompt. */
export async function answer(page: Page, text: string) {
  await statusShows(page, "Waiting");
  await page.keyboard.type(text);
}

export async function dropAll(page: Page, files: [name: string, content: string | Uint8Array][]) {
  await page.locator("main").waitFor();
  await page.evaluate(
    (files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, base64] of files) dataTransfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    files.map(([name, content]) => [name, Buffer.from(content).toString("base64")]),
  );
}

export const drop = (page: Page, name: string, content: string | Uint8Array) => dropAll(page, [[name, content]]);

export async function paste(page: Page, text: string) {
  await page.getByLabel("Paste a listing").evaluate((box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

/** Opens the workbench on a listing, by way of the library, where no posters are being drawn. */
export async function visitListing(machine: string, lines: string[], options?: VisitOptions) {
  const page = await visit("#/library", options);
  await drop(page, "test.bas", [`# machine: ${machine}`, ...lines].join("\n"));
  await page.getByRole("textbox", { name: "Listing" }).waitFor();
  return page;
}

export async function downloadFrom(control: Locator) {
  const [download] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** The different colours, as 0xRRGGBB, in a part of the screen given in fractions of its size. */
export function coloursOnScreen(scope: Page | Locator, part = { x: 0, y: 0, width: 1, height: 1 }) {
  return scope.locator(".screen canvas").evaluate((canvas: HTMLCanvasElement, { x, y, width, height }) => {
    const box = [x * canvas.width, y * canvas.height, width * canvas.width, height * canvas.height];
    const { data } = canvas.getContext("2d").getImageData(...box);
    const colours = new Set<number>();
    for (let at = 0; at < data.length; at += 4) colours.add((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]);
    return [...colours].sort((left, right) => left - right);
  }, part);
}

/** For `prepare`: passes all sound through an analyser, and keeps the greatest swing heard in `window.loudest`. */
export function listenToSound() {
  const { connect } = AudioNode.prototype;
  window.loudest = 0;
  AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) {
      const analyser = connect.call(this, new AnalyserNode(this.context, { fftSize: 8192 }));
      const samples = new Float32Array(analyser.fftSize);
      setInterval(() => {
        analyser.getFloatTimeDomainData(samples);
        window.loudest = Math.max(window.loudest, Math.max(...samples) - Math.min(...samples));
      }, 50);
    }
    return connect.call(this, target);
  };
}

export const soundIsHeard = (page: Page) => eventually(() => page.evaluate(() => window.loudest)).toBeGreaterThan(0.02);

export async function seriousAxeFindings(page: Page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}
