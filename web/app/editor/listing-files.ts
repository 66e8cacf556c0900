/** The page's side of a listing's tape or disk. */
import type { Remote } from "comlink";
import { dequal } from "dequal";
import { useEffect, useState } from "preact/hooks";
import type { FileChange, FilesView, InputFile } from "../../player/protocol.ts";
import type { Cabinet } from "../../player/worker/cabinet.ts";
import { atDesk } from "../desk.ts";
import { player } from "../machine.ts";
import { reportProblem, tell, warn } from "../notices.tsx";
import { changeListing, listings } from "../store/library.ts";
import type { StoredListing } from "../store/records.ts";
import { keepMedium } from "../store/stored-medium.ts";
import { runnableInput } from "./listing-input.ts";

let cabinet: Promise<Remote<Cabinet>> | undefined;
let turn: Promise<unknown> = Promise.resolve();

export async function atCabinet<Result>(
  listing: StoredListing,
  request: (cabinet: Remote<Cabinet>, input: InputFile) => Promise<Result>,
): Promise<Result> {
  cabinet ??= atDesk((desk) => desk.cabinet());
  return request(await cabinet, await runnableInput(listing));
}

/** Each change starts from the medium that the last one left. */
function inOrder(work: () => Promise<void>): Promise<void> {
  const done = turn.then(work).catch(reportProblem);
  turn = done;
  return done;
}

async function apply(listing: StoredListing, change: FileChange): Promise<void> {
  const { medium, lost, erased } = await atCabinet(listing, (cabinet, input) => cabinet.change(input, change));
  changeListing(listing.id, { medium: keepMedium(medium) });
  if (lost.length > 0) warn(`These damaged files are now only in the original: ${lost.join(", ")}.`);
  if (erased.length > 0) offerUndo(listing, `The program has erased or renamed ${erased.join(", ")}.`);
}

function offerUndo({ id, medium }: StoredListing, news: string): void {
  const changed = listings.find(id)?.medium;
  const act = (): void => {
    if (dequal(listings.find(id)?.medium, changed)) changeListing(id, { medium });
    else warn("That is not undone, since it would also undo the later changes to the files.");
  };
  tell(news, { label: "Undo", act });
}

export function changeFiles(id: string, change: FileChange, news: string): Promise<void> {
  return inOrder(async () => {
    const listing = listings.find(id);
    if (!listing) return;
    await apply(listing, change);
    offerUndo(listing, news);
  });
}

export function revertFiles(listing: StoredListing): void {
  changeListing(listing.id, { medium: undefined });
  offerUndo(listing, "The files are as they came.");
}

/** Puts what programs have saved on their listings' media. */
export function keepSaves(): Promise<void> {
  return inOrder(async () => {
    for (const { listing: id, machine, ...changes } of await player.ask((engine) => engine.takeSaves())) {
      const listing = listings.find(id);
      if (listing) await apply({ ...listing, machine }, { kind: "save", ...changes });
    }
  });
}

/** The listing with all that its program has saved so far. */
export async function withSaves(listing: StoredListing): Promise<StoredListing> {
  await keepSaves();
  return listings.find(listing.id) ?? listing;
}

export function useFiles(listing: StoredListing): FilesView | undefined {
  const [view, setView] = useState<FilesView>();
  useEffect(() => {
    let isCurrent = true;
    // Whatever stops this stops the run too, which reports it.
    void atCabinet(listing, (cabinet, input) => cabinet.view(input))
      .catch(() => undefined)
      .then((found) => isCurrent && setView(found));
    return () => {
      isCurrent = false;
    };
  }, [listing.id, listing.machine, JSON.stringify(listing.medium)]);
  return view;
}
