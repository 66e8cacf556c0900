import { effect } from "@preact/signals";
import { goTo, route } from "./route.ts";

let taker: ((id: string) => void) | undefined;

// Pictures go by way of the reading page. Anywhere else, the user has gone on to other things.
effect(() => {
  if (!["compare", "read"].includes(route.value[0])) taker = undefined;
});

/** Has the listings that are opened from now on come to the comparison, and not to the workbench. */
export function takeOpenedListings(take: (id: string) => void): void {
  taker = take;
}

export function areListingsTaken(): boolean {
  return taker !== undefined;
}

/** Shows a listing that has just been opened. */
export function showListing(id: string): void {
  if (taker) taker(id);
  else goTo("listing", id);
}
