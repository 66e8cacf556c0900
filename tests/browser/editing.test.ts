import { expect, it } from "vitest";
import { button, describeInBrowser, drop, eventually, screenShows, visit, visitListing } from "../support/browser.ts";
import { describeWithShared, sharedText } from "../support/requirements.ts";
import { append, editorText } from "../support/workbench.ts";

const problems = (page) => page.getByRole("region", { name: "Problems" }).textContent();

describeInBrowser("the editor", () => {
  it("shows what an article's listing left out, and then takes every row for a line or an error", async () => {
    const page = await visit("#/library");
    const article = [
      "Here is a £5 sum for your ZX Spectrum.",
      "",
      "10 BORDER 1",
      "20 PRINT 6*7",
      "",
      "Try it and see.",
    ];
    await drop(page, "article.txt", Buffer.from(article.join("\n"), "latin1"));
    await page.getByText("Left out of the listing: 2 rows").click();
    expect(await page.getByLabel("Rows left out").textContent()).toContain("Row 6, proseTry it and see.");
    await button(page, "Choose another encoding").waitFor();
    expect(await page.locator(".origin").textContent()).not.toContain("--");

    await append(page, "PRINT 5\n50 pint the answer");
    await eventually(() => problems(page)).toMatch(/Problems \(2\)/);
    await page.keyboard.press("Control+Enter");
    await page.getByText("This listing has 2 errors").waitFor();
  });

  describeWithShared("with a magazine's checksums", () => {
    it("names the lines that do not give theirs", async () => {
      const page = await visit("#/library");
      await drop(page, "typo.txt", sharedText("cases", "text", "typo2-damaged.txt"));
      await eventually(() => problems(page)).toMatch(/Line 20: .*Line 40: /);
    });
  });

  it("undoes accepted repairs on Ctrl+Z, while the machine has the keys", async () => {
    const damaged = ["10 GRAPHICS 0", "20 F0R I=1 TO 1O", '30 PRINT "N";I', "40 NEXT I"];
    const page = await visitListing("atari800", damaged);
    await button(page.getByRole("alert"), "Accept all and run").click();
    await screenShows(page, "N10");
    await page.keyboard.press("Control+z");
    await eventually(() => editorText(page)).toContain(damaged[1]);
  });

  it("inserts a control code in the listing's notation, and draws characters from the ROM", async () => {
    const page = await visitListing("spectrum48", ["# notation: zmakebas", "10 REM \\a"]);
    await append(page, '20 PRINT CODE "');
    await button(page, "Characters").click();
    expect(await button(page, "©").locator("path").getAttribute("d")).toMatch(/^M2 0h1v1h-1zM3 0/);
    await button(page, "{INK 2}").click();
    await page.keyboard.insertText('"');
    expect(await editorText(page)).toContain('"\\{16}\\{2}"');
    await page.keyboard.press("Control+Enter");
    await screenShows(page, /^16/);
  });

  it("offers a CPC no character that would end its line, and draws those that Unicode lacks", async () => {
    const page = await visitListing("cpc6128", ["10 REM"]);
    await append(page, '\n20 PRINT ASC("');
    await button(page, "Characters").click();
    await button(page, "{BEL}").waitFor();
    expect(await button(page, "{NUL}").count()).toBe(0);
    const unnamed = page.getByRole("dialog").getByRole("button", { name: /^\{&/ });
    expect(await unnamed.locator("svg").count()).toBe(await unnamed.count());
    const code = Number.parseInt((await unnamed.last().getAttribute("aria-label")).slice(2), 16);
    await unnamed.last().click();
    await page.keyboard.insertText('")');
    await page.keyboard.press("Control+Enter");
    await screenShows(page, ` ${code}`);
  });
});
