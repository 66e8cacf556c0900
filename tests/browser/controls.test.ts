import { expect, it } from "vitest";
import { shareFragment } from "../../web/app/store/share-link.ts";
import {
  answer,
  button,
  describeInBrowser,
  listenToSound,
  openPanel,
  PHONE,
  screenShows,
  soundIsHeard,
  statusShows,
  visit,
  visitListing,
} from "../support/browser.ts";

/** Playwright's keyboard has only the US layout. */
async function pressForeignKey(page, event) {
  for (const type of ["keydown", "keyup"]) await page.getByRole("application").dispatchEvent(type, event);
}

/** Keeps a finger on a point of the control, given in fractions of its size, until `during` ends. */
async function touching(control, [x, y], during) {
  await control.scrollIntoViewIfNeeded();
  const box = await control.boundingBox();
  const session = await control.page().context().newCDPSession(control.page());
  const touchPoints = [{ x: box.x + x * box.width, y: box.y + y * box.height }];
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await during();
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

describeInBrowser("the controls", () => {
  it("type by character on a German layout, control characters too, or by position if asked", async () => {
    const page = await visitListing("cpc6128", ['10 LINE INPUT a$:PRINT "<";a$;">";ASC(a$):GOTO 10']);
    await statusShows(page, "Waiting");
    await pressForeignKey(page, { code: "KeyY", key: "z" });
    await pressForeignKey(page, { code: "KeyQ", key: "@", ctrlKey: true, altKey: true });
    await page.keyboard.press("Enter");
    await screenShows(page, "<z@>");
    await statusShows(page, "Waiting");
    await page.keyboard.press("Control+x");
    await page.keyboard.press("Enter");
    await screenShows(page, / 24$/m);
    await openPanel(page, "Settings");
    await page.getByLabel("Keys by position").check();
    await pressForeignKey(page, { code: "KeyY", key: "z" });
    await screenShows(page, "? y");
  });

  it("take a Spectrum's keywords letter by letter, and its comma from the comma key", async () => {
    const page = await visitListing("spectrum48", ["10 INPUT LINE a$: PRINT a$"]);
    await answer(page, "1,2\n");
    await screenShows(page, /^1,2$/m);
    await statusShows(page, "Stopped");
    await button(page, "Turbo").click();
    await page.keyboard.type("for i=1 to 3: PRINT i*111;: next i\n");
    await screenShows(page, "111222333");
  });

  it("take a ZX81's keywords from the picture of its keyboard, and drop no repeated key", async () => {
    const page = await visitListing("zx81", ["10 REM"]);
    await statusShows(page, "Stopped");
    for (const key of ["P", "1", "1", "0", "0", "ENTER"]) await page.locator(`[data-key="${key}"]`).click();
    await screenShows(page, /^1100$/m);
  });

  it("leave an Atari its cursor keys at READY, and its small letters as capitals", async () => {
    const page = await visitListing("atari800", ["10 ? 11:? 22"]);
    await statusShows(page, "Stopped");
    await page.keyboard.type("ab");
    await screenShows(page, "AB");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.type("x");
    await screenShows(page, "ReXdy");
  });

  it.each([
    ["atari800", "ArrowUp", "STICK(0)=14", "STRIG(1)=0", "KeyF"],
    ["cpc6128", "ArrowUp", "JOY(0)=1", "JOY(1)=4", "KeyA"],
  ])("work both joysticks of %s, and type nothing meanwhile", async (machine, first, one, two, second) => {
    const page = await visitListing(machine, [
      machine === "atari800" ? "10 DIM A$(20)" : "10 REM",
      `20 N=N+1:IF N=9 THEN PRINT "GO"`,
      `30 IF NOT (${one}) THEN 20`,
      '40 PRINT "ONE"',
      `50 IF NOT (${two}) THEN 50`,
      // A CPC's joystick puts characters in the key buffer by itself.
      ...(machine === "atari800" ? [] : ["55 IF JOY(1) THEN 55 ELSE CLEAR INPUT"]),
      '60 PRINT "TWO":INPUT A$:PRINT "<";A$;">"',
    ]);
    const hold = async (key, sign) => {
      await page.keyboard.down(key);
      await sign();
      await page.keyboard.up(key);
    };
    await screenShows(page, "GO");
    await hold(first, () => screenShows(page, "ONE"));
    await page.keyboard.press(second);
    await screenShows(page, "TWO");
    await answer(page, "5\n");
    await screenShows(page, "<5>");
  });

  it("work by touch on a phone, where keys can be held", async () => {
    const page = await visitListing(
      "spectrum48",
      ["10 INPUT a: PRINT a*2", '20 PRINT AT 2,0;"<";INKEY$;IN 31;">  ": GO TO 20'],
      PHONE,
    );
    await statusShows(page, "Waiting");
    for (const key of ["2", "1", "ENTER"]) await page.locator(`[data-key="${key}"]`).tap();
    await screenShows(page, /42\s+<0>/);
    await touching(page.locator('[data-key="Q"]'), [0.5, 0.5], () => screenShows(page, "<q0>"));
    await screenShows(page, "<0>");
    await touching(button(page, "Joystick directions"), [0.5, 0.1], () => screenShows(page, "<8>"));
    await touching(button(page, "Fire"), [0.5, 0.5], () => screenShows(page, "<16>"));
    await screenShows(page, "<0>");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });

  it("show a sign until one tap has allowed sound", async () => {
    const link = shareFragment({ name: "beep", machine: "spectrum48", text: "10 BEEP 1,0: GO TO 10" });
    // Playwright's own calls count as gestures, so the page is told that there has been none.
    const prepare = `(${listenToSound})(); Object.defineProperty(navigator, "userActivation", { value: {} })`;
    const page = await visit(link, { ...PHONE, prepare });
    const sign = page.getByText("Tap or press a key for sound");
    await sign.tap();
    await sign.waitFor({ state: "hidden" });
    await soundIsHeard(page);
  });
});
