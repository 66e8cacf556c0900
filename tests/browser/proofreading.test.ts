import { expect, it } from "vitest";
import {
  answer,
  button,
  describeInBrowser,
  dropAll,
  eventually,
  PHONE,
  screenShows,
  seriousAxeFindings,
  serveStrictly,
  visit,
} from "../support/browser.ts";
import { scratchFolder, typein } from "../support/cli.ts";
import { asPng, magazinePages, pictured } from "../support/made-pages.ts";

const GAME = [
  "10 REM Guess the number",
  "20 BORDER 1: PAPER 7: INK 0: CLS",
  "30 LET secret=2+40: LET tries=0",
  '40 PRINT "I am thinking of a number."',
  '50 INPUT "Your guess? ";guess',
  "60 LET tries=tries+1: BEEP .1,2+tries+10",
  "70 IF guess=secret THEN GO TO 110",
  '80 IF guess<secret THEN PRINT guess;" is low"',
  '90 IF guess>secret THEN PRINT guess;" is high"',
  "100 GO TO 50",
  '110 PRINT "Got it in ";tries',
];
const STYLE = { size: 12, width: 52, rowsPerColumn: 6, ground: 0.93 };
const [PITCH, LEADING, LEFT, TOP] = [7.2, 14.4, 36, 665];
const CAMERA = { dpi: 150, degrees: 0.7 };

/** A broken letter of the type, in place of this character. */
function brokenLetter(row, column) {
  const [x, y] = [LEFT + column * PITCH, TOP - row * LEADING];
  return `q ${STYLE.ground} g ${x} ${y - 1} ${PITCH} 10 re f 0 G 1 J 1.1 w ${x + 1} ${y + 1} m ${x + 6} ${y + 7} l ${x + 1} ${y + 4} m ${x + 6} ${y + 3} l ${x + 4.5} ${y} m ${x + 2} ${y + 7} l S Q\n`;
}

async function gamePages() {
  const [first, second] = magazinePages(GAME, STYLE);
  const pictures = [first + brokenLetter(2, GAME[2].indexOf("2")) + brokenLetter(5, GAME[5].indexOf("2")), second];
  return Promise.all(pictures.map(async (page, at) => [`page ${9 + at}.png`, asPng(await pictured(page, CAMERA))]));
}

const listingOf = (page) => page.getByRole("textbox", { name: "Listing" }).locator(".cm-line").allTextContents();

describeInBrowser("pages in the app", () => {
  it("reads two dropped pages, has a doubt corrected, and plays the game", async () => {
    const page = await visit("#/library", { viewport: PHONE.viewport });
    await dropAll(page, (await gamePages()).toReversed());
    await page.getByRole("progressbar", { name: "Reading" }).waitFor();
    const proofreading = page.getByRole("region", { name: "Proofreading" });
    await proofreading.getByText(/doubts? to look at/).waitFor();
    await eventually(async () => (await proofreading.boundingBox()).y).toBeLessThan(PHONE.viewport.height / 2);
    await page.setViewportSize({ width: 1280, height: 860 });
    await page.locator(".strip canvas").first().waitFor();

    await page.keyboard.press("F8");
    const doubt = page.getByRole("group", { name: "Doubt" });
    await doubt.getByText("Line 30:").waitFor();
    expect(await seriousAxeFindings(page)).toEqual([]);
    await page.keyboard.press("2");
    await button(page, "Change to 2").click();
    // The page's last row is full, so it may go on, but does not.
    await page.keyboard.press("F8");
    await eventually(() => page.evaluate(() => document.activeElement.textContent)).toBe("Keep 0");
    await page.keyboard.press("Enter");
    await proofreading.getByText("No doubt is left").waitFor();

    await page.reload();
    await page.locator(".strip canvas").first().waitFor();
    await proofreading.getByText("No doubt is left").waitFor();
    await button(proofreading, "Print").click();
    await eventually(() => listingOf(page)).toEqual([...GAME, ""]);
    await button(page, "Run").click();
    await answer(page, "50\n");
    await screenShows(page, "50 is high");
    await answer(page, "42\n");
    await screenShows(page, "Got it in 2");
  });

  it("reads only the part of a page that is dragged around", async () => {
    const page = await visit("#/library");
    await dropAll(page, (await gamePages()).slice(1));
    await button(page, "ZX Spectrum 48K").click();
    await page.getByText("5 lines were read").click();
    await button(page, "Other listings, or a part of a page").click();
    const whole = page.getByRole("img", { name: "Page 1" });
    await whole.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await whole.boundingBox();
    const rowAt = (row) => y + (height * (842 - TOP + (row - 0.75) * LEADING + 3)) / 849;
    await page.mouse.move(x + width * 0.05, rowAt(-1));
    await page.mouse.down();
    await page.mouse.move(x + width * 0.8, rowAt(3));
    await page.mouse.up();
    await button(page, "Read").click();
    await button(page, /Open the BASIC listing, 3 lines, 70 to 90/).waitFor();
  });

  it("says what the reader needs of a site's security policy", async () => {
    const folder = scratchFolder();
    typein(folder, ["site", "-o", ".", "--no-roms"]);
    const page = await visit(`${(await serveStrictly(folder)).url}#/library`, { expectedErrors: /WebAssembly/ });
    await dropAll(page, (await gamePages()).slice(1));
    await page.getByRole("alert").getByText("wasm-unsafe-eval").waitFor();
  });
});
