/** What has been written into an exhibit so far. */
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Exhibit } from "../../../src/exhibits/exhibit.ts";
import { reportProblem } from "../notices.tsx";
import { addressOf } from "../route.ts";
import { changeExhibit, downloadExhibit, removeClaim } from "./exhibit-work.ts";

function Details({ exhibit }: { exhibit: Exhibit }): JSX.Element {
  const { name, title, summary, citation, howToPlay } = exhibit;
  const fields = [
    { key: "title", label: "Title", value: title },
    { key: "summary", label: "Summary", value: summary },
    { key: "citation.author", label: "Author", value: citation.author },
    { key: "citation.publication", label: "Publication", value: citation.publication },
    { key: "citation.date", label: "Date", value: citation.date },
    { key: "citation.url", label: "Address on the web", value: citation.url },
    { key: "how-to-play", label: "How to play", value: howToPlay, rows: 3 },
  ];
  const waiting = useRef(new Set<string>()).current;
  // One change waits its turn for each field, and takes what has been typed by then.
  const change = (key: string, field: HTMLInputElement | HTMLTextAreaElement): void => {
    if (waiting.has(key)) return;
    waiting.add(key);
    changeExhibit(name, async (studio, folder) => {
      waiting.delete(key);
      return field.validity.valid ? studio.described(folder, { [key]: field.value.trim() }) : folder;
    }).catch((error) => {
      waiting.delete(key);
      reportProblem(error);
    });
  };
  return (
    <details class="making-form">
      <summary>Title, citation and how to play</summary>
      {fields.map(({ key, label, value = "", rows }) => (
        // biome-ignore lint/a11y/noLabelWithoutControl: it has one of two
        <label key={key}>
          {label}
          {rows ? (
            <textarea rows={rows} defaultValue={value} onInput={(event) => change(key, event.currentTarget)} />
          ) : (
            <input
              required={key === "title"}
              pattern={key === "citation.url" ? "\\s*https?://\\S+\\s*" : undefined}
              placeholder={key === "citation.url" ? "https://" : undefined}
              defaultValue={value}
              onInput={(event) => change(key, event.currentTarget)}
              onChange={(event) => event.currentTarget.reportValidity()}
            />
          )}
        </label>
      ))}
    </details>
  );
}

export function ExhibitRecord({ exhibit }: { exhibit: Exhibit }): JSX.Element {
  const { name, claims } = exhibit;
  const remove = (index: number): void => {
    document.getElementById("claims-so-far")?.focus({ preventScroll: true });
    removeClaim(exhibit, index).catch(reportProblem);
  };
  return (
    <section aria-labelledby="claims-so-far">
      <h2 id="claims-so-far" class="ruled" tabIndex={-1}>
        The exhibit so far
      </h2>
      {claims.length === 0 && <p class="aside">It is in your library, and has no claims yet.</p>}
      <ul class="entries">
        {claims.map(({ says, recorded, found }, index) => (
          <li key={index}>
            <div>
              <p class="claim">{says}</p>
              <p class="aside">
                <span class={`badge ${recorded}`}>{recorded}</span> {found}
              </p>
            </div>
            <button type="button" class="quiet" aria-label={`Remove: ${says}`} onClick={() => remove(index)}>
              Remove
            </button>
          </li>
        ))}
      </ul>
      <div class="row">
        <button type="button" onClick={() => downloadExhibit(name).catch(reportProblem)}>
          Download the exhibit
        </button>
        <a href={addressOf("exhibit", name)}>Show it, with its replays</a>
      </div>
      <Details exhibit={exhibit} />
    </section>
  );
}
