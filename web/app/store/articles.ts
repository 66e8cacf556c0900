import { dequal } from "dequal";
import { needsArticle } from "../../../src/intake/exhibit/original.ts";
import { atDesk } from "../desk.ts";
import { articleOf, exhibits, originalOf } from "../exhibits.ts";
import { tell, warn } from "../notices.tsx";
import { restore, setAside } from "./deleting.ts";
import { articles } from "./library.ts";
import type { StoredArticle } from "./records.ts";

/** Whether `offered` has less of its listings than the copy at hand, or more errors. */
async function isWorse(offered: StoredArticle): Promise<boolean> {
  const exhibit = exhibits.value.find(({ name }) => name === offered.exhibit);
  const present = (exhibit && articleOf(exhibit)) ?? articles.find(offered.exhibit);
  if (!present) return false;
  const inputs =
    exhibit && needsArticle(exhibit) ? [offered, present].flatMap((it) => originalOf(exhibit, it) ?? []) : [];
  if (inputs.length === 0) return offered.bytes.length < present.bytes.length;
  const [theirs, ours] = await Promise.all(
    inputs.map((input) =>
      atDesk((desk) => desk.inspect(input)).then(
        ({ catalogue, printed, diagnostics }) => ({
          listings: catalogue.length,
          length: printed.join("").replace(/\s/g, "").length,
          errors: diagnostics.filter(({ severity }) => severity === "error").length,
        }),
        () => ({ listings: 0, length: 0, errors: Number.POSITIVE_INFINITY }),
      ),
    ),
  );
  return theirs.listings < ours.listings || theirs.length < ours.length || theirs.errors > ours.errors;
}

/** An exhibit has one copy of its article. A worse one is set aside, and so is one that is replaced. */
export async function keepArticle(article: StoredArticle): Promise<void> {
  const present = articles.find(article.exhibit);
  if (dequal(present?.bytes, article.bytes)) return;
  if (await isWorse(article)) {
    const entry = setAside(articles, article);
    warn(`${article.file} is a less complete copy of the article than the one you have, which stays in use.`, {
      label: "Use it anyway",
      act: () => restore(entry),
    });
    return;
  }
  const replaced = present && setAside(articles, present);
  await articles.put(article);
  if (replaced)
    tell(`${article.file} takes the place of ${replaced.title}.`, { label: "Undo", act: () => restore(replaced) });
}
