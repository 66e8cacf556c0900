import type { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { reportProblem } from "../notices.tsx";
import { inPageWords } from "../page-wording.ts";
import { readFile } from "../store/files.ts";
import { changeListing } from "../store/library.ts";
import type { StoredListing } from "../store/records.ts";
import { openPages } from "./open-pages.ts";
import type { PagePictures } from "./page-canvas.ts";
import { PROOF_VERSION } from "./proof.ts";
import { Proofreader } from "./proofreader.tsx";
import { picturesOf } from "./reader.ts";
import "./proof.css";

/** Proofreading for a stored listing, against the pages that are kept with it. */
export function ListingProof({ listing, view }: { listing: StoredListing; view: EditorView }): JSX.Element | null {
  const { id, text, proof, pages = [] } = listing;
  const [pictures, setPictures] = useState<PagePictures>(new Map());
  const isKnown = proof?.version === PROOF_VERSION;
  useEffect(() => void (isKnown && picturesOf(pages, proof.pages).then(setPictures, reportProblem)), [id]);
  if (!isKnown) return null;
  const confirm = (doubt: string): void =>
    changeListing(id, { proof: { ...proof, confirmed: [...proof.confirmed, doubt] } });
  const showPages = (): Promise<void> =>
    Promise.all(pages.map(readFile)).then((files) => openPages(files, false), reportProblem);
  return (
    <>
      <details class="aside">
        <summary>{proof.notes[0] ?? "This was read from its pages."}</summary>
        {proof.notes.slice(1).map((note) => (
          <p key={note}>{inPageWords(note).text}</p>
        ))}
        <button type="button" onClick={showPages}>
          Other listings, or a part of a page
        </button>
      </details>
      <Proofreader view={view} text={text} proof={proof} pictures={pictures} confirm={confirm} />
    </>
  );
}
