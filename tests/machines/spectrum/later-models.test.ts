/** What the 128 and the 2068 have over the 48K. The figures are MAME's or Fuse's. */
import { describe, expect, it } from "vitest";
import { JOYSTICK } from "../../../src/machines/machine.ts";
import { spectrum48, spectrum128, ts2068 } from "../../../src/machines/spectrum/definition.ts";
import { mediumOfImage, mediumOfPrograms } from "../../../src/media/medium.ts";
import { bootedMachine, drive, programOf, runFrames, runUntilIdle } from "../../support/machines.ts";
import { describeWithShared, sharedBytes } from "../../support/requirements.ts";
import { random128Lines, random2068Lines } from "../../tokenizers/spectrum/random-lines.ts";
import { format, screenOf } from "./support.ts";

const prompts = new Map();

async function booted(model) {
  const machine = await bootedMachine(model, {}, prompts.get(model));
  prompts.set(model, prompts.get(model) ?? machine.saveState());
  return machine;
}

async function loaded(model, media) {
  const machine = await booted(model);
  drive(machine, machine.start({ media, realTape: false, seed: 0 }));
  return machine;
}

const started = (model, listing: string) => loaded(model, mediumOfPrograms([programOf(model, listing)]));
const resumed = (model, name: string, bytes: Uint8Array) => loaded(model, mediumOfImage(format(name).read(bytes), 0));

async function finished(model, listing: string) {
  const machine = await started(model, listing);
  runUntilIdle(machine);
  return machine;
}

const variablesAfter = async (model, listing: string) => (await finished(model, listing)).probe.variables();
const TIMED = "10 POKE 23672,0: POKE 23673,0: FOR i=1 TO 2000: NEXT i\n20 LET t=PEEK 23672+256*PEEK 23673";

function hertzOf(machine) {
  machine.sampleRate = 44_100;
  runFrames(machine, 20);
  machine.takeSound();
  runFrames(machine, 30);
  const samples = machine.takeSound();
  return (samples.filter((sample, at) => sample > 0 && samples[at - 1] <= 0).length * 44_100) / samples.length;
}

describe("the 2068", () => {
  it.each([
    ["10 LET p=PEEK 23635+256*PEEK 23636: LET r=PEEK 23730+256*PEEK 23731", { p: 26710, r: 65367 }],
    [
      "10 ON ERR GO TO 30\n20 LET a=1/0\n30 ON ERR RESET\n40 LET c=PEEK 23739: LET l=PEEK 23736: LET s=PEEK 23738",
      { c: 6, l: 20, s: 1 },
    ],
    ["10 SOUND 0,124: OUT 245,0: LET a=IN 246", { a: 124 }],
    // Fuse's. MAME, which has no contention on this model, takes 574 frames.
    [TIMED, { t: 635 }],
  ])("runs %j", async (listing, variables) => {
    expect(await variablesAfter(ts2068, listing)).toMatchObject(variables);
  });

  it("has two joysticks", async () => {
    const machine = await started(
      ts2068,
      "10 LET a=STICK (1,1): LET b=STICK (2,1): LET c=STICK (1,2): LET d=STICK (2,2)",
    );
    machine.setJoystick(0, JOYSTICK.up | JOYSTICK.right);
    machine.setJoystick(1, JOYSTICK.left | JOYSTICK.fire);
    runUntilIdle(machine);
    expect(machine.probe.variables()).toEqual({ a: 9, b: 0, c: 4, d: 1 });
  });

  it("sounds a tone of 1,764,000 / 16 Hz over its period", async () => {
    expect(hertzOf(await started(ts2068, "10 SOUND 0,250;7,62;8,15: PAUSE 0"))).toBeCloseTo(441, -1);
  });

  it("reads 64 columns of text from the two display files", async () => {
    const copy = "FOR y=0 TO 7: POKE 24576+256*y,PEEK (15616+8*34+y): NEXT y";
    const machine = await started(ts2068, `10 PRINT "AC": ${copy}: OUT 255,6: PAUSE 0`);
    machine.drawing = true;
    runFrames(machine, 40);
    expect(machine.probe.screenText()[0].slice(0, 3)).toBe("ABC");
    expect(machine.picture()).toMatchObject({ width: 640, pixelAspect: 0.5 });
  });

  it("saves to tape, and verifies", async () => {
    const machine = await started(ts2068, '10 SAVE "a" CODE 0,9: VERIFY "a" CODE');
    machine.type(" ");
    expect(runUntilIdle(machine).report).toBe("0 OK, 10:2");
    expect(machine.savedFiles().map(({ name }) => name)).toEqual(["a.tap"]);
  });

  it("knows how much it can load", async () => {
    const filled = (size: number) => ({
      name: "",
      bytes: Uint8Array.of(0, 1, size - 4, (size - 4) >> 8, 0xea, ...Array(size - 6).fill(65), 13),
    });
    const fits = (size: number) => ts2068.tooBig(filled(size), { video: "ntsc", ramKb: 48 }) === null;
    let size = 38_000;
    while (fits(size + 1)) size++;
    expect(runUntilIdle(await loaded(ts2068, mediumOfPrograms([filled(size)]))).report).toBe("0 OK, 1:1");
  });
});

describe("the 128", () => {
  it.each([
    [TIMED, { t: 647 }],
    [
      "10 CLEAR 49151: POKE 49152,11: POKE 23388,19: OUT 32765,19: POKE 49152,22: LET a=PEEK 49152: POKE 23388,16: OUT 32765,16: LET b=PEEK 49152",
      { a: 22, b: 11 },
    ],
    ['10 POKE 40000,7: SAVE !"a" CODE 40000,1: POKE 40000,0: LOAD !"a" CODE: LET a=PEEK 40000', { a: 7 }],
  ])("runs %j", async (listing, variables) => {
    expect(await variablesAfter(spectrum128, listing)).toMatchObject(variables);
  });

  it("gives its own reports", async () => {
    expect((await finished(spectrum128, '10 PLAY "x"')).probe.status()).toEqual({
      state: "error",
      line: 10,
      report: "k Invalid note name, 10:1",
    });
  });

  it("plays the A above middle C", async () => {
    expect(hertzOf(await started(spectrum128, '10 PLAY "O5N9aa"'))).toBeCloseTo(440, -1);
  });

  it("prints through its serial socket", async () => {
    const machine = await finished(spectrum128, '10 LPRINT "£1";TAB 5;2: LPRINT "z"');
    expect(machine.probe.printerText()).toBe("£1   2\nz\n");
  });

  it("shows its second screen", async () => {
    const write = "POKE 23388,23: OUT 32765,23: POKE 55296,16: POKE 23388,24: OUT 32765,24";
    const machine = await started(spectrum128, `10 CLEAR 49151: PRINT "first": ${write}: PAUSE 0`);
    machine.drawing = true;
    runFrames(machine, 20);
    expect([machine.picture().pixels[24 * 320 + 32], screenOf(machine).includes("first")]).toEqual([2, false]);
  });

  it("becomes a 48K at SPECTRUM, where a keyword is one key again", async () => {
    const machine = await finished(spectrum128, "10 SPECTRUM");
    machine.type("OUT 32765,0: PRINT 2+3\n");
    runUntilIdle(machine);
    expect(machine.probe.screenText()[0]).toBe("5");
  });

  it.each(["sna", "z80", "szx"])("keeps every bank in a %s", async (name) => {
    const page = (bank: string) => `POKE 23388,16+${bank}: OUT 32765,16+${bank}`;
    const listing = `10 CLEAR 49151: FOR b=0 TO 7: ${page("b")}: POKE 65000,b+1: NEXT b: ${page("3")}: INPUT a
      20 LET s=PEEK 65000: FOR b=0 TO 7: ${page("b")}: LET s=s*10+PEEK 65000: NEXT b`;
    const machine = await resumed(spectrum128, name, (await finished(spectrum128, listing)).snapshot(name));
    machine.type("1\n");
    runUntilIdle(machine);
    expect(machine.probe.variables().s).toBe(412_345_678);
  });

  it("runs the program of a snapshot that was taken in the middle of a line", async () => {
    const machine = await booted(spectrum128);
    machine.type("10 PRINT 6*7\n20 PRI");
    runUntilIdle(machine);
    const other = await resumed(spectrum128, "z80", machine.snapshot("z80"));
    expect([runUntilIdle(other).report, other.probe.screenText()[0]]).toEqual(["0 OK, 10:1", "42"]);
  });

  it("runs a 48K's snapshot, which the 2068 refuses", async () => {
    const snapshot = (await started(spectrum48, "10 LET a=3")).snapshot("z80");
    const machine = await resumed(spectrum128, "z80", snapshot);
    runUntilIdle(machine);
    expect(machine.probe.variables()).toEqual({ a: 3 });
    await expect(resumed(ts2068, "z80", snapshot)).rejects.toThrow("--machine spectrum48");
  });
});

/** The 128's editor moves a `<` or `>` past a name that follows it, and finds no keyword straight before a name. */
const TRIPS_THE_EDITOR = /[<>][a-z]|#[a-z]|<>"/i;

it.each([
  { model: spectrum128, lines: random128Lines(3, 130).filter(({ text }) => !TRIPS_THE_EDITOR.test(text)) },
  { model: ts2068, lines: random2068Lines(3, 110) },
])(
  "the $model.name stores what the tokenizer does, for random lines",
  async ({ model, lines }) => {
    const machine = await booted(model);
    const spaced = model === spectrum128 ? ["10 PRINT  RND * PI ;  1 + 2", "10 IF a <= 3  THEN  REM  so"] : [];
    expect(lines.length).toBeGreaterThan(100);
    for (const text of [...lines.map(({ text }) => text), ...spaced]) {
      machine.restoreState(prompts.get(model));
      machine.type(`${text}\n`);
      runUntilIdle(machine, 300);
      expect(machine.probe.program().bytes, text).toEqual(programOf(model, text).bytes);
    }
  },
  120_000,
);

describeWithShared("real programs on the later models", () => {
  it("fusetest passes on the 128", async () => {
    const machine = await resumed(spectrum128, "tap", sharedBytes("samples/spectrum/128/fusetest.tap"));
    runUntilIdle(machine);
    expect(screenOf(machine).match(/passed/g)).toHaveLength(12);
  }, 60_000);

  it.each([
    [spectrum128, "chernandez-p128.z80"],
    [ts2068, "chernandez-pts2068.z80"],
  ])("another emulator's snapshot runs: %#", async (model, name) => {
    const machine = await resumed(model, "z80", sharedBytes("corpus/spectrum/snapshot", name));
    expect(runUntilIdle(machine).report).toBe("0 OK, 1:1");
  });
});
