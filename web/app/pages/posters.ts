import { signal } from "@preact/signals";
import type { Picture } from "../../../src/machines/machine.ts";
import { messageOf } from "../../player/failures.ts";
import { startDesk } from "../desk.ts";
import { exhibits, originalInput, originalOf, reconstructionInput } from "../exhibits.ts";
import { romsWithoutAsking } from "../roms.tsx";

/** By exhibit: its picture, or why there is none. */
export const posters = signal<ReadonlyMap<string, Picture | string>>(new Map());

/** Runs each exhibit to its poster, in a worker that the function returned ends, so that it never slows a game. */
export function drawPosters(): () => void {
  const wanted = exhibits.value.filter(({ name }) => typeof posters.value.get(name) !== "object");
  if (wanted.length === 0) return () => {};
  const { desk, terminate } = startDesk(romsWithoutAsking);
  const drawAll = async (): Promise<void> => {
    for (const exhibit of wanted) {
      const article = originalOf(exhibit);
      const input = reconstructionInput(exhibit) ?? (article && originalInput(exhibit, article));
      const drawing = input && desk.then((ready) => ready.poster(input, exhibit.poster)).catch(messageOf);
      posters.value = new Map([...posters.value, [exhibit.name, (await drawing) ?? "This needs its article."]]);
    }
  };
  void drawAll().finally(terminate);
  return terminate;
}
