import { gzipSync, zipSync } from "fflate";
import { it } from "vitest";
import { describeInBrowser, visit } from "../support/browser.ts";

const LINE = '10 BEEP 1,1: PRINT "£5"';
const DOCX = `<w:document xmlns:w="w"><w:p><w:r><w:t>${LINE}</w:t></w:r></w:p></w:document>`;

describeInBrowser("a document that needs a library", () => {
  it.each([
    ["a.docx", zipSync({ "word/document.xml": Buffer.from(DOCX) })],
    ["a.txt.gz", gzipSync(Buffer.from(LINE, "latin1"))],
  ])("opens in the page: %s", async (name, bytes) => {
    const page = await visit("");
    await page
      .locator("input[type=file]")
      .first()
      .setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) });
    await page.locator(".cm-content", { hasText: LINE }).waitFor();
  });
});
