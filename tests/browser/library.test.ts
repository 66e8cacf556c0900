import { expect, it } from "vitest";
import {
  button,
  describeInBrowser,
  downloadFrom,
  drop,
  eventually,
  screenShows,
  visit,
  visitListing,
} from "../support/browser.ts";

async function append(page, text) {
  await page.getByRole("textbox", { name: "Listing" }).press("Control+End");
  await page.keyboard.insertText(text);
}

/** Lays out a library as the first release did, with none of the app's code. */
function storeVersion1(version = 1) {
  if (location.protocol === "about:") return;
  const request = indexedDB.open("typein", version);
  request.onupgradeneeded = () => {
    const store = (name, keyPath) => request.result.createObjectStore(name, { keyPath });
    store("listings", "id").put({
      id: "old",
      name: "Old sum",
      machine: "zx81",
      text: "10 PRINT 6*7\n",
      isEdited: true,
      changedAt: 0,
    });
    store("articles", "exhibit").put({ exhibit: "towers", file: "towers.txt", bytes: Uint8Array.of(65) });
    store("roms", "name");
    store("site-roms", "name");
  };
  request.onsuccess = () => request.result.close();
}

describeInBrowser("the library", () => {
  it("keeps an edit over a reload, and moves to another profile by export and import", async () => {
    const page = await visitListing("zx81", ["10 PRINT 6*7"]);
    await append(page, "20 PRINT 7*8");
    await page.keyboard.press("Control+Enter");
    await screenShows(page, "56");
    await page.reload();
    await screenShows(page, /42\s+56/);
    await page.getByRole("link", { name: "Library" }).click();
    const { name, bytes } = await downloadFrom(button(page, "Export"));

    const other = await visit("#/library");
    await drop(other, name, bytes);
    await other.getByRole("link", { name: "test" }).click();
    await screenShows(other, /42\s+56/);
  });

  it("leaves the front page's box as it was, after a visit", async () => {
    const page = await visit("#/");
    const box = page.getByLabel("Paste a listing or an article");
    await box.fill("10 REM HALF DONE");
    await page.getByRole("link", { name: "Library" }).click();
    await button(page, "Export").waitFor();
    await page.goBack();
    expect(await box.inputValue()).toBe("10 REM HALF DONE");
  });

  it("gives a share link that runs in a fresh profile", async () => {
    const page = await visitListing("atari800xl", ['10 PRINT "♥ SHARED"']);
    await button(page, "Share").click();
    const other = await visit(await page.getByLabel("Share link").inputValue());
    await screenShows(other, "♥ SHARED");
    expect(await other.getByLabel("Model").inputValue()).toBe("atari800xl");
  });

  it("opens as version 1 stored it", async () => {
    const page = await visit("#/library", { prepare: storeVersion1 });
    await page.getByText("towers.txt").waitFor();
    await page.getByRole("link", { name: "Old sum" }).click();
    await screenShows(page, "42");
  });

  it.each([
    ["is from a later release", `(${storeVersion1})(99)`, "written by a later typein"],
    [
      "is full",
      'IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); }',
      "storage is full",
    ],
    ["is refused", 'indexedDB.open = () => { throw new DOMException("no", "SecurityError"); }', "refuses storage"],
  ])("says so when its store %s, and the program still runs", async (_, prepare, message) => {
    const page = await visitListing("zx81", ["10 PRINT 6*7"], { prepare });
    await eventually(() => page.getByRole("alert").textContent()).toContain(message);
    await screenShows(page, "42");
  });
});
