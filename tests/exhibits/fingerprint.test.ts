import { expect, it } from "vitest";
import { fingerprintsOf, isFingerprint, recogniseArticle } from "../../src/exhibits/fingerprint.ts";
import { documentText } from "../../src/intake/document/article-text.ts";
import { describeWithShared, sharedFiles, sharedText } from "../support/requirements.ts";

it("fingerprints a short text, and never matches an exhibit that has none", () => {
  const known = { fingerprints: fingerprintsOf("A short note.") };
  expect(known.fingerprints.every(isFingerprint)).toBe(true);
  expect(recogniseArticle("Before. A  SHORT note! After.", [{ fingerprints: [] }, known])).toBe(known);
  expect(recogniseArticle("A short vote.", [known])).toBeUndefined();
});

describeWithShared("an article's fingerprint", () => {
  const articles = sharedFiles("articles").map((name) => {
    const text = sharedText("articles", name);
    return { name, text, fingerprints: fingerprintsOf(text) };
  });

  it.each(articles)("knows $name in a page, retypeset and with a caption added", async (article) => {
    const middle = article.text.indexOf(" ", article.text.length / 2);
    const body = `${article.text.slice(0, middle)} Figure 9 ${article.text.slice(middle)}`
      .replaceAll("&", "&amp;")
      .replaceAll("<", "&lt;")
      .replaceAll('"', "&ldquo;")
      .replaceAll("-", "&mdash;")
      .replace(/\s+/g, " ");
    const page = Buffer.from(`\ufeff<html><nav>Home | Issues</nav><p>${body}</p><footer>Contact</footer>`, "utf16le");
    expect(recogniseArticle(await documentText(page, "page.html"), articles)).toBe(article);
  });

  it.each(articles)("does not take half of $name for the article", ({ text }) => {
    expect(recogniseArticle(text.slice(text.length / 2), articles)).toBeUndefined();
  });
});
