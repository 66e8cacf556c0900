import type { Page } from "playwright-core";
import { button, downloadFrom } from "./browser.ts";

export const editor = (page: Page) => page.getByRole("textbox", { name: "Listing" });
export const editorText = async (page: Page) => (await editor(page).locator(".cm-line").allTextContents()).join("\n");
export const goToPage = (page: Page, hash: string) => page.evaluate((hash) => location.assign(hash), hash);

export async function append(page: Page, text: string) {
  await editor(page).press("Control+End");
  await page.keyboard.insertText(text);
}

export async function secondTab(page: Page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  return tab;
}

/** For `prepare`: while `window.isDeaf`, the tab hears nothing of the others, as when a browser has frozen it. */
export function allowDeafness() {
  const { set } = Object.getOwnPropertyDescriptor(BroadcastChannel.prototype, "onmessage");
  Object.defineProperty(BroadcastChannel.prototype, "onmessage", {
    set(listener) {
      set.call(this, (event) => window.isDeaf || listener(event));
    },
  });
}

export const setDeaf = (page: Page, isDeaf: boolean) =>
  page.evaluate((isDeaf) => void Object.assign(window, { isDeaf }), isDeaf);

/** What one of the database's stores holds, read with none of the app's code. */
export function stored(page: Page, store: string) {
  const read = (store) =>
    new Promise((resolve) => {
      indexedDB.open("typein").onsuccess = ({ target: { result: database } }) => {
        database.transaction(store).objectStore(store).getAll().onsuccess = ({ target }) => resolve(target.result);
        database.close();
      };
    });
  return page.evaluate(read, store);
}

export async function exportFrom(page: Page) {
  await goToPage(page, "#/library");
  return `${(await downloadFrom(button(page, "Export"))).bytes}`;
}

export function libraryOf(listings: object[]) {
  const whole = listings.map((it) => ({ machine: "zx81", text: "10 REM\n", isEdited: true, changedAt: 1, ...it }));
  return JSON.stringify({ format: "typein-library", version: 1, listings: whole, articles: [], roms: [] });
}
