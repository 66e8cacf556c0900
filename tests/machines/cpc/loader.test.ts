import { describe, expect, it } from "vitest";
import { cpc464, cpc6128 } from "../../../src/machines/cpc/definition.ts";
import { diskOfFiles } from "../../../src/media/cpc/amsdos-disk.ts";
import { packFile } from "../../../src/media/cpc/amsdos-header.ts";
import { writeDsk } from "../../../src/media/cpc/dsk.ts";
import { FILE_TYPE, fileOfProgram, PROTECTED } from "../../../src/media/cpc/file.ts";
import { readCdt, tapeOfFiles } from "../../../src/media/cpc/tape-files.ts";
import { mediumOfPrograms } from "../../../src/media/medium.ts";
import { TICKS_PER_SECOND } from "../../../src/media/tape/blocks.ts";
import { writeTzx } from "../../../src/media/tape/tzx-writer.ts";
import { bootedMachine, drive, runFrames, runUntil, runUntilIdle, startedMachine } from "../../support/machines.ts";
import { describeWithShared, sharedBytes } from "../../support/requirements.ts";
import { countWaves } from "../../support/sound.ts";
import { enter, finished, formatOf, loaded, MODELS, mediaOf, named, peekBytes, screenOf } from "./support.ts";

const SENSITIVE = "10 r=RND:FOR i=1 TO 200:NEXT:t=TIME:PRINT r;t;FRE(0)\n20 GOTO 20";
const tapeOf = (...files) => writeTzx(tapeOfFiles(files));
const textFile = (name: string, text: string) => {
  return { name, type: FILE_TYPE.ascii, loadAddress: 0, entryAddress: 0, data: new TextEncoder().encode(text) };
};
/** Prints "K" and loops. */
const CODE = {
  name: "CODE",
  type: FILE_TYPE.binary,
  loadAddress: 0x4000,
  entryAddress: 0x4000,
  data: Uint8Array.of(0x3e, 0x4b, 0xcd, 0x5a, 0xbb, 0x18, 0xfe),
};

describe.each(MODELS)("starting a program on the %s", (model, definition) => {
  const program = named(definition, "first", SENSITIVE);

  it("gives the same run by every route", async () => {
    const built = (format: string) => mediaOf(format, formatOf(format).write([program]));
    const direct = await loaded(definition, mediumOfPrograms([program]));
    const others = [
      await loaded(definition, mediumOfPrograms([program]), true),
      await loaded(definition, built("cdt")),
      await loaded(definition, built("cdt"), true),
      await loaded(definition, built("bas")),
      await loaded(definition, mediaOf("sna", direct.snapshot("sna"))),
      await loaded(definition, built("dsk")),
    ];
    const [expected, ...outcomes] = [direct, ...others].map((machine) => {
      const [began, lines] = [machine.cycles, []];
      machine.onLine = (line) => lines.push([line, machine.cycles - began]) < 0;
      runFrames(machine, 30);
      return { lines, memory: Buffer.from(peekBytes(machine, 0, 0x10000)).toString("base64") };
    });
    expect(expected.lines[0]).toEqual([10, 0]);
    for (const outcome of outcomes) expect(outcome).toEqual(expected);
  });

  it("takes a real tape's time over a tape of several blocks", async () => {
    const long = named(
      definition,
      "long",
      Array.from({ length: 30 }, (_, n) => `${n + 1} '${"x".repeat(99)}`).join("\n"),
    );
    const media = mediaOf("cdt", formatOf("cdt").write([long]));
    const [slow, quick] = [await loaded(definition, media, true), await loaded(definition, media)];
    expect(slow.probe.program().bytes).toEqual(long.bytes);
    // 2,000 baud.
    expect((slow.cycles - quick.cycles) / slow.cyclesPerSecond).toBeGreaterThan((long.bytes.length * 8) / 2000);
  });

  it("sets RND and TIME from the seed, and leaves RND as at power-on for seed 0", async () => {
    const run = async (seed: number) => {
      const machine = await startedMachine(definition, "10 t=TIME:r=RND", { seed });
      runUntilIdle(machine);
      return machine.probe.variables();
    };
    const cold = await bootedMachine(definition);
    enter(cold, "r=RND");
    expect((await run(0)).r).toBe(cold.probe.variables().r);
    expect(await run(7)).toEqual(await run(7));
    expect((await run(7)).r).not.toBe((await run(8)).r);
    expect((await run(700)).t).toBeCloseTo(700, -1);
  });

  it.each([
    ['CHAIN"second"', "second"],
    ['CHAIN""', ""],
    ['CHAIN"the second part"', "the second part"],
  ])("lets the first program %s", async (statement, name) => {
    // BASIC 1.0 loses its variables when CHAIN frees the file buffer, so listings first fix that buffer in place.
    const first = `10 OPENOUT"!d":MEMORY HIMEM-1:CLOSEOUT:a=6:${statement}`;
    const programs = [named(definition, "first", first), named(definition, name, "10 b=a*7")];
    for (const realTape of [false, true]) {
      const machine = await loaded(definition, mediumOfPrograms(programs), realTape);
      expect(runUntilIdle(machine).state).toBe("stopped");
      expect(machine.probe.variables().b).toBe(42);
    }
  });

  it("starts any entry of a tape, and rewinds for an earlier one", async () => {
    const tape = tapeOf(textFile("EARLY", "10 a=5\r\n"), fileOfProgram(named(definition, "LATE", '10 RUN"early"')));
    const machine = await loaded(definition, mediaOf("cdt", tape, 1));
    runUntilIdle(machine);
    expect(machine.probe.variables()).toEqual({ a: 5 });
  });

  it("starts protected BASIC, text and machine code", async () => {
    const secret = { ...fileOfProgram(named(definition, "SECRET", '10 PRINT"K"')), type: PROTECTED };
    for (const file of [secret, textFile("TEXT", '10 PRINT"K"\r\n'), CODE]) {
      const routes = [
        mediaOf("cdt", tapeOf(file)),
        ...(file.type === FILE_TYPE.ascii ? [] : [mediaOf("bas", packFile(file))]),
        mediaOf("dsk", writeDsk(diskOfFiles([file]))),
      ];
      for (const media of routes) {
        const machine = await loaded(definition, media);
        runFrames(machine, 50);
        expect(machine.probe.screenText(), `${file.name} from ${media.image.format}`).toContain("K");
      }
    }
  });

  it("keeps the bytes that follow a program in its file", async () => {
    const file = fileOfProgram(named(definition, "X", "10 END"));
    const media = mediaOf("bas", packFile({ ...file, data: Uint8Array.of(...file.data, 77) }));
    expect((await loaded(definition, media)).peek(0x170 + file.data.length)).toBe(77);
  });

  it("says why a file does not start", async () => {
    const data = mediaOf("cdt", tapeOf({ ...CODE, entryAddress: 0 }));
    await expect(loaded(definition, data)).rejects.toThrow(/"CODE" is code or data with no start address/);
    const prose = mediaOf("cdt", tapeOf(textFile("NOTES", "hello\r\n")));
    await expect(loaded(definition, prose)).rejects.toThrow(/does not load from the tape.*Direct command found/);
  });

  it("has as much room as the ROM reports", async () => {
    const machine = await bootedMachine(definition);
    enter(machine, "PRINT FRE(0)");
    const free = Number(screenOf(machine).split("\n").at(-2));
    const sized = (size: number) => ({ name: "", bytes: new Uint8Array(size) });
    expect(definition.tooBig(sized(free + 2), { video: "pal", ramKb: 64 })).toBeNull();
    await expect(loaded(definition, mediumOfPrograms([sized(free + 3)]))).rejects.toThrow(/has room for/);
  });

  it("comes back to the prompt from a program with no lines", async () => {
    const machine = await loaded(definition, mediumOfPrograms([{ name: "", bytes: new Uint8Array(2) }]));
    expect(machine.probe.status()).toEqual({ state: "stopped", line: null, report: null });
  });

  it("can be broken out of a search for a file that the tape lacks", async () => {
    const machine = await startedMachine(definition, `10 ${model === "6128" ? "|TAPE:" : ""}LOAD"!absent"`);
    runFrames(machine, 300);
    machine.pressBreak();
    expect(runUntilIdle(machine, 10).line).toBe(10);
  });

  it("resumes a snapshot taken at the prompt as stopped", async () => {
    const bytes = (await finished(definition, "10 a=3")).snapshot("sna");
    const machine = await loaded(definition, mediaOf("sna", bytes));
    expect(runUntilIdle(machine).state).toBe("stopped");
    expect(machine.probe.variables()).toEqual({ a: 3 });
    const other = definition === cpc464 ? cpc6128 : cpc464;
    await expect(loaded(other, mediaOf("sna", bytes))).rejects.toThrow(`choose the machine ${definition.name}`);
  });

  it("lets the tape be heard at real speed only, with a leader at the pitch of its one bits", async () => {
    const bytes = formatOf("cdt").write([named(definition, "", "10 END")]);
    const pulseTicks = readCdt(bytes).blocks.find((block) => "pilotPulse" in block).pilotPulse;
    const wavesInEachTenth = async (realTape: boolean) => {
      const machine = await bootedMachine(definition);
      machine.sampleRate = 44_100;
      const samples = [];
      for (const _ of machine.start({ media: mediaOf("cdt", bytes), realTape, seed: 0 })) {
        machine.runFrame();
        samples.push(...machine.takeSound());
      }
      const tenths = { length: Math.ceil(samples.length / 4410) };
      // Each tenth shares its last sample with the next, so that no rise falls between them.
      return Array.from(tenths, (_, tenth) => countWaves(samples.slice(4410 * tenth, 4410 * (tenth + 1) + 1)));
    };
    const leader = TICKS_PER_SECOND / (2 * pulseTicks) / 10;
    expect((await wavesInEachTenth(true)).filter((waves) => Math.abs(waves - leader) <= 1).length).toBeGreaterThan(20);
    expect(Math.max(...(await wavesInEachTenth(false)))).toBe(0);
  });

  it("does not bring back a key that was let go during the load", async () => {
    const machine = await bootedMachine(definition);
    const media = mediumOfPrograms([named(definition, "", "10 FOR i=1 TO 99:NEXT:k=INKEY(21)")]);
    machine.setKey("SHIFT", true);
    const loading = machine.start({ media, realTape: true, seed: 0 });
    loading.next();
    machine.setKey("SHIFT", false);
    drive(machine, loading);
    runUntilIdle(machine);
    expect(machine.probe.variables().k).toBe(-1);
  });
});

it("serves a disk's files to the 464 from tape, under the names that AMSDOS would find", async () => {
  const main = `10 OPENIN"!words.txt":WHILE NOT EOF:LINE INPUT #9,a$:WEND:CLOSEIN
    20 MEMORY &3FFF:LOAD"code":b=PEEK(&4000)`;
  const files = [CODE, fileOfProgram(named(cpc464, "main", main)), textFile("WORDS.TXT", "one\r\ntwo\r\n")];
  const machine = await loaded(cpc464, mediaOf("dsk", writeDsk(diskOfFiles(files)), 1));
  expect(runUntilIdle(machine).state).toBe("stopped");
  expect(machine.probe.variables()).toEqual({ a$: "two", b: CODE.data[0] });
  expect(screenOf(machine)).not.toContain("Found");
});

describeWithShared("other people's images", () => {
  it.each([
    ["rl.cdt", false, "LOADED AND EXECUTED!"],
    ["rl.cdt", true, "LOADED AND EXECUTED!"],
    ["basic.cdt", true, "hello"],
    ["disk1side1.dsk", false, "GENA3 Assembler Loader"],
    ["rpg.sna", false, "WELCOME TO DUNGEON CASTLE"],
  ])("runs %s (real tape: %s)", async (name, realTape, text) => {
    const machine = await loaded(cpc6128, mediaOf(name.slice(-3), sharedBytes("corpus/cpc/images", name)), realTape);
    runUntil(machine, () => screenOf(machine).includes(text), 10);
    expect(screenOf(machine)).toContain(text);
  });
});
