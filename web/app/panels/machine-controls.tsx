import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { download } from "../download.ts";
import { isTurbo, player, restart, soundState, started, status } from "../machine.ts";
import { dismiss, reportProblem, tell, warn } from "../notices.tsx";
import { hasKeysBesideScreen, isFullScreen, isWholeView, toggleKeys } from "./machine-layout.ts";

const isPaused = computed(() => status.value?.isPaused ?? false);
const isRecordingGif = signal(false);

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

function stopGif(): void {
  player.tell((engine) => engine.stopGif());
}

/** However the recording ends, by Reset or by leaving the page too, it is saved. */
async function saveGif(name: string): Promise<void> {
  const news = "Recording. Press GIF again to save it.";
  isRecordingGif.value = true;
  // It must not stay, since on a phone it lies over the game.
  tell(news);
  try {
    const recorded = await player.ask((engine) => engine.recordGif());
    if (recorded) download(`${name}.gif`, recorded.gif);
    if (recorded?.note) warn(`Recording has stopped: ${recorded.note}.`);
  } finally {
    isRecordingGif.value = false;
    dismiss(news);
  }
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
      label: "GIF",
      act: isRecordingGif.value ? stopGif : () => saveGif(name).catch(reportProblem),
      isOn: isRecordingGif.value,
    },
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
