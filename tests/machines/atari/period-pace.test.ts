import { describe, expect, it } from "vitest";
import { atari800, atari800xl } from "../../../src/machines/atari/definition.ts";
import { runFrames, runUntil, startedMachine } from "../../support/machines.ts";
import { describeWithShared, sharedText } from "../../support/requirements.ts";
import { drawn, numbered, pokes, ran, runToLine, showing } from "./support.ts";

const PERIOD = { config: { pace: "period" } };
const LONGEST_SECONDS = 2000;

async function screenAfter(benchmark) {
  const machine = await startedMachine(atari800xl, sharedText("samples/atari/benchmarks", `${benchmark}.txt`), PERIOD);
  runUntil(machine, () => machine.probe.status().state !== "running", LONGEST_SECONDS);
  return machine.probe.screenText().join("\n");
}

async function cyclesBetween(lines, first, last, options) {
  const machine = await startedMachine(atari800, numbered(["REM", ...lines]), options);
  runToLine(machine, first);
  const start = machine.cycles;
  runToLine(machine, last);
  return machine.cycles - start;
}

// Revision C's figures, from maurymarkowitz/Atari-BASIC-benchmarks.
describeWithShared("the period pace, beside revision C's", () => {
  const seconds = [2.3, 7.6, 20.7, 24.2, 28.3, 43.3, 65.3, 45.5].map((time, at) => [`ruggfeldman${at + 1}`, time]);

  it.each([...seconds, ["ahl", 404]])(
    "takes %s within a fifth of %d emulated seconds",
    async (benchmark, published) => {
      const ratio = /T=([\d.]+)/.exec(await screenAfter(benchmark))[1] / published;
      expect(Math.abs(ratio - 1)).toBeLessThan(0.2);
    },
  );

  it("scores within three tenths in each of faicuai's tests", async () => {
    const scores = [...(await screenAfter("faicuai")).matchAll(/I=\s*(\d+)/g)].map(([, score]) => score);
    const errors = [31, 21, 24, 49, 46, 33, 53, 56].map((published, at) => Math.abs(scores[at] / published - 1));
    expect(Math.max(...errors)).toBeLessThan(0.3);
  });
});

describe("the period pace", () => {
  it("slows a loop by how far down the program it stands", async () => {
    const loop = ["FOR I=1 TO 100:NEXT I", "END"];
    const atTop = await cyclesBetween(loop, 20, 30, PERIOD);
    expect(await cyclesBetween([...Array(100).fill("REM"), ...loop], 1020, 1030, PERIOD)).toBeGreaterThan(2 * atTop);
  });

  it("leaves machine code alone, even where it calls the floating-point pack", async () => {
    // PLA, then 256 calls of IFP.
    const code = [104, 32, 0xaa, 0xd9, 206, 255, 6, 208, 248, 96];
    const lines = [pokes(1536, code), "REM", "X=USR(1536)", "REM", "END"];
    const [period, firmware] = [await cyclesBetween(lines, 40, 60, PERIOD), await cyclesBetween(lines, 40, 60)];
    expect(period / firmware).toBeCloseTo(1, 1);
  });

  it("keeps a display list interrupt on its line while the CPU is held", async () => {
    // PHA; LDA #$36; STA WSYNC; STA COLPF2; PLA; RTI
    const handler = [72, 169, 0x36, 141, 10, 212, 141, 24, 208, 104, 64];
    const lines = [pokes(1536, handler), "POKE 512,0:POKE 513,6:POKE PEEK(560)+256*PEEK(561)+12,130:POKE 54286,192"];
    const [period, firmware] = [drawn(await showing(lines, PERIOD)), drawn(await showing(lines))];
    expect([period.at(100, 63), period.at(100, 64)]).toEqual([0x94, 0x36]);
    expect(period.pixels).toEqual(firmware.pixels);
  });

  it("changes no result, and runs on alike from a saved state", async () => {
    const lines = ["FOR I=1 TO 20:S=S+SQR(I)/3:NEXT I"];
    const machine = await startedMachine(atari800, numbered(lines), PERIOD);
    runFrames(machine, 7);
    const state = machine.saveState();
    const finish = () => {
      runUntil(machine, () => machine.probe.status().state === "stopped");
      return [machine.cycles, machine.probe.variables()];
    };
    const first = finish();
    machine.restoreState(state);
    expect(finish()).toEqual(first);
    expect(first[1]).toEqual((await ran(lines)).probe.variables());
  });
});
