/** Starting, changing and downloading the user's exhibits. */
import type { Remote } from "comlink";
import { dequal } from "dequal";
import type { Exhibit } from "../../../src/exhibits/exhibit.ts";
import { needsArticle } from "../../../src/intake/exhibit/original.ts";
import type { Folder } from "../../../src/making/folder.ts";
import { type Failure, messageOf } from "../../player/failures.ts";
import type { Studio } from "../../player/worker/studio.ts";
import { atDesk } from "../desk.ts";
import { download } from "../download.ts";
import { withSaves } from "../editor/listing-files.ts";
import { runnableInput } from "../editor/listing-input.ts";
import { articleOf, ownExhibits } from "../exhibits.ts";
import { tell, warn } from "../notices.tsx";
import { goTo } from "../route.ts";
import { restore, setAside } from "../store/deleting.ts";
import { readFile } from "../store/files.ts";
import { articles, deleted, userExhibits } from "../store/library.ts";
import type { StoredListing } from "../store/records.ts";
import { filesOfExhibit, freeExhibitName, keepExhibit } from "../store/user-exhibits.ts";

let studio: Promise<Remote<Studio>> | undefined;
let turn: Promise<unknown> = Promise.resolve();

export async function atStudio<Result>(request: (studio: Remote<Studio>) => Promise<Result>): Promise<Result> {
  studio ??= atDesk((desk) => desk.studio());
  return request(await studio);
}

/** One at a time among all tabs, each from what is stored. Without HTTPS there are no locks, and the store merges. */
function inOrder<Result>(work: () => Promise<Result>): Promise<Result> {
  const fresh = (): Promise<Result> => userExhibits.reload().then(work);
  const done = turn.then(() => navigator.locks?.request("typein-exhibits", fresh) ?? fresh());
  turn = done.catch(() => {});
  return done;
}

export function changeExhibit(
  name: string,
  change: (studio: Remote<Studio>, folder: Folder) => Promise<Folder>,
): Promise<Exhibit> {
  return inOrder(async () => {
    if (!userExhibits.find(name)) throw new Error(`The exhibit ${name} has been deleted. The Library can restore it.`);
    const folder = await filesOfExhibit(name);
    return keepExhibit(name, await atStudio((it) => change(it, folder)));
  });
}

/** All that decides which program an exhibit runs. */
export function originOf(exhibit: Exhibit): object {
  const { machine, programs, file, pages, overlays, errata, fingerprints } = exhibit;
  return { machine, programs, file, pages, overlays, errata, article: needsArticle(exhibit) && fingerprints };
}

/** Carries on with the exhibit of this very program, if there is one. */
export async function makeExhibit(given: StoredListing): Promise<void> {
  const listing = await withSaves(given);
  const [input, pages] = await Promise.all([runnableInput(listing), Promise.all((listing.pages ?? []).map(readFile))]);
  try {
    const { name: wish, folder, article } = await atStudio((it) => it.draft(input, pages));
    const { exhibit } = await atDesk((desk) => desk.exhibitOfFiles(wish, folder));
    const name = await inOrder(async () => {
      const same = ownExhibits.value.find((other) => dequal(originOf(other), originOf(exhibit)));
      const name = same?.name ?? freeExhibitName(wish);
      if (article && (!same || needsArticle(same)) && !articles.find(name))
        await articles.put({ exhibit: name, ...article });
      if (!same) await keepExhibit(name, folder);
      return name;
    });
    goTo("make", name);
  } catch (error) {
    const isFaulty = (error as Failure).fault === "listing";
    warn(isFaulty ? "An exhibit needs a program that runs: mend the listing's errors first." : messageOf(error));
  }
}

/** The exhibit as it was is kept among the deleted records. */
export async function removeClaim({ name, claims }: Exhibit, index: number): Promise<void> {
  const before = userExhibits.find(name);
  await changeExhibit(name, (it, folder) => it.withoutClaim(folder, index, claims[index].says));
  const after = userExhibits.find(name);
  if (!before) return;
  const entry = setAside(userExhibits, before);
  const undo = async (): Promise<void> => {
    // After a later change it comes back as a copy, so that neither is lost.
    if (!dequal(userExhibits.find(name), after)) return restore(entry);
    await userExhibits.put(before);
    await deleted.remove(entry.id);
  };
  tell("The claim is removed.", { label: "Undo", act: () => void inOrder(undo) });
}

export async function downloadExhibit(name: string): Promise<void> {
  const folder = await inOrder(() => filesOfExhibit(name));
  download(`${name}.zip`, await atStudio((it) => it.zipOf(name, folder)));
  const exhibit = ownExhibits.value.find((it) => it.name === name);
  if (exhibit && needsArticle(exhibit)) {
    const article = articleOf(exhibit)?.file ?? "the article";
    tell(`The zip leaves out the article, which has the listing. Whoever verifies it needs a copy of ${article}.`);
  }
}
