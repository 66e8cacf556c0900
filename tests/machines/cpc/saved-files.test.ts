import { describe, expect, it } from "vitest";
import { cpc464, cpc6128 } from "../../../src/machines/cpc/definition.ts";
import { mediumOfPrograms } from "../../../src/media/medium.ts";
import { bootedMachine, runUntilIdle } from "../../support/machines.ts";
import { enter, finished, formatOf, loaded, MODELS, mediaOf, named, screenOf } from "./support.ts";

describe.each(MODELS)("files on the %s", (_, definition) => {
  it("reads back what it wrote", async () => {
    const machine = await finished(
      definition,
      `10 OPENOUT"!data":FOR i=1 TO 900:PRINT #9,i:NEXT:CLOSEOUT
       20 OPENIN"!data":WHILE NOT EOF:INPUT #9,n:sum=sum+n:WEND:CLOSEIN`,
    );
    expect(machine.probe.variables().sum).toBe(405450);
  });

  it("offers nothing until something is saved, and then a file that runs", async () => {
    const machine = await finished(definition, "10 a=6*7");
    expect(machine.savedFiles()).toEqual([]);
    enter(machine, 'SAVE"!answer"');
    const files = machine.savedFiles();
    expect(files.map(({ name }) => name)).toEqual(definition === cpc464 ? ["ANSWER.cdt"] : ["ANSWER.bas", "disk.dsk"]);
    for (const { name, bytes } of files) {
      const again = await loaded(definition, mediaOf(name.slice(-3), bytes), true);
      runUntilIdle(again);
      expect(again.probe.variables()).toEqual({ a: 42 });
    }
  });

  it("forgets a save on going back to an earlier state", async () => {
    const machine = await finished(definition, "10 END");
    const before = structuredClone(machine.saveState());
    enter(machine, 'SAVE"!x"');
    machine.restoreState(before);
    expect(machine.savedFiles()).toEqual([]);
  });
});

describe("the tape", () => {
  it("waits for a key before it records, and gives each file a safe name of its own", async () => {
    const machine = await bootedMachine(cpc464);
    expect(enter(machine, '10 END\nSAVE"../a"').state).toBe("input");
    expect(screenOf(machine)).toContain("Press REC and PLAY then any key");
    machine.type(" ");
    runUntilIdle(machine);
    enter(machine, 'SAVE"!a"');
    expect(machine.savedFiles().map(({ name }) => name)).toEqual(["A.cdt", "A2.cdt", "tape.cdt"]);
  });

  it("records at real speed too", async () => {
    const machine = await loaded(cpc464, mediumOfPrograms([named(cpc464, "", '10 SAVE"!slow"')]), true);
    runUntilIdle(machine);
    expect(formatOf("cdt").read(machine.savedFiles()[0].bytes).entries[0].name).toBe("SLOW");
  });
});

describe("AMSDOS", () => {
  it("catalogues the mounted disk, and offers only the programs that are new", async () => {
    const disk = formatOf("dsk").write([
      named(cpc6128, "one", '10 SAVE"three":MODE 2:CAT'),
      named(cpc6128, "two", "10 END"),
    ]);
    const machine = await loaded(cpc6128, mediaOf("dsk", disk));
    runUntilIdle(machine);
    expect(screenOf(machine)).toMatch(/ONE +\.BAS +1K +THREE +\.BAS +1K +TWO +\.BAS +1K\s+175K free/);
    expect(machine.savedFiles().map(({ name }) => name)).toEqual(["THREE.bas", "disk.dsk"]);
  });

  it("reports a missing file in its own words, even where they wrap", async () => {
    const machine = await finished(cpc6128, '10 MODE 0:LOAD"absent.bin"');
    expect(machine.probe.status()).toEqual({ state: "error", line: 10, report: "ABSENT.BIN not found" });
  });

  it("finds no second drive", async () => {
    const machine = await finished(cpc6128, "10 |B");
    expect(screenOf(machine)).toContain("Drive B: disc missing");
  });
});
