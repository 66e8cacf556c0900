import type { PageFile } from "../../../src/reader/page.ts";
import type { Failure } from "../../player/failures.ts";
import type { ListingOnPages } from "../../player/worker/page-reader.ts";
import { askWhichMachine } from "../machine-choice.tsx";
import { showListing } from "../show-listing.ts";
import { keepFile } from "../store/files.ts";
import { addListing } from "../store/library.ts";
import { PROOF_VERSION, type Proof } from "./proof.ts";
import type { StartedReader } from "./reader.ts";

function proofOf({ reading, notes }: ListingOnPages): Proof {
  return {
    version: PROOF_VERSION,
    pages: (reading?.pages ?? []).map(({ number, width, height, turns }) => ({ number, width, height, turns })),
    lines: (reading?.lines ?? []).map(({ text, rows, cells, doubts }) => ({ text, rows, cells, doubts })),
    notes,
    confirmed: [],
  };
}

/** Puts one of the listings that were read into the library, with its pages, and opens it. */
export async function keepListing(
  started: StartedReader,
  pages: readonly PageFile[],
  number: number,
  chosenMachine?: string,
): Promise<void> {
  try {
    const read = await (await started.reader).listing(number, chosenMachine);
    const { machine, text, notation } = read;
    const name = pages[0].file.replace(/(?<=.)\.\w+$/, "") + (number > 1 ? ` ${number}` : "");
    showListing(addListing({ name, machine, text, notation, pages: pages.map(keepFile), proof: proofOf(read) }));
  } catch (error) {
    const { machines } = error as Failure;
    if (!machines) throw error;
    const machine = await askWhichMachine("This listing makes sense on more than one machine.", machines);
    if (machine) await keepListing(started, pages, number, machine);
  }
}
