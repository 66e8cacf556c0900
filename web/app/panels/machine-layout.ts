import { computed, signal } from "@preact/signals";
import { needsTouchKeys } from "../../player/keyboard-picture.ts";
import { runningMachine } from "../machine.ts";

const sideways = matchMedia("(orientation: landscape) and (max-height: 32rem) and (min-width: 35rem)");
const wantsKeys = signal<boolean | undefined>(undefined);

/** As on a phone held sideways. */
export const isSideways = signal(sideways.matches);
export const isFullScreen = signal(false);
/** The machine fills the view, so the Keyboard panel is out of reach. */
export const isWholeView = computed(() => isSideways.value || isFullScreen.value);
export const hasKeysBesideScreen = computed(() => {
  const machine = runningMachine.value;
  return isWholeView.value && machine !== undefined && (wantsKeys.value ?? needsTouchKeys(machine));
});

export function toggleKeys(): void {
  wantsKeys.value = !hasKeysBesideScreen.value;
}

runningMachine.subscribe(() => {
  wantsKeys.value = undefined;
});
sideways.addEventListener("change", () => {
  isSideways.value = sideways.matches;
});
document.addEventListener("fullscreenchange", () => {
  isFullScreen.value = document.fullscreenElement !== null;
});
