import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import type { MachineConfig } from "../../../src/machines/definition.ts";
import type { LoadRequest, Machine } from "../../../src/machines/machine.ts";
import { zx81 } from "../../../src/machines/zx81/definition.ts";
import { createMachine } from "../../../src/machines/zx81/machine.ts";
import { mediumOfImage, mediumOfPrograms } from "../../../src/media/medium.ts";
import { bootedMachine, drive, firmwareFor, programOf, runFrames } from "../../support/machines.ts";
import { describeWithShared } from "../../support/requirements.ts";
import { corpusFile, imageOf, started } from "./support.ts";

const BUSY = `10 INPUT A$
  20 FOR I=1 TO 4
  30 PRINT AT I*5,I*7;A$;RND
  40 NEXT I
  50 FAST
  60 PAUSE 5
  70 SLOW
  80 LPRINT I
  90 CLS
  100 GOTO 20`;

const digest = (bytes: Uint8Array) => createHash("md5").update(bytes).digest("hex");
const stateOf = (machine: Machine) =>
  JSON.stringify(machine.saveState(), (_, value) => (value instanceof Uint8Array ? digest(value) : value));

/** The plain interpreter, and the shortcuts with the picture on and off. */
function expectAllPathsToAgree(media: LoadRequest["media"], config: MachineConfig, frames: number) {
  const [plain, drawn, headless] = [false, true, true].map((shortcuts) => {
    const machine = createMachine(zx81, firmwareFor(zx81).rom.bytes, config, { shortcuts });
    drive(machine, machine.boot());
    drive(machine, machine.start({ media, realTape: false, seed: 3 }));
    machine.type("AB\n");
    return machine;
  });
  plain.drawing = drawn.drawing = true;
  drawn.sampleRate = 44_100;
  drawn.onLine = () => true;
  for (let frame = 0; frame < frames; frame++) {
    for (const machine of [plain, drawn, headless]) runFrames(machine, 1);
    expect(stateOf(drawn)).toBe(stateOf(plain));
    expect(stateOf(headless)).toBe(stateOf(plain));
    expect(digest(drawn.picture().pixels)).toBe(digest(plain.picture().pixels));
  }
}

describe("the ZX81's state", () => {
  it.each([
    ["pal", 16],
    ["pal", 1],
    ["ntsc", 2],
  ] as const)("is the same at every frame on every path, on %s with %i KB", (video, ramKb) => {
    expectAllPathsToAgree(mediumOfPrograms([programOf(zx81, BUSY)]), { video, ramKb }, 300);
  });

  it.each([
    ["typing and printing", BUSY, false, 7],
    ["loading at real speed", '10 LOAD ""', true, 150],
  ])("can be restored into another machine while %s", async (_, listing, realTape, frames) => {
    const machine = await started(listing, { realTape, config: { ramKb: 2 } });
    machine.type("HELLO\n");
    runFrames(machine, frames);
    const state = machine.saveState();
    const copy = structuredClone(state);
    runFrames(machine, 400);
    expect(state).toEqual(copy);

    const other = await bootedMachine(zx81, { ramKb: 2 });
    other.restoreState(copy);
    runFrames(other, 400);
    expect(stateOf(other)).toBe(stateOf(machine));
  });
});

describeWithShared("the ZX81's shortcuts under real programs", () => {
  it.each(["tomwhite-fortyniner.p", "chernandez-wrx1k1.p", "chernandez-demon.p"])("change nothing in %s", (name) => {
    expectAllPathsToAgree(mediumOfImage(imageOf(corpusFile(name))), { video: "pal", ramKb: 16 }, 200);
  });
});
