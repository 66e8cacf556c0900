/** The controls that the page offers where a message names a flag of the command line. */
import type { JSX } from "preact";
import { machineNamed } from "../../../src/machines/registry.ts";
import { restart, runOptions } from "../machine.ts";
import { askWhichMachine } from "../machine-choice.tsx";
import { type Offer, reportProblem } from "../notices.tsx";
import { openAsListing } from "../open-input.ts";
import { inPageWords, type Reworded } from "../page-wording.ts";
import { askUser } from "../question.tsx";
import { changeListing } from "../store/library.ts";
import type { StoredListing } from "../store/records.ts";
import { originalInput } from "./listing-input.ts";

const ENCODINGS: Readonly<Record<string, string>> = {
  "windows-1252": "Windows, western",
  "windows-1250": "Windows, central European",
  cp437: "DOS, American",
  cp850: "DOS, western",
  macroman: "Macintosh",
};

export function changeMachine({ id, machine: old }: StoredListing, machine: string): void {
  runOptions.value = {};
  // Another family has other notations, and cannot read this one's images.
  const isKin = machineNamed(machine).family === machineNamed(old).family;
  changeListing(id, isKin ? { machine } : { machine, notation: undefined, isEdited: true });
}

export function changeNotation({ id }: StoredListing, notation: string | undefined): void {
  changeListing(id, { notation, isEdited: true });
}

/** As a new listing, so that no edit of this one is lost. */
async function reopen(listing: StoredListing, options: { salvage: true } | { encoding: string }): Promise<void> {
  const input = await originalInput(listing);
  if (input) await openAsListing({ ...input, ...options }, listing.name);
}

async function chooseMachine(listing: StoredListing): Promise<void> {
  const machine = await askWhichMachine("Each machine has its own BASIC.");
  if (!machine) return;
  changeMachine(listing, machine);
  restart();
}

async function chooseEncoding(listing: StoredListing): Promise<void> {
  const encoding = await askUser<string>("Read the file again as", (answer) => (
    <div class="choices">
      {Object.entries(ENCODINGS).map(([name, title]) => (
        <button key={name} type="button" onClick={() => answer(name)}>
          {title} ({name})
        </button>
      ))}
    </div>
  ));
  if (encoding) await reopen(listing, { encoding });
}

function giveRam(ramKb: number): void {
  runOptions.value = { ...runOptions.value, ramKb };
  restart();
}

/** The menu of programs and the rows that were left out stand beside the notes, and need no button. */
function offerFor(listing: StoredListing, { flag = "", value }: Reworded): Offer | undefined {
  const offers: Record<string, Offer | undefined> = {
    machine: { label: "Choose another machine", act: () => chooseMachine(listing) },
    notation: { label: `Use the ${value} notation`, act: () => changeNotation(listing, value) },
    ram: { label: `Run with ${value} KB`, act: () => giveRam(Number(value)) },
    salvage: listing.original && {
      label: "Salvage what can be read",
      act: () => reopen(listing, { salvage: true }).catch(reportProblem),
    },
    encoding: { label: "Choose another encoding", act: () => chooseEncoding(listing).catch(reportProblem) },
  };
  return offers[flag];
}

export function OfferButton({ listing, message }: { listing: StoredListing; message: string }): JSX.Element | null {
  const offer = offerFor(listing, inPageWords(message));
  if (!offer) return null;
  return (
    <button type="button" class="offer" onClick={offer.act}>
      {offer.label}
    </button>
  );
}
