import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../player/failures.ts";
import { usePageTitle } from "../page-title.ts";
import { addressOf } from "../route.ts";
import { restore } from "../store/deleting.ts";
import { addListing, deleted, listings } from "../store/library.ts";
import { keepMedium } from "../store/stored-medium.ts";

export function MissingPage({ reason }: { reason: string }): JSX.Element {
  usePageTitle("Not found");
  return (
    <div class="narrow">
      <h1>That did not open</h1>
      <p role="alert">{reason}</p>
      <a href="#/">Go to the front page</a>
    </div>
  );
}

/** A listing that has been deleted, perhaps in another tab while it was open in this one, or that was never here. */
export function AbsentListingPage({ id }: { id: string }): JSX.Element {
  const entry = deleted.items.value
    .filter(({ store, record }) => store === listings.rules.store && "id" in record && record.id === id)
    .toSorted((left, right) => right.deletedAt - left.deletedAt)
    .at(0);
  if (!entry)
    return (
      <MissingPage reason="Nothing in this browser is at that address. To pass a listing on, use its Share button." />
    );
  return (
    <div class="narrow">
      <h1>This listing was deleted</h1>
      <p role="alert">{entry.title} can still be put back.</p>
      <button type="button" class="primary" onClick={() => restore(entry)}>
        Restore
      </button>
    </div>
  );
}

async function openShared(version: string, data: string): Promise<void> {
  const { medium, ...listing } = (await import("../store/share-link.ts")).readShareLink(version, data);
  location.replace(addressOf("listing", addListing({ ...listing, medium: medium && keepMedium(medium) })));
}

/** Takes a shared listing into the library, and moves on to it. */
export function SharedPage({ version, data }: { version: string; data: string }): JSX.Element | null {
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    openShared(version, data).catch((error) => setProblem(messageOf(error)));
  }, [version, data]);
  return problem ? <MissingPage reason={problem} /> : null;
}
