import { wordList } from "../../../src/intake/wording.ts";
import type { PackedMedium } from "../../player/protocol.ts";
import { reportProblem, tell } from "../notices.tsx";
import { askUser } from "../question.tsx";
import type { StoredListing } from "../store/records.ts";
import { fitsInLink, type SharedListing, shareFragment } from "../store/share-link.ts";
import { atCabinet, withSaves } from "./listing-files.ts";

type File = PackedMedium["files"][number];

/** The listing's own program, and as many of the others as fit, the smallest first. */
function filesThatFit(listing: SharedListing, loose: PackedMedium): { medium?: PackedMedium; leftOut: File[] } {
  const own = loose.files[loose.chosen];
  const holding = (taken: readonly File[]): PackedMedium => {
    const files = loose.files.filter((file) => taken.includes(file));
    return { ...loose, files, chosen: files.indexOf(own) };
  };
  const others = loose.files.filter((file) => file !== own);
  if (!fitsInLink({ ...listing, medium: holding([own]) })) return { leftOut: others };
  const taken = [own];
  for (const file of others.toSorted((left, right) => (left.content?.length ?? 0) - (right.content?.length ?? 0))) {
    if (!fitsInLink({ ...listing, medium: holding([...taken, file]) })) break;
    taken.push(file);
  }
  return { medium: holding(taken), leftOut: others.filter((file) => !taken.includes(file)) };
}

async function contentsOf(
  stored: StoredListing,
): Promise<{ listing: SharedListing; carried?: string; lacking?: string }> {
  const listing = { ...stored, medium: undefined };
  const media = await atCabinet(stored, (cabinet, input) => cabinet.forSharing(input));
  if (!media) return { listing };
  const whole = { ...listing, medium: media.whole };
  if (fitsInLink(whole)) return { listing: whole, carried: "So is all else on its tape or disk." };
  const { medium, leftOut } = filesThatFit(listing, media.loose);
  const parts = [
    ...leftOut.map(({ name }) => `"${name}"`),
    ...(medium ? [] : ["the program's saved variables"]),
    ...(media.whole.image ? [`whatever the .${media.whole.image.format} image holds besides files`] : []),
  ];
  const lacking = `The link has no room for ${wordList(parts, "or")}. Use Download to pass on the whole.`;
  return { listing: { ...listing, medium }, lacking };
}

export async function shareListing(stored: StoredListing): Promise<void> {
  const { listing, carried, lacking } = await contentsOf(await withSaves(stored));
  const link = new URL(shareFragment(listing), location.href).href;
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      tell("The link is copied.");
    } catch {
      reportProblem("This browser does not let the page copy. Select the link and copy it yourself.");
    }
  };
  await askUser("Share this listing", (close) => (
    <>
      <p>The whole listing is inside the link, and no server sees it. {carried}</p>
      {lacking && <p class="warning">{lacking}</p>}
      <div class="row">
        <input
          class="grows"
          aria-label="Share link"
          readOnly
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button type="button" class="primary" onClick={() => copy().then(close)}>
          Copy
        </button>
      </div>
    </>
  ));
}
