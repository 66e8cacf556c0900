import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { reportProblem } from "../notices.tsx";
import type { PagePictures } from "../proof/page-canvas.ts";
import { picturesOf } from "../proof/reader.ts";
import { stripOf } from "../proof/strip.ts";
import type { StoredListing } from "../store/records.ts";
import { proofOf } from "./use-comparison.ts";

/** Of the two listings that were last asked for, since a page's picture is large and slow to draw. */
let held: { id: string; pictures: Promise<PagePictures> }[] = [];

function heldPictures({ id, pages = [], proof }: StoredListing): Promise<PagePictures> {
  const own = held.find((it) => it.id === id) ?? { id, pictures: picturesOf(pages, proof?.pages ?? []) };
  held = [own, ...held.filter((it) => it !== own)].slice(0, 2);
  return own.pictures;
}

/** The print from which a row of the listing was read, which settles whether a difference is real. */
export function PrintedLine({ listing, row }: { listing: StoredListing; row: number }): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const draw = async (): Promise<void> => {
    const start = listing.text.split("\n", row).reduce((sum, text) => sum + text.length + 1, 0);
    const { lines = [], doubts = [] } = proofOf(listing) ?? {};
    const line = lines.find(({ from }) => from === start)?.line;
    const own = doubts.filter((doubt) => doubt.line === line);
    const strip = line ? stripOf(line, own, await heldPictures(listing)) : "This line was not read from the page.";
    host.current?.replaceChildren(strip);
  };
  return (
    <details class="aside" onToggle={({ currentTarget }) => currentTarget.open && draw().catch(reportProblem)}>
      <summary>On the page</summary>
      <div ref={host} />
    </details>
  );
}
