import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Key, Keyboard } from "../../../src/machines/definition.ts";
import { player, runningMachine } from "../machine.ts";

const STEPS: Readonly<Record<string, readonly [rows: number, columns: number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The picture is one stop for Tab, and the arrows move within it. */
function moveFocus(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  if (!Object.hasOwn(STEPS, event.key)) return;
  event.preventDefault();
  const [down, across] = STEPS[event.key];
  const rows = [...event.currentTarget.children].map((row) => [...row.querySelectorAll("button")]);
  const row = rows.findIndex((keys) => keys.some((key) => key === event.target));
  const column = rows[row].indexOf(event.target as HTMLButtonElement) + across;
  const keys = rows[row + down] ?? [];
  keys[Math.min(column, keys.length - 1)]?.focus();
}

/** Keys are held for as long as a finger is on them. A modifier stays down until the next key. */
function KeyboardPicture({ keyboard }: { keyboard: Keyboard }): JSX.Element {
  const [latched, setLatched] = useState<string[]>([]);
  const press = ({ name, modifier }: Key): void => {
    const isLatched = latched.includes(name);
    // A second modifier makes a chord of its own, as the Spectrum's two shifts do.
    if (modifier && (isLatched || latched.length === 0)) {
      setLatched(isLatched ? [] : [name]);
      return;
    }
    player.tell((engine) => engine.pressKeys(`picture ${name}`, [...latched, name]));
    setLatched([]);
  };
  const release = ({ name }: Key): void => player.tell((engine) => engine.release(`picture ${name}`));
  const cap = (key: Key): JSX.Element => (
    <button
      key={key.name}
      type="button"
      style={{ flexGrow: key.width ?? 1 }}
      tabIndex={key === keyboard.rows[0][0] ? 0 : -1}
      data-key={key.name}
      title={[key.label, ...(key.legends ?? []).map(({ text }) => text)].join("  ")}
      aria-pressed={key.modifier ? latched.includes(key.name) : undefined}
      onPointerDown={() => press(key)}
      onPointerUp={() => release(key)}
      onPointerLeave={() => release(key)}
      onPointerCancel={() => release(key)}
      onMouseDown={(event) => event.preventDefault()}
      onContextMenu={(event) => event.preventDefault()}
      onClick={({ detail: clicks }) => {
        if (clicks > 0) return;
        press(key);
        release(key);
      }}
    >
      <b class={key.label.length > 2 ? "word" : undefined}>{key.label}</b>
      {key.legends?.map(({ text }) => (
        <small key={text} style={{ "--letters": text.length }}>
          {text}
        </small>
      ))}
    </button>
  );
  return (
    <fieldset class="keyboard" aria-label="The machine's keys" onKeyDown={moveFocus}>
      {keyboard.rows.map((row) => (
        <div key={row}>{row.map(cap)}</div>
      ))}
    </fieldset>
  );
}

/** Every keyword and symbol on the keys, each pressed with whatever shifts it needs. */
function KeywordList({ keyboard }: { keyboard: Keyboard }): JSX.Element {
  const legends = keyboard.rows.flat().flatMap((key) => key.legends ?? []);
  return (
    <details>
      <summary>Keywords and symbols, in order</summary>
      <div class="row palette">
        {legends
          .toSorted((left, right) => left.text.localeCompare(right.text))
          .map((legend) => (
            <button
              key={legend}
              type="button"
              title={legend.presses.map((chord) => chord.join("+")).join(", then ")}
              onClick={() => player.tell((engine) => engine.pressInTurn(legend.presses))}
            >
              {legend.text}
            </button>
          ))}
      </div>
    </details>
  );
}

export function KeyboardPanel(): JSX.Element | null {
  const keyboard = runningMachine.value?.keyboard;
  if (!keyboard) return null;
  return (
    <>
      <KeyboardPicture keyboard={keyboard} />
      {keyboard.hasKeywordKeys && <KeywordList keyboard={keyboard} />}
    </>
  );
}
