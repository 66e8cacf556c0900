import { randomBytes } from "node:crypto";
import { expect, it } from "vitest";
import { machineNamed } from "../../src/machines/registry.ts";
import {
  button,
  describeInBrowser,
  downloadFrom,
  drop,
  eventually,
  openPanel,
  screenShows,
  visit,
} from "../support/browser.ts";
import { editor, editorText, stored } from "../support/workbench.ts";

const formatOf = (machine, format) => machineNamed(machine).formats.find(({ name }) => name === format);
const programOf = (machine, name, ...lines) => ({ ...machineNamed(machine).dialect.tokenize(lines).program, name });
const fileNames = (page) => page.getByLabel("Files on the tape or disk").locator("code").allTextContents();

async function runText(page, text) {
  await editor(page).press("Control+a");
  await page.keyboard.insertText(text);
  await page.keyboard.press("Control+Enter");
}

async function addFile(page, name, buffer) {
  await page.getByLabel("Add a file").setInputFiles({ name, buffer, mimeType: "application/octet-stream" });
  await eventually(() => fileNames(page)).toContain(name.toUpperCase());
}

describeInBrowser("a listing on a disk", () => {
  it("stays there through edits, saves, a reload, Download, Share and Revert", async () => {
    const atr = formatOf("atari800", "atr");
    const disk = atr.write([
      programOf("atari800", "ONE", '10 PRINT "FIRST"'),
      programOf("atari800", "TWO", '10 OPEN #1,4,0,"D:HI":INPUT #1,A:PRINT "GOT ";A'),
    ]);
    const page = await visit("#/library");
    await drop(page, "games.atr", disk);
    await screenShows(page, "FIRST");
    await openPanel(page, "Files");
    await runText(page, '10 OPEN #1,8,0,"D:HI":PRINT #1;42:CLOSE #1');
    await eventually(() => fileNames(page)).toContain("HI");

    await runText(page, '10 RUN "D:TWO"');
    await screenShows(page, "GOT 42");
    await page.getByLabel("Model").selectOption("zx81");
    await page.getByText("Its files are for the Atari 800").waitFor();
    await page.getByLabel("Model").selectOption("atari800xl");
    await page.reload();
    await screenShows(page, "GOT 42");

    await openPanel(page, "Files");
    await addFile(page, "big.dat", randomBytes(60_000));
    await button(page, "Download").click();
    const { bytes } = await downloadFrom(button(page, /^\.atr /));
    const names = atr.read(new Uint8Array(bytes)).entries.map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(["ONE.BAS", "TWO", "HI", "BIG.DAT"]));

    await button(page, "Share").click();
    await page.getByText('The link has no room for "BIG.DAT"').waitFor();
    const link = await page.getByLabel("Share link").inputValue();
    await button(page, "Close").click();

    await button(page, "Rename the file HI").click();
    await page.getByLabel("File name").fill("low");
    await page.keyboard.press("Enter");
    await eventually(() => fileNames(page)).toContain("LOW");
    await button(page, "Remove the file BIG.DAT").click();
    await eventually(() => fileNames(page)).not.toContain("BIG.DAT");
    await button(page, "Run").click();
    await page.getByText('Line 10 asks for the file "HI"').waitFor();

    await button(page, "Revert").click();
    await screenShows(page, "FIRST");
    await page.keyboard.press("Control+z");
    await eventually(() => editorText(page)).toBe('10 RUN "D:TWO"');

    await page.goto(link);
    await screenShows(page, "GOT 42");
    expect(await stored(page, "listings")).toHaveLength(2);
    await page.getByLabel("On its tape or disk").selectOption("TWO");
    await eventually(() => editorText(page)).toContain("INPUT #1");
    await page.getByLabel("On its tape or disk").selectOption("ONE.BAS");
    await eventually(() => editorText(page)).toContain('RUN "D:TWO"');
  }, 600_000);

  it("is the same listing after a visit to another program, and has that one's edits", async () => {
    const disk = formatOf("atari800", "atr").write([
      programOf("atari800", "ONE", '10 PRINT "FIRST"'),
      programOf("atari800", "TWO", '10 PRINT "SECOND"'),
    ]);
    const page = await visit("#/library");
    await drop(page, "games.atr", disk);
    await screenShows(page, "FIRST");
    const [first, text] = [page.url(), '# my notes\n10 RUN "D:TWO"'];
    await runText(page, text);
    await screenShows(page, "SECOND");
    for (const word of ["EDITED", "AGAIN"]) {
      await page.getByLabel(/In games.atr|On its tape/).selectOption({ index: 1 });
      await eventually(() => editorText(page)).toContain("PRINT");
      await runText(page, `10 PRINT "${word}"`);
      await screenShows(page, word);
      await page.getByLabel("On its tape or disk").selectOption("ONE.BAS");
      await eventually(() => editorText(page)).toBe(text);
      await screenShows(page, word);
    }
    expect(page.url()).toBe(first);
    expect(await stored(page, "listings")).toHaveLength(2);
    await button(page, /^Revert$/).click();
    await screenShows(page, "FIRST");
  });

  it("is found again by the menu or after Back, though it was left with no edit", async () => {
    const tape = formatOf("spectrum48", "tap").write([
      programOf("spectrum48", "one", '10 PRINT "FIRST"'),
      programOf("spectrum48", "two", '10 PRINT "SECOND"'),
    ]);
    const page = await visit("#/library");
    const choose = (index) => page.getByLabel(/In games.tap|On its tape/).selectOption({ index });
    await drop(page, "games.tap", tape);
    await screenShows(page, "FIRST");
    await choose(1);
    await screenShows(page, "SECOND");
    await runText(page, '10 PRINT "EDITED"');
    await page.goBack();
    await screenShows(page, "FIRST");
    await choose(1);
    await screenShows(page, "EDITED");
    await choose(0);
    await screenShows(page, "FIRST");
    expect(await stored(page, "listings")).toHaveLength(2);

    await openPanel(page, "Files");
    await button(page, "Rename the file two").click();
    await page.getByLabel("File name").fill("level");
    await page.keyboard.press("Enter");
    await eventually(() => page.getByLabel("On its tape").locator("option").allTextContents()).toEqual([
      "one",
      "level",
    ]);
  });

  it("keeps the variables that were saved with it through an edit", async () => {
    // The number a, which is 42.
    const variables = Uint8Array.of(0x61, 0, 0, 42, 0, 0);
    const tape = formatOf("spectrum48", "tap").write([{ ...programOf("spectrum48", "kept", "10 PRINT a"), variables }]);
    const page = await visit("#/library");
    await drop(page, "kept.tap", tape);
    await screenShows(page, "42");
    await runText(page, "10 PRINT a*2");
    await screenShows(page, /^84/m);
  });

  it("is salvaged on request when its tape is cut short", async () => {
    const lines = ["10 PRINT 6*7", "20 STOP", `30 REM ${"X".repeat(60)}`];
    const tape = formatOf("spectrum48", "tap").write([programOf("spectrum48", "cut", ...lines)]);
    const page = await visit("#/library");
    await drop(page, "cut.tap", tape.subarray(0, -30));
    expect(await page.getByRole("alert").textContent()).not.toContain("--salvage");
    await button(page, "Salvage what can be read").click();
    await screenShows(page, "42");
    await page.getByText("was salvaged").waitFor();
  });
});
