import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { SideName } from "../../../src/compare/compare.ts";
import { machineNamed } from "../../../src/machines/registry.ts";
import { useFiles } from "../editor/listing-files.ts";
import { OriginNote, useOrigin } from "../editor/origin-note.tsx";
import { FileButton } from "../file-button.tsx";
import { openFiles } from "../open-input.ts";
import { usePageTitle } from "../page-title.ts";
import { inPageWords } from "../page-wording.ts";
import { addressOf, goTo } from "../route.ts";
import { takeOpenedListings } from "../show-listing.ts";
import { listings, titleOf } from "../store/library.ts";
import type { StoredListing } from "../store/records.ts";
import { ComparedRows } from "./compared-rows.tsx";
import { type Compared, useComparison } from "./use-comparison.ts";
import "./compare.css";

function Origin({ listing }: { listing: StoredListing }): JSX.Element {
  return <OriginNote listing={listing} origin={useOrigin(listing)} files={useFiles(listing)} />;
}

interface ChooserProps {
  side: SideName;
  listing?: StoredListing;
  choose(id: string): void;
  /** Whatever is opened next is for this side. */
  aim(): void;
}

function Chooser({ side, listing, choose, aim }: ChooserProps): JSX.Element {
  const letter = side.toUpperCase();
  const latestFirst = listings.items.value.toSorted((left, right) => right.changedAt - left.changedAt);
  return (
    <fieldset class={`chooser ${side}`} aria-label={`Program ${letter}`} onChangeCapture={aim}>
      <div class="row">
        <b class="letter">{letter}</b>
        <select
          class="grows"
          aria-label={`Listing ${letter}`}
          value={listing?.id ?? ""}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          <option value="">Choose from your library</option>
          {latestFirst.map((it) => (
            <option key={it.id} value={it.id}>
              {titleOf(it)} ({(it.original ?? it.pages?.[0])?.file ?? machineNamed(it.machine).title}
              {it.isEdited && ", edited"})
            </option>
          ))}
        </select>
        <FileButton onFiles={openFiles}>Open a file</FileButton>
        {listing && <a href={addressOf("listing", listing.id)}>Run or edit</a>}
      </div>
      {listing && <Origin key={listing.id} listing={listing} />}
    </fieldset>
  );
}

function Comparison(compared: Compared): JSX.Element {
  const { outcome, take, undo } = useComparison(compared);
  const found = outcome && "found" in outcome ? outcome.found : undefined;
  return (
    <>
      <div class="row verdict">
        <p role="status" class="grows">
          {outcome && "problem" in outcome ? inPageWords(outcome.problem).text : (found?.summary ?? "Comparing…")}
        </p>
        <button type="button" disabled={!undo} onClick={undo}>
          Undo
        </button>
        <button type="button" onClick={() => goTo("compare", compared.b.id, compared.a.id)}>
          Swap
        </button>
      </div>
      {found?.notes.map((note) => (
        <p key={note} class="aside">
          {note}
        </p>
      ))}
      {outcome && found && <ComparedRows rows={found.rows} compared={outcome.of} take={take} />}
    </>
  );
}

/** Two listings of the library side by side. Either id may be empty. */
export function ComparePage(ids: Record<SideName, string>): JSX.Element {
  const [a, b] = [listings.find(ids.a), listings.find(ids.b)];
  const chosen = useRef({ a: a?.id ?? "", b: b?.id ?? "" });
  const aimed = useRef<SideName>(undefined);
  const choose = (side: SideName, id: string): void => {
    chosen.current[side] = id;
    aimed.current = undefined;
    goTo("compare", chosen.current.a, chosen.current.b);
  };
  usePageTitle("Compare");
  useEffect(() => takeOpenedListings((id) => choose(aimed.current ?? (chosen.current.a ? "b" : "a"), id)), []);
  return (
    <div class="compare">
      <h1>Compare two programs</h1>
      <div class="two-sides">
        {(["a", "b"] as const).map((side) => (
          <Chooser
            key={side}
            side={side}
            listing={{ a, b }[side]}
            choose={(id) => choose(side, id)}
            aim={() => {
              aimed.current = side;
            }}
          />
        ))}
      </div>
      {a && b ? (
        <Comparison a={a} b={b} />
      ) : (
        <p>
          Is this tape the program that was printed? Choose or drop any two: a scan and a tape, two typings, or two
          versions. Notation, spacing and renumbering do not count.
        </p>
      )}
    </div>
  );
}
