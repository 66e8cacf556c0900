import type { Article, Exhibit } from "../../../src/exhibits/exhibit.ts";
import { needsArticle } from "../../../src/intake/exhibit/original.ts";
import { checkSize, sizeLimitOf } from "../../../src/intake/limits.ts";
import { atDesk } from "../desk.ts";
import { articleOf } from "../exhibits.ts";
import { tell } from "../notices.tsx";
import { askUser } from "../question.tsx";
import { keepArticle } from "../store/articles.ts";
import { setAside } from "../store/deleting.ts";
import { articles } from "../store/library.ts";
import { atStudio, changeExhibit } from "./exhibit-work.ts";

const HEAD_SIZE = 64;

function mayPassOn(printedIn: Article, other: Article): Promise<boolean | undefined> {
  return askUser<boolean>(`Is ${other.file} the article?`, (answer) => (
    <>
      <p>
        The listing is in {printedIn.file}. All of that file would then go in the exhibit's folder as its program, and
        be downloaded with it.
      </p>
      <button type="button" class="primary" onClick={() => answer(true)}>
        Use it as the article
      </button>
    </>
  ));
}

async function addArticle(exhibit: Exhibit, article: Article): Promise<void> {
  const { name, program, overlays } = exhibit;
  const isKnown = await atDesk((desk) => desk.isArticleOf(exhibit, article));
  if (isKnown) return keepArticle({ exhibit: name, ...article });
  const fingerprints = await atStudio((studio) => studio.fingerprintsOfArticle(article));
  const printedIn = needsArticle(exhibit) && program === undefined && !overlays ? articleOf(exhibit) : undefined;
  if (needsArticle(exhibit) && !printedIn)
    throw new Error(`${article.file} is not the article in which this program is printed.`);
  if (printedIn && !(await mayPassOn(printedIn, article))) return;
  await changeExhibit(name, async (studio, folder) =>
    studio.described(printedIn ? await studio.withProgram(folder, printedIn) : folder, { fingerprints }),
  );
  const present = articles.find(name);
  const replaced = present && setAside(articles, present);
  await articles.put({ exhibit: name, ...article });
  if (replaced) tell(`${article.file} takes the place of ${replaced.title}, which the Library can restore.`);
}

export async function addFile(exhibit: Exhibit, [file, ...others]: readonly File[]): Promise<void> {
  if (!file) return;
  if (others.length > 0)
    throw new Error("An exhibit has one article: choose one file, such as a PDF of all its pages.");
  const head = new Uint8Array(await file.slice(0, HEAD_SIZE).arrayBuffer());
  checkSize(`${file.name}: the file is`, file.size, sizeLimitOf(head));
  await addArticle(exhibit, { file: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
}

export async function addText(exhibit: Exhibit): Promise<void> {
  const text = await askUser<string>("Paste the article", (answer) => (
    <form
      class="making-form"
      onSubmit={(event) => {
        event.preventDefault();
        answer(`${new FormData(event.currentTarget).get("text")}`);
      }}
    >
      <textarea name="text" aria-label="The article's text" rows={10} required />
      <button type="submit" class="primary">
        Use this text
      </button>
    </form>
  ));
  if (text) await addArticle(exhibit, { file: "article.txt", bytes: new TextEncoder().encode(text) });
}
