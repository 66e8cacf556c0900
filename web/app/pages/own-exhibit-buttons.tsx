import type { JSX } from "preact";
import { reportProblem } from "../notices.tsx";
import { goTo } from "../route.ts";
import { userExhibits } from "../store/library.ts";

/** Nothing, for an exhibit that is the site's. */
export function OwnExhibitButtons({ name, isQuiet }: { name: string; isQuiet?: boolean }): JSX.Element | null {
  if (!userExhibits.find(name)) return null;
  const look = isQuiet ? "quiet" : undefined;
  const download = async (): Promise<void> => (await import("../making/exhibit-work.ts")).downloadExhibit(name);
  return (
    <>
      <button type="button" class={look} onClick={() => goTo("make", name)}>
        Add a claim
      </button>
      <button type="button" class={look} onClick={() => download().catch(reportProblem)}>
        Download the exhibit
      </button>
    </>
  );
}
