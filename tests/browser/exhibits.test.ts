import { expect, it } from "vitest";
import {
  answer,
  button,
  describeInBrowser,
  drop,
  eventually,
  listenToSound,
  openPanel,
  screenShows,
  soundIsHeard,
  statusShows,
  visit,
} from "../support/browser.ts";
import { describeWithShared, sharedBytes } from "../support/requirements.ts";

async function variable(page, name) {
  const row = page
    .getByRole("table", { name: "Variables" })
    .getByRole("row")
    .filter({ has: page.getByRole("rowheader", { name, exact: true }) });
  return Number((await row.getByRole("cell").allTextContents())[0]);
}

async function converse(page, ...exchanges) {
  for (const [question, reply] of exchanges) {
    await screenShows(page, question);
    await answer(page, `${reply}\n`);
  }
}

async function showVariables(page) {
  await openPanel(page, "Debugger");
  await page.getByRole("application").focus();
}

async function tapUntil(page, key, isDone) {
  await eventually(async () => {
    if (await isDone()) return true;
    await page.keyboard.press(key);
    return false;
  }).toBe(true);
}

describeInBrowser("the exhibits", () => {
  it("are pictured on the front page by the emulator, and open from there", async () => {
    const page = await visit("");
    await eventually(() => page.locator(".card canvas").count()).toBe(5);
    await page.getByRole("link", { name: /Towers/ }).click();
    await converse(page, ["FROM PEG?", "2"], ["TO PEG?", "1"]);
    await screenShows(page, "MOVE 2");
  });

  it("Fallout slides a bar", async () => {
    const page = await visit("#/exhibit/fallout");
    await button(page, "Turbo").click();
    await answer(page, "3r2\n");
    await screenShows(page, /Turns 2/);
  });

  it("Othello turns a disk", async () => {
    const page = await visit("#/exhibit/tenliner-othello");
    await button(page, "Turbo").click();
    await converse(page, ["Players", "2"], ["Row?", "4"], ["Column?", "3"]);
    await screenShows(page, "Blue plays 4,3 and takes 1");
  });

  it("Lines of Action picks a man", async () => {
    const page = await visit("#/exhibit/lines-of-action");
    await button(page, "Turbo").click();
    await screenShows(page, "FIRE or Y");
    await page.keyboard.press("y");
    await screenShows(page, "WHITE to move");
    await showVariables(page);
    await tapUntil(page, "ArrowUp", async () => (await variable(page, "HERE")) === 14);
    await page.keyboard.press("Space");
    await screenShows(page, "D1 to");
  });

  it("Sabotage lays a charge", async () => {
    const page = await visit("#/exhibit/sabotage");
    await button(page, "Turbo").click();
    await screenShows(page, "SPACE lays a charge");
    await button(page, "Turbo").click();
    await showVariables(page);
    await eventually(() => variable(page, "o")).toBe(10);
    await tapUntil(page, "Space", async () => (await variable(page, "q")) > 0);
    expect([await variable(page, "q"), await variable(page, "r")]).toEqual([
      await variable(page, "s"),
      await variable(page, "t"),
    ]);
  });

  it("replay a claim to its verdict", async () => {
    const page = await visit("#/exhibit/towers");
    const claim = page.locator(".claims li").filter({ hasText: "Replay" }).first();
    const recorded = await claim.locator(".badge").textContent();
    await claim.getByRole("button").click();
    await claim.getByText("just now").waitFor();
    expect(await claim.locator(".badge").textContent()).toBe(recorded);
  });

  describeWithShared("from their articles", () => {
    const openArticle = async (name, options?) => {
      const page = await visit("#/library", options);
      await drop(page, "scan.txt", sharedBytes("articles", `${name}.txt`));
      await page.waitForURL(`**/exhibit/${name}`);
      await button(page, "Turbo").click();
      return page;
    };

    it("Othello plays a move", async () => {
      const page = await openArticle("tenliner-othello");
      await page.getByText("1 erratum applied").waitFor();
      await converse(page, [/players/i, "1"], ["Row (", "4"], ["Col", "3"]);
      await screenShows(page, /BLUE 3x3 RED/);
    });

    it("Lines of Action plays with both joysticks and sound, and shows its errata in the printed lines", async () => {
      const page = await openArticle("lines-of-action", { prepare: listenToSound });
      await converse(
        page,
        ["INSTRUCTIONS", "n"],
        ["JOYSTICKS", "2"],
        ["WHITE PLAYER", "ann"],
        ["BLACK PLAYER", "bob"],
        ["ADVANCED", "n"],
      );
      await screenShows(page, "TURN FOR ANN");
      await button(page, "Turbo").click();
      await openPanel(page, "Debugger");
      // The program acts on a joystick for as long as it is held. So each key is let go at a breakpoint on the line that
      // acts on it, and a delay follows each of these lines, in which the OS sees the release.
      const [STEPPED, PICKED, PLACED] = [90, 500, 115];
      const hold = async (key, line) => {
        await page.getByLabel("Breakpoint at line").fill(`${line}`);
        await button(page, "Add").click();
        await page.getByRole("application").focus();
        await page.keyboard.down(key);
        await statusShows(page, `Paused at line ${line}`);
        await page.keyboard.up(key);
        await button(page, `Remove the breakpoint at ${line}`).click();
        await button(page, "Continue").click();
        await statusShows(page, "Running");
      };
      // The marker starts on B1, whose man has six squares to go along the row, to H1.
      await page.evaluate(() => Object.assign(window, { loudest: 0 }));
      await hold("Space", PICKED);
      await soundIsHeard(page);
      for (let square = 0; square < 6; square++) await hold("ArrowRight", STEPPED);
      await hold("Space", PLACED);
      await screenShows(page, "TURN FOR BOB");
      await hold("KeyS", STEPPED);
      await eventually(() => variable(page, "DPY")).toBe(20);
      await hold("KeyF", PICKED);
      await eventually(() => variable(page, "FLG")).toBe(1);
      await page.getByText(/^Errata/).click();
      expect(await page.locator(".errata code").allTextContents()).toContain("7 GOSUSGOSUB 4000:GOSUB 6000");
    });

    it("one that prints no listing leads to its reconstruction", async () => {
      const page = await visit("#/library");
      await drop(page, "scan.txt", sharedBytes("articles", "towers.txt"));
      await page.getByText("prints no listing, so here is a reconstruction").waitFor();
      await screenShows(page, "FROM PEG?");
    });
  });
});
