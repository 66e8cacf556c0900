import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { download } from "../download.ts";
import { isTurbo, player, restart, soundState, started, status } from "../machine.ts";
import { reportProblem } from "../notices.tsx";
import { hasKeysBesideScreen, isFullScreen, isWholeView, toggleKeys } from "./machine-layout.ts";

const isPaused = computed(() => status.value?.isPaused ?? false);

interface Control {
  label: string;
  act(): void;
  isOn?: boolean;
  isHidden?: boolean;
}

function toggleTurbo(): void {
  isTurbo.value = !isTurbo.value;
  player.tell((engine) => engine.setTurbo(isTurbo.value));
}

function toggleFullScreen(machine?: Element | null): Promise<void> | undefined {
  return isFullScreen.value ? document.exitFullscreen() : machine?.requestFullscreen();
}

async function saveScreenshot(name: string): Promise<void> {
  const png = await player.ask((engine) => engine.screenshot());
  if (png) download(`${name}.png`, png);
}

export function MachineControls({ name, screen }: { name: string; screen(): HTMLElement | null }): JSX.Element {
  const isMuted = soundState.value === "muted";
  const controls: Control[] = [
    isPaused.value
      ? { label: "Continue", act: () => player.tell((engine) => engine.resume()) }
      : { label: "Pause", act: () => player.tell((engine) => engine.pause()) },
    { label: "Reset", act: restart },
    { label: "Break", act: () => player.tell((engine) => engine.pressBreak()) },
    { label: "Turbo", act: toggleTurbo, isOn: isTurbo.value },
    {
      label: "Mute",
      act: () => player.sound.setMuted(!isMuted),
      isOn: isMuted,
      isHidden: soundState.value === "unavailable",
    },
    { label: "Screenshot", act: () => saveScreenshot(name).catch(reportProblem) },
    {
      label: "Full screen",
      act: () => toggleFullScreen(screen()?.closest(".machine"))?.catch(reportProblem),
      isOn: isFullScreen.value,
      isHidden: !document.fullscreenEnabled,
    },
    { label: "Keys", act: toggleKeys, isOn: hasKeysBesideScreen.value, isHidden: !isWholeView.value },
  ];
  const press = ({ act }: Control, { detail: clicks }: MouseEvent): void => {
    act();
    // After a click, the next key is meant for the game. Someone who came by Tab keeps their place.
    if (clicks > 0) screen()?.focus({ preventScroll: true });
  };
  return (
    <div class="row controls">
      {controls.map((control, position) => (
        <button
          key={position}
          type="button"
          hidden={control.isHidden}
          disabled={!started.value}
          aria-pressed={control.isOn}
          onClick={(event) => press(control, event)}
        >
          {control.label}
        </button>
      ))}
    </div>
  );
}
