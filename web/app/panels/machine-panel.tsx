import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { describeStatus } from "../../player/describe-status.ts";
import { failure, player, restart, soundState, started, status, switchOff } from "../machine.ts";
import { KeyboardPicture } from "./keyboard-panel.tsx";
import { continueInLine, LineTyper } from "./line-typer.tsx";
import { MachineControls } from "./machine-controls.tsx";
import { hasKeysBesideScreen, isSideways } from "./machine-layout.ts";
import { PanelTabs } from "./panel-tabs.tsx";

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
  const press = (event: KeyboardEvent): void => {
    if (player.startsCommand(event)) {
      player.tell((engine) => engine.takeOver());
      continueInLine();
    } else player.keyDown(event);
  };
  addEventListener("keydown", (event) => isForMachine(event) && press(event), { signal });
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

function Screen({ refusal, absence }: Pick<MachinePanelProps, "refusal" | "absence">): JSX.Element {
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
      {absence && !started.value && !failure.value && (
        <div class="failure">
          <p class="advice">{absence}</p>
        </div>
      )}
      {failure.value && (
        <div class="failure" role="alert">
          {(failure.value.fault === "listing" && refusal) || <p>{failure.value.message}</p>}
          {failure.value.fault === "firmware" && (
            <button type="button" onClick={restart}>
              Try again
            </button>
          )}
        </div>
      )}
      {started.value && soundState.value === "blocked" && <p class="sound-sign">Tap or press a key for sound</p>}
    </div>
  );
}

function TouchControls(): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.append(player.touchJoystick.element), []);
  return <div ref={holder} class="touch-controls" hidden={!started.value || hasKeysBesideScreen.value} />;
}

function StatusLine({ label }: { label?: string }): JSX.Element {
  const details = started.value;
  const errata = details?.errata ? ` · ${details.errata} ${details.errata === 1 ? "erratum" : "errata"} applied` : "";
  return (
    <div class="status-line">
      {label && <span class="badge">{label}</span>}
      <span role="status">{status.value ? describeStatus(status.value) : details && "Starting"}</span>
      <span class="firmware">{details && details.firmware.join(", ") + errata}</span>
      {details?.boot && <span class="firmware">{details.boot}</span>}
      <section class="unseen" aria-label="Screen text">
        <pre>{status.value?.screen.join("\n")}</pre>
      </section>
    </div>
  );
}

interface MachinePanelProps {
  /** What screenshots are named after. */
  name: string;
  /** What kind of program is running. */
  label?: string;
  /** Shown in place of the bare diagnostics when the listing cannot be made into a program. */
  refusal?: ComponentChildren;
  /** Why there is no program to run. */
  absence?: string;
}

export function MachinePanel({ name, label, refusal, absence }: MachinePanelProps): JSX.Element {
  useEffect(listenForKeys, []);
  useLayoutEffect(() => switchOff, []);
  return (
    <>
      <section class={isSideways.value ? "machine sideways" : "machine"} aria-label="Machine">
        <div class="monitor">
          <Screen refusal={refusal} absence={absence} />
          <StatusLine label={label} />
          <LineTyper giveBack={showScreen} />
        </div>
        <TouchControls />
        {hasKeysBesideScreen.value && <KeyboardPicture />}
        <MachineControls name={name} screen={screenElement} />
      </section>
      <PanelTabs />
    </>
  );
}
