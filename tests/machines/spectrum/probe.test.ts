import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { runFrames } from "../../support/machines.ts";
import { finished, program, started } from "./support.ts";

describe("the Spectrum's probe", () => {
  it.each([
    ["10 PRINT 1: PRINT 2", "stopped", "0 OK, 10:2"],
    ["10 STOP", "stopped", "9 STOP statement, 10:1"],
    ["10 PRINT 1/0", "error", "6 Number too big, 10:1"],
    ['10 PRINT VAL "INT PI"', "error", "2 Variable not found, 10:1"],
    ["10 READ a", "error", "E Out of DATA, 10:1"],
    ["10 POKE 23610,26", "error", "R Tape loading error, 10:1"],
  ])("reports the end of %s as the screen does", async (listing, state, report) => {
    const { probe } = await finished(listing);
    expect(probe.status()).toEqual({ state, line: 10, report });
    expect(probe.screenText()[23]).toBe(report);
  });

  it.each([
    ['10 INPUT "Name?";a$', 'Name?"L"'],
    ["10 PAUSE 0", ""],
    ["10 PRINT 1: GO TO 10", "scroll?"],
    ['10 SAVE "x"', "Start tape, then press any key."],
  ])("is waiting for input in %s, with its prompt shown, and stays so", async (listing, prompt) => {
    const machine = await finished(listing);
    expect(machine.probe.screenText().slice(22).join("")).toBe(prompt);
    for (let frame = 0; frame < 100; frame++) {
      machine.runFrame();
      expect(machine.probe.status()).toEqual({ state: "input", line: 10, report: null });
    }
  });

  it.each(['10 IF INKEY$="" THEN GO TO 10', "10 PAUSE 200"])("is running in %s", async (listing) => {
    const machine = await started(listing);
    for (let frame = 0; frame < 100; frame++) {
      machine.runFrame();
      expect(machine.probe.status().state).toBe("running");
    }
  });

  it.each([
    ["10 PRINT BIN 00101", "5"],
    ["10 DEF FN d(n)=ABS (n-9): REM a,b)\n20 PRINT FN d(2)", "7"],
    ["10 LET row12=3: PRINT row12", "3"],
    ['10 PRINT VAL "{INT}{PI}"', "3"],
    ['10 PRINT "£©^▚█ ▗"', "£©^▚█ ▗"],
    ['10 PRINT INVERSE 1;"GAME OVER"', "GAME OVER"],
    ['10 POKE USR "a",255: PRINT CHR$ 144;CHR$ 145', "\ufffdB"],
    ["10 PLOT 0,175", "\ufffd"],
    ['10 POKE 23606,0: POKE 23607,156: POKE 39936+8*65,77: PRINT "A A"', "A A"],
  ])("reads the screen of %s", async (listing, row) => {
    expect((await finished(listing)).probe.screenText()[0]).toBe(row);
  });

  it("reads variables, the printer and the program", async () => {
    const listing =
      '10 DIM a(2,2): LET a(2,1)=.25: LET b$="hi": LET total=-3: LPRINT "x";TAB 4;total: LLIST 20\n20 CLS';
    const { probe } = await finished(listing);
    expect(probe.variables()).toEqual({
      "a()": [
        [0, 0],
        [expect.closeTo(0.25, 8), 0],
      ],
      b$: "hi",
      total: -3,
    });
    expect(probe.printerText()).toBe("x   -3\n  20>CLS\n");
    expect(probe.program().bytes).toEqual(program(listing).bytes);
  });

  it("spells variables as the program first does", async () => {
    const listing = [
      '10 DEF FN E()=1E1: PRINT "s": REM s',
      "20 LET S=65: LET s=s+1: LET e=1: DIM Q$(1,1): LET q=2: LET Hi Score2=3",
    ].join("\n");
    expect((await finished(listing)).probe.variables()).toEqual({ S: 66, e: 1, "Q$()": [" "], q: 2, HiScore2: 3 });
  });

  it("shows the colours and a moved font in the hardware tables", async () => {
    const rows = (await finished("10 BORDER 2: POKE 23606,8")).probe.hardware().flatMap((table) => table.rows);
    expect(rows).toContainEqual({ label: "Border", value: "2 red", colour: 0xd70000 });
    expect(rows.filter((row) => row.notable)).toEqual([{ label: "CHARS (23606)", value: "15368", notable: true }]);
  });

  it("answers whatever the system variables hold", async () => {
    const machine = await started("10 GO TO 10");
    const state = machine.saveState();
    const property = fc.property(fc.uint8Array({ minLength: 300, maxLength: 300 }), (bytes) => {
      machine.restoreState(state);
      for (const [offset, byte] of bytes.entries()) machine.poke(23552 + offset, byte);
      machine.type("a");
      runFrames(machine, 3);
      const { probe } = machine;
      expect(() => [probe.status(), probe.variables(), probe.program(), probe.hardware()]).not.toThrow();
      expect(probe.screenText()).toHaveLength(24);
    });
    fc.assert(property, { seed: 48, numRuns: 30 });
  });
});
