/** Going from one program of a tape or disk to another, each of which is a listing. */
import { dequal } from "dequal";
import type { HeldProgram } from "../../player/worker/cabinet.ts";
import { tell } from "../notices.tsx";
import { showListing } from "../show-listing.ts";
import { addListing, changeListing, listings, titleOf } from "../store/library.ts";
import type { StoredListing } from "../store/records.ts";
import { keepMedium } from "../store/stored-medium.ts";
import { atCabinet, withSaves } from "./listing-files.ts";
import { runnableInput } from "./listing-input.ts";

/** A listing as it was left for another program. */
interface Left extends Pick<StoredListing, "id" | "medium"> {
  program: HeldProgram;
}

/** By a listing's id, those through which its tape or disk has come to it since this page was loaded. */
const trails = new Map<string, Left[]>();
/** The listing that a program led to, by its place on another listing as that then was. */
const visits = new Map<string, string>();

/** Only then does the newer medium hold all that the listing's own does. */
function isAsLeft({ id, medium }: Left): boolean {
  const listing = listings.find(id);
  return listing !== undefined && dequal(listing.medium, medium);
}

async function handOver(from: StoredListing, index: number, asItCame?: () => Promise<string>): Promise<string> {
  const { own, other, medium } = await atCabinet(from, (cabinet, input) => cabinet.otherProgram(input, index));
  const trail = trails.get(from.id) ?? [];
  const left = trail.find((it) => dequal(it.program, other) && isAsLeft(it));
  const earlier = left && listings.find(left.id);
  const isChanged = from.isEdited || from.medium !== undefined;
  if (earlier && isChanged) {
    const owner = await runnableInput(earlier);
    const returned = await atCabinet(from, (cabinet, input) => cabinet.returnedTo(owner, input, index));
    changeListing(earlier.id, { medium: keepMedium(returned) });
  }
  let id = earlier?.id ?? (isChanged ? undefined : await asItCame?.());
  if (id === undefined) {
    id = addListing({ ...other, machine: from.machine, medium: keepMedium(medium) });
    tell(`${titleOf(other).trim()} is now a listing of its own, on a copy of the tape or disk.`);
  }
  trails.set(id, [...trail.filter((it) => it !== left), { id: from.id, medium: from.medium, program: own }]);
  return id;
}

/**
 * The tape or disk goes along as it stands: back to that program's listing, or else as a copy to a new one.
 * `asItCame` makes the listing from the original file, which serves while nothing has been changed.
 */
export async function openOtherProgram(
  listing: StoredListing,
  index: number,
  asItCame?: () => Promise<string>,
): Promise<void> {
  const from = await withSaves(listing);
  const visit = [from.id, from.changedAt, index].join();
  const id = listings.find(visits.get(visit) ?? "")?.id ?? (await handOver(from, index, asItCame));
  visits.set(visit, id);
  showListing(id);
}
