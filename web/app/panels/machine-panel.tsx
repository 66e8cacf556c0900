import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { describeStatus } from "../../player/describe-status.ts";
import { failure, player, soundState, started, status, switchOff } from "../machine.ts";
import { MachineControls } from "./machine-controls.tsx";
import { PanelTabs } from "./panel-tabs.tsx";
import { TouchJoystick } from "./touch-joystick.tsx";

const SCREEN_ID = "screen";

function screenElement(): HTMLElement | null {
  return document.getElementById(SCREEN_ID);
}

/** Brings the screen into view and gives it the keyboard. */
export function showScreen(): void {
  screenElement()?.focus({ preventScroll: true });
  screenElement()?.scrollIntoView({ block: "nearest" });
}

/** Keys go to the machine unless some other control has the focus. */
function listenForKeys(): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  const isForMachine = ({ target }: Event): boolean => target === document.body || target === screenElement();
  addEventListener("keydown", (event) => isForMachine(event) && player.keyDown(event), { signal });
  addEventListener("keyup", (event) => player.keyUp(event), { signal });
  addEventListener("blur", () => player.releaseAll(), { signal });
  addEventListener(
    "paste",
    (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (document.activeElement === screenElement()) player.tell((engine) => engine.typeText(text));
    },
    { signal },
  );
  return () => listening.abort();
}

function Screen(): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.append(player.canvas), []);
  return (
    <div
      id={SCREEN_ID}
      class="screen"
      role="application"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the focus to be the machine's keyboard
      tabIndex={0}
      aria-label="The machine. Keys go to it, and Tab leaves it."
    >
      <div ref={holder} class="tube" hidden={!started.value} />
      {failure.value && (
        <p class="failure" role="alert">
          {failure.value}
        </p>
      )}
      {started.value && soundState.value === "blocked" && <p class="sound-sign">Tap or press a key for sound</p>}
    </div>
  );
}

function StatusLine({ label }: { label?: string }): JSX.Element {
  const details = started.value;
  const errata = details?.errata ? ` · ${details.errata} ${details.errata === 1 ? "erratum" : "errata"} applied` : "";
  return (
    <div class="status-line">
      {label && <span class="badge">{label}</span>}
      <span role="status">{status.value && describeStatus(status.value)}</span>
      <span class="firmware">{details && details.firmware.join(", ") + errata}</span>
      <section class="unseen" aria-label="Screen text">
        <pre>{status.value?.screen.join("\n")}</pre>
      </section>
    </div>
  );
}

/** `name` is what screenshots are named after, and `label` says what kind of program is running. */
export function MachinePanel({ name, label }: { name: string; label?: string }): JSX.Element {
  useEffect(listenForKeys, []);
  useLayoutEffect(() => switchOff, []);
  return (
    <section class="machine" aria-label="Machine">
      <div class="monitor">
        <Screen />
        <StatusLine label={label} />
      </div>
      <TouchJoystick />
      <MachineControls name={name} screen={screenElement} />
      <PanelTabs />
    </section>
  );
}
