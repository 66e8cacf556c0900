import type { JSX } from "preact";
import { MACHINES, machineNamed } from "../../../src/machines/registry.ts";
import { reportProblem } from "../notices.tsx";
import { goTo } from "../route.ts";
import { changeListing } from "../store/library.ts";
import type { StoredListing } from "../store/records.ts";
import { pickCharacter } from "./character-picker.tsx";
import { downloadListing } from "./download-listing.tsx";
import type { ListingEditor } from "./listing-editor.ts";
import { changeMachine, changeNotation } from "./offers.tsx";
import { shareListing } from "./share-listing.tsx";

interface ToolbarProps {
  listing: StoredListing;
  editor?: ListingEditor;
  hasOtherFiles: boolean;
  run(): void;
  /** Absent while there is nothing to go back to. */
  revert?(): void;
}

export function WorkbenchToolbar({ listing, editor, hasOtherFiles, run, revert }: ToolbarProps): JSX.Element {
  const { id } = listing;
  const machine = machineNamed(listing.machine);
  const insertCharacter = async (): Promise<void> => {
    const notation = listing.notation ?? machine.dialect.detectNotation(listing.text.split("\n")).notation;
    const text = await pickCharacter(machine, notation);
    if (!text) return;
    editor?.insert(text);
    // The new escape could otherwise change how the rest is read.
    if (!listing.notation) changeNotation(listing, notation);
  };
  const makeExhibit = async (): Promise<void> => (await import("../making/exhibit-work.ts")).makeExhibit(listing);
  return (
    <>
      <div class="row">
        <h1 class="grows">
          <input
            aria-label="Name"
            placeholder="Untitled"
            value={listing.name}
            onInput={(event) => changeListing(id, { name: event.currentTarget.value })}
          />
        </h1>
        <div class="row">
          <button type="button" title="Ctrl+Z" aria-label="Undo the last edit" onClick={() => editor?.undo()}>
            Undo
          </button>
          {revert && (
            <button type="button" title="Back to the program as it came" onClick={revert}>
              Revert
            </button>
          )}
          <button type="button" onClick={() => downloadListing(listing, hasOtherFiles).catch(reportProblem)}>
            Download
          </button>
          <button type="button" onClick={() => shareListing(listing).catch(reportProblem)}>
            Share
          </button>
        </div>
      </div>
      <div class="row">
        <button type="button" class="primary" title="Ctrl+Enter" onClick={run}>
          Run
        </button>
        <select
          aria-label="Model"
          value={listing.machine}
          onChange={(event) => changeMachine(listing, event.currentTarget.value)}
        >
          {MACHINES.map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </select>
        <select
          aria-label="Notation"
          value={listing.notation ?? ""}
          onChange={(event) => changeNotation(listing, event.currentTarget.value || undefined)}
        >
          <option value="">Detect notation</option>
          {machine.dialect.notations.map(({ name, description }) => (
            <option key={name} value={name} title={description}>
              {name} notation
            </option>
          ))}
        </select>
        <button type="button" onClick={() => insertCharacter().catch(reportProblem)}>
          Characters
        </button>
        <button type="button" title="Check what its article says" onClick={() => makeExhibit().catch(reportProblem)}>
          Make an exhibit
        </button>
        <button type="button" title="With a tape, a scan or another version" onClick={() => goTo("compare", id)}>
          Compare
        </button>
      </div>
    </>
  );
}
