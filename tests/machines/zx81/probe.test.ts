import { describe, expect, it } from "vitest";
import { zx81 } from "../../../src/machines/zx81/definition.ts";
import { bootedMachine, runFrames, runUntilIdle } from "../../support/machines.ts";
import { seededRandom } from "../../tokenizers/sinclair/random-lines.ts";
import { started } from "./support.ts";

describe("the ZX81's probe", () => {
  it.each([
    ["10 CLS", "stopped", "0/10", "finished at line 10"],
    ["40 PRINT X", "error", "2/40", "undefined variable at line 40"],
    ["10 STOP\n20 CLS", "stopped", "9/10", "STOP statement at line 10"],
    ["10 PRINT SQR -1", "error", "A/10", "invalid argument to a function at line 10"],
    ["10 PRINT 1\n20 GOTO 10", "error", "5/10", "no more room on the screen at line 10"],
    ['10 SAVE ""', "error", "F/10", "empty program name at line 10"],
  ])("reports on %j as the screen does", async (listing, state, report, explanation) => {
    const machine = await started(listing);
    expect(runUntilIdle(machine)).toMatchObject({ state, report, explanation });
    expect(machine.probe.screenText()[23]).toBe(report);
  });

  it.each([
    ["10 INPUT A", "input"],
    ["10 PAUSE 4E4", "input"],
    ["10 PAUSE 1000", "running"],
    ['10 IF INKEY$="" THEN GOTO 10', "running"],
  ])("finds %j in the state %s", async (listing, state) => {
    const machine = await started(listing);
    runFrames(machine, 50);
    expect(machine.probe.status()).toEqual({ state, line: 10, report: null });
  });

  it("reads every kind of variable", async () => {
    const machine = await started(`10 LET A=-1.5
      20 LET HI2=7
      30 LET A$="X{%Y}"
      40 DIM B(2,3)
      50 LET B(2,1)=4
      60 DIM C$(2,2)
      70 LET C$(2)="OK"
      80 FOR I=1 TO 3
      90 NEXT I
      100 DIM D$(3)`);
    runUntilIdle(machine);
    expect(machine.probe.variables()).toEqual({
      A: -1.5,
      HI2: 7,
      A$: "X{%Y}",
      "B()": [
        [0, 0, 0],
        [4, 0, 0],
      ],
      "C$()": ["  ", "OK"],
      I: 4,
      D$: "   ",
    });
  });

  it.each([1, 16])("keeps LPRINT, LLIST and COPY as text with %i KB", async (ramKb) => {
    const machine = await started('10 LPRINT "▚{%A}";TAB 31;1\n20 PRINT "HI"\n30 COPY\n40 LLIST 40', {
      config: { ramKb },
    });
    runUntilIdle(machine);
    expect(machine.probe.printerText()).toBe(`▚A${" ".repeat(29)}1\nHI${"\n".repeat(22)}  40>LLIST 40\n`);
  });

  it("is safe, as the machine is, whatever memory holds", async () => {
    const random = seededRandom(1);
    for (let round = 0; round < 16; round++) {
      const machine = await bootedMachine(zx81, { ramKb: round % 2 ? 1 : 16 });
      machine.drawing = true;
      for (let address = 0x4000; address < 0x4400; address++) machine.poke(address, random(256));
      machine.type("A\n");
      runFrames(machine, 5);
      const { probe } = machine;
      expect(() => [probe.status(), probe.variables(), probe.program(), probe.hardware()]).not.toThrow();
      expect(probe.screenText()).toHaveLength(24);
    }
  });
});
