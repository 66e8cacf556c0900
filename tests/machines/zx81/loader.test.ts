import { describe, expect, it } from "vitest";
import { zx81 } from "../../../src/machines/zx81/definition.ts";
import { bootedMachine, programOf, runFrames, runUntil, runUntilIdle } from "../../support/machines.ts";
import { describeWithShared, sharedFiles } from "../../support/requirements.ts";
import { corpusFile, imageOf, started, startedImage } from "./support.ts";

function built(format: string, ...listings: string[]) {
  const bytes = zx81.formats
    .find(({ name }) => name === format)
    ?.write?.(listings.map((text) => programOf(zx81, text)));
  return bytes ?? new Uint8Array();
}

const remarkOf = (length: number) => `10 REM ${"X".repeat(length)}`;
const DICE = "10 RAND\n20 FOR I=1 TO 20\n30 PRINT INT (RND*6);PEEK 16436;\n40 NEXT I";

describe("starting a ZX81 program", () => {
  it.each([1, 16])("gives the same run by every route with %i KB", async (ramKb) => {
    const config = { ramKb };
    const machines = [
      await started(DICE, { config }),
      await started(DICE, { config, realTape: true }),
      await startedImage(built("p", DICE), config),
      await startedImage(built("p", `# auto-start: none\n${DICE}`), config),
      await startedImage(built("tzx", DICE), config, { realTape: true }),
    ];
    expect(machines[1].cycles).toBeGreaterThan(machines[0].cycles + 5 * machines[0].cyclesPerSecond);
    const runs = machines.map((machine) => {
      const start = machine.cycles;
      runUntilIdle(machine);
      return [machine.cycles - start, machine.probe.screenText(), machine.probe.program()];
    });
    for (const run of runs) expect(run).toEqual(runs[0]);
  });

  it.each([DICE, "10 PRINT RND"])("takes chance from the seed in %j", async (listing) => {
    const screens = [];
    for (const seed of [1, 2, 1]) {
      const machine = await started(listing, { seed });
      runUntilIdle(machine);
      screens.push(machine.probe.screenText());
    }
    expect(screens[1]).not.toEqual(screens[0]);
    expect(screens[2]).toEqual(screens[0]);
  });

  it("starts at the auto-start line of the entry chosen", async () => {
    const tape = built("p81", "10 PRINT 1", "# auto-start: 15\n10 PRINT 2\n20 PRINT 3");
    const machine = await startedImage(tape, {}, { entry: 1 });
    runUntilIdle(machine);
    expect(machine.probe.screenText().slice(0, 2)).toEqual(["3", ""]);
  });

  it("runs in 1 KB a program that fills it", async () => {
    const machine = await started(`${remarkOf(770)}\n20 STOP`, { config: { ramKb: 1 } });
    expect(runUntilIdle(machine).report).toBe("9/20");
  });

  it("refuses a program that is too big, and says by how much", async () => {
    const config = { ramKb: 1, video: "pal" } as const;
    expect(zx81.tooBig(programOf(zx81, remarkOf(900)), config)).toMatch(/\d+ bytes too big for a ZX81 with 1 KB/);
    expect(zx81.tooBig(programOf(zx81, remarkOf(900)), { ...config, ramKb: 2 })).toBeNull();
    await expect(started(remarkOf(900), { config })).rejects.toThrow("too big");
  });

  it.each([
    ["set by hand", "10 PRINT A\n", "5"],
    ["set by hand and then changed", "10 LET A=A+1\n20 PRINT A\n", "6"],
    ["used after a jump", "10 GOTO 20\n20 PRINT A\n", "5"],
    ["left over", "10 PRINT PEEK (PEEK 16400+256*PEEK 16401)\n20 LET A=1\n", "128"],
  ])("keeps saved variables only if they are needed: %s", async (_, lines, printed) => {
    const author = await bootedMachine(zx81);
    author.type(`${lines}LET A=5\nSAVE "A"\n`);
    runUntilIdle(author);
    const machine = await startedImage(author.savedFiles()[0].bytes);
    runUntilIdle(machine);
    expect(machine.probe.screenText()[0]).toBe(printed);
  });
});

describe.each([false, true])("SAVE and LOAD with realTape %s", (realTape) => {
  const config = { ramKb: 1 };

  it("saves a file that resumes after its SAVE", async () => {
    const listing = '10 LET A=7\n20 SAVE "MY/GAME"\n30 PRINT A';
    const machine = await started(listing, { realTape, config });
    machine.sampleRate = 22_050;
    expect(runUntilIdle(machine).report).toBe("0/30");
    expect(machine.takeSound().some((sample) => sample > 0.1)).toBe(realTape);
    const [{ name, bytes }] = machine.savedFiles();
    expect(name).toBe("MY_GAME.p");
    expect(imageOf(bytes).entries[0].program).toMatchObject({
      autoStart: 30,
      bytes: programOf(zx81, listing.replace("GAME", "GAM{%E}")).bytes,
    });
    const reloaded = await startedImage(bytes, config);
    runUntilIdle(reloaded);
    expect(reloaded.probe.screenText()[0]).toBe("7");
  });

  it("lets a program load the next part by name", async () => {
    const tape = built("p81", '10 LOAD "TWO"', "# name: ONE\n10 PRINT 1", "# name: TWO\n10 PRINT 2");
    const machine = await startedImage(tape, config, { realTape });
    runUntilIdle(machine);
    expect(machine.probe.screenText()[0]).toBe("2");
  });

  it("loads what was just saved before it rewinds", async () => {
    const machine = await started("10 STOP", { realTape, config });
    machine.type('20 CLS\nSAVE "A"\nNEW\nLOAD ""\n');
    runUntilIdle(machine);
    expect(machine.probe.program().bytes).toEqual(programOf(zx81, "10 STOP\n20 CLS").bytes);
  });

  it("listens for a missing file until BREAK", async () => {
    const machine = await started('10 LOAD "GONE"', { realTape, config });
    runFrames(machine, 100);
    expect(machine.probe.status().state).toBe("running");
    machine.pressBreak();
    expect(runUntilIdle(machine).report).toBe("D/10");
  });
});

describeWithShared("the ZX81 type-ins of the corpus", () => {
  it("each start and draw, in 1 KB if they fit", async () => {
    const names = sharedFiles("corpus/zx81/tape").filter((name) => name.startsWith("tomwhite-"));
    expect(names).toHaveLength(19);
    const failures = [];
    for (const name of names) {
      const bytes = corpusFile(name);
      const machine = await startedImage(bytes, { ramKb: bytes.length < 1024 ? 1 : 16 });
      machine.drawing = true;
      runFrames(machine, 100);
      runUntil(machine, () => new Set(machine.picture().pixels).size === 2);
      const { state, report } = machine.probe.status();
      if (state === "error") failures.push(`${name} ${report}`);
    }
    // This file was saved without the variables that its first line reads.
    expect(imageOf(corpusFile("tomwhite-noughts_and_crosses.p")).entries[0].program?.variables).toBeUndefined();
    expect(failures).toEqual(["tomwhite-noughts_and_crosses.p 2/50"]);
  });
});
