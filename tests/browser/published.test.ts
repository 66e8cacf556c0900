import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import {
  button,
  describeInBrowser,
  drop,
  eventually,
  PHONE,
  screenShows,
  seriousAxeFindings,
  serveStrictly,
  statusShows,
  visit,
} from "../support/browser.ts";
import { scratchFolder, typein } from "../support/cli.ts";
import { asPng, snippet } from "../support/made-pages.ts";
import { projectRoot } from "../support/requirements.ts";

async function cachedPaths() {
  const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  const requests = await Promise.all(stores.map((store) => store.keys()));
  return requests.flat().map(({ url }) => url);
}

describeInBrowser("published pages", () => {
  it("keep the < of an inline listing, and give a ZX81 keys to touch", async () => {
    const listing = '10 INPUT A\n20 LET B=9\n30 IF A<B THEN PRINT "<Q>UIT";A*2\n40 IF A&lt;B THEN PRINT "LESS"\n';
    const folder = scratchFolder({
      "index.html": `<!doctype html><html lang="en"><title>Mine</title><link rel="icon" href="app/icon.svg">
        <meta name="viewport" content="width=device-width"><script src="app/type-in.js"></script>
        <type-in machine="zx81">${listing}</type-in>
        <type-in machine="zx81"><script type="text/plain">10 IF 1<PI THEN PRINT "<B>"</script></type-in>`,
    });
    typein(folder, ["site", "-o", "app"]);
    const page = await visit((await serveStrictly(folder)).url, PHONE);
    const [bare, wrapped] = await page.locator("type-in").all();
    await button(bare, /Play/).tap();
    await statusShows(bare, "Waiting");
    for (const key of ["7", "ENTER"]) await bare.locator(`[data-key="${key}"]`).tap();
    await screenShows(bare, "<Q>UIT14\nLESS");
    await button(wrapped, /Play/).tap();
    await screenShows(wrapped, "<B>");

    // A script's markup is in no source to be fetched.
    await page.evaluate(() => {
      document.body.innerHTML = '<type-in machine="zx81">10 IF A<B THEN STOP</type-in>';
    });
    await button(page, /Play/).tap();
    await statusShows(page, 'taken a "<" in this listing for a tag');
  });

  it("take several ROMs at once, cache large libraries at first use, and outlast a stall", async () => {
    const folder = scratchFolder({});
    typein(folder, ["site", "-o", "app", "--no-roms"]);
    const { url, stall } = await serveStrictly(folder);
    const page = await visit(`${url}app/#/library`, { serviceWorkers: "allow", expectedErrors: /status of 404/ });
    await eventually(() => page.evaluate(() => navigator.serviceWorker.controller !== null)).toBe(true);
    const isDetectorCached = async () => (await page.evaluate(cachedPaths)).some((path) => path.includes("jschardet"));
    expect(await isDetectorCached()).toBe(false);
    await drop(page, "price.txt", Buffer.from('# machine: spectrum48\n10 PRINT "£";6*7\n', "latin1"));
    const roms = ["zx81", "spectrum-48"].map((name) => join(projectRoot, "roms", `${name}.rom`));
    await page.getByLabel("Choose the ROM file").setInputFiles(roms);
    await screenShows(page, "£42");
    await eventually(isDetectorCached).toBe(true);

    stall();
    await page.reload();
    await drop(page, "sum.txt", "# machine: zx81\n10 PRINT 7*11");
    await screenShows(page, "77");
  });

  it("keep the reader for working offline though it was used before the app was installed", async () => {
    const prepare = () => {
      if (!isSecureContext) return;
      const { register } = ServiceWorkerContainer.prototype;
      const allowed = new Promise((resolve) => Object.assign(window, { allowInstalling: resolve }));
      ServiceWorkerContainer.prototype.register = (...parameters) =>
        allowed.then(() => register.apply(navigator.serviceWorker, parameters));
    };
    const page = await visit("#/library", { serviceWorkers: "allow", prepare });
    const picture = asPng(await snippet(["10 BORDER 2", '20 PRINT "SUM ";4', "30 BEEP 1,0"]));
    await drop(page, "first.png", picture);
    await page.getByRole("region", { name: "Proofreading" }).waitFor();
    await page.evaluate(() => window.allowInstalling());
    const kept = [/reader\/network-/, /recogniser\.bin/, /machine-faces\.bin/, /tfjs-backend/];
    await eventually(() => page.evaluate(cachedPaths)).toEqual(
      expect.arrayContaining(kept.map((name) => expect.stringMatching(name))),
    );
  });

  it("say that a connection is needed when a part of the reader cannot be fetched", async () => {
    const page = await visit("#/library", { expectedErrors: /net::ERR/ });
    await page.context().route("**/reader/pdf-*.js", (route) => route.abort());
    await drop(page, "a.pdf", "%PDF-1.4\n");
    await page.getByRole("alert").getByText("needs a connection to this site").waitFor();
  });

  it("offer a new version, and reload into it", async () => {
    const folder = scratchFolder({});
    typein(folder, ["site", "-o", "app", "--no-roms"]);
    const address = `${(await serveStrictly(folder)).url}app/#/library`;
    const page = await visit(address, { serviceWorkers: "allow", expectedErrors: /status of 404/ });
    await eventually(() => page.evaluate(() => navigator.serviceWorker.controller !== null)).toBe(true);
    const notice = page.getByText("A new version of typein is ready.");
    expect(await notice.count()).toBe(0);
    appendFileSync(join(folder, "app/sw.js"), "\n// changed");
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await notice.waitFor();
    await Promise.all([page.waitForEvent("load"), button(page, "Reload").click()]);
    await page.locator("main").waitFor();
  });

  it("let a gallery's listings be read, found by plain names and told apart", async () => {
    const folder = scratchFolder({
      "in/one.bas": '# machine: cpc464\n10 PRINT "£<b>"\n',
      "blank.bas": "# machine: spectrum48\n10 REM\n",
    });
    typein(folder, ["build", "blank.bas", "-o", "blank.tap"]);
    // A header has ten characters of name, and ends with the XOR of its bytes.
    const tape = readFileSync(join(folder, "blank.tap")).fill(" ", 4, 14);
    tape[20] = tape.subarray(2, 20).reduce((sum, byte) => sum ^ byte);
    appendFileSync(join(folder, "in/tape.tap"), Buffer.concat([tape, tape]));
    typein(folder, ["archive", "in", "-o", "out", "--seconds", "1", "--jobs", "1"]);
    const page = await visit(`${(await serveStrictly(folder)).url}out/`, PHONE);
    const titles = () => page.getByRole("heading", { level: 2 }).allTextContents();
    await page.getByLabel("Search").fill("sinclair");
    expect(await titles()).toEqual(["tape: file 1", "tape: file 2"]);
    await page.getByLabel("Search").fill("Amstrad");
    expect(await titles()).toEqual(["one"]);
    await page.getByRole("article").getByText("Read the listing").tap();
    await page.getByText('10 PRINT "£<b>"').waitFor();
    expect(await seriousAxeFindings(page)).toEqual([]);
  });

  it("fit the report of verify to a phone", async () => {
    const folder = scratchFolder({});
    typein(folder, ["verify", "towers", "--html", "."]);
    const { url } = await serveStrictly(folder, { "Content-Security-Policy": "" });
    const page = await visit(url, PHONE);
    for (const summary of await page.locator("summary").all()) await summary.evaluate((it) => it.click());
    expect(await page.getByRole("article").count()).toBeGreaterThan(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });
});
