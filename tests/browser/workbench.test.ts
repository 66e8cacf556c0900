import { expect, it } from "vitest";
import {
  answer,
  button,
  coloursOnScreen,
  describeInBrowser,
  downloadFrom,
  eventually,
  openPanel,
  screenShows,
  screenText,
  seriousAxeFindings,
  statusShows,
  visitListing,
} from "../support/browser.ts";

const editor = (page) => page.getByRole("textbox", { name: "Listing" });
const variable = async (page, name) =>
  Number(
    await page
      .getByRole("row", { name: new RegExp(`^${name} `) })
      .getByRole("cell")
      .textContent(),
  );

describeInBrowser("the workbench", () => {
  it("stops at a breakpoint, shows a variable, steps and rewinds", async () => {
    const page = await visitListing("spectrum48", [
      "10 LET s=0",
      "20 LET s=s+1",
      "30 IF s<1000 THEN GO TO 20",
      "40 PRINT s",
      "50 GO TO 50",
    ]);
    await editor(page).getByText("40").click();
    await page.keyboard.press("F9");
    await page.keyboard.press("Control+Enter");
    await eventually(() => variable(page, "s")).toBeGreaterThan(0);
    await button(page, "Turbo").click();
    await statusShows(page, "Paused at line 40");
    await eventually(() => variable(page, "s")).toBe(1000);
    expect(await page.locator(".cm-line.current-line").textContent()).toBe("40 PRINT s");
    await button(page, "Step").click();
    await statusShows(page, "Paused at line 50");
    await screenShows(page, "1000");
    await button(page, "Rewind 5 s").click();
    await eventually(() => variable(page, "s")).toBeLessThan(700);
    expect(await screenText(page)).not.toContain("1000");
    await button(page, "Continue").click();
    await statusShows(page, "Paused at line 40");
  });

  it("colours, completes, explains addresses and inserts characters", async () => {
    const page = await visitListing("atari800", ["10 POKE 704,12"]);
    expect(await page.locator(".basic-keyword").textContent()).toBe("POKE");
    await page.locator(".basic-number").first().hover();
    expect(await page.locator(".address-note").textContent()).toContain("PCOLR0");
    await editor(page).press("Control+End");
    await page.keyboard.type("20 POSI");
    await page.getByRole("option", { name: "POSITION" }).click();
    await page.keyboard.type(' 5,5:? "');
    await button(page, "Characters").click();
    await button(page, "♥").click();
    await page.keyboard.type('!"');
    await page.keyboard.press("Control+Enter");
    await screenShows(page, "     ♥!");
  });

  it("shows four-colour tiles after CALL &BD1C,1, and the two modes in the hardware panel", async () => {
    const page = await visitListing("cpc6128", [
      "10 MODE 2:SYMBOL 255,&F0,&F0,&0F,&0F,&FF,&FF,0,0",
      "20 PRINT STRING$(240,255):INPUT a$",
      "30 CALL &BD1C,1",
      "40 GOTO 40",
    ]);
    const tiles = () => coloursOnScreen(page, { x: 0.2, y: 0, width: 0.5, height: 0.3 });
    await statusShows(page, "Waiting");
    await eventually(tiles).toHaveLength(2);
    await page.keyboard.press("Enter");
    await eventually(tiles).toHaveLength(4);
    await openPanel(page, "Hardware");
    await eventually(() => page.getByRole("row", { name: /mode/i }).allTextContents()).toEqual(
      expect.arrayContaining([expect.stringMatching(/1$/), expect.stringMatching(/2$/)]),
    );
  });

  it("plays a ZX81 program with block graphics and INPUT", async () => {
    const page = await visitListing("zx81", ["10 INPUT N", "20 FOR I=1 TO N", '30 PRINT "▞█";', "40 NEXT I"]);
    await answer(page, "3\n");
    await screenShows(page, /^▞█▞█▞█$/m);
    const { name, bytes } = await downloadFrom(button(page, "Screenshot"));
    expect([name, bytes.toString("latin1", 1, 4)]).toEqual(["test.png", "PNG"]);
  });

  it("does not ask for keys on behalf of a run that Run has ended", async () => {
    const page = await visitListing("spectrum48", ["10 INPUT n", "20 PRINT n*2"]);
    await statusShows(page, "Waiting");
    const atOnce = await button(page, "Run").evaluate(async (run) => {
      run.click();
      await new Promise((resolve) => setTimeout(resolve));
      return document.querySelector(".status-line [role=status]").textContent;
    });
    expect(atOnce).toBe("Starting");
    await answer(page, "21\n");
    await screenShows(page, "42");
  });

  it("does not ask for keys on behalf of an ended run whose start a busy page hears late", async () => {
    const prepare = () => {
      const { set } = Object.getOwnPropertyDescriptor(MessagePort.prototype, "onmessage");
      Object.defineProperty(MessagePort.prototype, "onmessage", {
        set(hear) {
          set.call(this, (event) => (window.unheard ? window.unheard.push({ event, hear }) : hear(event)));
        },
      });
    };
    const page = await visitListing("spectrum48", ["10 INPUT n", "20 PRINT n*2"], { prepare });
    await statusShows(page, "Waiting");
    await button(page, "Run").evaluate((run) => {
      window.unheard = [];
      run.click();
    });
    await page.waitForFunction(() => {
      const news = window.unheard.map(({ event: { data } }) => data.status?.state ?? data.kind);
      return /started.*input/.test(news.join());
    });
    const atOnce = await button(page, "Run").evaluate(async (run) => {
      run.click();
      for (const { event, hear } of window.unheard) hear(event);
      window.unheard = [];
      await new Promise((resolve) => setTimeout(resolve));
      const shown = document.querySelector(".status-line [role=status]").textContent;
      for (const { event, hear } of window.unheard) hear(event);
      window.unheard = undefined;
      return shown;
    });
    expect(atOnce).toBe("Starting");
    await answer(page, "21\n");
    await screenShows(page, "42");
  });

  it("loads from tape at real speed, with stripes, to the same screen and report", async () => {
    const page = await visitListing("spectrum48", ['10 PRINT AT 21,0;"z"']);
    await statusShows(page, "0 OK, 10:1");
    await screenShows(page, "0 OK");
    const atOnce = await screenText(page);
    await openPanel(page, "Settings");
    await page.getByLabel("Load from tape at real speed").check();
    await statusShows(page, "Loading from tape");
    await eventually(() => coloursOnScreen(page, { x: 0, y: 0, width: 0.02, height: 1 })).toHaveLength(2);
    await button(page, "Turbo").click();
    await statusShows(page, "0 OK, 10:1");
    await eventually(() => screenText(page)).toBe(atOnce);
  });

  it("fills the display at the picture's true aspect", async () => {
    const page = await visitListing("spectrum48", ["10 PRINT 1"]);
    await statusShows(page, "Stopped");
    await button(page, "Full screen").click();
    const size = () => page.locator(".screen canvas").boundingBox();
    await eventually(async () => (await size()).height).toBe(await page.evaluate(() => screen.height));
    const { width, height } = await size();
    expect(width / height).toBeCloseTo(4 / 3, 1);
  });

  it("breaks into a program, and starts it again", async () => {
    const page = await visitListing("cpc464", ["10 GOTO 10"]);
    await statusShows(page, "Running");
    await button(page, "Break").click();
    await statusShows(page, "Break in 10");
    await button(page, "Reset").click();
    await statusShows(page, "Running");
  });

  it("can be worked by keyboard alone: Tab leaves both the screen and the editor", async () => {
    const page = await visitListing("zx81", ["10 PRINT 1"]);
    await statusShows(page, "Stopped");
    const stops = [];
    while (stops.at(-1) !== "Library" && stops.length < 40) {
      await page.keyboard.press("Tab");
      stops.push(
        await page.evaluate(() => {
          const focused = document.activeElement.shadowRoot?.activeElement ?? document.activeElement;
          return focused.ariaLabel ?? focused.textContent;
        }),
      );
    }
    expect(stops).toEqual(expect.arrayContaining(["Pause", "Keyboard", "Run", "Listing", "Library"]));
  });

  it.each(["light", "dark"])("has no serious accessibility fault in the %s theme", async (theme) => {
    const page = await visitListing("atari800", ['10 DIM A$(9):A$="HI":REM OK', "20 POKE 704,SIN(B):GOTO 20"]);
    if (theme === "dark") await button(page, /themes/).click();
    await page.getByText(/Problems \(/).waitFor();
    const findings = [];
    for (const panel of ["Keyboard", "Debugger", "Hardware", "Settings"]) {
      await openPanel(page, panel);
      findings.push(...(await seriousAxeFindings(page)));
    }
    for (const [route, sign] of [
      ["library", "Your library"],
      ["exhibit/sabotage", "How to play"],
      ["", "The exhibits"],
    ]) {
      await page.evaluate((route) => location.assign(`#/${route}`), route);
      await page.getByRole("heading", { name: sign }).waitFor();
      findings.push(...(await seriousAxeFindings(page)));
    }
    expect(findings).toEqual([]);
  });
});
