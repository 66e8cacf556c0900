import type { ComponentChildren, JSX } from "preact";
import { ROMS, termsOf } from "../../../src/firmware/manifest.ts";
import { machineNamed } from "../../../src/machines/registry.ts";
import { download } from "../download.ts";
import { FileButton } from "../file-button.tsx";
import { reportProblem } from "../notices.tsx";
import { openFiles } from "../open-input.ts";
import { usePageTitle } from "../page-title.ts";
import { askUser } from "../question.tsx";
import { addressOf } from "../route.ts";
import { articles, listings, siteRoms, userRoms } from "../store/library.ts";

function DeleteButton({ name, remove }: { name: string; remove(): Promise<void> }): JSX.Element {
  const confirm = async (): Promise<void> => {
    const isSure = await askUser<boolean>(`Delete ${name}?`, (answer) => (
      <button type="button" class="primary" onClick={() => answer(true)}>
        Delete it from this browser
      </button>
    ));
    if (isSure) await remove();
  };
  return (
    <button type="button" class="quiet" aria-label={`Delete ${name}`} onClick={confirm}>
      Delete
    </button>
  );
}

function Section({
  title,
  empty,
  children,
}: {
  title: string;
  empty: string;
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
        .map(({ id, name, machine, changedAt, original }) => (
          <li key={id}>
            <div>
              <a href={addressOf("listing", id)}>{name}</a>
              <p class="aside">
                {machineNamed(machine).title} · {new Date(changedAt).toLocaleString()}
              </p>
            </div>
            {original && (
              <button type="button" class="quiet" onClick={() => download(original.file, original.bytes)}>
                Download as it came
              </button>
            )}
            <DeleteButton name={name} remove={() => listings.remove(id)} />
          </li>
        ))}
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
          <DeleteButton name={file} remove={() => articles.remove(exhibit)} />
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
          {userRoms.find(rom.name) && <DeleteButton name={rom.title} remove={() => userRoms.remove(rom.name)} />}
        </li>
      ))}
    </Section>
  );
}

export function LibraryPage(): JSX.Element {
  usePageTitle("Library");
  const exportAll = (): Promise<void> => import("../store/transfer.ts").then((it) => it.exportLibrary(), reportProblem);
  return (
    <div class="narrow">
      <h1>Your library</h1>
      <p>This is kept in your browser alone. Export it to keep a copy, or to move it to another.</p>
      <div class="row">
        <button type="button" onClick={exportAll}>
          Export
        </button>
        <FileButton onFiles={openFiles}>Import a library, listing, article or ROM</FileButton>
      </div>
      <Listings />
      <Articles />
      <Roms />
    </div>
  );
}
