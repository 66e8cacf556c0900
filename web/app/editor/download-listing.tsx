import { machineNamed } from "../../../src/machines/registry.ts";
import { headerLine } from "../../../tokenizers/header.ts";
import { atDesk } from "../desk.ts";
import { download } from "../download.ts";
import { runOptions } from "../machine.ts";
import { warn } from "../notices.tsx";
import { askUser } from "../question.tsx";
import { titleOf } from "../store/library.ts";
import type { StoredListing } from "../store/records.ts";
import { withSaves } from "./listing-files.ts";
import { runnableInput } from "./listing-input.ts";

const TEXT_FORMAT = { name: "txt", title: "The listing as text", holdsMany: false };

function asText({ machine, notation, text }: StoredListing): string {
  const isDeclared = !notation || text.includes("# notation:");
  return [headerLine("machine", machine), ...(isDeclared ? [] : [headerLine("notation", notation)]), text].join("\n");
}

export async function downloadListing(listing: StoredListing, hasOtherFiles: boolean): Promise<void> {
  // What cannot be opened can still be had as text, and any other format says why not.
  const unfit = await atDesk(async (desk) => desk.unfitFormats(await runnableInput(listing))).catch((): string[] => []);
  const formats = machineNamed(listing.machine).formats.filter(
    ({ name, write, medium }) => (write || medium === "snapshot") && !unfit.includes(name),
  );
  const format = await askUser<string>("Download as", (answer) => (
    <div class="choices">
      {[...formats, TEXT_FORMAT].map(({ name, title, holdsMany }) => (
        <button key={name} type="button" onClick={() => answer(name)}>
          <b>.{name}</b> {title}
          {hasOtherFiles && !holdsMany && <span class="aside"> (without the other files)</span>}
        </button>
      ))}
    </div>
  ));
  if (!format) return;
  const file = `${titleOf(listing)}.${format}`;
  if (format === TEXT_FORMAT.name) return download(file, asText(listing));
  const { video, ramKb } = runOptions.value;
  const input = await runnableInput(await withSaves(listing));
  const { bytes, notes } = await atDesk((desk) => desk.build(input, format, { video, ramKb }));
  download(file, bytes);
  if (notes.length > 0) warn(`The download ${notes.join("; ")}.`);
}
