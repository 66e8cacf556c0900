import { expect, it } from "vitest";
import { button, describeInBrowser, drop, eventually, screenShows, visit } from "../support/browser.ts";
import { describeWithShared, sharedText } from "../support/requirements.ts";
import { exportFrom, goToPage, libraryOf, stored } from "../support/workbench.ts";

const importInto = async (page, file, text) => {
  await drop(page, file, text);
  await page.getByText(`Imported from ${file}`).waitFor();
};

describeInBrowser("what the library keeps", () => {
  it("is each version once, a file once, and a listing with no name", async () => {
    const prepare = "if (navigator.storage) navigator.storage.persist = async () => false";
    const page = await visit("#/library", { prepare });
    const original = { file: "disk.txt", bytes: Buffer.from("10 REM A DISK").toString("base64url") };
    const blank = { id: "b", name: " ", text: "10 PRINT 6*7\n", original };
    await importInto(page, "1.json", libraryOf([{ id: "a", name: "one", original }, blank]));
    const versions = [{ name: "uno" }, { name: "one", machine: "spectrum48" }, { name: "one", text: "20 REM\n" }];
    const others = libraryOf(versions.map((version) => ({ id: "a", original, ...version })));
    await importInto(page, "2.json", others);
    await importInto(page, "3.json", others);
    const exported = await exportFrom(page);
    await importInto(page, "4.json", exported);
    expect(await stored(page, "listings")).toHaveLength(5);
    expect(await stored(page, "files")).toHaveLength(1);
    expect(exported.split(original.bytes)).toHaveLength(2);
    await page.getByText("refused to keep the library for good").waitFor();

    await page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text, " ".repeat(33 << 20)], "large.json"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, exported);
    await page.getByText("Imported from large.json").waitFor();
    await page.getByRole("link", { name: "Untitled" }).click();
    await screenShows(page, "42");
  });

  describeWithShared("of an article", () => {
    it("is the better copy", async () => {
      const article = sharedText("articles", "tenliner-othello.txt");
      const page = await visit("#/library");
      const copies = async () => (await stored(page, "articles")).map(({ file }) => file);
      await drop(page, "whole.txt", article);
      await eventually(copies).toEqual(["whole.txt"]);
      await goToPage(page, "#/library");
      await drop(page, "cut.txt", article.replace(/6fi=1 .*?(?=7BEEP)/, ""));
      await page.getByText("cut.txt is a less complete copy").waitFor();
      expect(await copies()).toEqual(["whole.txt"]);
      await button(page, "Use it anyway").click();
      await eventually(copies).toEqual(["cut.txt"]);
    });
  });
});
