import { expect, it } from "vitest";
import {
  button,
  describeInBrowser,
  downloadFrom,
  drop,
  eventually,
  openPanel,
  paste,
  screenShows,
  statusShows,
  visit,
  visitListing,
} from "../support/browser.ts";
import { filesBelow, scratchFolder, typein } from "../support/cli.ts";

const DAMAGED = '10 GRAPHICS 0:SETCOLOR 2,3,4\n20 F0R I=1 TO 1O\n30 PRINT "N";I\n40 NEXT I\n50 GOSUS 70:END\n70 RETURN';
const HTML = "<img src=x onerror=document.title=1>";

const editor = (page) => page.getByRole("textbox", { name: "Listing" });
const lines = (page) => editor(page).locator(".cm-line").allTextContents();

async function download(page, format) {
  await button(page, "Download").click();
  return downloadFrom(button(page, new RegExp(`^\\.${format} `)));
}

describeInBrowser("what is pasted or dropped", () => {
  it("is repaired, one fault at a time or all at once, and then runs", async () => {
    const page = await visit("");
    await paste(page, DAMAGED);
    await page.getByRole("alert").getByText("This listing has 2 errors").waitFor();
    await button(page, "Accept").first().click();
    await eventually(() => lines(page)).toContain("20 FOR I=1 TO 1O");
    await button(page.getByRole("alert"), "Accept all and run").click();
    await screenShows(page, "N10");
    await page.getByText("No problems found").waitFor();
  });

  it("is asked about when it fits several machines", async () => {
    const page = await visit("#/library");
    await drop(page, "sum.txt", "10 PRINT 6*7");
    await button(page.getByRole("dialog"), /ZX81/).click();
    await screenShows(page, "42");
    await statusShows(page, "0/10");
  });

  it("is refused in words when it is no program", async () => {
    const page = await visit("#/library");
    await drop(page, "letter.txt", "Dear Sir, I cannot get last month's game to work.");
    expect(await page.getByRole("alert").textContent()).toContain("letter.txt");
  });

  it.each([
    ["spectrum48", "tap"],
    ["zx81", "p"],
    ["atari800", "cas"],
    ["cpc6128", "dsk"],
  ])("on %s can be downloaded as .%s, which opens and runs in one action", async (machine, format) => {
    const page = await visitListing(machine, ["10 PRINT 6*7"]);
    const { name, bytes } = await download(page, format);
    expect(name).toBe(`test.${format}`);
    await page.getByRole("link", { name: "Library" }).click();
    await drop(page, "again", bytes);
    await screenShows(page, "42");
    expect(await lines(page)).toContain("10 PRINT 6*7");
  });

  it("offers each program of a tape", async () => {
    const folder = scratchFolder({ "one.bas": "10 PRINT 111", "two.bas": "10 PRINT 222" });
    typein(folder, ["build", "one.bas", "two.bas", "--machine", "spectrum48"]);
    const tapes = filesBelow(folder);
    const page = await visit("#/library");
    await drop(page, "both.tap", Buffer.concat([tapes["one.tap"], tapes["two.tap"]]));
    await screenShows(page, "111");
    await page.getByLabel("In both.tap").selectOption("2");
    await screenShows(page, "222");
  });

  it("can be CSAVEd by the machine, downloaded, and loaded again", async () => {
    const page = await visitListing("atari800", ["10 PRINT 6*7"]);
    await statusShows(page, "Stopped");
    await button(page, "Turbo").click();
    await page.keyboard.type("20 print 7*8\ncsave\n\n");
    await openPanel(page, "Files");
    const { name, bytes } = await downloadFrom(button(page, /Download .*\.cas/));
    await page.getByRole("link", { name: "Library" }).click();
    await drop(page, name, bytes);
    await screenShows(page, /42\s+56/);
    expect(await lines(page)).toEqual(expect.arrayContaining(["10 PRINT 6*7", "20 PRINT 7*8"]));
  });

  it("gives a CPC the same disk whatever its line ends", async () => {
    const listing = ["# machine: cpc6128", ...Array.from({ length: 40 }, (_, index) => `${index + 1} PRINT ${index}`)];
    const page = await visit("#/library");
    const disks = [];
    for (const lineEnd of ["\n", "\r\n"]) {
      await drop(page, "forty.txt", listing.join(lineEnd));
      await screenShows(page, "39");
      disks.push((await download(page, "dsk")).bytes);
      await page.getByRole("link", { name: "Library" }).click();
    }
    expect(disks[1].equals(disks[0])).toBe(true);
  });

  it("stays text when it or its name holds HTML", async () => {
    const page = await visit("#/library");
    await drop(page, `${HTML}.bas`, `# machine: cpc6128\n10 a$="${HTML}":PRINT a$\n20 ${HTML}`);
    await screenShows(page, HTML);
    await openPanel(page, "Debugger");
    await page.getByRole("cell", { name: HTML }).waitFor();
    await page.getByText(/Problems \(/).waitFor();
    expect(await page.title()).toContain(HTML);
    expect(await page.locator("img:not(.cm-widgetBuffer)").count()).toBe(0);
    await page.getByRole("link", { name: "Library" }).click();
    await page.getByRole("link", { name: HTML }).waitFor();
    expect(await page.locator("img").count()).toBe(0);
  });
});
