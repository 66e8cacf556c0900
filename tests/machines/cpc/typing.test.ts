import { describe, expect, it } from "vitest";
import { cpcKeyboard, KEY_NUMBERS } from "../../../src/machines/cpc/keyboard.ts";
import { JOYSTICK } from "../../../src/machines/machine.ts";
import { bootedMachine, runFrames, runUntil, runUntilIdle, startedMachine } from "../../support/machines.ts";
import { enter, finished, MODELS } from "./support.ts";

const PRINTABLE = `${String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index))}£`;

describe.each(MODELS)("the %s's keyboard", (_, definition) => {
  it("types every character, and drops no repeated key", async () => {
    const machine = await finished(definition, "10 LINE INPUT a$");
    enter(machine, `${PRINTABLE}1100aAAa`);
    expect(machine.probe.variables().a$).toBe(`${PRINTABLE}1100aAAa`);
  });

  it("types control characters: CONTROL and X is 24", async () => {
    const machine = await bootedMachine(definition);
    enter(machine, 'x=ASC("\x18"):e=ASC("\x1b"):u=ASC("\x1f")');
    expect(machine.probe.variables()).toEqual({ x: 24, e: 27, u: 31 });
  });

  it("waits for a slow program, beyond what the firmware's buffer holds", async () => {
    const listing = "10 FOR i=1 TO 5000:NEXT:LINE INPUT a$:FOR i=1 TO 999:NEXT:INPUT b";
    const machine = await startedMachine(definition, listing);
    expect(enter(machine, "x".repeat(40)).state).toBe("input");
    expect(machine.probe.variables()).toMatchObject({ a$: "x".repeat(40), i: 1000 });
  });

  it("is noticed by a program that polls with INKEY", async () => {
    const machine = await startedMachine(definition, "10 FOR i=1 TO 80:NEXT:IF INKEY(47)<0 THEN 10");
    runFrames(machine, 20);
    machine.type("ab ");
    expect(runUntilIdle(machine, 5).state).toBe("stopped");
  });

  it("reaches code that has taken over the keyboard", async () => {
    // DI, and then reads line 5 into &4100 for ever.
    const code = "F3,01,0E,F4,ED,49,01,C0,F6,ED,49,01,92,F7,ED,49,01,45,F6,ED,49,06,F4,ED,78,32,00,41,18,F9";
    const listing = `10 FOR a=&4000 TO &401D:READ b$:POKE a,VAL("&"+b$):NEXT:CALL &4000\n20 DATA ${code}`;
    const machine = await startedMachine(definition, listing);
    runFrames(machine, 50);
    machine.type("  ");
    runUntil(machine, () => machine.peek(0x4100) === 0x7f, 1);
    runUntil(machine, () => !machine.typing, 2);
    expect(machine.peek(0x4100)).toBe(0xff);
  });

  it("gives INKEY the manual's key numbers, and JOY both sticks", async () => {
    const listing = "10 up=INKEY(0):a=INKEY(69):del=INKEY(79):j=JOY(0):k=JOY(1):GOTO 10";
    const machine = await startedMachine(definition, listing);
    for (const key of ["UP", "DELETE", "SHIFT"]) machine.setKey(key, true);
    machine.setJoystick(0, JOYSTICK.up + JOYSTICK.fire);
    machine.setJoystick(1, JOYSTICK.right);
    runFrames(machine, 5);
    expect(machine.probe.variables()).toEqual({ up: 32, a: -1, del: 32, j: 17, k: 8 });
    expect(() => machine.setJoystick(2, 0)).toThrow(/no joystick 3/);
  });
});

it("lays out each key of the matrix once", () => {
  const names = cpcKeyboard.rows.flat().map(({ name }) => name);
  expect(names.toSorted()).toEqual(KEY_NUMBERS.filter((name) => !name.startsWith("JOY")).toSorted());
});

it("maps the host's characters, whatever its layout", () => {
  const chords = ["z", "@", "ArrowUp", "Backspace", "Dead"].map(cpcKeyboard.chordFor);
  expect(chords).toEqual([["Z"], ["AT"], ["UP"], ["DEL"], null]);
});
