import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Keyboard } from "../../../src/machines/definition.ts";
import { keyboardPicture } from "../../player/keyboard-picture.ts";
import { player, runningMachine } from "../machine.ts";
import { hasKeysBesideScreen } from "./machine-layout.ts";

export function KeyboardPicture(): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const keyboard = runningMachine.value?.keyboard;
  useLayoutEffect(
    () => holder.current?.replaceChildren(...(keyboard ? [keyboardPicture(keyboard, player)] : [])),
    [keyboard],
  );
  return <div ref={holder} class="keys" />;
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
              onMouseDown={(event) => event.preventDefault()}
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
      {!hasKeysBesideScreen.value && <KeyboardPicture />}
      {keyboard.hasKeywordKeys && <KeywordList keyboard={keyboard} />}
    </>
  );
}
