import { expect, it } from "vitest";
import { build } from "../../src/node/library.ts";
import {
  button,
  describeInBrowser,
  drop,
  eventually,
  PHONE,
  screenShows,
  seriousAxeFindings,
  statusShows,
  visit,
  visitListing,
} from "../support/browser.ts";
import { asPng, magazinePages, pictured } from "../support/made-pages.ts";
import { editorText } from "../support/workbench.ts";

const PRINTED = [
  "10 REM Counting the lives",
  "20 BORDER 1: PAPER 7: INK 0: CLS",
  "30 LET lives=3: LET score=0",
  '40 PRINT "Lives ";lives',
  "50 FOR n=1 TO 4: LET score=score+n: NEXT n",
  '60 PRINT "Score ";score',
  "70 BEEP .1,score",
  "80 STOP",
];
const ON_TAPE = PRINTED.with(2, "30 LET lives=3{=99}: LET score=0").toSpliced(4, 0, '45 PRINT "<b>CRACKED</b>"');
const tape = () => build(ON_TAPE.join("\n"), { machine: "spectrum48" });
const line = (page, number: number) => page.getByRole("listitem", { name: `Line ${number}` });

describeInBrowser("comparing", () => {
  it("shows a listing beside a tape, takes a line from either, and keeps the result", async () => {
    const page = await visitListing("spectrum48", PRINTED);
    await button(page, "Compare").click();
    await page.getByLabel("Listing B").waitFor();
    await drop(page, "game.tap", await tape());
    await statusShows(page, "2 lines differ: 1 changed and 1 only in B.");
    expect(await line(page, 30).locator("mark").allTextContents()).toEqual(["", "{=99}"]);
    expect(await line(page, 30).textContent()).toContain("the digits say 3, but BASIC uses 99");
    expect(await line(page, 45).textContent()).toContain("<b>CRACKED</b>");
    expect(await page.getByText("80 STOP").count()).toBe(0);
    await button(page, "Show 3 lines that are the same").click();
    expect(await page.getByText("80 STOP").count()).toBe(2);
    expect(await seriousAxeFindings(page)).toEqual([]);

    await button(line(page, 45), "Add to A").click();
    await statusShows(page, "1 line differs");
    await eventually(() => page.evaluate(() => document.activeElement.ariaLabel)).toBe("Line 30");
    await button(page, "Swap").click();
    await page.getByText("A has a hidden number").waitFor();
    await button(page, "Undo").click();
    await statusShows(page, "1 only in A");
    await button(page, "Swap").click();
    await statusShows(page, "1 only in B");
    await button(line(page, 45), "Remove from B").click();
    await statusShows(page, "1 line differs");
    await button(line(page, 30), "Use in A").click();
    await statusShows(page, "The programs are the same: 8 lines.");

    await page.reload();
    await statusShows(page, "The programs are the same: 8 lines.");
    await page.getByRole("link", { name: "Run or edit" }).first().click();
    await screenShows(page, "Lives 99");
    expect((await editorText(page)).trim()).toBe(PRINTED.with(2, ON_TAPE[2]).join("\n"));
  });

  it("compares a page with a tape on a phone, and shows the print of a line that differs", async () => {
    const [sheet] = magazinePages(PRINTED, { size: 12, width: 52, rowsPerColumn: 20, ground: 0.93 });
    const picture = Buffer.from(asPng(await pictured(sheet, { dpi: 150, degrees: 0.5 })));
    const page = await visit("#/compare", PHONE);
    const open = (side: string, name: string, buffer: Buffer) =>
      page.getByLabel(`Program ${side}`).getByLabel("Open a file").setInputFiles({ name, mimeType: "", buffer });
    await open("B", "game.tap", Buffer.from(await tape()));
    await page.getByRole("link", { name: "Run or edit" }).waitFor();
    await open("A", "page.png", picture);
    await statusShows(page, "2 lines differ: 1 changed and 1 only in B.");
    await line(page, 30).getByText("On the page").tap();
    await eventually(() => line(page, 30).locator("canvas").count()).toBe(1);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    await button(line(page, 45), "Add to A").tap();
    await statusShows(page, "1 line differs");
  });
});
