import { describe, expect, it } from "vitest";
import { atari800xl } from "../../../src/machines/atari/definition.ts";
import { runUntilIdle } from "../../support/machines.ts";
import { COPY_SYSTEM, pokes, ran } from "./support.ts";

const IFP = 0xd9aa;
const copied = (lines: string[], options = {}) =>
  ran([pokes(1536, COPY_SYSTEM), "X=USR(1536)", ...lines], options, atari800xl);

describe("a program that runs on a copy of the system in RAM", () => {
  it("is seen to wait for input and to fail, from a saved state too", async () => {
    const machine = await copied(["INPUT A", "? 1/A"]);
    expect(machine.probe.status()).toMatchObject({ state: "input", line: 30 });
    const waiting = machine.saveState();
    const statusAfter = (keys: string) => {
      machine.restoreState(waiting);
      machine.type(keys);
      runUntilIdle(machine);
      return machine.probe.status();
    };
    expect(statusAfter("1\nPOKE 54017,253\n")).toMatchObject({ state: "stopped", report: null });
    expect(statusAfter("0\n")).toMatchObject({ state: "error", report: "Error- 11 at line 40" });
  });

  it("keeps the period pace", async () => {
    const lines = ["POKE 20,0:FOR I=1 TO 50:X=I/7*3.3:NEXT I:T=PEEK(20)"];
    const period = { config: { pace: "period" } };
    const [inRam, inRom] = [await copied(lines, period), await ran(["REM", "REM", ...lines], period, atari800xl)];
    expect(inRam.probe.variables().T / inRom.probe.variables().T).toBeCloseTo(1, 1);
  });

  it("can patch a routine that is watched", async () => {
    const machine = await copied([], { config: { pace: "period" } });
    const patch = machine.peek(IFP) ^ 0xff;
    machine.poke(IFP, patch);
    expect(machine.peek(IFP)).toBe(patch);
  });
});
