import { zipSync } from "fflate";
import { expect, it } from "vitest";
import { fingerprintsOf } from "../../src/exhibits/fingerprint.ts";
import { build } from "../../src/node/library.ts";
import {
  button,
  describeInBrowser,
  drop,
  eventually,
  PHONE,
  screenShows,
  screenText,
  seriousAxeFindings,
  statusShows,
  visit,
} from "../support/browser.ts";
import { describeWithShared, sharedBytes } from "../support/requirements.ts";

const ARTICLE = `Counting for beginners

This little program shows how the Spectrum adds up. It prints the total of the first four numbers, and you will
find that it paints the border blue, which makes a pleasant change from the usual white.

10 BORDER 1: PRINT "TOTAL ";1+2+3+4
`;

const CLAIMS = `version: 1
claims:
  - says: The total is 11.
    verdict: confirmed
    found: So it was once thought.
    setup: wait stop
    test: expect text "TOTAL 11"
  - says: INT rounds down.
    verdict: confirmed
    found: The variable n was 1 at the end of the run.
    basis: firmware
    listing: 10 LET n=INT 1.9
    setup: wait stop
    test: expect var n = 1
`;

function zipOf(description, others = {}) {
  const head = `version: 1\ntitle: Counting\nmachine: spectrum48\nfingerprints: [${fingerprintsOf(ARTICLE)}]\n`;
  const files = { "exhibit.yaml": head + description, "claims.yaml": CLAIMS, ...others };
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, it]) => [`counting/${path}`, Buffer.from(it)])));
}

/** For `prepare`: the machine's news piles up as its page is left, as on a slow phone. */
function lingerOnLeaving() {
  addEventListener("hashchange", () => {
    for (const end = performance.now() + 250; performance.now() < end; );
  });
}

const claimOn = (page, words) => page.locator(".claims > li").filter({ hasText: words });
const runningBadge = (page) => page.locator(".status-line .badge").textContent();

describeInBrowser("replays and evidence", () => {
  it("a stray key ends a replay with no verdict, and Reset names what it brings back", async () => {
    const page = await visit("#/exhibit/towers");
    const claim = claimOn(page, "only when the whole tower");
    await screenShows(page, "FROM PEG?");
    await claim.getByRole("button", { name: /Replay/ }).click();
    await eventually(() => runningBadge(page)).toMatch(/Claim/);
    await statusShows(page, "Running");
    await button(page, "Pause").click();
    await statusShows(page, "Paused");
    await page.keyboard.press("Space");
    await button(page, "Continue").click();
    await eventually(() => claim.getByRole("status").textContent()).toMatch(/no verdict/);
    expect(await claim.locator(".kicker").textContent()).toMatch(/^confirmed on record/);

    await button(page, "Reset").click();
    await screenShows(page, "FROM PEG?");
    expect(await runningBadge(page)).toBe("Reconstruction");
  });

  it("so does a letter at a Sinclair's prompt, which goes to the line field", async () => {
    const claims = CLAIMS.replace("setup: wait stop", "setup: wait stop; wait 9000m");
    const page = await visit("#/library");
    const files = { "claims.yaml": claims, "total.bas": "10 PRINT 77\n" };
    await drop(page, "counting.zip", zipOf("program: total.bas\n", files));
    const claim = claimOn(page, "The total is 11");
    await claim.getByRole("button", { name: /Replay/ }).click();
    await eventually(() => runningBadge(page)).toMatch(/Claim/);
    await statusShows(page, "Stopped");
    await page.keyboard.press("x");
    await eventually(() => claim.getByRole("status").textContent()).toMatch(/no verdict/);
  });

  it("a zipped exhibit opens, takes its article, shows its evidence, and is there after a reload", async () => {
    const page = await visit("#/exhibit/towers", { ...PHONE, prepare: lingerOnLeaving });
    await screenShows(page, "FROM PEG?");
    await drop(page, "counting.zip", zipOf(""));
    await page.waitForURL("**/exhibit/counting");
    await page.getByText("Drop the article on this page").waitFor();
    await page.locator(".screen").getByText("printed in its article").waitFor();
    expect(await screenText(page)).toBe("");

    const probe = claimOn(page, "INT rounds");
    await probe.getByRole("button", { name: /Replay/ }).click();
    await probe.getByRole("status").getByText("The variable n was 1 at the end of the run.").waitFor();
    expect(await probe.getByText("The variable n was 1").filter({ visible: true }).count()).toBe(1);
    await button(page, "Show the evidence").tap();
    expect((await probe.boundingBox()).y).toBeLessThan(PHONE.viewport.height);
    await probe.getByText("10 LET n=INT 1.9").waitFor();
    await probe.getByRole("img").waitFor();
    expect(await probe.getByText("expect var n = 1").first().isVisible()).toBe(false);
    expect(await seriousAxeFindings(page)).toEqual([]);

    await drop(page, "page.txt", ARTICLE);
    await screenShows(page, "TOTAL 10");
    await page.reload();
    const total = claimOn(page, "The total");
    await total.getByRole("button", { name: /Replay/ }).click();
    await total.getByText('did not show "TOTAL 11" (the nearest row read "TOTAL 10")').waitFor();
    expect(await total.locator(".kicker").textContent()).toMatch(/^contradicted just now.*record has confirmed/);
  });

  it("another exhibit of the same name is kept beside the first, with its tape", async () => {
    const page = await visit("#/library");
    await drop(page, "counting.zip", zipOf("", { "page.txt": ARTICLE }));
    await screenShows(page, "TOTAL 10");
    const tape = await build('10 PRINT "FROM TAPE"', { machine: "spectrum48" });
    const second = zipOf("program: mine.tap", { "mine.tap": tape });
    await drop(page, "counting.zip", second);
    await page.waitForURL("**/exhibit/counting-2");
    await page.reload();
    await screenShows(page, "FROM TAPE");
    await page.getByRole("link", { name: "Library" }).click();
    await drop(page, "again.zip", second);
    await page.waitForURL("**/exhibit/counting-2");
    await drop(page, "bare.zip", zipOf("program: lost.tap"));
    await page.getByText("names the file lost.tap, which is not in its folder").waitFor();
    await drop(page, "bad.zip", zipOf("programme: mine.tap"));
    await page.getByText('bad.zip/counting/exhibit.yaml:5:1: unknown key "programme"').waitFor();
  });

  describeWithShared("with an article at hand", () => {
    it("its card says that it is the original", async () => {
      const page = await visit("#/library");
      await drop(page, "scan.txt", sharedBytes("articles", "tenliner-othello.txt"));
      await page.waitForURL("**/exhibit/tenliner-othello");
      await page.getByRole("link", { name: "Exhibits" }).click();
      const kindOf = (title) => page.locator(".card").filter({ hasText: title }).locator(".kind").textContent();
      expect([await kindOf("Othello"), await kindOf("Towers")]).toEqual([" original", " reconstruction"]);
    });
  });
});
