import fc from "fast-check";
import { expect, it } from "vitest";
import { button, describeInBrowser, drop, eventually, visit } from "../support/browser.ts";
import {
  allowDeafness,
  append,
  editorText,
  exportFrom,
  goToPage,
  libraryOf,
  secondTab,
  setDeaf,
  stored,
} from "../support/workbench.ts";

const SEED = Number(process.env.TYPEIN_SEED ?? 6);
const STEPS = Number(process.env.TYPEIN_STEPS ?? 36);

/** The store needs no machine, and booting one at every visit would take most of the time. */
const WITHOUT_WORKERS = "window.Worker = class extends EventTarget { postMessage() {} }";
const prepare = `(${allowDeafness})(); ${WITHOUT_WORKERS}`;

const nameField = (page) => page.getByLabel("Name", { exact: true });
const textsIn = async (page) => (await stored(page, "listings")).map(({ text }) => text).sort();

/** The model is the words that have been typed, and the exports that have been made. */
function actionsOn(model) {
  const isEditing = async (page) => (await nameField(page).count()) > 0;
  const pickInLibrary = async (page, pick, controls) => {
    await goToPage(page, "#/library");
    await page.getByRole("heading", { name: "Your library" }).waitFor();
    // In one step, since the list follows the other tab.
    return page.locator(controls).evaluateAll((all, pick) => all.length > 0 && !all[pick % all.length].click(), pick);
  };
  const open = async (page, pick) => {
    const isOpen = await pickInLibrary(page, pick, 'a[href^="#/listing/"]');
    if (isOpen) await nameField(page).waitFor();
    return isOpen;
  };
  const deletedText = async (page) => JSON.stringify(await stored(page, "deleted"));
  const lacking = (text) => model.words.filter((word) => !text.includes(word));
  const untilStored = (page) =>
    eventually(async () => lacking(`${await textsIn(page)}${await deletedText(page)}`)).toEqual([]);
  return {
    open,
    async edit(page, pick) {
      if (!(await isEditing(page)) && !(await open(page, pick))) return;
      const word = `W${model.words.length}X`;
      await append(page, `\n${20 + model.words.length} REM ${word}`);
      model.words.push(word);
    },
    async editAndReload(page, pick) {
      await this.edit(page, pick);
      await this.reload(page);
    },
    async rename(page, pick) {
      if ((await isEditing(page)) || (await open(page, pick))) await nameField(page).fill(`name ${pick}`);
    },
    async remove(page, pick) {
      await pickInLibrary(page, pick, 'button[aria-label^="Delete"]');
      await eventually(() => deletedText(page)).not.toBe("[]");
    },
    async export(page) {
      await untilStored(page);
      model.exports.push(await exportFrom(page));
      expect(lacking(model.exports.at(-1) + (await deletedText(page)))).toEqual([]);
    },
    async import(page, pick) {
      const file = `export${model.imports++}.json`;
      await drop(page, file, model.exports[pick % model.exports.length]);
      await page.getByText(`Imported from ${file}`).waitFor();
    },
    async reload(page) {
      await page.reload();
      await page.locator("main > *").first().waitFor();
    },
    freeze: (page) => setDeaf(page, true),
  };
}

describeInBrowser("two tabs", () => {
  it("follow each other, keep both sides of a conflict, and can undo a deletion", async () => {
    const first = await visit("#/library", { prepare });
    await drop(first, "library.json", libraryOf([{ id: "a", name: "one" }]));
    await first.getByRole("link", { name: "one" }).click();
    await nameField(first).waitFor();
    const second = await secondTab(first);
    await append(first, "20 REM A");
    await eventually(() => editorText(second)).toBe("10 REM\n20 REM A");

    await setDeaf(second, true);
    await append(first, "B");
    await eventually(() => textsIn(first)).toEqual(["10 REM\n20 REM AB"]);
    await nameField(second).fill("renamed");
    await eventually(() => nameField(first).inputValue()).toBe("renamed");
    await eventually(() => editorText(second)).toBe("10 REM\n20 REM AB");

    await append(first, "C");
    await eventually(() => textsIn(first)).toEqual(["10 REM\n20 REM ABC"]);
    await append(second, "D");
    await second.getByText("Its version is in the Library as renamed (other tab)").waitFor();
    expect(await textsIn(first)).toEqual(["10 REM\n20 REM ABC", "10 REM\n20 REM ABD"]);

    await eventually(() => editorText(first)).toMatch(/ABD$/);
    await append(first, "E");
    await eventually(() => textsIn(first)).toContain("10 REM\n20 REM ABDE");
    expect(await exportFrom(second)).toContain("ABDE");

    await button(second, "Delete renamed").click();
    await first.getByText("This listing was deleted").waitFor();
    expect(await textsIn(first)).toEqual(["10 REM\n20 REM ABC"]);
    await button(second, "Undo").click();
    await eventually(() => editorText(first)).toMatch(/ABDE$/);
  });

  it("undo only their own edits", async () => {
    const first = await visit("#/library", { prepare });
    await drop(first, "library.json", libraryOf([{ id: "a", name: "one" }]));
    await first.getByRole("link", { name: "one" }).click();
    await nameField(first).waitFor();
    const second = await secondTab(first);
    await append(first, "20 REM MINE\n");
    await eventually(() => editorText(second)).toContain("MINE");
    await append(second, "30 REM THEIRS");
    await eventually(() => editorText(first)).toContain("THEIRS");
    await button(first, "Undo the last edit").click();
    await eventually(() => textsIn(first)).toEqual(["10 REM\n30 REM THEIRS"]);
  });

  it("lose no typed text through random edits, renames, deletions, imports, exports and reloads", async () => {
    const model = {
      words: [],
      exports: [
        libraryOf([
          { id: "a", name: "one" },
          { id: "b", name: "two" },
        ]),
      ],
      imports: 0,
    };
    const actions = actionsOn(model);
    const first = await visit("#/library", { prepare });
    await actions.import(first, 0);
    const tabs = [first, await secondTab(first)];
    for (const tab of tabs) await goToPage(tab, "#/listing/a").then(() => nameField(tab).waitFor());

    const names = [...Object.keys(actions), "edit", "edit", "edit", "edit", "freeze"];
    const step = fc.record({ name: fc.constantFrom(...names), tab: fc.nat(1), pick: fc.nat(99) });
    const steps = fc.sample(fc.noBias(step), { seed: SEED, numRuns: STEPS });
    expect(new Set(steps.map(({ name }) => name))).toEqual(new Set(names));
    for (const { name, tab, pick } of steps) await actions[name](tabs[tab], pick);

    await actions.export(first);
    const restores = first.locator('button[aria-label^="Restore"]');
    while ((await restores.count()) > 0) await restores.first().dispatchEvent("click");
    const whole = await exportFrom(first);
    expect(model.words.length).toBeGreaterThan(5);
    expect(model.words.filter((word) => !whole.includes(word))).toEqual([]);
  }, 600_000);
});
