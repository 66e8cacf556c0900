import { describe, expect, it } from "vitest";
import { describeInBrowser, drop, screenShows, visit } from "../support/browser.ts";
import { RELEASES } from "./releases.ts";

/** Lays a dumped database out again, with none of the app's code. */
function restoreStore(dump) {
  if (location.protocol === "about:" || sessionStorage.restored) return;
  sessionStorage.restored = true;
  const revive = (_, value) => (value?.Uint8Array ? Uint8Array.from(value.Uint8Array) : value);
  const { name, version, stores } = JSON.parse(dump, revive);
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const { name, keyPath, records } of stores) {
      const store = request.result.createObjectStore(name, { keyPath });
      for (const record of records) store.put(record);
    }
  };
  request.onsuccess = () => request.result.close();
}

const SCREENS = { shared: "♥ SHARED", edited: "Number", two: "FIRST", SECOND: "SECOND" };

async function expectWholeLibrary(page, { listings, articles }) {
  for (const { file } of articles) await page.getByText(file).waitFor();
  for (const { id, name, text } of listings) {
    await page.evaluate((hash) => location.assign(hash), `#/listing/${id}`);
    await screenShows(page, SCREENS[name]);
    const shown = await page.getByRole("textbox", { name: "Listing" }).locator(".cm-line").allTextContents();
    expect(shown.join("\n")).toBe(text);
  }
}

describeInBrowser("what the app stored", () => {
  describe.each(RELEASES)("at $name", (release) => {
    const library = release.json("browser/export.json");

    it("opens from a share link", async () => {
      const page = await visit(`${release.bytes("browser/share-link.txt")}`.trim());
      await screenShows(page, SCREENS.shared);
      expect(await page.getByLabel("Model").inputValue()).toBe("atari800xl");
    });

    it("opens whole from the browser's store", async () => {
      const prepare = `(${restoreStore})(${JSON.stringify(`${release.bytes("browser/store.json")}`)})`;
      await expectWholeLibrary(await visit("#/library", { prepare }), library);
    });

    it("opens whole from an export", async () => {
      const page = await visit("#/library");
      await drop(page, "typein-library.json", release.bytes("browser/export.json"));
      await expectWholeLibrary(page, library);
    });
  });
});
