import { unzipSync } from "fflate";
import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { buildImage, formatFor } from "../../src/session/build-image.ts";
import {
  button,
  describeInBrowser,
  downloadFrom,
  drop,
  eventually,
  PHONE,
  screenShows,
  seriousAxeFindings,
  statusShows,
  visit,
} from "../support/browser.ts";
import { scratchFolder, typein } from "../support/cli.ts";
import { describeWithShared, sharedBytes } from "../support/requirements.ts";
import { sessionOf, testRoms } from "../support/sessions.ts";

const DICE = [
  "10 BORDER 2: RANDOMIZE",
  '20 INPUT "How many?";n',
  "30 LET total=6*n: LET luck=INT (RND*10000)",
  '40 PRINT "AT MOST ";total: PRINT luck',
].join("\n");
const REVIEW = "Dice is on this month's tape. Its border is a restful blue.\nTwo dice can throw twelve at most.\n";

const verdicts = (page: Page) => page.getByLabel("The exhibit so far").locator(".badge").allTextContents();
const machine = (page: Page) => page.getByRole("region", { name: "Machine" });

async function giveVerdict(page: Page, expected: string[]) {
  await button(page, "Give the verdict").click();
  await eventually(() => verdicts(page)).toEqual(expected);
}

function verified(files: Record<string, Uint8Array>, ...parameters: string[]) {
  const { status, stdout, stderr } = typein(scratchFolder(files), ["verify", ...parameters, "--json"]);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout)[0].claims.map(({ verdict }) => verdict);
}

describeInBrowser("making an exhibit", () => {
  describeWithShared("from a magazine's page", () => {
    it("records a claim that holds and one that does not, to which verify gives the same verdicts", async () => {
      const article = sharedBytes("samples/documents/sinclair/008_helplne.htm");
      const page = await visit("#/library");
      await drop(page, "Helpline.htm", article);
      await button(page, "Make an exhibit").click();

      await page.getByLabel("Find in the article").fill("display file contains 25 lines");
      await page.keyboard.press("Tab");
      await page.keyboard.press("ArrowDown");
      await statusShows(machine(page), "Waiting");
      await page.keyboard.press("Enter");
      await page.keyboard.type("1\n2\n");
      await screenShows(page, "5/9010");
      await page.keyboard.press("Control+Enter");
      const still = page.getByRole("img", { name: "The screen where you stopped" });
      const { width, height } = await still.boundingBox();
      await still.click({ position: { x: width / 2, y: height * 0.1 } });
      const text = page.getByLabel("The text, as the article has it");
      expect(await text.inputValue()).toBe("ABCDEFGHIJKLMNOPQRSTUVWXYZABCDEF");
      await giveVerdict(page, ["confirmed"]);

      await page.getByLabel("Find in the article").fill("");
      await page.getByRole("option", { name: "PRINTS the character at row R, column C" }).click();
      await page.getByLabel("Point at some text").selectOption({ label: "Row 21: H" });
      await text.fill("I");
      await giveVerdict(page, ["confirmed", "contradicted"]);
      expect(await page.getByLabel("Verdict").textContent()).toContain('did not show "I"');
      expect(await seriousAxeFindings(page)).toEqual([]);

      const { name, bytes } = await downloadFrom(button(page, "Download the exhibit"));
      const files = unzipSync(bytes);
      expect(Object.keys(files).sort()).toEqual(["helpline/claims.yaml", "helpline/exhibit.yaml"]);
      const claims = new TextDecoder().decode(files["helpline/claims.yaml"]);
      expect(claims).toContain('wait input; type "1\\n"');
      expect(claims).not.toMatch(/wait \d/);
      const shelf = { [name]: bytes, "articles/page.htm": article };
      expect(verified(shelf, name, "--library", "articles")).toEqual(["confirmed", "contradicted"]);
    });
  });

  it("makes one on a phone from a tape and prose, and loses nothing to a reload, a second tab or an export", async () => {
    const { source } = await sessionOf(DICE, { machine: "spectrum48" });
    const tape = (await buildImage(source, formatFor(source, "tap"), testRoms)).bytes;
    const page = await visit("#/library", PHONE);
    await drop(page, "dice.tap", tape);
    await button(page, "Make an exhibit").tap();
    await button(page, "Paste its text").waitFor();
    await drop(page, "review.txt", REVIEW);
    await page.getByRole("option", { name: "restful blue" }).tap();
    await button(page, "Play on").tap();
    await statusShows(machine(page), "Waiting");
    await page.keyboard.type("2\n");
    await screenShows(page, "0 OK");
    await button(page, "Stop here").tap();
    await page.getByLabel("A colour").waitFor();

    const other = await page.context().newPage();
    await other.goto(page.url());
    await other.getByLabel("The article says").fill("It is on the tape.");
    await button(other, "No run can show it").tap();
    await eventually(() => verdicts(page)).toEqual(["untested"]);
    await other.getByText("Title, citation").tap();
    await other.getByLabel("Title", { exact: true }).clear();
    await other.keyboard.type("Two dice");
    await page.getByRole("heading", { name: "Two dice" }).waitFor();
    await other.close();

    await page.reload();
    await page.getByLabel("A colour").check();
    expect(await page.getByLabel("The article says").inputValue()).toBe("Its border is a restful blue.");
    await page.getByRole("img", { name: "The screen where you stopped" }).tap({ position: { x: 4, y: 4 } });
    await page.getByLabel("The colour, as the article has it").selectOption("blue");
    await giveVerdict(page, ["untested", "contradicted"]);
    expect(await page.getByLabel("Verdict").textContent()).toContain("was red");

    await page.getByRole("option", { name: "Two dice" }).tap();
    await page.getByLabel("A variable").check();
    await page.getByRole("combobox", { name: "Variable" }).selectOption("total");
    const all = ["untested", "contradicted", "confirmed"];
    await giveVerdict(page, all);
    expect(await seriousAxeFindings(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);

    await button(page, /^Remove: Its border/).tap();
    await eventually(() => verdicts(page)).toEqual(["untested", "confirmed"]);
    await button(page, "Undo").tap();
    await eventually(() => verdicts(page)).toEqual(all);

    const { name, bytes } = await downloadFrom(button(page, "Download the exhibit"));
    const files = unzipSync(bytes);
    expect(Object.keys(files).sort()).toEqual(["dice/claims.yaml", "dice/dice.tap", "dice/exhibit.yaml"]);
    expect(files["dice/dice.tap"]).toEqual(tape);
    expect(verified({ [name]: bytes }, name)).toEqual(all);

    await page.getByRole("link", { name: "Library" }).tap();
    const backup = await downloadFrom(button(page, "Export"));
    await page.close();
    const friend = await visit("#/library");
    await drop(friend, backup.name, backup.bytes);
    await button(friend, "Add a claim").click();
    await friend.getByRole("option", { name: "Two dice" }).waitFor();
    expect(await verdicts(friend)).toEqual(all);
    await drop(friend, name, bytes);
    await button(friend, /^Two dice/).click();
    await friend.getByText("confirmed just now").waitFor();
  });
});
