import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { JOYSTICK } from "../../../src/machines/machine.ts";
import { directionsOf } from "../../player/joysticks.ts";
import { player, runningMachine } from "../machine.ts";

const DEAD_ZONE = 0.33;

type TouchEvent = PointerEvent & { currentTarget: HTMLElement };

function directionsAt({ currentTarget, clientX, clientY }: TouchEvent): number {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  return directionsOf((2 * (clientX - left)) / width - 1, (2 * (clientY - top)) / height - 1, DEAD_ZONE);
}

/** The style sheet shows it only on touch screens. */
export function TouchJoystick(): JSX.Element | null {
  const [chosenPort, setPort] = useState(0);
  const ports = Math.min(runningMachine.value?.joystickPorts ?? 0, 2);
  if (ports === 0) return null;
  const port = chosenPort % ports;
  const holding = (id: string, heldAt: (event: TouchEvent) => number): object => {
    const hold = (event: TouchEvent): void => player.joysticks.set(id, port, event.buttons ? heldAt(event) : 0);
    return {
      onPointerDown: hold,
      onPointerMove: hold,
      onPointerUp: hold,
      onPointerCancel: () => player.joysticks.set(id, port, 0),
      onContextMenu: (event: Event) => event.preventDefault(),
    };
  };
  return (
    <div class="touch-joystick">
      <button type="button" class="stick" aria-label="Joystick directions" {...holding("touch stick", directionsAt)} />
      <button type="button" disabled={ports < 2} onClick={() => setPort(port + 1)}>
        Joystick {port + 1}
      </button>
      <button type="button" class="fire" {...holding("touch fire", () => JOYSTICK.fire)}>
        Fire
      </button>
    </div>
  );
}
