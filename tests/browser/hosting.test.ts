import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { exportableRoms } from "../../src/firmware/manifest.ts";
import { MACHINES } from "../../src/machines/registry.ts";
import {
  button,
  describeInBrowser,
  drop,
  eventually,
  listenToSound,
  screenShows,
  seriousAxeFindings,
  serveStrictly,
  soundIsHeard,
  statusShows,
  visit,
} from "../support/browser.ts";
import { scratchFolder, typein } from "../support/cli.ts";
import { projectRoot } from "../support/requirements.ts";

const NOT_FOUND = /status of 404/;
const romFile = (name) => ({
  name: "mine.bin",
  mimeType: "application/octet-stream",
  buffer: readFileSync(join(projectRoot, "roms", `${name}.rom`)),
});

function exportSite(files = {}, ...options) {
  const folder = scratchFolder(files);
  expect(typein(folder, ["site", "-o", "app", ...options]).status).toBe(0);
  return folder;
}

function countStoredRoms() {
  return new Promise((resolve) => {
    indexedDB.open("typein").onsuccess = ({ target }) => {
      target.result.transaction("site-roms").objectStore("site-roms").count().onsuccess = (event) =>
        resolve(event.target.result);
    };
  });
}

const pageWith = (body) =>
  `<!doctype html><html lang="en"><title>Mine</title><link rel="icon" href="app/icon.svg">${body}`;

describeInBrowser("an exported site, below a sub-path and under a strict policy", () => {
  it("edits, runs and sounds", async () => {
    const { url } = await serveStrictly(exportSite());
    const page = await visit(`${url}app/#/library`, { prepare: listenToSound });
    await drop(page, "tone.txt", "10 BORDER 2: PRINT 6*7\n20 BEEP 1,0: GO TO 20");
    await screenShows(page, "42");
    await page.locator(".basic-keyword").first().click();
    await page.getByText("No problems found").waitFor();
    await soundIsHeard(page);
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
  });

  it("runs every machine offline after one visit", async () => {
    const { url, stop } = await serveStrictly(exportSite());
    const page = await visit(`${url}app/#/library`, { serviceWorkers: "allow" });
    await page.evaluate(() => navigator.serviceWorker.ready);
    await eventually(() => page.evaluate(countStoredRoms)).toBe(exportableRoms().length);
    stop();
    await page.reload();
    for (const [index, { name }] of MACHINES.entries()) {
      await drop(page, "sum.txt", `# machine: ${name}\n10 PRINT 7*${index}+700`);
      await screenShows(page, `${7 * index + 700}`);
    }
  });

  it("asks for a ROM that it does not hold, and knows it by its content", async () => {
    const { url } = await serveStrictly(exportSite({}, "--no-roms"));
    const page = await visit(`${url}app/#/exhibit/towers`, { expectedErrors: NOT_FOUND });
    const chooser = page.getByRole("dialog").getByLabel("Choose the ROM file");
    await chooser.setInputFiles(romFile("spectrum-48"));
    await page.getByRole("dialog").getByText("mine.bin is not that ROM").waitFor();
    await chooser.setInputFiles(romFile("zx81"));
    await screenShows(page, "FROM PEG?");
    await drop(page, "other.bin", romFile("spectrum-48").buffer);
    await page.getByText("other.bin is spectrum-48").waitFor();
    await page.goto(`${url}app/#/exhibit/fallout`);
    await page.reload();
    await screenShows(page, "F A L L O U T");
  });
});

describeInBrowser("the <type-in> element", () => {
  const DOUBLER = "10 INPUT A\n20 PRINT A*2\n";

  it.each([
    ["a classic script", '<script src="app/type-in.js"></script>'],
    ["a module", '<script type="module" src="app/type-in.js"></script>'],
    ["an import", '<script type="module" src="mine.js"></script>'],
  ])("plays several listings on a page, each at a click, as %s", async (_, script) => {
    const elements = `<type-in src="double.bas" machine="zx81"></type-in><type-in machine="cpc464">${DOUBLER}</type-in>`;
    const folder = exportSite({
      "index.html": pageWith(script + elements),
      "double.bas": DOUBLER,
      "mine.js": 'import "./app/type-in.js";',
    });
    const page = await visit((await serveStrictly(folder)).url);
    const players = await page.locator("type-in").all();
    await button(players[1], /Play/).waitFor();
    expect(page.workers()).toEqual([]);
    for (const [index, player] of players.entries()) {
      await button(player, /Play/).click();
      await statusShows(player, "Waiting");
      await page.keyboard.type(`${21 + index}\n`);
    }
    await screenShows(players[0], "42");
    await screenShows(players[1], "44");
  });

  it("plays and sounds with its script, ROMs and listing on another origin", async () => {
    const site = exportSite({ "tone.bas": "10 PRINT 6*7: BEEP 9,0" });
    const { url } = await serveStrictly(site, { "Access-Control-Allow-Origin": "*" });
    const body = `<script src="${url}app/type-in.js"></script><type-in src="${url}tone.bas"></type-in>`;
    const folder = scratchFolder({ "index.html": pageWith(body), "app/icon.svg": "<svg/>" });
    const blog = await serveStrictly(folder, { "Content-Security-Policy": `default-src 'self' blob: ${url}` });
    const page = await visit(blog.url, { prepare: listenToSound, expectedErrors: RegExp(`^${url}`) });
    await button(page, /Play/).click();
    await screenShows(page, "42");
    await soundIsHeard(page);
  });

  it("takes ROMs from its roms attribute, asks for those that it lacks, and shows a sign while sound is blocked", async () => {
    const elements = ['roms="firmware"', ""].map(
      (roms) => `<type-in machine="spectrum48" ${roms}>10 PRINT 6*7: BEEP 9,0</type-in>`,
    );
    const folder = exportSite({ "index.html": pageWith(`<script src="app/type-in.js"></script>${elements.join("")}`) });
    renameSync(join(folder, "app/roms"), join(folder, "firmware"));
    const prepare = 'Object.defineProperty(navigator, "userActivation", { value: {} })';
    const page = await visit((await serveStrictly(folder)).url, { prepare, expectedErrors: NOT_FOUND });
    const [supplied, lacking] = await page.locator("type-in").all();
    await button(supplied, /Play/).click();
    await screenShows(supplied, "42");
    const sign = supplied.getByText("Tap or press a key for sound");
    await sign.click();
    await sign.waitFor({ state: "hidden" });
    await button(lacking, /Play/).click();
    await lacking.getByLabel("spectrum-48.rom").setInputFiles(romFile("spectrum-48"));
    await screenShows(lacking, "42");
  });

  it("plays in an archive's gallery, which can be searched", async () => {
    const folder = scratchFolder({
      "in/double.bas": `# machine: zx81\n${DOUBLER}`,
      "in/<img src=x>.bas": "# machine: atari800\n10 PRINT 1\n",
      "in/letter.txt": "Dear Sir",
    });
    typein(folder, ["archive", "in", "-o", "out", "--seconds", "1", "--jobs", "1"]);
    const page = await visit(`${(await serveStrictly(folder)).url}out/`);
    const titles = () => page.getByRole("heading", { level: 2 }).allTextContents();
    expect(await titles()).toEqual(["<img src=x>", "double", "letter"]);
    await page.getByLabel("Search").fill("ZX81 input");
    expect(await titles()).toEqual(["double"]);
    await button(page, "Play double").click();
    await statusShows(page.getByRole("article"), "Waiting");
    await page.keyboard.type("21\n");
    await screenShows(page, "42");
    expect(await seriousAxeFindings(page)).toEqual([]);
  });
});
