import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { ROMS, termsOf } from "../../../src/firmware/manifest.ts";
import { machineNamed } from "../../../src/machines/registry.ts";
import { download } from "../download.ts";
import { FileButton } from "../file-button.tsx";
import { reportProblem } from "../notices.tsx";
import { openFiles } from "../open-input.ts";
import { usePageTitle } from "../page-title.ts";
import { askUser } from "../question.tsx";
import { addressOf } from "../route.ts";
import type { Collection } from "../store/collection.ts";
import { DAYS_KEPT, discard, restore } from "../store/deleting.ts";
import { readFile } from "../store/files.ts";
import { articles, deleted, listings, siteRoms, titleOf, userExhibits, userRoms } from "../store/library.ts";
import { askToPersist, isPersistent } from "../store/persistence.ts";
import type { DeletedRecord, FileRef } from "../store/records.ts";
import { OwnExhibitButtons } from "./own-exhibit-buttons.tsx";

function DeleteButton<Item extends object>({
  from,
  item,
}: {
  from: Collection<Item>;
  item?: Item;
}): JSX.Element | null {
  if (!item) return null;
  return (
    <button
      type="button"
      class="quiet"
      aria-label={`Delete ${from.rules.titleOf(item)}`}
      onClick={() => discard(from, item)}
    >
      Delete
    </button>
  );
}

function downloadFile(ref: FileRef): void {
  readFile(ref).then(({ file, bytes }) => download(file, bytes), reportProblem);
}

function Section({
  title,
  empty,
  children,
}: {
  title: string;
  empty?: string;
  children: ComponentChildren[];
}): JSX.Element {
  return (
    <section>
      <h2 class="ruled">{title}</h2>
      {children.length > 0 ? <ul class="entries">{children}</ul> : <p class="aside">{empty}</p>}
    </section>
  );
}

function Listings(): JSX.Element {
  return (
    <Section title="Listings" empty="Whatever you paste, open or write is kept here.">
      {listings.items.value
        .toSorted((left, right) => right.changedAt - left.changedAt)
        .map((listing) => {
          const { id, machine, changedAt, original, pages = original ? [original] : [] } = listing;
          return (
            <li key={id}>
              <div>
                <a href={addressOf("listing", id)}>{titleOf(listing)}</a>
                <p class="aside">
                  {machineNamed(machine).title} · {new Date(changedAt).toLocaleString()}
                </p>
              </div>
              {pages.length > 0 && (
                <button type="button" class="quiet" onClick={() => pages.forEach(downloadFile)}>
                  Download as it came
                </button>
              )}
              <DeleteButton from={listings} item={listing} />
            </li>
          );
        })}
    </Section>
  );
}

function Articles(): JSX.Element {
  return (
    <Section title="Articles" empty="Drop an exhibit's article on any page, and it is recognised and kept here.">
      {articles.items.value.map(({ exhibit, file }) => (
        <li key={exhibit}>
          <div>
            <a href={addressOf("exhibit", exhibit)}>{exhibit}</a>
            <p class="aside">{file}</p>
          </div>
          <DeleteButton from={articles} item={articles.find(exhibit)} />
        </li>
      ))}
    </Section>
  );
}

function Exhibits(): JSX.Element | null {
  if (userExhibits.items.value.length === 0) return null;
  return (
    <Section title="Your exhibits">
      {userExhibits.items.value.map((exhibit) => (
        <li key={exhibit.name}>
          <div>
            <a href={addressOf("exhibit", exhibit.name)}>{exhibit.name}</a>
            <p class="aside">{new Date(exhibit.changedAt).toLocaleString()}</p>
          </div>
          <span>
            <OwnExhibitButtons name={exhibit.name} isQuiet />
            <DeleteButton from={userExhibits} item={exhibit} />
          </span>
        </li>
      ))}
    </Section>
  );
}

function Roms(): JSX.Element {
  return (
    <Section
      title="ROMs"
      empty="Drop a ROM file on any page. Atari's own are used in place of Altirra's once you add them."
    >
      {ROMS.filter(({ name }) => userRoms.find(name) ?? siteRoms.find(name)).map((rom) => (
        <li key={rom.name}>
          <div>
            {rom.title}
            <p class="aside">{termsOf(rom)}</p>
          </div>
          <DeleteButton from={userRoms} item={userRoms.find(rom.name)} />
        </li>
      ))}
    </Section>
  );
}

async function erase({ id, title }: DeletedRecord): Promise<void> {
  const isSure = await askUser<boolean>(`Erase ${title}?`, (answer) => (
    <button type="button" class="primary" onClick={() => answer(true)}>
      Erase it for good
    </button>
  ));
  if (isSure) await deleted.remove(id);
}

function Deleted(): JSX.Element | null {
  if (deleted.items.value.length === 0) return null;
  return (
    <Section title={`Deleted in the last ${DAYS_KEPT} days`}>
      {deleted.items.value
        .toSorted((left, right) => right.deletedAt - left.deletedAt)
        .map((entry) => (
          <li key={entry.id}>
            <div>
              {entry.title}
              <p class="aside">{new Date(entry.deletedAt).toLocaleString()}</p>
            </div>
            <button type="button" aria-label={`Restore ${entry.title}`} onClick={() => restore(entry)}>
              Restore
            </button>
            <button type="button" class="quiet" aria-label={`Erase ${entry.title}`} onClick={() => erase(entry)}>
              Erase
            </button>
          </li>
        ))}
    </Section>
  );
}

export function LibraryPage(): JSX.Element {
  usePageTitle("Library");
  const exportAll = (): Promise<void> =>
    import("../store/transfer.ts").then((it) => it.exportLibrary()).catch(reportProblem);
  const hasWork = listings.items.value.length + userExhibits.items.value.length > 0;
  useEffect(() => void (hasWork && askToPersist()), [hasWork]);
  return (
    <div class="narrow">
      <h1>Your library</h1>
      <p>This is kept in your browser alone. Export it to keep a copy, or to move it to another.</p>
      {isPersistent.value === false && (
        <p class="warning">
          This browser has refused to keep the library for good, and may clear it when it is short of room.
        </p>
      )}
      <div class="row">
        <button type="button" onClick={exportAll}>
          Export
        </button>
        <FileButton onFiles={openFiles}>Import a library, listing, article or ROM</FileButton>
        <a href="#/compare">Compare two programs</a>
      </div>
      <Listings />
      <Exhibits />
      <Articles />
      <Roms />
      <Deleted />
    </div>
  );
}
