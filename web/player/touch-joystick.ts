import { JOYSTICK } from "../../src/machines/machine.ts";
import { create } from "./create-element.ts";
import { directionsOf, type Joysticks } from "./joysticks.ts";

const DEAD_ZONE = 0.33;
const MOST_PORTS = 2;
const EVENTS = ["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerleave"] as const;

function directionsAt(pad: HTMLElement, { clientX, clientY }: PointerEvent): number {
  const { left, top, width, height } = pad.getBoundingClientRect();
  return directionsOf((2 * (clientX - left)) / width - 1, (2 * (clientY - top)) / height - 1, DEAD_ZONE);
}

/** A stick and a fire button, which the style sheet shows only on touch screens. */
export class TouchJoystick {
  readonly element = create("div", { class: "touch-joystick", hidden: "" });
  private readonly portButton = create("button", { type: "button" });
  private readonly joysticks: Joysticks;
  private port = 0;

  constructor(joysticks: Joysticks) {
    this.joysticks = joysticks;
    const stick = create("button", { type: "button", class: "stick", "aria-label": "Joystick directions" });
    const fire = create("button", { type: "button", class: "fire" }, "Fire");
    this.listen(stick, (event) => directionsAt(stick, event));
    this.listen(fire, () => JOYSTICK.fire);
    this.portButton.addEventListener("click", () => this.choose((this.port + 1) % MOST_PORTS));
    this.element.append(stick, this.portButton, fire);
  }

  setPorts(ports: number): void {
    this.element.hidden = ports === 0;
    this.portButton.hidden = ports < MOST_PORTS;
    this.choose(0);
  }

  private choose(port: number): void {
    this.port = port;
    this.portButton.textContent = `Joystick ${port + 1}`;
  }

  private listen(control: HTMLElement, heldAt: (event: PointerEvent) => number): void {
    const hold = (event: PointerEvent): void => {
      const isDown = event.buttons !== 0 && (event.type === "pointerdown" || event.type === "pointermove");
      this.joysticks.set(`touch ${control.className}`, this.port, isDown ? heldAt(event) : 0);
    };
    for (const type of EVENTS) control.addEventListener(type, hold);
    control.addEventListener("contextmenu", (event) => event.preventDefault());
  }
}
