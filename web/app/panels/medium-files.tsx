import type { JSX } from "preact";
import { MAX_INPUT_BYTES } from "../../../src/intake/limits.ts";
import type { FileView } from "../../player/protocol.ts";
import { download } from "../download.ts";
import { atCabinet, changeFiles, revertFiles, useFiles } from "../editor/listing-files.ts";
import { openOtherProgram } from "../editor/other-program.ts";
import { FileButton } from "../file-button.tsx";
import { reportProblem } from "../notices.tsx";
import { askUser } from "../question.tsx";
import type { StoredListing } from "../store/records.ts";

function askForName(old: string): Promise<string | undefined> {
  return askUser<string>("Rename the file", (answer) => (
    <form
      class="row"
      onSubmit={(event) => {
        event.preventDefault();
        answer(`${new FormData(event.currentTarget).get("name")}`.trim());
      }}
    >
      <input class="grows" name="name" aria-label="File name" defaultValue={old} required autocapitalize="off" />
      <button type="submit" class="primary">
        Rename
      </button>
    </form>
  ));
}

interface FileRowProps {
  listing: StoredListing;
  file: FileView;
  index: number;
  isChosen: boolean;
}

function FileRow({ listing, file, index, isChosen }: FileRowProps): JSX.Element {
  const title = file.name.trim() || "(no name)";
  const seen = { index, name: file.name };
  const actions: Record<string, false | (() => Promise<void>)> = {
    Open: !isChosen && file.isBasic && (() => openOtherProgram(listing, index)),
    Download:
      !isChosen &&
      file.isReadable &&
      (async () => {
        const { name, bytes } = await atCabinet(listing, (cabinet, input) => cabinet.hostFile(input, index));
        download(name, bytes);
      }),
    Rename:
      file.isReadable &&
      (async () => {
        const name = await askForName(file.name);
        if (name) await changeFiles(listing.id, { kind: "rename", file: seen, name }, `${title} is renamed.`);
      }),
    Remove: !isChosen && (() => changeFiles(listing.id, { kind: "remove", file: seen }, `${title} is removed.`)),
  };
  return (
    <li>
      <div>
        <code>{title}</code> {isChosen && <span class="badge">this listing</span>}
        {!isChosen && file.isSaved && <span class="badge">saved</span>}
        <p class="aside">{isChosen ? file.description : `${file.description} · ${file.size} bytes`}</p>
      </div>
      <span>
        {Object.entries(actions).map(
          ([label, act]) =>
            act && (
              <button
                key={label}
                type="button"
                class="quiet"
                aria-label={`${label} the file ${title}`}
                onClick={() => act().catch(reportProblem)}
              >
                {label}
              </button>
            ),
        )}
      </span>
    </li>
  );
}

/** The files of a listing's tape or disk. */
export function MediumFiles({ listing }: { listing: StoredListing }): JSX.Element {
  const view = useFiles(listing);
  const add = async (files: File[]): Promise<void> => {
    for (const given of files) {
      const { name, size } = given;
      if (size > MAX_INPUT_BYTES)
        throw new Error(`${name} is over ${MAX_INPUT_BYTES >> 20} MB, which no tape or disk holds.`);
      const file = { name, bytes: new Uint8Array(await given.arrayBuffer()) };
      await changeFiles(listing.id, { kind: "add", file }, `${name} is added. The program finds it from the next Run.`);
    }
  };
  return (
    <>
      <ul class="entries" aria-label="Files on the tape or disk">
        {view?.files.map((file, index) => (
          <FileRow key={index} listing={listing} file={file} index={index} isChosen={index === view.chosen} />
        ))}
      </ul>
      <div class="row">
        <FileButton onFiles={add}>Add a file</FileButton>
        {listing.medium && listing.original && (
          <button type="button" onClick={() => revertFiles(listing)}>
            Revert the files
          </button>
        )}
      </div>
    </>
  );
}
