import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Inspection } from "../../player/protocol.ts";
import { atDesk } from "../desk.ts";
import { reportProblem } from "../notices.tsx";
import { openAsListing } from "../open-input.ts";
import { readFile } from "../store/files.ts";
import type { StoredListing } from "../store/records.ts";
import { originalInput } from "./listing-input.ts";

/** What was decided in reading the listing's file, and the file's other programs. */
export function OriginNote({ listing }: { listing: StoredListing }): JSX.Element | null {
  const { original, isEdited, machine } = listing;
  const [inspection, setInspection] = useState<Inspection>();
  useEffect(() => {
    // Under another family's machine the file no longer reads, and there is nothing to say about it.
    originalInput(listing)
      .then((input) => input && atDesk((desk) => desk.inspect(input)))
      .then(setInspection, () => setInspection(undefined));
  }, [original?.sha256, machine]);
  if (!original || !inspection) return null;
  const { catalogue, chosen, notes } = inspection;
  const open = (choice: string): Promise<void> =>
    readFile(original)
      .then((file) => openAsListing({ ...file, machine, choice }, catalogue[Number(choice) - 1].name || undefined))
      .catch(reportProblem);
  return (
    <div class="aside origin">
      {catalogue.length > 1 && (
        <label>
          In {original.file}:{" "}
          <select value={chosen} onChange={(event) => open(event.currentTarget.value)}>
            {catalogue.map(({ number, name, description }) => (
              <option key={number} value={number}>
                {name} ({description})
              </option>
            ))}
          </select>
        </label>
      )}
      {isEdited && catalogue.length > 1 && <p>Your edited text runs by itself, without the other files.</p>}
      {!isEdited && notes.map((note) => <p key={note}>{note}</p>)}
    </div>
  );
}
