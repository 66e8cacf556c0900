import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Article, Exhibit } from "../../../src/exhibits/exhibit.ts";
import { needsArticle } from "../../../src/intake/exhibit/original.ts";
import type { Sentence } from "../../../src/making/article.ts";
import { pictureFormat } from "../../../src/reader/formats.ts";
import { articleOf, SITE } from "../exhibits.ts";
import { FileButton } from "../file-button.tsx";
import { lazy } from "../lazy.tsx";
import { reportProblem } from "../notices.tsx";
import { takeDroppedFiles } from "../open-input.ts";
import { addFile, addText } from "./add-article.tsx";
import { atStudio } from "./exhibit-work.ts";
import { SentenceList } from "./sentence-list.tsx";

const ArticlePages = lazy(async () => (await import("./article-pages.tsx")).ArticlePages);

function useSentences(article: Article | undefined, machine: string): Sentence[] | undefined {
  const [read, setRead] = useState<{ article: Article; sentences: Sentence[] }>();
  useEffect(() => {
    if (!article) return;
    void atStudio((studio) => studio.sentencesOf(article, machine, SITE.href))
      .catch((error) => void reportProblem(error))
      .then((sentences = []) => setRead({ article, sentences }));
  }, [article, machine]);
  return read?.article === article ? read?.sentences : undefined;
}

interface ArticleViewProps {
  exhibit: Exhibit;
  onChoose(text: string): void;
  onDone(): void;
}

/** The article to choose from, or the means to supply it. */
export function ArticleView({ exhibit, ...listeners }: ArticleViewProps): JSX.Element {
  const article = articleOf(exhibit);
  const sentences = useSentences(article, exhibit.machine);
  const isPrinted = needsArticle(exhibit);
  useEffect(() => (article ? undefined : takeDroppedFiles((files) => addFile(exhibit, files))), [exhibit, article]);
  const supply = (
    <div class="row">
      <FileButton onFiles={(files) => addFile(exhibit, files)}>
        {article ? "Use another article" : "Add the article"}
      </FileButton>
      <button type="button" onClick={() => addText(exhibit).catch(reportProblem)}>
        Paste its text
      </button>
    </div>
  );
  if (!article) {
    const advice = isPrinted
      ? "The listing is printed in the article, so add your copy of that."
      : "Add the article to choose among its sentences. If it is on paper, type its statement below.";
    return (
      <>
        <p class="aside">{advice}</p>
        {supply}
      </>
    );
  }
  const listing = isPrinted ? Number(exhibit.file ?? 1) : undefined;
  return (
    <>
      {!sentences && <p class="aside">Reading {article.file}…</p>}
      {sentences && sentences.length > 0 && <SentenceList sentences={sentences} listing={listing} {...listeners} />}
      {sentences?.length === 0 && pictureFormat(article.bytes) && <ArticlePages article={article} />}
      <details class="aside">
        <summary>From {article.file}</summary>
        {supply}
      </details>
    </>
  );
}
