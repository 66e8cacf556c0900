import type { JSX } from "preact";
import type { Diagnostic } from "../../../src/intake/source.ts";
import { errorsIn } from "../../../src/session/runnable.ts";
import { failure } from "../machine.ts";
import { inPageWords } from "../page-wording.ts";
import { AcceptAll, type RepairsProps } from "./findings.tsx";

interface RefusalProps {
  diagnostics?: readonly Diagnostic[];
  /** Absent until they have been looked for. */
  repairs?: RepairsProps;
  /** Whether the text has changed since the run that failed. */
  isEditedSince: boolean;
}

function adviceOn(repairs?: RepairsProps): string {
  if (!repairs || repairs.isStale) return "Looking for repairs…";
  const { length } = repairs.found.repairs;
  if (length === 0) return "No likely repair was found. Click a problem in the list to go to it.";
  return `${length === 1 ? "A repair is" : `${length} repairs are`} offered with the listing.`;
}

/** What the screen shows for a listing that BASIC would not take, and the way on from there. */
export function Refusal({ diagnostics, repairs, isEditedSince }: RefusalProps): JSX.Element {
  if (!diagnostics) return <p>This listing has errors. Checking it…</p>;
  const errors = errorsIn(diagnostics);
  if (errors.length === 0)
    return isEditedSince ? <p class="advice">No errors are left. Press Run.</p> : <p>{failure.value?.message}</p>;
  const [{ basicLine, message }] = errors;
  return (
    <>
      <h2>This listing has {errors.length === 1 ? "an error" : `${errors.length} errors`}</h2>
      <p>
        {basicLine !== null && `Line ${basicLine}: `}
        {inPageWords(message).text}
      </p>
      <p class="advice">{adviceOn(repairs)}</p>
      {repairs && <AcceptAll {...repairs} />}
    </>
  );
}
