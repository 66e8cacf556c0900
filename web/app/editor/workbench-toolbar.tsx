import type { JSX } from "preact";
import { MACHINES, machineNamed } from "../../../src/machines/registry.ts";
import { headerLine } from "../../../tokenizers/header.ts";
import { atDesk } from "../desk.ts";
import { download } from "../download.ts";
import { runOptions } from "../machine.ts";
import { reportProblem, tell } from "../notices.tsx";
import { askUser } from "../question.tsx";
import { titleOf } from "../store/library.ts";
import type { StoredListing } from "../store/records.ts";
import { shareFragment } from "../store/share-link.ts";
import { pickCharacter } from "./character-picker.tsx";
import type { ListingEditor } from "./listing-editor.ts";
import { runnableInput } from "./listing-input.ts";

const TEXT_FORMAT = { name: "txt", title: "The listing as text" };

async function downloadListing(listing: StoredListing): Promise<void> {
  const { machine, notation, text } = listing;
  const name = titleOf(listing);
  const format = await askUser<string>("Download as", (answer) => (
    <div class="choices">
      {[...machineNamed(machine).formats, TEXT_FORMAT].map((choice) => (
        <button key={choice.name} type="button" onClick={() => answer(choice.name)}>
          <b>.{choice.name}</b> {choice.title}
        </button>
      ))}
    </div>
  ));
  if (format === TEXT_FORMAT.name) {
    const isDeclared = !notation || text.includes("# notation:");
    download(
      `${name}.txt`,
      [headerLine("machine", machine), ...(isDeclared ? [] : [headerLine("notation", notation)]), text].join("\n"),
    );
  } else if (format) {
    const { video, ramKb } = runOptions.value;
    const input = await runnableInput(listing);
    const { bytes, notes } = await atDesk((desk) => desk.build(input, format, { video, ramKb }));
    download(`${name}.${format}`, bytes);
    if (notes.length > 0) tell(`The download ${notes.join("; ")}.`);
  }
}

function share(listing: StoredListing): void {
  const link = new URL(shareFragment({ ...listing, medium: undefined }), location.href).href;
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      tell("The link is copied.");
    } catch {
      reportProblem("This browser does not let the page copy. Select the link and copy it yourself.");
    }
  };
  void askUser("Share this listing", (close) => (
    <>
      <p>The whole listing is inside the link, and no server sees it. Other files on its tape or disk are not.</p>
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

interface ToolbarProps {
  listing: StoredListing;
  editor?: ListingEditor;
  change(changes: Partial<StoredListing>): void;
  run(): void;
}

export function WorkbenchToolbar({ listing, editor, change, run }: ToolbarProps): JSX.Element {
  const { dialect, family } = machineNamed(listing.machine);
  const changeMachine = (machine: string): void => {
    runOptions.value = {};
    // Another family has other notations, and cannot read this one's images.
    change(machineNamed(machine).family === family ? { machine } : { machine, notation: undefined, isEdited: true });
  };
  return (
    <>
      <div class="row">
        <h1 class="grows">
          <input
            aria-label="Name"
            placeholder="Untitled"
            value={listing.name}
            onInput={(event) => change({ name: event.currentTarget.value })}
          />
        </h1>
        <button type="button" onClick={() => downloadListing(listing).catch(reportProblem)}>
          Download
        </button>
        <button type="button" onClick={() => share(listing)}>
          Share
        </button>
      </div>
      <div class="row">
        <button type="button" class="primary" title="Ctrl+Enter" onClick={run}>
          Run
        </button>
        <select
          aria-label="Model"
          value={listing.machine}
          onChange={(event) => changeMachine(event.currentTarget.value)}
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
          onChange={(event) => change({ notation: event.currentTarget.value || undefined, isEdited: true })}
        >
          <option value="">Detect notation</option>
          {dialect.notations.map(({ name, description }) => (
            <option key={name} value={name} title={description}>
              {name} notation
            </option>
          ))}
        </select>
        <button type="button" onClick={() => pickCharacter(dialect).then((text) => text && editor?.insert(text))}>
          Characters
        </button>
      </div>
    </>
  );
}
