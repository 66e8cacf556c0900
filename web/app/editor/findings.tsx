import type { JSX } from "preact";
import type { Diagnostic } from "../../../src/intake/source.ts";
import type { Repair } from "../../player/protocol.ts";
import { inPageWords } from "../page-wording.ts";
import type { StoredListing } from "../store/records.ts";
import type { ListingEditor } from "./listing-editor.ts";
import { OfferButton } from "./offers.tsx";
import type { FoundRepairs } from "./use-analysis.ts";

const MOST_SHOWN = 200;
const CONTEXT_LENGTH = 16;

function RepairInContext({ repair: { start, end, insert }, lines }: { repair: Repair; lines: string[] }): JSX.Element {
  const before = lines[start.line - 1].slice(0, start.column - 1);
  const after = lines[end.line - 1].slice(end.column - 1);
  const whole = lines.slice(start.line - 1, end.line).join("↵");
  const lineNumber = /^\s*\d*/.exec(before)?.[0];
  return (
    <code>
      {before.length > CONTEXT_LENGTH * 2 ? `${lineNumber} …${before.slice(-CONTEXT_LENGTH)}` : before}
      <del>{whole.slice(before.length, whole.length - after.length)}</del>
      <ins>{insert}</ins>
      {after.slice(0, CONTEXT_LENGTH)}
    </code>
  );
}

export interface RepairsProps {
  found: FoundRepairs;
  /** The text has changed since they were found. They stay in view meanwhile, so that the page does not jump. */
  isStale: boolean;
  accept(repairs: readonly Repair[]): void;
  run(): void;
}

export function AcceptAll({ found: { repairs }, isStale, accept, run }: RepairsProps): JSX.Element | null {
  const confident = repairs.filter(({ isConfident }) => isConfident);
  if (confident.length === 0) return null;
  const which = confident.length < repairs.length ? `${confident.length} confident` : "all";
  const acceptAndRun = (): void => {
    accept(confident);
    run();
  };
  return (
    <button type="button" class="primary" disabled={isStale} onClick={acceptAndRun}>
      Accept {which} and run
    </button>
  );
}

export function Repairs(props: RepairsProps): JSX.Element {
  const { found, isStale, accept } = props;
  const { repairs } = found;
  const lines = found.text.split("\n");
  return (
    <section class="findings" aria-label="Repairs">
      <div class="row">
        <h2>Repairs ({repairs.length})</h2>
        <AcceptAll {...props} />
      </div>
      <ul>
        {repairs.slice(0, MOST_SHOWN).map((repair, position) => (
          <li key={position}>
            <div>
              <RepairInContext repair={repair} lines={lines} />
              <p class="aside">
                {!repair.isConfident && <span class="badge">less sure</span>} {repair.reason}
              </p>
            </div>
            <button type="button" aria-disabled={isStale} onClick={() => isStale || accept([repair])}>
              Accept
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Problems({
  diagnostics,
  editor,
  listing,
}: {
  listing: StoredListing;
  diagnostics: readonly Diagnostic[];
  editor?: ListingEditor;
}): JSX.Element {
  const errorsFirst = diagnostics.toSorted(
    (left, right) => Number(right.severity === "error") - Number(left.severity === "error"),
  );
  return (
    <section class="findings" aria-label="Problems">
      <h2>{diagnostics.length > 0 ? `Problems (${diagnostics.length})` : "No problems found"}</h2>
      <ul>
        {errorsFirst.slice(0, MOST_SHOWN).map((diagnostic) => (
          <li key={diagnostic}>
            <button type="button" class="finding" onClick={() => editor?.goTo(diagnostic)}>
              <span class={`badge ${diagnostic.severity}`}>{diagnostic.severity}</span>{" "}
              {diagnostic.basicLine !== null && <b>Line {diagnostic.basicLine}: </b>}
              {inPageWords(diagnostic.message).text}
            </button>
            <OfferButton listing={listing} message={diagnostic.message} />
          </li>
        ))}
      </ul>
    </section>
  );
}
