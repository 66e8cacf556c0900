import type { Remote } from "comlink";
import type { JSX } from "preact";
import type { SavedFile } from "../../../src/machines/machine.ts";
import type { Engine } from "../../player/worker/engine.ts";
import { download } from "../download.ts";
import { route } from "../route.ts";
import { listings } from "../store/library.ts";
import { MediumFiles } from "./medium-files.tsx";
import { useInternals, usePolled } from "./use-polled.ts";

const askSavedFiles = (engine: Remote<Engine>): Promise<SavedFile[]> => engine.savedFiles();

/** What the machine itself has written, in its own formats. */
function Outputs(): JSX.Element {
  const files = usePolled(askSavedFiles, 1000) ?? [];
  const printer = useInternals()?.printer;
  if (files.length === 0 && !printer)
    return <p class="aside">What the machine saves to tape or disk, or prints, appears here.</p>;
  return (
    <>
      <div class="row">
        <span class="aside">From this run:</span>
        {files.map(({ name, bytes }, position) => (
          <button key={position} type="button" onClick={() => download(name, bytes)}>
            Download {name}
          </button>
        ))}
        {printer && (
          <button type="button" onClick={() => download("printout.txt", printer)}>
            Download the printout
          </button>
        )}
      </div>
      {printer && <pre class="lines">{printer}</pre>}
    </>
  );
}

export function FilesPanel(): JSX.Element {
  const [page, id] = route.value;
  const listing = page === "listing" ? listings.find(id) : undefined;
  return (
    <>
      {listing && <MediumFiles listing={listing} />}
      <Outputs />
    </>
  );
}
