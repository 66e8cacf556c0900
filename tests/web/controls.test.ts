import { describe, expect, it } from "vitest";
import { JOYSTICK } from "../../src/machines/machine.ts";
import { machineNamed } from "../../src/machines/registry.ts";
import { actionFor } from "../../web/player/host-keys.ts";
import { Joysticks } from "../../web/player/joysticks.ts";

describe("host keys", () => {
  const act = (event, byPosition = false) =>
    actionFor({ getModifierState: () => false, ...event }, machineNamed("cpc6128").keyboard, byPosition);

  it("go by character on any layout, or by position if asked", () => {
    expect(act({ code: "KeyY", key: "z" })).toEqual({ character: "z" });
    expect(act({ code: "KeyY", key: "z" }, true)).toEqual({ keys: ["Y"] });
    expect(act({ code: "KeyQ", key: "@", ctrlKey: true, altKey: true })).toEqual({ character: "@" });
  });

  it("give control characters, and leave the browser its own keys", () => {
    expect(act({ code: "KeyX", key: "x", ctrlKey: true })).toEqual({ keys: ["CONTROL", "X"] });
    expect(
      [{ key: "Tab" }, { key: "r", metaKey: true }, { key: "v", ctrlKey: true }].map((event) => act(event)),
    ).toEqual([undefined, undefined, undefined]);
  });
});

describe("joysticks", () => {
  const pad = (axes, ...pressed) => ({
    axes,
    buttons: Array.from({ length: 16 }, (_, index) => ({ pressed: pressed.includes(index) })),
  });

  it("merge keys with two gamepads, and can be swapped", () => {
    const ports = [0, 0];
    const joysticks = new Joysticks((port, held) => ports.splice(port, 1, held));
    joysticks.set("ArrowUp", 0, JOYSTICK.up);
    joysticks.readGamepads([null, pad([-1, 0.2]), pad([0, 0], 0, 13)]);
    expect(ports).toEqual([JOYSTICK.up | JOYSTICK.left, JOYSTICK.down | JOYSTICK.fire]);
    joysticks.isSwapped = true;
    joysticks.readGamepads([]);
    expect(ports).toEqual([0, JOYSTICK.up]);
  });
});
