import type { JSX } from "preact";
import type { Diagnostic } from "../../../src/intake/source.ts";
import type { Repair } from "../../player/protocol.ts";
import type { ListingEditor } from "./listing-editor.ts";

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

export function Repairs({
  repairs,
  text,
  editor,
}: {
  repairs: readonly Repair[];
  text: string;
  editor?: ListingEditor;
}): JSX.Element {
  const lines = text.split("\n");
  const confident = repairs.filter(({ isConfident }) => isConfident);
  return (
    <section class="findings">
      <div class="row">
        <h2>Repairs ({repairs.length})</h2>
        {confident.length > 0 && (
          <button type="button" class="primary" onClick={() => editor?.apply(confident)}>
            Accept all {confident.length < repairs.length ? `${confident.length} confident ones` : ""}
          </button>
        )}
      </div>
      <ul>
        {repairs.slice(0, MOST_SHOWN).map((repair) => (
          <li key={repair}>
            <div>
              <RepairInContext repair={repair} lines={lines} />
              <p class="aside">
                {!repair.isConfident && <span class="badge">less sure</span>} {repair.reason}
              </p>
            </div>
            <button type="button" onClick={() => editor?.apply([repair])}>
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
}: {
  diagnostics: readonly Diagnostic[];
  editor?: ListingEditor;
}): JSX.Element {
  const errorsFirst = diagnostics.toSorted(
    (left, right) => Number(right.severity === "error") - Number(left.severity === "error"),
  );
  return (
    <section class="findings">
      <h2>{diagnostics.length > 0 ? `Problems (${diagnostics.length})` : "No problems found"}</h2>
      <ul>
        {errorsFirst.slice(0, MOST_SHOWN).map((diagnostic) => (
          <li key={diagnostic}>
            <button type="button" class="finding" onClick={() => editor?.goTo(diagnostic)}>
              <span class={`badge ${diagnostic.severity}`}>{diagnostic.severity}</span>{" "}
              {diagnostic.basicLine !== null && <b>Line {diagnostic.basicLine}: </b>}
              {diagnostic.message}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
