import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { cpc6128 } from "../../../src/machines/cpc/definition.ts";
import { bootedMachine, runFrames, runUntilIdle, startedMachine } from "../../support/machines.ts";
import { enter, finished, hardwareValue, MODELS, screenOf } from "./support.ts";

const ASCII = String.fromCharCode(...Array.from({ length: 94 }, (_, index) => 33 + index));

describe.each(MODELS)("the %s's probe", (_, definition) => {
  it.each([
    [0, 13, 6],
    [1, 2, 3],
    [2, 0, 1],
  ])("reads mode %i in pen %i on paper %i, after scrolling", async (mode, pen, paper) => {
    const machine = await finished(
      definition,
      `10 MODE ${mode}:PEN ${pen}:PAPER ${paper}:CLS:FOR i=1 TO 70:PRINT i:NEXT
       20 FOR c=33 TO 126:PRINT CHR$(c);:NEXT:PRINT:PRINT"a b";CHR$(163);CHR$(228);CHR$(129);CHR$(142)`,
    );
    const rows = machine.probe.screenText();
    expect(rows).toHaveLength(25);
    expect(rows.join("")).toContain(` 69 70${ASCII}a b£♥▘▟Ready`);
    expect(rows.at(-1)).toBe("");
  });

  it("reads redefined letters as letters, and redefined graphics as no character", async () => {
    const machine = await finished(
      definition,
      `10 MODE 1:SYMBOL AFTER 32:SYMBOL 65,1,2,3,4,5,6,7,8:SYMBOL 244,9,8,7,6,5,4,3,2
       20 PRINT"AB";CHR$(244);CHR$(143);:PAPER 2:PRINT"x y":PAPER 0`,
    );
    expect(machine.probe.screenText()[0]).toBe("AB\ufffd█x y");
  });

  it("reads every kind of variable under the name that LIST shows", async () => {
    const machine = await finished(
      definition,
      `10 DEFINT k:DEF FNf(x)=x:Lives%=-3:pi2=FNf(6.25):Name.1$="£"+"x":k=7:k!=.5:constructor=1
       20 DIM grid%(1,2),w$(1):grid%(1,0)=5:grid%(0,2)=9:w$(1)="hi":r(10)=1.5`,
    );
    expect(machine.probe.variables()).toEqual({
      "Lives%": -3,
      pi2: 6.25,
      "Name.1$": "£x",
      k: 7,
      "k!": 0.5,
      constructor: 1,
      "grid%()": [
        [0, 0, 9],
        [5, 0, 0],
      ],
      "w$()": ["", "hi"],
      "r()": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1.5],
    });
  });

  it.each([
    ["10 GOSUB 30:END\n20 STOP\n30 RETURN", "stopped", 10, null],
    ["10 a=1\n20 b=2", "stopped", 20, null],
    ["10 STOP\n20 END", "stopped", 10, "Break in 10"],
    ["10 a=1\n20 PRINT )", "error", 20, "Syntax error in 20"],
    ["10 ON ERROR GOTO 30\n20 ERROR 5\n30 END", "stopped", 30, null],
    ["10 INPUT a", "input", 10, null],
    ["10 CALL &BB18", "input", 10, null],
    ["10 CALL &BB06", "input", 10, null],
    ['10 WHILE INKEY$="":WEND', "running", 10, null],
  ])("gives the status of %j", async (listing, state, line, report) => {
    const machine = await startedMachine(definition, listing);
    runFrames(machine, 30);
    expect(machine.probe.status()).toEqual({ state, line, report });
  });

  it("words each error as the ROM prints it", async () => {
    const machine = await bootedMachine(definition);
    const prompt = machine.saveState();
    for (let error = 1; error <= 34; error++) {
      machine.restoreState(prompt);
      const { report } = enter(machine, `ERROR ${error}`);
      expect(report).toBe(screenOf(machine).split("\n").at(-2));
    }
  });

  it("forgets an error once another command has run", async () => {
    const machine = await finished(definition, "10 ERROR 5");
    expect(enter(machine, "CLS")).toEqual({ state: "stopped", line: null, report: null });
  });

  it("gives what was printed, with plain line ends", async () => {
    // BASIC 1.0 starts with the printer's column at 0, and so begins a new line first.
    expect((await finished(definition, '10 PRINT #8,"a";1:PRINT #8,"b"')).probe.printerText()).toMatch(
      /^\n?a 1 \nb\n$/,
    );
  });

  it("shows the inks and the CRTC", async () => {
    const machine = await finished(definition, "10 INK 1,15:BORDER 26:OUT &BC00,6:OUT &BD00,20:CALL &BD19:CALL &BD19");
    runFrames(machine, 2);
    const values = ["Ink 1", "Border", "R6 Vertical displayed"].map((label) => hardwareValue(machine, label));
    expect(values).toEqual(["15 (orange)", "26 (bright white)", "20"]);
  });

  it("knows where the model keeps its system variables", async () => {
    const machine = await finished(definition, "10 MODE 1:MEMORY &7FFF:PEN 3:PAPER 2:LOCATE 5,9:CALL &BB18");
    const at = (name: string, offset = 0) =>
      machine.peek(definition.knownAddresses.find((known) => known.name === name).address + offset);
    expect([at("Pen"), at("Paper"), at("Cursor"), at("Cursor", 1), at("HIMEM", 1)]).toEqual([255, 15, 8, 4, 0x7f]);
    machine.setKey("CAPS_LOCK", true);
    runFrames(machine, 3);
    expect([at("Caps lock"), at("Shift lock")]).toEqual([255, 0]);
  });
});

it("is safe whatever the system variables hold", async () => {
  const machine = await startedMachine(cpc6128, '10 DIM a$(3,3),b(9):c=1:d$="x"');
  runUntilIdle(machine);
  const sound = machine.saveState();
  const address = fc.oneof(
    ...[0x170, 0xae10, 0xb720, 0xb7c0].map((start) => fc.integer({ min: start, max: start + 130 })),
  );
  const property = fc.property(fc.array(fc.tuple(address, fc.nat(255)), { minLength: 20, maxLength: 99 }), (pokes) => {
    machine.restoreState(sound);
    for (const [at, value] of pokes) machine.poke(at, value);
    const { probe } = machine;
    expect(() => [
      probe.status(),
      probe.variables(),
      probe.program(),
      probe.hardware(),
      probe.textLayout(),
    ]).not.toThrow();
    expect(probe.screenText()).toHaveLength(25);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
