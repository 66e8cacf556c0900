import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { BasicValue } from "../../../src/machines/machine.ts";
import { runningMachine } from "../machine.ts";

const PREVIEW_LENGTH = 40;
const ELEMENTS_UNFOLDED = 6;

/** A number has every digit that the machine keeps, which may be more than PRINT shows. */
function show(value: number | string): string {
  return typeof value === "number" ? `${value}`.toUpperCase() : `"${value}"`;
}

function elementsOf(stem: string, value: BasicValue, first: number, subscripts: number[] = []): string[] {
  if (!Array.isArray(value)) return [`${stem}(${subscripts.join(",")}) = ${show(value)}`];
  return value.flatMap((element, index) => elementsOf(stem, element, first, [...subscripts, first + index]));
}

function sizesOf(value: BasicValue): number[] {
  return Array.isArray(value) ? [value.length, ...sizesOf(value[0])] : [];
}

/** `text` is asked for only while it is open, since an array may have thousands of elements. */
function Folded({ summary, text }: { summary: string; text(): string }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      <span class="lines">{isOpen && text()}</span>
    </details>
  );
}

function Value({ name, value }: { name: string; value: BasicValue }): JSX.Element {
  if (!Array.isArray(value)) {
    const text = show(value);
    if (text.length <= PREVIEW_LENGTH) return <span class="lines">{text}</span>;
    return <Folded summary={`${text.slice(0, PREVIEW_LENGTH)}…`} text={() => text} />;
  }
  const first = runningMachine.value?.dialect.firstSubscript ?? 0;
  const stem = name.replace("()", "");
  const sizes = sizesOf(value);
  const text = (): string => elementsOf(stem, value, first).join("\n");
  if (sizes.reduce((count, size) => count * size) <= ELEMENTS_UNFOLDED) return <span class="lines">{text()}</span>;
  const last = sizes.map((size) => first + size - 1);
  return <Folded summary={`${stem}(${sizes.map(() => first).join(",")}) to ${stem}(${last.join(",")})`} text={text} />;
}

export function Variables({ variables }: { variables: Record<string, BasicValue> }): JSX.Element {
  const entries = Object.entries(variables).sort(([left], [right]) => left.localeCompare(right));
  return (
    <table class="readout">
      <caption>Variables</caption>
      <tbody>
        {entries.map(([name, value]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>
              <Value name={name} value={value} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
