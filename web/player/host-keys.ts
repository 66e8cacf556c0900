import type { Keyboard, MachineDefinition } from "../../src/machines/definition.ts";
import { JOYSTICK } from "../../src/machines/machine.ts";
import type { Status } from "./protocol.ts";

export type KeyEvent = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "altKey" | "metaKey" | "getModifierState">;

/** What a host key does on the machine. */
export type KeyAction = { character: string } | { keys: readonly string[] };

const { up, down, left, right, fire } = JOYSTICK;

/** By `KeyboardEvent.code`, one table a controller. */
const JOYSTICK_KEYS: readonly Readonly<Record<string, number>>[] = [
  { ArrowUp: up, ArrowDown: down, ArrowLeft: left, ArrowRight: right, Space: fire, ControlRight: fire },
  { KeyW: up, KeyS: down, KeyA: left, KeyD: right, KeyF: fire },
];
const MODIFIERS = ["Shift", "Control", "Alt", "AltGraph", "Meta", "CapsLock", "Dead"];
/** Left to the browser: moving the focus, reloading, full screen and its tools. */
const BROWSER_KEYS = ["Tab", "F5", "F11", "F12"];

/** When the keys that stand for joysticks work them: as the program needs, whenever one runs, or never. */
export type JoystickKeys = "automatic" | "always" | "never";

interface JoystickPart {
  controller: number;
  held: number;
  /** The key types nothing meanwhile. */
  isExclusive: boolean;
}

/** At a prompt a key always types. Where a joystick itself types, as on the CPC, no key does both. */
export function joystickPartOf(
  code: string,
  { joystickPorts, joysticksType }: MachineDefinition,
  mode: JoystickKeys,
  status?: Pick<Status, "state" | "isSteering">,
): JoystickPart | undefined {
  const controller = JOYSTICK_KEYS.slice(0, joystickPorts).findIndex((keys) => Object.hasOwn(keys, code));
  if (controller < 0 || mode === "never") return undefined;
  const isExclusive = status?.state === "running" && (mode === "always" || status.isSteering);
  return isExclusive || !joysticksType ? { controller, held: JOYSTICK_KEYS[controller][code], isExclusive } : undefined;
}

/** By character, a key gives what its cap shows on any layout; by position, it is the machine's key in the same place. */
export function actionFor(event: KeyEvent, keyboard: Keyboard, byPosition: boolean): KeyAction | undefined {
  const { key, code, ctrlKey, altKey, metaKey } = event;
  if (metaKey || BROWSER_KEYS.includes(key)) return undefined;
  const keys = keyboard.rows.flat();
  const inPlace = keys.find(({ codes }) => codes.includes(code));
  if (byPosition) return inPlace && { keys: [inPlace.name] };
  if (MODIFIERS.includes(key)) return undefined;

  const isCharacter = [...key].length === 1;
  // Windows reports AltGr as Ctrl with Alt.
  const isControlChord = ctrlKey && !altKey && !event.getModifierState("AltGraph");
  if (isControlChord && isCharacter) {
    const letter = keys.find(({ name }) => name === key.toUpperCase());
    const hasControl = keys.some(({ name }) => name === "CONTROL");
    return letter && hasControl && letter.name !== "V" ? { keys: ["CONTROL", letter.name] } : undefined;
  }
  if (isCharacter || keyboard.chordFor(key)) return { character: key };
  return inPlace && { keys: [inPlace.name] };
}
