import { JOYSTICK } from "../../src/machines/machine.ts";

const PORTS = [0, 1];
const STICK_DEAD_ZONE = 0.5;
/** The directional pad, in the Gamepad standard's layout. Its first eight buttons all fire. */
const PAD_BUTTONS = { 12: JOYSTICK.up, 13: JOYSTICK.down, 14: JOYSTICK.left, 15: JOYSTICK.right };
const FIRE_BUTTONS = 8;

/** The directions of a stick pushed to `x` and `y`, each from -1 to 1. */
export function directionsOf(x: number, y: number, deadZone: number): number {
  const horizontal = x < 0 ? JOYSTICK.left : JOYSTICK.right;
  const vertical = y < 0 ? JOYSTICK.up : JOYSTICK.down;
  return (Math.abs(x) > deadZone ? horizontal : 0) | (Math.abs(y) > deadZone ? vertical : 0);
}

function heldOn({ axes, buttons }: Gamepad): number {
  let held = directionsOf(axes[0] ?? 0, axes[1] ?? 0, STICK_DEAD_ZONE);
  for (const [button, direction] of Object.entries(PAD_BUTTONS))
    if (buttons[Number(button)]?.pressed) held |= direction;
  return held | (buttons.slice(0, FIRE_BUTTONS).some(({ pressed }) => pressed) ? JOYSTICK.fire : 0);
}

/** Merges keys, gamepads and touches into two joysticks. */
export class Joysticks {
  /** Gives the first controller to the second port, for two players who take turns at one. */
  isSwapped = false;
  private readonly parts = new Map<string, { controller: number; held: number }>();
  private readonly sent = [0, 0];
  private readonly send: (port: number, held: number) => void;

  constructor(send: (port: number, held: number) => void) {
    this.send = send;
  }

  /** `id` names one key, finger or gamepad. */
  set(id: string, controller: number, held: number): void {
    if (held) this.parts.set(id, { controller, held });
    else this.parts.delete(id);
    for (const port of PORTS) {
      const parts = [...this.parts.values()].filter((part) => part.controller === (this.isSwapped ? 1 - port : port));
      const merged = parts.reduce((bits, part) => bits | part.held, 0);
      if (merged !== this.sent[port]) this.send(port, merged);
      this.sent[port] = merged;
    }
  }

  releaseAll(): void {
    for (const id of [...this.parts.keys()]) this.set(id, 0, 0);
  }

  readGamepads(gamepads: readonly (Gamepad | null)[]): void {
    const connected = gamepads.filter((gamepad) => gamepad !== null);
    for (const port of PORTS) this.set(`gamepad ${port}`, port, connected[port] ? heldOn(connected[port]) : 0);
  }
}
