/** Going from one program of a tape or disk to another, each of which is a listing. */
import { dequal } from "dequal";
import type { HeldProgram } from "../../player/worker/cabinet.ts";
import { tell } from "../notices.tsx";
import { showListing } from "../show-listing.ts";
import { addListing, changeListing, listings, titleOf } from "../store/library.ts";
import type { StoredListing } from "../store/records.ts";
import { keepMedium } from "../store/stored-medium.ts";
import { atCabinet, withSaves } from "./listing-files.ts";

/** A listing as it was left for another program. */
interface Left extends Pick<StoredListing, "id" | "medium"> {
  program: HeldProgram;
}

/** By a listing's id, those through which its tape or disk has come to it since this page was loaded. */
const trails = new Map<string, Left[]>();

/** Only then does the newer medium hold all that the listing's own does. */
function isAsLeft({ id, medium }: Left): boolean {
  const listing = listings.find(id);
  return listing !== undefined && dequal(listing.medium, medium);
}

/** The tape or disk goes along as it stands: back to that program's listing, or else as a copy to a new one. */
export async function openOtherProgram(listing: StoredListing, index: number): Promise<void> {
  const from = await withSaves(listing);
  const { own, other, ...found } = await atCabinet(from, (cabinet, input) => cabinet.otherProgram(input, index));
  const medium = keepMedium(found.medium);
  const trail = trails.get(from.id) ?? [];
  const earlier = trail.find((left) => dequal(left.program, other) && isAsLeft(left));
  const id = earlier?.id ?? addListing({ ...other, machine: from.machine, medium });
  if (earlier) changeListing(id, { medium });
  else tell(`${titleOf(other).trim()} is now a listing of its own, on a copy of the tape or disk.`);
  trails.set(id, [...trail.filter((left) => left !== earlier), { id: from.id, medium: from.medium, program: own }]);
  showListing(id);
}
