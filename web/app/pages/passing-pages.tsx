import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../player/failures.ts";
import { usePageTitle } from "../page-title.ts";
import { addressOf } from "../route.ts";
import { addListing } from "../store/library.ts";
import { readShareLink } from "../store/share-link.ts";

export function MissingPage({ reason }: { reason: string }): JSX.Element {
  usePageTitle("Not found");
  return (
    <div class="narrow">
      <h1>That did not open</h1>
      <p role="alert">{reason}</p>
      <a href="#/">Go to the front page</a>
    </div>
  );
}

/** Takes a shared listing into the library, and moves on to it. */
export function SharedPage({ version, data }: { version: string; data: string }): JSX.Element | null {
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    try {
      location.replace(addressOf("listing", addListing(readShareLink(version, data))));
    } catch (error) {
      setProblem(messageOf(error));
    }
  }, [version, data]);
  return problem ? <MissingPage reason={problem} /> : null;
}
