import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { counted } from "../../../src/intake/wording.ts";
import type { FilesView, Inspection } from "../../player/protocol.ts";
import { atDesk } from "../desk.ts";
import { reportProblem } from "../notices.tsx";
import { keepAsListing } from "../open-input.ts";
import { asSentence, inPageWords } from "../page-wording.ts";
import { showListing } from "../show-listing.ts";
import type { StoredListing } from "../store/records.ts";
import { originalInput } from "./listing-input.ts";
import { OfferButton } from "./offers.tsx";
import { openOtherProgram } from "./other-program.ts";

const MOST_ROWS_SHOWN = 500;

/** How the listing's file reads. Under another family's machine an image does not, and it is then read as its own. */
export function useOrigin(listing: StoredListing): Inspection | undefined {
  const [inspection, setInspection] = useState<Inspection>();
  useEffect(() => {
    const inspect = async (): Promise<Inspection | undefined> => {
      const input = await originalInput(listing);
      if (!input) return undefined;
      return atDesk((desk) => desk.inspect(input).catch(() => desk.inspect({ ...input, machine: undefined })));
    };
    inspect().then(setInspection, () => setInspection(undefined));
  }, [listing.original?.sha256, listing.machine]);
  return inspection;
}

function LeftOut({ rows }: { rows: Inspection["leftOut"] }): JSX.Element {
  const doubts = rows.filter(({ role }) => role === "doubt");
  const shown = [...doubts, ...rows.filter(({ role }) => role !== "doubt")].slice(0, MOST_ROWS_SHOWN);
  return (
    <details class="left-out">
      <summary class={doubts.length > 0 ? "warning" : undefined}>
        Left out of the listing: {counted(rows.length, "row")}
        {doubts.length > 0 && `, of which ${doubts.length} may be BASIC`}
      </summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <ul tabIndex={0} aria-label="Rows left out">
        {shown.map(({ line, role, text }, index) => (
          <li key={index}>
            <span class={role === "doubt" ? "warning" : undefined}>
              Row {line}, {role}
            </span>
            <code>{text}</code>
          </li>
        ))}
        {rows.length > shown.length && <li>The Library has the whole file.</li>}
      </ul>
    </details>
  );
}

interface OriginProps {
  listing: StoredListing;
  origin?: Inspection;
  files?: FilesView;
}

/** The programs as they stand on the listing's tape or disk. */
function MediumMenu({ listing, files }: OriginProps): JSX.Element | null {
  if (!files?.files.some(({ isBasic }, index) => isBasic && index !== files.chosen)) return null;
  const open = (index: string): Promise<void> => openOtherProgram(listing, Number(index)).catch(reportProblem);
  return (
    <label>
      On its tape or disk:{" "}
      <select value={files.chosen} onChange={(event) => open(event.currentTarget.value)}>
        {files.files.map(
          ({ name, isBasic }, index) =>
            (isBasic || index === files.chosen) && (
              <option key={index} value={index}>
                {name.trim() || "(no name)"}
              </option>
            ),
        )}
      </select>
    </label>
  );
}

function ProgramMenu({ listing, origin, files }: OriginProps): JSX.Element | null {
  // An article may have listings that are on no medium.
  const isDocument = (origin?.printed.length ?? 0) > 0;
  const isOutdated = listing.medium !== undefined && !isDocument;
  if (!origin || origin.catalogue.length < 2 || isOutdated) return <MediumMenu listing={listing} files={files} />;
  const { catalogue, chosen, machine } = origin;
  const open = async (choice: string): Promise<void> => {
    const { name } = catalogue[Number(choice) - 1];
    const places = files?.files.flatMap((file, index) => (file.name === name && index !== files.chosen ? [index] : []));
    const place = places?.find((index) => index === Number(choice) - 1) ?? places?.at(0);
    const input = await originalInput(listing);
    const asItCame = input && (() => keepAsListing({ ...input, machine, choice }, name.trim() || undefined));
    // The other program must find this one as it is now.
    if (place !== undefined && (listing.isEdited || listing.medium || !isDocument))
      await openOtherProgram(listing, place, asItCame);
    else if (asItCame) showListing(await asItCame());
  };
  return (
    <label>
      In {listing.original?.file}:{" "}
      <select value={chosen} onChange={(event) => open(event.currentTarget.value).catch(reportProblem)}>
        {catalogue.map(({ number, name, description }) => (
          <option key={number} value={number}>
            {name} ({description})
          </option>
        ))}
      </select>
    </label>
  );
}

/** What was decided and left out in reading the listing's file, and the file's other programs. */
export function OriginNote(props: OriginProps): JSX.Element {
  const { listing, origin, files } = props;
  // Once the text is the user's own, only damage still needs telling.
  const notes = origin?.notes.filter((note) => !listing.isEdited || note.includes("damaged")) ?? [];
  const own = files?.files[files.chosen];
  return (
    <div class="aside origin">
      <ProgramMenu {...props} />
      {files?.problem && <p class="warning">{inPageWords(files.problem).text}</p>}
      {own && !own.isBasic && !listing.text.trim() && (
        <p>This is not BASIC ({own.description}), so it has no listing. Whatever you type here runs in its place.</p>
      )}
      {files?.isSnapshot && listing.isEdited && listing.text !== files.storedText && (
        <p>The edited program starts afresh, without the rest of its snapshot's memory.</p>
      )}
      {notes.map((note) => (
        <p key={note}>
          {asSentence(inPageWords(note).text)} <OfferButton listing={listing} message={note} />
        </p>
      ))}
      {origin && origin.leftOut.length > 0 && <LeftOut rows={origin.leftOut} />}
    </div>
  );
}
