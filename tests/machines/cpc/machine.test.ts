import { describe, expect, it } from "vitest";
import { cpc464, cpc6128 } from "../../../src/machines/cpc/definition.ts";
import type { Machine } from "../../../src/machines/machine.ts";
import { bootedMachine, runFrames, runUntilIdle, startedMachine } from "../../support/machines.ts";
import { describeWithShared, sharedBytes } from "../../support/requirements.ts";
import { countWaves } from "../../support/sound.ts";
import { finished, loaded, MODELS, mediaOf } from "./support.ts";

/** Uses the timers, the sound, the keyboard and the CRTC, at odd moments. */
const BUSY = `10 MODE 0:EVERY 3 GOSUB 40:ENV 1,=10,500
20 INK 1,RND*26:PRINT TIME;INKEY$;:SOUND 135,RND*500,5,0,1,0,RND*15:DRAW RND*640,RND*400
30 OUT &BC00,7:OUT &BD00,26+RND*6:OUT &BC00,0:OUT &BD00,61+RND*3:GOTO 20
40 n=n+1:RETURN`;

/** Far quicker to compare than the state itself. */
const stateOf = (machine: Machine) =>
  JSON.stringify(machine.saveState(), (_, value) =>
    value instanceof Uint8Array ? Buffer.from(value).toString("base64") : value,
  );

function colourAt(machine: Machine, x: number, y: number) {
  const { pixels, palette, width } = machine.picture();
  return palette[pixels[y * width + x]];
}

async function drawn(listing: string, frames = 60) {
  const machine = await startedMachine(cpc6128, listing);
  machine.drawing = true;
  runFrames(machine, frames);
  return machine;
}

const runsCode = (bytes: string) =>
  `FOR a=&4000 TO &4000+${bytes.split(",").length - 1}:READ b$:POKE a,VAL("&"+b$):NEXT:CALL &4000:DATA ${bytes}`;

describe.each(MODELS)("the %s", (_, definition) => {
  it("ends in the same state at the same cycle whether or not it is drawn, heard or watched", async () => {
    const [plain, shown] = [await startedMachine(definition, BUSY), await startedMachine(definition, BUSY)];
    Object.assign(shown, { drawing: true, sampleRate: 44100, onLine: () => true });
    for (const machine of [plain, shown]) {
      machine.type("hello");
      runFrames(machine, 300);
    }
    expect(shown.takeSound().some((sample) => sample > 0.05)).toBe(true);
    expect(shown.cycles).toBe(plain.cycles);
    expect(stateOf(shown) === stateOf(plain)).toBe(true);
  });

  it("goes on from a saved state in another machine, in the middle of a frame and of typing", async () => {
    const machine = await startedMachine(definition, BUSY);
    machine.type("some keys");
    runFrames(machine, 20);
    machine.onLine = () => true;
    while (machine.runFrame());
    const [saved, before] = [machine.saveState(), stateOf(machine)];
    runFrames(machine, 100);

    const other = await bootedMachine(definition);
    other.restoreState(saved);
    expect(stateOf(other) === before).toBe(true);
    runFrames(other, 100);
    expect(stateOf(other) === stateOf(machine)).toBe(true);
  });

  it("interrupts 300 times a second", async () => {
    const machine = await startedMachine(definition, "10 WHILE TIME<900:WEND");
    const began = machine.cycles;
    runUntilIdle(machine);
    expect((machine.cycles - began) / machine.cyclesPerSecond).toBeCloseTo(3, 1);
  });
});

it("banks a second 64K on the 6128 alone", async () => {
  const listing = "10 MEMORY &3FFF:POKE &4000,1:OUT &7F00,&C5:POKE &4000,2:OUT &7F00,&C0:a=PEEK(&4000)";
  expect((await finished(cpc6128, listing)).probe.variables().a).toBe(1);
  expect((await finished(cpc464, listing)).probe.variables().a).toBe(2);
});

it("sounds the manual's A for period 142", async () => {
  const machine = await startedMachine(cpc6128, "10 SOUND 1,142,200,15");
  runFrames(machine, 10);
  machine.sampleRate = 44100;
  runFrames(machine, 50);
  const samples = machine.takeSound().subarray(4410);
  const rises = countWaves(samples);
  expect(Math.abs((rises * 44100) / samples.length - 440)).toBeLessThan(2);
});

describe("the picture", () => {
  it.each([
    [0, 4],
    [1, 2],
    [2, 1],
  ])("centres mode %i in its border, with pixels %i wide", async (mode, width) => {
    const machine = await drawn(`10 MODE ${mode}:BORDER 6:PLOT 0,399,1:PLOT 639,0\n20 GOTO 20`);
    expect(machine.probe.textLayout().area).toEqual({ x: 64, y: 36, width: 640, height: 200 });
    const row = (x: number, y: number) => [-1, 0, width - 1, width].map((offset) => colourAt(machine, x + offset, y));
    expect(row(64, 36)).toEqual([0xff0000, 0xffff00, 0xffff00, 0x000080]);
    expect(row(704 - width, 235)).toEqual([0x000080, 0xffff00, 0xffff00, 0xff0000]);
    expect([colourAt(machine, 64, 35), colourAt(machine, 703, 236)]).toEqual([0xff0000, 0xff0000]);
  });

  it("scrolls and changes shape with the CRTC", async () => {
    const machine = await drawn(
      `10 MODE 1:BORDER 6:PLOT 16,399,1:OUT &BC00,13:OUT &BD00,1
       20 OUT &BC00,1:OUT &BD00,32:OUT &BC00,2:OUT &BD00,42:OUT &BC00,7:OUT &BD00,32
       30 GOTO 30`,
    );
    expect(machine.probe.textLayout().area).toEqual({ x: 128, y: 20, width: 512, height: 200 });
    const colours = [127, 128, 639, 640].map((x) => colourAt(machine, x, 20));
    expect(colours).toEqual([0xff0000, 0xffff00, 0x000080, 0xff0000]);
  });

  it("changes mode and ink within a frame", async () => {
    // With the firmware's interrupt replaced by EI, RET: at vertical sync mode 1 and a black border; four interrupts
    // later mode 2 and a white one.
    const code =
      "21,FB,C9,22,38,00,06,F5,ED,78,1F,30,FB,01,10,7F,ED,49,3E,54,ED,79,3E,8D,ED,79,76,76,76,76,3E,4B,ED,79,3E,8E,ED,79,18,DE";
    const machine = await drawn(`10 MODE 1:PEN 1:PAPER 1:CLS:${runsCode(code)}`, 100);
    const sample = (y: number) => [0, 64, 71].map((x) => colourAt(machine, x, y));
    // The fourth interrupt is 2 + 3 * 52 lines after vertical sync, which is on the display's line 86.
    expect(sample(36 + 84)).toEqual([0x000000, 0xffff00, 0xffff00]);
    expect(sample(36 + 88)).toEqual([0xffffff, 0xffff00, 0x000080]);
  });

  it("keeps the last whole frame while paused in the next", async () => {
    const machine = await drawn("10 PLOT RND*640,RND*400:GOTO 10");
    const before = Buffer.from(machine.picture().pixels);
    for (let address = 0xc000; address < 0x10000; address++) machine.poke(address, 0xff);
    const began = machine.cycles;
    machine.onLine = () => machine.cycles - began > 30_000;
    expect(machine.runFrame()).toBe(false);
    expect(before.equals(machine.picture().pixels)).toBe(true);
  });

  it("still ends frames without vertical sync", async () => {
    const machine = await drawn("10 OUT &BC00,7:OUT &BD00,127\n20 GOTO 20", 5);
    const began = machine.cycles;
    runFrames(machine, 10);
    expect((machine.cycles - began) / machine.cyclesPerSecond).toBeCloseTo(0.225, 2);
  });
});

describeWithShared("a demo that reprograms the CRTC on every line", () => {
  it("runs the same drawn and headless", async () => {
    const media = mediaOf("sna", sharedBytes("corpus/cpc/images/dtc.sna"));
    const [plain, shown] = [await loaded(cpc6128, media), await loaded(cpc6128, media)];
    for (const machine of [plain, shown]) runFrames(machine, 1150);
    shown.drawing = true;
    for (const machine of [plain, shown]) runFrames(machine, 50);
    expect(new Set(shown.picture().pixels).size).toBeGreaterThan(4);
    expect(stateOf(shown) === stateOf(plain)).toBe(true);
  });
});
