import type { Key, Keyboard, MachineDefinition } from "../../src/machines/definition.ts";
import { create } from "./create-element.ts";
import type { Player } from "./player.ts";

const STEPS: Readonly<Record<string, readonly [rows: number, columns: number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** On a touch screen, a machine with no joystick can be played in no other way. */
export function needsTouchKeys({ joystickPorts }: MachineDefinition): boolean {
  return joystickPorts === 0 && matchMedia("(any-pointer: coarse)").matches;
}

/** The picture is one stop for Tab, and the arrows move within it. */
function moveFocus(event: KeyboardEvent, rows: readonly HTMLButtonElement[][]): void {
  if (!Object.hasOwn(STEPS, event.key)) return;
  event.preventDefault();
  const [down, across] = STEPS[event.key];
  const row = rows.findIndex((keys) => keys.some((key) => key === event.target));
  const column = rows[row].indexOf(event.target as HTMLButtonElement) + across;
  const keys = rows[row + down] ?? [];
  keys[Math.min(column, keys.length - 1)]?.focus();
}

/** The style sheet makes the lettering small enough for each of its rows to fit the key. */
function lettered(element: HTMLElement, rows: readonly string[]): HTMLElement {
  element.style.setProperty("--letters", `${Math.max(1, ...rows.map(({ length }) => length))}`);
  return element;
}

function capOf({ name, label, legends = [], width = 1, modifier }: Key): HTMLButtonElement {
  const title = [label, ...legends.map(({ text }) => text)].join("  ");
  const cap = create("button", { type: "button", tabindex: "-1", "data-key": name, title });
  cap.style.flexGrow = `${width}`;
  if (modifier) cap.ariaPressed = "false";
  cap.append(lettered(create("b", label.length > 2 ? { class: "word" } : {}, label), label.split(" ")));
  cap.append(...legends.map(({ text }) => lettered(create("small", {}, text), [text])));
  return cap;
}

/** Keys are held for as long as a finger is on them. A modifier stays down until the next key. */
export function keyboardPicture(keyboard: Keyboard, player: Player): HTMLElement {
  let latched: { name: string; cap: HTMLElement } | undefined;
  const latch = (next?: typeof latched): void => {
    if (latched) latched.cap.ariaPressed = "false";
    latched = next;
    if (latched) latched.cap.ariaPressed = "true";
  };
  const workingCap = (key: Key): HTMLButtonElement => {
    const { name, modifier } = key;
    const cap = capOf(key);
    const release = (): void => player.tell((engine) => engine.release(`picture ${name}`));
    const press = (): void => {
      // A second modifier makes a chord of its own, as the Spectrum's two shifts do.
      const isShifting = modifier && (!latched || latched.name === name);
      const chord = latched ? [latched.name, name] : [name];
      if (!isShifting) player.tell((engine) => engine.pressKeys(`picture ${name}`, chord));
      latch(isShifting && !latched ? { name, cap } : undefined);
    };
    cap.addEventListener("pointerdown", press);
    for (const type of ["pointerup", "pointerleave", "pointercancel"]) cap.addEventListener(type, release);
    for (const type of ["mousedown", "contextmenu"]) cap.addEventListener(type, (event) => event.preventDefault());
    cap.addEventListener("click", ({ detail: clicks }) => {
      if (clicks > 0) return;
      press();
      release();
    });
    return cap;
  };
  const rows = keyboard.rows.map((row) => row.map(workingCap));
  rows[0][0].tabIndex = 0;
  const picture = create("fieldset", { class: "keyboard", "aria-label": "The machine's keys" });
  picture.append(...rows.map((caps) => create("div", {}, ...caps)));
  picture.addEventListener("keydown", (event) => moveFocus(event, rows));
  return picture;
}
