import { signal } from "@preact/signals";
import type { Article, Exhibit } from "../../../src/exhibits/exhibit.ts";
import { needsArticle } from "../../../src/intake/exhibit/original.ts";
import type { Picture } from "../../../src/machines/machine.ts";
import { messageOf } from "../../player/failures.ts";
import { startDesk } from "../desk.ts";
import { articleOf, exhibits, originalOf, reconstructionInput } from "../exhibits.ts";
import { romsWithoutAsking } from "../roms.tsx";

/** Each with the copy of the article from which it was drawn. */
const posters = signal<ReadonlyMap<Exhibit, { article?: Article; poster: Picture | string }>>(new Map());

/** The picture of the program that the exhibit opens with, or why there is none. */
export function posterOf(exhibit: Exhibit): Picture | string | undefined {
  const drawn = posters.value.get(exhibit);
  return drawn && (!needsArticle(exhibit) || drawn.article === articleOf(exhibit)) ? drawn.poster : undefined;
}

/** Runs each exhibit to its poster, in a worker that the function returned ends, so that it never slows a game. */
export function drawPosters(): () => void {
  const wanted = exhibits.value.filter((exhibit) => typeof posterOf(exhibit) !== "object");
  if (wanted.length === 0) return () => {};
  const { desk, terminate } = startDesk(romsWithoutAsking);
  const drawAll = async (): Promise<void> => {
    for (const exhibit of wanted) {
      const [article, original, reconstruction] = [articleOf, originalOf, reconstructionInput].map((of) => of(exhibit));
      const input = original ?? reconstruction;
      // `poster` is written for the reconstruction, if there is one.
      const script = original
        ? (exhibit.originalPoster ?? (reconstruction ? undefined : exhibit.poster))
        : exhibit.poster;
      const drawing = input && desk.then((ready) => ready.poster(input, script)).catch(messageOf);
      const poster = (await drawing) ?? "This needs its article.";
      posters.value = new Map([...posters.value, [exhibit, { article, poster }]]);
    }
  };
  void drawAll().finally(terminate);
  return terminate;
}
