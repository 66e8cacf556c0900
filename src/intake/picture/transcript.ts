import { TypeinError } from "../../errors.ts";
import type { Source } from "../source.ts";
import type { ReadLine } from "./reading.ts";

/** What `read` gives. */
export interface Transcript {
  machine: string;
  /** Text that `build` takes. */
  listing: string;
  /** As they were printed, with no errata. */
  lines: ReadLine[];
}

export function transcriptOf({ file, machine, listing, reading }: Source): Transcript {
  if (!reading || !listing) {
    throw new TypeinError(
      "input",
      `${file}: this is not a PNG, JPEG or WebP picture, or a PDF; "list" takes other inputs`,
    );
  }
  const own = listing.corrected.filter((text) => !text.startsWith("# machine:"));
  // The pages may have told the machine by more than the lines do.
  const text = [`# machine: ${machine.name}`, ...own].map((line) => `${line}\n`).join("");
  const lines = reading.lines.map(({ text, page, box, doubts }) => ({ text, page, box, doubts }));
  return { machine: machine.name, listing: text, lines };
}
