import { expect, it } from "vitest";
import {
  button,
  coloursOnScreen,
  describeInBrowser,
  downloadFrom,
  eventually,
  openPanel,
  PHONE,
  SIDEWAYS,
  screenShows,
  seriousAxeFindings,
  statusShows,
  visitListing,
} from "../support/browser.ts";
import { playGif } from "../support/gif.ts";

const readout = (page, name) => page.getByRole("table", { name }).innerText();

/** The names of the controls that are not wholly in view, or that something covers. */
async function outOfReach(page, controls) {
  const isInReach = (element) => {
    const { left, top, right, bottom, height } = element.getBoundingClientRect();
    const isOnTop = element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    return isOnTop && height >= 24 && left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
  };
  const all = { screen: page.getByRole("application"), line: page.getByLabel("Type a line"), ...controls };
  const names = [];
  for (const [name, control] of Object.entries(all)) if (!(await control.evaluate(isInReach))) names.push(name);
  return names;
}

describeInBrowser("the debugger", () => {
  it("shows an Atari's screen, variables and times as they are at a breakpoint, after a rewind too", async () => {
    const page = await visitListing("atari800", [
      '10 DIM A$(9),B(2,3):A$="A{inv:BC}":B(1,2)=7:N=1234567890+1',
      "20 FOR I=1 TO 300",
      "30 NEXT I",
      "40 POKE 752,1:? CHR$(125);",
      '50 ? "AFTER"',
    ]);
    await statusShows(page, "Stopped");
    await openPanel(page, "Debugger");
    await page.getByLabel("Breakpoint at line").fill("50");
    await button(page, "Add").click();
    await page.getByLabel("Moment in the last minute").fill("0");
    await button(page, "Continue").click();
    await page.getByText("Line 50", { exact: true }).waitFor();
    await eventually(() => readout(page, "Time by line")).toMatch(/^50\s+0\.00 s\s+×1$/m);
    expect(await readout(page, "Time by line")).toMatch(/^30\s.*×300$/m);
    const text = { x: 0.15, y: 0.11, width: 0.7, height: 0.5 };
    await eventually(() => coloursOnScreen(page, text)).toHaveLength(1);
    await page.getByText("B(0,0) to B(2,3)").click();
    await eventually(() => readout(page, "Variables")).toMatch(/"A\{inv:BC\}".*B\(1,2\) = 7\n.*1234567891/s);
  });
});

describeInBrowser("playing", () => {
  it("records a GIF that the browser can play, and saves one that Reset cuts short", async () => {
    const page = await visitListing("atari800", ["10 POKE 712,PEEK(20):GOTO 10"]);
    await statusShows(page, "Running");
    await openPanel(page, "Debugger");
    const clock = async () => Number.parseFloat(await page.locator(".clock").textContent());
    await button(page, "GIF").click();
    const start = await clock();
    await eventually(clock).toBeGreaterThan(start + 1.5);
    const { name, bytes } = await downloadFrom(button(page, "GIF"));
    const { frames } = playGif(bytes);
    expect(name).toBe("test.gif");
    expect(new Set(frames.map(({ colours }) => colours.at(-1))).size).toBeGreaterThan(8);
    const played = await page.evaluate(async (data) => {
      const decoder = new ImageDecoder({ type: "image/gif", data: Uint8Array.from(data) });
      const { image } = await decoder.decode({ frameIndex: 5 });
      return [decoder.tracks.selectedTrack.frameCount, image.timestamp / 1000, image.duration / 1000];
    }, Array.from(bytes));
    expect(played).toEqual([frames.length, frames[5].start, frames[5].delay]);

    await button(page, "GIF").click();
    expect(playGif((await downloadFrom(button(page, "Reset"))).bytes).width).toBe(336);
    await eventually(() => button(page, "GIF").getAttribute("aria-pressed")).toBe("false");
  });

  it("keeps the joystick's keys usable under Turbo, and after a click on a tab", async () => {
    const page = await visitListing("atari800", [
      "10 IF STICK(0)=15 THEN 10",
      '20 ? "PUSHED"',
      "30 S=STICK(0):GOTO 30",
    ]);
    await statusShows(page, "Running");
    await button(page, "Turbo").click();
    await openPanel(page, "Debugger");
    await page.keyboard.down("ArrowUp");
    await screenShows(page, "PUSHED");
    const clock = () => page.locator(".clock").evaluate((it) => [Number.parseFloat(it.textContent), performance.now()]);
    const [seconds, then] = await clock();
    await page.waitForTimeout(1000);
    const [later, now] = await clock();
    // A slow host only makes the machine's clock later still.
    expect(later - seconds).toBeLessThan((now - then) / 1000 + 2);
  });

  it("fits a phone held sideways, and keeps the controls and a Sinclair's typing in full screen", async () => {
    const page = await visitListing("spectrum48", ["10 REM"], SIDEWAYS);
    await statusShows(page, "Stopped");
    const controls = Object.fromEntries(["Joystick directions", "Fire", "Break"].map((it) => [it, button(page, it)]));
    expect(await outOfReach(page, controls)).toEqual([]);
    await page.getByLabel("Type a line").fill("PRINT “IT’S”;6*7");
    await button(page, "Send").tap();
    await screenShows(page, "IT'S42");
    await button(page, "Keys").tap();
    expect(await outOfReach(page, { enter: page.locator('[data-key="ENTER"]') })).toEqual([]);
    expect(await seriousAxeFindings(page)).toEqual([]);
    await button(page, "Keys").tap();

    await page.setViewportSize(PHONE.viewport);
    await button(page, "Full screen").tap();
    await page.locator(":fullscreen").waitFor();
    expect(await outOfReach(page, controls)).toEqual([]);
    await statusShows(page, "Stopped");
    await page.keyboard.type("print 111*3\n");
    await screenShows(page, "333");
  });
});
