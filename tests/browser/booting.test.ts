import { expect, it } from "vitest";
import { ECHO, executable } from "../machines/atari/boot-images.ts";
import { landerDisk } from "../machines/atari/lander.ts";
import {
  answer,
  button,
  coloursOnScreen,
  describeInBrowser,
  drop,
  eventually,
  PHONE,
  screenShows,
  visit,
} from "../support/browser.ts";
import { describeWithShared } from "../support/requirements.ts";
import { editor, editorText } from "../support/workbench.ts";

describeInBrowser("a dropped Atari image", () => {
  it("boots with BASIC off if it is machine code, and says so", async () => {
    const page = await visit("#/library", PHONE);
    await drop(page, "echo.xex", executable([0x3000, ECHO]));
    await page.getByText("with Atari BASIC off").waitFor();
    await page.getByText("so it has no listing").waitFor();
    await answer(page, "hello");
    await screenShows(page, "HELLO");
    const clipped = (caps) =>
      caps.filter((it) => it.offsetWidth > it.parentElement.clientWidth).map((it) => it.outerHTML);
    expect(await page.locator(".keyboard button > *").evaluateAll(clipped)).toEqual([]);

    await button(page, "Download").click();
    await page.locator("dialog .choices b").first().waitFor();
    expect(await page.locator("dialog .choices b").allTextContents()).toEqual([".cas", ".atr", ".wav", ".txt"]);
  });

  describeWithShared("with Turbo-BASIC XL", () => {
    it("boots, answers the joystick, shows its listing and runs an edit", async () => {
      const page = await visit("#/library");
      await drop(page, "lander.atr", landerDisk());
      await screenShows(page, "F150");
      // Sky, stars, rock and the bar of text.
      await eventually(async () => (await coloursOnScreen(page)).length).toBeGreaterThan(4);
      await page.keyboard.down("Space");
      await screenShows(page, /F(1[0-4]\d|\d\d)\b/);
      await page.keyboard.up("Space");
      expect(await editorText(page)).toContain("M=DPEEK(88):MOVE M,P+512,384");

      await editor(page).press("Control+End");
      await page.keyboard.insertText("0 PRINT HEX$(48879):END");
      await page.keyboard.press("Control+Enter");
      await screenShows(page, "BEEF");
    });
  });
});
