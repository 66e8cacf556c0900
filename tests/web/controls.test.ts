import { describe, expect, it } from "vitest";
import { JOYSTICK } from "../../src/machines/machine.ts";
import { machineNamed } from "../../src/machines/registry.ts";
import { actionFor, joystickPartOf } from "../../web/player/host-keys.ts";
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

  it("share their keys with the keyboard until a program is being steered, but never where they type", () => {
    const isExclusive = (machine, state, isSteering, mode = "automatic") =>
      joystickPartOf("ArrowUp", machineNamed(machine), mode, { state, isSteering })?.isExclusive;
    expect(isExclusive("atari800", "running", false)).toBe(false);
    expect(isExclusive("atari800", "running", true)).toBe(true);
    expect(isExclusive("atari800", "stopped", false, "always")).toBe(false);
    expect(isExclusive("atari800", "running", true, "never")).toBeUndefined();
    expect(isExclusive("cpc464", "running", false)).toBeUndefined();
    expect(isExclusive("cpc464", "running", false, "always")).toBe(true);
    expect(isExclusive("zx81", "running", false, "always")).toBeUndefined();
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
