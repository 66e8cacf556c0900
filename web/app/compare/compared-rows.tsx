import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { SideName } from "../../../src/compare/compare.ts";
import { counted } from "../../../src/intake/wording.ts";
import type { Span } from "../../../tokenizers/dialect.ts";
import type { ShownRow } from "../../player/worker/comparer.ts";
import { asSentence } from "../page-wording.ts";
import { PrintedLine } from "./printed-line.tsx";
import type { Compared } from "./use-comparison.ts";

const SIDES = ["a", "b"] as const;
/** Lines that are the same are shown only this near to one that is not. */
const CONTEXT = 1;

interface RowsProps {
  rows: readonly ShownRow[];
  compared: Compared;
  take(at: number, into: SideName): void;
}

function marked(text: string, spans: readonly Span[]): ComponentChildren[] {
  let shown = 0;
  const parts = spans.flatMap(({ start, end }) => {
    const [plain, changed] = [text.slice(shown, start), text.slice(Math.max(start, shown), end)];
    shown = Math.max(shown, end);
    return [plain, <mark key={start}>{changed}</mark>];
  });
  return [...parts, text.slice(shown)];
}

function DifferingRow({ rows, at, compared, take }: RowsProps & { at: number }): JSX.Element {
  const { difference, ...lines } = rows[at];
  const { kind, changes = [], a, b } = difference ?? {};
  const notes = new Set(changes.flatMap(({ note }) => note ?? []));
  const doubts = new Set(changes.flatMap(({ doubts }) => doubts ?? []));
  return (
    <li
      class="two-sides differs"
      data-at={at}
      tabIndex={-1}
      aria-label={`Line ${(a ?? b)?.number ?? "with no number"}`}
    >
      {SIDES.map((side) => {
        const [line, other] = side === "a" ? [lines.a, "b" as const] : [lines.b, "a" as const];
        const spans = kind === "changed" ? changes.flatMap((change) => change[side] ?? []) : [];
        const action = !line ? "Remove from" : lines[other] ? "Use in" : "Add to";
        return (
          <div key={side} class={line ? side : `${side} absent`}>
            <b class="letter">{side.toUpperCase()}</b>
            <div class="grows">
              {line ? <code>{marked(line.text, spans)}</code> : <span class="aside">No such line</span>}
              {line?.isFaulty && <p class="aside">This line has an error.</p>}
              {line && compared[side].proof && <PrintedLine listing={compared[side]} row={line.row} />}
            </div>
            <button type="button" onClick={() => take(at, other)}>
              {action} {other.toUpperCase()}
            </button>
          </div>
        );
      })}
      {[...notes].map((note) => (
        <p key={note}>{asSentence(note)}</p>
      ))}
      {[...doubts].map((doubt) => (
        <p key={doubt} class="warning">
          Doubt: {doubt}.
        </p>
      ))}
    </li>
  );
}

function SameRow({ a, b }: ShownRow): JSX.Element {
  return (
    <li class="two-sides same">
      <code>{a?.text}</code>
      <code class={a?.text === b?.text ? "repeats" : undefined}>{b?.text}</code>
    </li>
  );
}

/** Each difference among its neighbours. The lines between are folded away until they are asked for. */
export function ComparedRows(props: RowsProps): JSX.Element {
  const { rows } = props;
  const [unfolded, setUnfolded] = useState<ReadonlySet<string | undefined>>(new Set());
  const list = useRef<HTMLUListElement>(null);
  const takenAt = useRef<number>(undefined);
  const take: RowsProps["take"] = (at, into) => {
    takenAt.current = at;
    props.take(at, into);
  };
  // The button that had the focus has gone with its difference.
  useLayoutEffect(() => {
    const from = takenAt.current;
    if (from === undefined) return;
    const differing = [...(list.current?.querySelectorAll<HTMLElement>(".differs") ?? [])];
    const next = differing.find(({ dataset }) => Number(dataset.at) >= from);
    (next ?? differing.at(-1) ?? list.current)?.focus({ preventScroll: true });
    takenAt.current = undefined;
  }, [rows]);

  const isShown = (at: number): boolean =>
    unfolded.has(rows[at].a?.text) ||
    rows.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some(({ difference }) => difference);
  const items: JSX.Element[] = [];
  for (let at = 0, end = 0; at < rows.length; at = Math.max(end, at + 1)) {
    for (end = at; end < rows.length && !isShown(end); ) end++;
    const folded = rows.slice(at, end);
    const unfold = (): void => setUnfolded(new Set([...unfolded, ...folded.map(({ a }) => a?.text)]));
    const key = `${rows[at].a?.row} ${rows[at].b?.row}`;
    if (rows[at].difference) items.push(<DifferingRow key={key} {...props} at={at} take={take} />);
    else if (folded.length < 2) items.push(<SameRow key={key} {...rows[at]} />);
    else
      items.push(
        <li key={key} class="fold">
          <button type="button" class="quiet" onClick={unfold}>
            Show {counted(folded.length, "line")} that are the same
          </button>
        </li>,
      );
  }
  return (
    <ul ref={list} class="compared" aria-label="Lines" tabIndex={-1}>
      {items}
    </ul>
  );
}
